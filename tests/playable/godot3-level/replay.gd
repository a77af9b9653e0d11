# Plays each line of routes.txt from the start, and prints where the feet come to rest.
# A frame is one letter: l, n or r for the direction, in upper case for a jump.
extends Node2D

const REST = "nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn"
var routes = File.new()
var buttons = ""
onready var start = $Player.position

func _ready():
	routes.open("res://routes.txt", File.READ)

func hold(action, is_down):
	if is_down:
		Input.action_press(action)
	else:
		Input.action_release(action)

func _physics_process(_delta):
	if buttons == ".":
		print("at %.2f %.2f" % [$Player.position.x, $Player.position.y + 8])
	if buttons.length() <= 1:
		var route = routes.get_line()
		if route == "":
			get_tree().quit()
		buttons = "nnnnn" + route + REST + "."
		$Player.position = start
		$Player.velocity = Vector2.ZERO
	hold("ui_left", buttons[0] in "lL")
	hold("ui_right", buttons[0] in "rR")
	hold("jump", buttons[0] in "LNR")
	buttons = buttons.substr(1)

extends Node2D

var frame = 0
var start = 0.0
var top = 0.0

func _physics_process(_delta):
	frame += 1
	if frame == 15:
		start = $Hero.position.y
		top = start
		Input.action_press("jump")
	top = min(top, $Hero.position.y)
	if frame == 55:
		print("height %.5f" % (start - top))
		get_tree().quit()

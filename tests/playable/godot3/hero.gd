extends KinematicBody2D

export var jump_speed = 200.0
var gravity = ProjectSettings.get_setting("physics/2d/default_gravity")
var velocity = Vector2.ZERO

func _physics_process(delta):
	velocity.y += gravity * delta
	if Input.is_action_pressed("jump") and is_on_floor():
		velocity.y = -jump_speed
	velocity = move_and_slide(velocity, Vector2.UP)

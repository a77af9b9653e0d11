extends KinematicBody2D

const RUN_SPEED = 120.0
const JUMP_SPEED = 360.0
const GRAVITY = 900.0
var velocity = Vector2.ZERO

func _physics_process(delta):
	velocity.x = (Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left")) * RUN_SPEED
	velocity.y += GRAVITY * delta
	if Input.is_action_pressed("jump") and is_on_floor():
		velocity.y = -JUMP_SPEED
	velocity = move_and_slide(velocity, Vector2.UP)

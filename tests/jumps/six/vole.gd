extends CharacterBody2D

const HOP = -380.0
const PULL = 1200.0
var spare = 1

func _physics_process(delta):
	velocity.y += PULL * delta
	if is_on_floor():
		spare = 1
	if Input.is_action_just_pressed("jump"):
		if is_on_floor():
			velocity.y = HOP
		elif spare > 0:
			spare -= 1
			velocity.y = HOP * 0.75
	move_and_slide()
	if is_on_wall() and Input.is_action_just_pressed("jump"):
		velocity = Vector2(get_wall_normal().x * 200, -WALL_KICK)

const WALL_KICK = 340.0
const STOMP = 460.0

func _on_feet_area_entered(area):
	velocity.y = -STOMP

func hurt():
	velocity.y = -200

func _on_hurtbox_body_entered(body):
	hurt()

extends Area2D

export var strength = 300.0

func _on_body_entered(body):
	body.velocity.y = -strength

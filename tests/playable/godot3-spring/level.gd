extends Node2D

var frame = 0
var low = 0.0
var best = 0.0

func _physics_process(_delta):
	frame += 1
	low = max(low, $Hero.position.y)
	best = max(best, low - $Hero.position.y)
	if frame == 15:
		low = $Hero.position.y
		best = 0.0
		Input.action_press("jump")
	if frame == 100:
		print("height %.5f" % best)
		$Hero.position = Vector2(300, -40)
		low = -40.0
		best = 0.0
	if frame == 160:
		print("spring %.5f" % best)
		get_tree().quit()

# Prints the nanoseconds that one write takes, and the milliseconds that building the scene does.
# No node is in the scene tree and no frame is run, which leaves Godot the least to do.
extends SceneTree

const NODES = 100
const PASSES = 2000


func _init() -> void:
	time_writes()  # Marquee's timed pass is its second too.
	print("timings ", time_writes(), " ", time_building())
	quit()


func time_writes() -> float:
	var nodes := []
	for _index in NODES:
		nodes.append(ColorRect.new())

	var started := OS.get_ticks_usec()
	for x in PASSES:
		for node in nodes:
			node.rect_position = Vector2(x, 1)
	var spent := OS.get_ticks_usec() - started

	for node in nodes:
		node.free()
	return spent * 1000.0 / (NODES * PASSES)


func time_building() -> float:
	var started := OS.get_ticks_usec()
	var column := VBoxContainer.new()
	column.rect_size = Vector2(1200, 700)

	for _row in 100:
		var row := HBoxContainer.new()
		row.rect_min_size = Vector2(0, 7)
		row.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		column.add_child(row)

		for index in 80:
			var plate := ColorRect.new()
			plate.rect_min_size = Vector2(10, 6)
			plate.size_flags_horizontal = Control.SIZE_EXPAND_FILL if index % 4 == 3 else Control.SIZE_FILL
			row.add_child(plate)

	var spent := OS.get_ticks_usec() - started
	column.free()
	return spent / 1000.0

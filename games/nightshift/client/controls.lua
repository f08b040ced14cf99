--!strict
-- The actions. Each lists its key first, and its pad's button last.

return {
	fire = Input.Action("Fire", { "MouseLeft", "PadR2" }),
	-- A finger on the world counts as the left button, and must only turn the camera.
	touchFire = Input.Action("TouchFire", {}),
	zoom = Input.Action("Zoom", { "MouseRight", "PadL2" }),
	reload = Input.Action("Reload", { "R", "PadWest" }),
	throw = Input.Action("Grenade", { "G", "PadR1" }),
	swap = Input.Action("Swap", { "Q", "PadNorth" }),
	use = Input.Action("Use", { "E", "PadL1" }),
	view = Input.Action("View", { "V", "PadR3" }),
	-- A browser keeps Escape to free the pointer.
	menu = Input.Action("Menu", { "M", "Escape", "PadStart" }),
}

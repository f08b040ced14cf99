--!strict
-- Which view shows, and where the camera starts: both follow the open file and the selection.

local camera = require("./camera")
local document = require("../document")
local options = require("./options")
local parts = require("./parts")
local space3 = require("./space3")
local surfaces = require("./surfaces")
local ui = require("@std/ui")
local view = require("../view")
local world = require("../world")

local EYE_HEIGHT = 1.6
-- A part that is this many times as wide as all the rest together is the ground.
local GROUND_RATIO = 4

local function followSelection(): ()
	local node = document.selected()[1]
	if not node then
		return
	end

	if #parts.posesOf({ node }) > 0 then
		view.is3D:set(true)
	elseif document.kindOf(node) == "Gui" or world.isSprite(node) then
		view.is3D:set(false)
	end
end

-- A file whose parts only hold up panels is one of UI.
local function isMostly3D(): boolean
	for _, node in parts.all() do
		if not (node.children[1] and document.kindOf(node.children[1]) == "Gui") then
			return true
		end
	end
	return false
end

local function widthOf(box: space3.Box): number
	return (box.max - box.min).Magnitude
end

-- The first SpawnLocation, if it is under a roof. From outside, such a level shows nothing but that roof.
local function indoorSpawn(): parts.Pose?
	for _, node in parts.all() do
		local pose = if parts.roleOf(node) == "SpawnLocation" then parts.pose(node) else nil
		if pose then
			return if surfaces.along(pose.own.Origin + space3.WORLD.Y * EYE_HEIGHT, space3.WORLD.Y) then pose else nil
		end
	end
	return nil
end

local function showFirstView(): ()
	local poses, spawn = parts.posesOf(document.nodes:get()[""].children), indoorSpawn()
	if spawn then
		local yaw = space3.orientation(spawn.own, space3.WORLD).Y
		return camera.place({ position = spawn.own.Origin + space3.WORLD.Y * EYE_HEIGHT, yaw = yaw, pitch = -10 })
	end

	table.sort(poses, function(a: parts.Pose, b: parts.Pose): boolean
		return widthOf(a.box) < widthOf(b.box)
	end)

	local widest = table.remove(poses)
	if not widest then
		return
	end

	local isGround = #poses > 0
		and #widest.node.children == 0
		and widthOf(widest.box) >= GROUND_RATIO * math.max(widthOf(parts.boxRound(poses)), 5)
	if not isGround then
		table.insert(poses, widest)
	end
	camera.show(parts.boxRound(poses))
end

return function(): ()
	local left: { [string]: camera.Placement }, shown = {}, nil :: string?

	local function showFile(path: string): ()
		-- The canvas has no size until it has been laid out.
		repeat
			task.wait()
		until view.room:get() ~= Vector2.one

		if shown then
			left[shown] = camera.placement()
		end
		shown = path

		-- A file opens with its first UI node selected, which the 3D view does not show.
		view.is3D:set(isMostly3D())
		if view.is3D:get() then
			document.select(nil)
		end

		options.showsGrid:set(#parts.all() == 0)
		camera.place(left[path] or camera.START)

		if not left[path] then
			showFirstView()
		end
	end

	ui.watch(document.path, function(path: string): ()
		task.spawn(showFile, path)
	end)
	ui.watch(document.selection, followSelection)
end

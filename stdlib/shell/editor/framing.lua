--!strict
-- Bringing things into view, however far from the previewed window they are.

local camera = require("./world3d/camera")
local document = require("./document")
local homes = require("./homes")
local kit = require("../kit")
local parts = require("./world3d/parts")
local space = require("../space")
local ui = require("@std/ui")
local view = require("./view")
local world = require("./world")

local framing = {}

-- Fits the canvas to some nodes, with all that is inside them.
function framing.show(nodes: { document.Node }): ()
	local points = {}

	local function add(node: document.Node): ()
		local geometry = world.geometry(node)
		local outline = if geometry then space.outline(geometry.Own, geometry.Extent) else kit.outline(node.id)

		table.move(outline, 1, #outline, #points + 1, points)
		for _, child in node.children do
			add(child)
		end
	end

	for _, node in nodes do
		add(node)
	end
	if #points > 0 then
		view.show(space.boxRound(points))
	end
end

-- Moves the 3D camera to where it sees the parts among some nodes.
local function showParts(nodes: { document.Node }): ()
	local poses = parts.posesOf(nodes)
	if #poses > 0 then
		camera.show(parts.boxRound(poses))
	end
end

-- Shows the selection or, with none, the whole file.
function framing.showSelection(): ()
	local selected = document.selected()
	local show: (nodes: { document.Node }) -> () = if view.is3D:get() then showParts else framing.show

	show(if #selected > 0 then selected else document.nodes:get()[""].children)
end

-- Shows each prefab of a sprite as it is opened. It is built round the world's origin, which is at the very corner of
-- the previewed window.
function framing.followOpenFile(): ()
	local wasSprite = false

	local function frame(): ()
		-- The canvas has no size until it has been laid out.
		repeat
			task.wait()
		until view.room:get() ~= Vector2.one

		if homes.isSpritePrefab() then
			framing.show(document.nodes:get()[""].children)
		elseif wasSprite then
			view.fit()
		end
		wasSprite = homes.isSpritePrefab()
	end

	ui.watch(document.path, function(): ()
		task.spawn(frame)
	end)
end

return framing

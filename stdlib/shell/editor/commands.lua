--!strict
-- Commands on the selection. Each is one undo step, and raises an error if the engine rejects its result.

local ancestry = require("./ancestry")
local arrange = require("./arrange")
local document = require("./document")
local fields = require("./fields")
local homes = require("./homes")
local keepPlaces = require("./world3d/keeping")
local posing = require("./posing")
local shell = require("@shell")
local ron = require("./ron")
local scene = require("./scene")
local view = require("./view")
local world = require("./world")

local LINKS = { "NextUp", "NextDown", "NextLeft", "NextRight", "Camera", "Other", "Subject" }
local DUPLICATE_SHIFT = Vector2.new(16, 16)

local commands = {}

local function outermost(): { document.Node }
	local nodes = {}
	for index, path in scene.outermost(document.selection:get()) do
		nodes[index] = document.nodes:get()[path]
	end
	return nodes
end

commands.outermost = outermost

-- Counts the uses of each node name, including inside prefabs, but not under the paths in `without`.
-- A tile map's level is left out, since no link can lead into it.
local function countNames(without: { string }?): { [string]: number }
	local counts, leftOut = {}, {}
	local hasSprites, byId = world.hasSprites:get(), document.tree:get().byId

	for _, path in without or {} :: { string } do
		leftOut[document.nodes:get()[path].id] = true
	end

	local function count(id: number): ()
		if not leftOut[id] then
			local name = shell.Get(id, "Name")
			counts[name] = (counts[name] or 0) + 1

			local children = shell.Children(id) :: { number }
			local isMap = hasSprites and #children > 0 and document.hasLevel(id)

			for _, child in children do
				if not isMap or byId[child] then
					count(child)
				end
			end
		end
	end

	for _, top in document.nodes:get()[""].children do
		count(top.id)
	end
	return counts
end

local function freshName(name: string, taken: { [string]: number }): string
	local stem, fresh, number = string.gsub(name, "%d+$", ""), name, tonumber(string.match(name, "%d?%d?%d?%d$")) or 1
	while taken[fresh] do
		number += 1
		fresh = stem .. number
	end

	taken[fresh] = 1
	return fresh
end

-- Updates links, which refer to nodes by name, after a rename or a delete. `relink` returns a link's new
-- value, or nil to leave it.
local function followLinks(text: string, relink: (target: string) -> any): string
	local changes = {}

	scene.walk(text, function(path: string, node: ron.Value): ()
		for _, name in LINKS do
			local field = ron.field(node, name)
			local value = field and relink(ron.unquote(text, field.value))

			if value then
				changes[path] = changes[path] or {}
				changes[path][name] = value
			end
		end
	end)
	return scene.set(text, changes)
end

commands.countNames, commands.freshName, commands.followLinks = countNames, freshName, followLinks

-- Sets a field of each of `nodes`, by default the selection, to `valueOf(node)`. Nil removes the field.
function commands.setEach(
	name: string,
	valueOf: (document.Node) -> unknown,
	gesture: unknown,
	nodes: { document.Node }?
): ()
	local changes, counts, renamed = {}, if name == "Name" then countNames() else {}, {}

	for _, node in nodes or document.selected() do
		local value = valueOf(node)
		changes[node.path] = { [name] = if value == nil then fields.REMOVE else value }

		if name == "Name" then
			counts[node.name] -= 1
			renamed[node.name] = if counts[node.name] == 0 then value or fields.REMOVE else nil
		end
	end

	local text = scene.set(document.text:get(), changes)
	if next(renamed) then
		text = followLinks(text, function(target: string): any
			return renamed[target]
		end)
	end
	document.change(text, nil, gesture)
end

function commands.set(name: string, value: unknown, gesture: unknown): ()
	commands.setEach(name, function(): unknown
		return value
	end, gesture)
end

-- Sets an attribute of each selected node. Nil removes it.
function commands.setAttribute(name: string, value: unknown): ()
	local text, starts = document.text:get(), {}

	for index, node in document.selected() do
		starts[index] = node.value.from
	end
	table.sort(starts)

	for index = #starts, 1, -1 do
		text = fields.writeAttribute(text, starts[index], name, if value == nil then fields.REMOVE else value)
	end
	document.change(text)
end

-- Adds a panel: to the selected part, or else on a new one. A billboard may go on a sprite too.
function commands.addPanel(name: string, values: arrange.Fields): ()
	local part, gesture = document.selected()[1], {}
	local holds = part
		and (document.componentsOf(part).Body or values.Prefab == "BillboardGui" and world.isSprite(part))
	local parent = if holds then part.path else nil

	if not parent then
		local board = {
			Name = freshName("Board", countNames()),
			Position = Vector3.new(0, 2, -4),
			Size = Vector3.new(4, 2.25, 0.1),
		}
		local place = #document.nodes:get()[""].children + 1

		parent = tostring(place)
		document.change(scene.insert(document.text:get(), "", place, { fields.newNode(board) }), nil, gesture)
	end

	local named, path = table.clone(values), parent :: string
	local place = #document.nodes:get()[path].children + 1

	-- On a sprite both are in pixels, where those that suit a part would hide it.
	if holds and world.isSprite(part) then
		named.DesignSize, named.WorldOffset = Vector2.new(96, 24), Vector3.new(0, -48, 0)
	end

	named.Name = freshName(name, countNames())
	document.change(
		scene.insert(document.text:get(), path, place, { fields.newNode(named) }),
		{ scene.child(path, place) },
		gesture
	)
end

-- Writes the fields that `fieldsOf` computes from each node's pose. Hidden nodes and roots are skipped.
function commands.arrange(nodes: { document.Node }, fieldsOf: (arrange.Pose) -> arrange.Fields?, gesture: unknown): ()
	local changes = {}

	for _, node in nodes do
		local pose = arrange.pose(node)
		local written = pose and fieldsOf(pose)
		if written then
			changes[node.path] = written
		end
	end
	document.change(scene.set(document.text:get(), changes), nil, gesture)
end

-- Writes the fields that `fieldsOf` computes from the pose of each sprite among `nodes`.
function commands.pose(nodes: { document.Node }, fieldsOf: (posing.Pose) -> arrange.Fields, gesture: unknown): ()
	local changes = {}

	for _, node in nodes do
		local pose = posing.pose(node)
		if pose then
			changes[node.path] = fieldsOf(pose)
		end
	end
	document.change(scene.set(document.text:get(), changes), nil, gesture)
end

function commands.anchor(anchors: { any }): ()
	commands.arrange(document.selected(), function(pose: arrange.Pose): arrange.Fields?
		return if pose.isArranged then nil else arrange.anchor(pose, anchors)
	end)
end

function commands.delete(): ()
	local paths = scene.outermost(document.selection:get())
	local remaining = countNames(paths)

	local text = followLinks(scene.cut(document.text:get(), paths), function(target: string): any
		return if remaining[target] then nil else fields.REMOVE
	end)
	document.change(text, {})
end

function commands.duplicate(): ()
	local paths, names, taken, gesture = {}, {}, countNames(), {}
	for order, node in outermost() do
		paths[order], names[order] = node.path, freshName(node.name, taken)
	end

	local text, copies = scene.duplicate(document.text:get(), paths, names)
	document.change(text, copies, gesture)
	commands.arrange(outermost(), function(pose: arrange.Pose): arrange.Fields?
		return if pose.isArranged then nil else arrange.move(pose, DUPLICATE_SHIFT)
	end, gesture)
	commands.pose(outermost(), function(pose: posing.Pose): arrange.Fields
		return posing.shift(pose, DUPLICATE_SHIFT)
	end, gesture)
end

local function centreOf(pose: arrange.Pose): Vector
	return pose.toCanvas(pose.corner + pose.extent / 2)
end

local function moveCentre(pose: arrange.Pose, to: Vector?): arrange.Fields?
	return if to and not pose.isArranged
		then arrange.move(pose, vector.floor(pose.toParent(to - centreOf(pose)) + Vector2.one / 2))
		else nil
end

function commands.mayMoveInto(parent: string): boolean
	for _, path in document.selection:get() do
		if scene.isWithin(parent, path) then
			return false
		end
	end
	return #document.selection:get() > 0
end

-- Moves the selection into `parent`, before the child at `index`. Each node keeps its place on the
-- canvas, unless its new parent lays it out. A sprite keeps its angle and size too, and a part its place in the world.
function commands.move(parent: string, index: number, gesture: unknown): ()
	if not commands.mayMoveInto(parent) then
		error("a node cannot go inside itself", 0)
	end

	local centres, sprites, paths, isInPlace = {}, {}, {}, true
	for order, node in outermost() do
		if scene.split(node.path) ~= parent then
			homes.check((shell.Describe(node.id) :: shell.Description).Prefab or "Part", parent)
		end

		local pose = arrange.pose(node)
		centres[order], sprites[order], paths[order] = pose and centreOf(pose), posing.pose(node), node.path
		isInPlace = isInPlace and node.path == scene.child(parent, select(2, scene.split(paths[1])) + order - 1)
	end

	local first = select(2, scene.split(paths[1]))
	if isInPlace and index >= first and index <= first + #paths then
		return
	end

	local restoreParts = keepPlaces(outermost())
	local text, moved = scene.move(document.text:get(), paths, parent, index)
	local step = gesture or {}
	document.change(text, moved, step)
	restoreParts(moved, step)

	commands.arrange(outermost(), function(pose: arrange.Pose): arrange.Fields?
		return moveCentre(pose, centres[table.find(moved, pose.path) :: number])
	end, step)
	commands.pose(outermost(), function(pose: posing.Pose): arrange.Fields
		local old = sprites[table.find(moved, pose.path) :: number]
		return if old then posing.restore(pose, old) else {}
	end, step)
end

-- Moves the selection one place earlier or later among its siblings.
function commands.reorder(step: number, gesture: unknown): ()
	local nodes = outermost()
	local node = nodes[if step < 0 then 1 else #nodes]
	local parent, index = scene.split(if node then node.path else "0")
	local siblings = #document.nodes:get()[parent].children

	if node and index + step >= 1 and index + step <= siblings then
		commands.move(parent, if step < 0 then index - 1 else index + 2, gesture)
	end
end

-- Moves the selection by a few pixels. A node that its parent lays out is reordered instead.
function commands.nudge(by: Vector, gesture: unknown): ()
	local nodes = outermost()
	local pose = nodes[1] and arrange.pose(nodes[1])

	if pose and pose.isArranged then
		return commands.reorder(math.sign(by.X + by.Y), gesture)
	end

	-- Shifting Position needs no pose, so it works on hidden nodes too.
	local changes = {}
	for _, node in nodes do
		local geometry, sprite = shell.Geometry(node.id), posing.pose(node)

		if sprite then
			changes[node.path] = posing.shift(sprite, by)
		elseif
			document.componentsOf(node).UIRect
			and not document.isRoot(node)
			and not (geometry and geometry.IsArranged)
		then
			changes[node.path] = { Position = arrange.shifted(shell.Get(node.id, "Position"), by) }
		end
	end
	document.change(scene.set(document.text:get(), changes), nil, gesture)
end

-- The name of the file's first 2D camera, for a new viewport to show.
local function firstCamera(): string?
	for _, node in world.sprites() do
		if document.componentsOf(node).Lens2D then
			return node.name
		end
	end
	return nil
end

local function baseOf(values: arrange.Fields): string
	local text = fields.newNode(values).text
	return ancestry.baseOf(text, ron.scan(text))
end

-- Puts the sprite that was just added at a point. With none, it goes in the middle of the view, unless it belongs
-- where it is: a level at the world's origin, and a child or a prefab at its own.
local function placeSprite(point: Vector?, gesture: unknown): ()
	local node = outermost()[1]
	local pose = posing.pose(node)
	if not pose or node == homes.prefabTop() then
		return
	end

	if point or not (world.spriteAtOrAbove(node.parent) or document.componentsOf(node).Tiles) then
		local position = pose.toParent((point or view.middle()) - pose.toCanvas(Vector2.zero))
		commands.set("Position", vector.floor(position + Vector2.one / 2), gesture)
	end
end

-- Adds a node, in the middle of its parent, or as near to a point of the canvas as it can be without sticking out.
function commands.add(name: string, values: arrange.Fields, parent: string, index: number?, point: Vector?): ()
	if values.Prefab == "SurfaceGui" or values.Prefab == "BillboardGui" then
		return commands.addPanel(name, values)
	end

	homes.check(baseOf(values), parent)

	local named, gesture = table.clone(values), {}
	local place = index or #document.nodes:get()[parent].children + 1
	named.Name = freshName(name, countNames())
	named.Camera = if values.Prefab == "Viewport" then firstCamera() else nil

	local text = scene.insert(document.text:get(), parent, place, { fields.newNode(named) })
	document.change(text, { scene.child(parent, place) }, gesture)

	commands.arrange(outermost(), function(pose: arrange.Pose): arrange.Fields?
		local middle = pose.room / 2
		local reach = vector.max(middle - pose.extent / 2, Vector2.zero)
		local offset = if point then pose.toParent(point - pose.toCanvas(middle)) else Vector2.zero

		return moveCentre(pose, pose.toCanvas(middle + vector.clamp(offset, -reach, reach)))
	end, gesture)
	placeSprite(point, gesture)
end

-- Adds a node under whichever suits it of `near` and its ancestors.
function commands.addNear(name: string, values: arrange.Fields, near: document.Node?, point: Vector?): ()
	-- A ScreenGui always goes at the top level, since the UI leaves out a root inside another.
	local parent = if values.Prefab == "ScreenGui" then "" else homes.find(baseOf(values), near)
	commands.add(name, values, parent, nil, point)
end

return commands

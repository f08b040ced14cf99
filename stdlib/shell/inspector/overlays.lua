--!strict
-- Lines over the game: round the chosen node or sprite, and round every node of some kinds.

local shell = require("@shell")
local kit = require("../kit")
local space = require("../space")
local ui = require("@std/ui")

-- Caps the overlay's marks, since the inspector's own UI has the usual limit on nodes.
local MOST_MARKS = 3000

-- The size of the diamond that stands for a sprite with no size.
local POINT_RADIUS = 8

type Mark = { points: { Vector }, color: string, text: string? }

local overlays = {}

overlays.KINDS = { "Bounds", "Padding", "Clips", "Focus order" }

local COLORS = { Bounds = "#5f7fc9", Padding = "#8be0a4", Clips = "#ff6b7d", ["Focus order"] = kit.WARNING }

local function isPadded(geometry: shell.Geometry): boolean
	return geometry.Content.Min ~= Vector2.zero or geometry.Content.Max ~= geometry.Size
end

local function findMarks(isOn: { [string]: State<boolean> }, window: Vector): { Mark }
	local marks, place, wanted = {}, 0, {}
	for kind, state in isOn do
		wanted[kind] = state:get() or nil
	end

	local function add(kind: string, points: { Vector }, text: string?): ()
		local min, max = vector.min(points[1], points[3]), vector.max(points[1], points[3])

		if max.X >= 0 and max.Y >= 0 and min.X <= window.X and min.Y <= window.Y and #marks < MOST_MARKS then
			table.insert(marks, { points = points, color = COLORS[kind], text = text })
		end
	end

	if not next(wanted) then
		return marks
	end

	for _, id in shell.NodesInOrder() do
		local geometry = shell.Geometry(id)

		if wanted.Bounds then
			add("Bounds", kit.outline(id))
		end
		if wanted.Padding and geometry and isPadded(geometry) then
			add("Padding", kit.outline(id, geometry.Content))
		end
		if wanted.Clips and geometry and geometry.Clips then
			add("Clips", kit.outline(id))
		end
		if wanted["Focus order"] and (shell.Describe(id) :: shell.Description).TakesFocus then
			place += 1
			add("Focus order", kit.outline(id), tostring(place))
		end
	end
	return marks
end

-- Returns the overlay's layer, and a function that redraws it.
function overlays.ofKinds(isOn: { [string]: State<boolean> }): (Entity, () -> ())
	local layer, pool = ui.Part({ ui.anchor("Fill"), Name = "Marks" }), {}

	return layer,
		function(): ()
			local marks = findMarks(isOn, layer.AbsoluteSize)

			for index, mark in marks do
				local node = pool[index]
					or ui.TextLabel({
						Parent = layer,
						NoTranslate = true,
						LineWidth = 1,
						Bold = true,
						TextStrokeWidth = 2,
					})
				local corner, points = mark.points[1], {}

				-- Offset to pixel centres, where a line one pixel wide is sharp.
				for place, point in mark.points do
					points[place] = point - corner + Vector2.one / 2
				end
				pool[index] = ui.apply(node, {
					Position = corner,
					Points = points,
					LineColor3 = mark.color,
					TextColor3 = mark.color,
					Text = mark.text or "",
				})
			end

			while #pool > #marks do
				(table.remove(pool) :: Entity):Destroy()
			end
		end
end

local function sizeOf(sprite: shell.SpriteGeometry): Vector
	return sprite.Extent.Max - sprite.Extent.Min
end

local function outlineOf(sprite: shell.SpriteGeometry): { Vector }
	return if sizeOf(sprite) == Vector2.zero
		then space.diamond(sprite.Own.Origin, POINT_RADIUS)
		else space.outline(sprite.Own, sprite.Extent)
end

-- The outline of the node or sprite `id`, updated whenever `frame` changes.
function overlays.ofNode(name: string, id: Readable<number?>, frame: Readable<number>, color: string): Entity
	local geometry = ui.computed(function(): shell.Geometry?
		frame:get()
		local node = id:get()
		return node and shell.Geometry(node)
	end)

	local sprite = ui.computed(function(): shell.SpriteGeometry?
		frame:get()
		local node = if geometry:get() then nil else id:get()
		return node and shell.SpriteGeometry(node)
	end)

	local outline = ui.computed(function(): { Vector }
		local placed = sprite:get()
		return if placed then outlineOf(placed) elseif geometry:get() then kit.outline(id:get()) else {}
	end)

	return ui.Part({
		Name = name,
		Points = outline,
		LineColor3 = color,
		ui.Part({
			LineWidth = 1,
			LineColor3 = COLORS.Padding,
			Points = function(): { Vector }
				local box = geometry:get()
				return if box and isPadded(box) then kit.outline(id:get(), box.Content) else {}
			end,
		}),
		kit.text("RowText", function(): string
			local box, placed, node = geometry:get(), sprite:get(), id:get()
			local size = if box then box.Size else placed and sizeOf(placed)
			local described = size and node and shell.Describe(node)

			if not size or not described then
				return ""
			elseif placed and size == Vector2.zero then
				return described.Name
			end
			return string.format("%s  %.4g × %.4g", described.Name, size.X, size.Y)
		end, {
			TextStrokeWidth = 2,
			Position = function(): Vector
				local points = outline:get()
				local corner = if #points > 0 then space.boxRound(points).Min else Vector2.zero
				return vector.max(corner - Vector2.new(0, 19), Vector2.one * 2)
			end,
		}),
	})
end

return overlays

--!strict
-- `@std/shapes`: lines and circles. They are ordinary nodes, drawn in the UI's own batch.

local build = require("./ui/build")
local check = require("./check")
local reactive = require("./ui/reactive")
local types = require("./types")

-- How far, in pixels, an arc's straight pieces may stray from the true circle.
local ARC_TOLERANCE = 0.1

local WHITE = Color3.new(1, 1, 1)

-- What needs an area, which a line's node has only if it is given a Size.
-- stylua: ignore
local OF_AN_AREA = {
	"BackgroundColor3", "BorderColor3", "GradientColor3", "ShadowBlur", "ShadowColor3", "ShadowOffset",
	"Activated", "Pressed", "Hovered", "RightClicked", "DragMoved",
}

local shapes = {}

-- Splits a shape's own properties, each wrapped as a Readable, from those that go to its node.
local function take(props: types.Props, what: string, defaults: types.Props): (types.Props, types.Props)
	local rest, children = build.separate(props, `shapes.{what}`)
	local own: types.Props = { written = {} }

	if what ~= "Circle" and not rest.Size then
		check.unused(rest, OF_AN_AREA, what, "a line has no plate and takes no pointer, unless it has a Size")
	end

	for name, default in defaults do
		-- A direct write beats a style, so a shape that has a Style writes none of its defaults.
		local isWritten = rest[name] ~= nil or rest.Style == nil

		own[name], rest[name] = reactive.readable(if rest[name] == nil then default else rest[name]), nil
		own.written[name] = if isWritten then own[name] else nil
		if type(default) == "number" then
			check.type(reactive.peek(own[name]), "number", `{what}'s {name}`)
		end
	end
	return own, { rest, children }
end

local function stroke(name: string, points: any, own: types.Props, rest: types.Props): Entity
	return build.apply(Instance.new("Part"), {
		{
			Name = name,
			Points = points,
			LineWidth = own.written.Width,
			LineColor3 = own.written.Color,
			LineTransparency = own.written.Transparency,
		},
		rest,
	})
end

function shapes.Line(props: types.Props): Entity
	local own, rest =
		take(props, "Line", { From = Vector2.zero, To = Vector2.zero, Width = 2, Color = WHITE, Transparency = 0 })

	return stroke("Line", function(): { Vector }
		return { own.From:get(), own.To:get() }
	end, own, rest)
end

function shapes.Polyline(props: types.Props): Entity
	local own, rest = take(props, "Polyline", { Points = {}, Width = 2, Color = WHITE, Transparency = 0 })
	return stroke("Polyline", own.Points, own, rest)
end

function shapes.Arc(props: types.Props): Entity
	local own, rest = take(props, "Arc", {
		Center = Vector2.zero,
		Radius = 10,
		From = 0,
		To = 360,
		Width = 2,
		Color = WHITE,
		Transparency = 0,
	})

	return stroke("Arc", function(): { Vector }
		local radius, from = math.max(own.Radius:get(), 1), math.rad(own.From:get())
		local sweep = math.rad(math.clamp(own.To:get() - own.From:get(), -360, 360))
		local pieces = math.min(math.ceil(math.abs(sweep) / math.sqrt(8 * ARC_TOLERANCE / radius)), 1024)
		local points = {}

		for piece = 0, if pieces > 0 then pieces else -1 do
			local angle = from + sweep * piece / pieces
			table.insert(points, own.Center:get() + Vector2.new(math.sin(angle), -math.cos(angle)) * radius)
		end
		return points
	end, own, rest)
end

function shapes.Circle(props: types.Props): Entity
	local own, rest =
		take(props, "Circle", { Center = Vector2.zero, Radius = 10, Width = 0, Color = WHITE, Transparency = 0 })

	local function radius(): number
		return math.max(own.Radius:get(), 0)
	end

	return build.apply(Instance.new("Frame"), {
		{
			Name = "Circle",
			Position = own.Center,
			AnchorPoint = Vector2.new(0.5, 0.5),
			CornerRadius = radius,
			Size = function(): Vector
				return Vector2.one * 2 * radius()
			end,
			BackgroundColor3 = own.written.Color,
			BackgroundTransparency = function(): number?
				return if own.Width:get() > 0 then 1 else own.written.Transparency and own.Transparency:get()
			end,
			BorderColor3 = own.written.Color,
			BorderSizePixel = own.written.Width,
			BorderTransparency = own.written.Transparency,
		},
		rest,
	})
end

return table.freeze(shapes) :: types.StdShapes

--!strict
-- `@std/ui`: building entities from tables, and keeping them equal to states.

local build = require("@self/build")
local check = require("./check")
local each = require("@self/each")
local follow = require("@self/follow")
local reactive = require("@self/reactive")
local types = require("./types")

export type Readable<T> = types.Readable<T>
export type State<T> = types.State<T>
export type Bindable<T> = types.Bindable<T>
export type Props = types.Props

-- stylua: ignore
local ANCHORS: { [string]: { number } } = {
	TopLeft = { 0, 0 }, Top = { 0.5, 0 }, TopRight = { 1, 0 },
	Left = { 0, 0.5 }, Center = { 0.5, 0.5 }, Right = { 1, 0.5 },
	BottomLeft = { 0, 1 }, Bottom = { 0.5, 1 }, BottomRight = { 1, 1 },
	Fill = {},
}

local function anchor(place: types.Anchor, margin: number?): types.Props
	local x, y = table.unpack(check.choice(place, ANCHORS, "ui.anchor"))
	local gap = check.type(margin, "number?", "the margin of ui.anchor") or 0

	if place == "Fill" then
		return { Position = UDim2.fromOffset(gap, gap), Size = UDim2.new(1, -2 * gap, 1, -2 * gap) }
	end
	return { AnchorPoint = Vector2.new(x, y), Position = UDim2.new(x, gap * (1 - 2 * x), y, gap * (1 - 2 * y)) }
end

-- A builder for a container that fits its children on both axes, unless it is given a Size.
local function group(defaults: types.Props): (props: types.Props?) -> Entity
	local sized, fitted =
		build.builder("Part", defaults), build.builder("Part", { defaults, SizeModeX = "Fit", SizeModeY = "Fit" })

	return function(props: types.Props?): Entity
		return (if build.separate(props, "a builder").Size then sized else fitted)(props)
	end
end

local function show(condition: types.Bindable<any>, whenTrue: () -> Entity, whenFalse: (() -> Entity)?): types.Children
	check.type(whenTrue, "function", "the second argument of ui.show")
	local source = reactive.readable(condition)

	return each.new(function(): { boolean }
		return if source:get() then { true } elseif whenFalse then { false } else {}
	end, function(isTrue: types.Readable<boolean>): Entity
		return if isTrue:get() then whenTrue() else (whenFalse :: any)()
	end)
end

local ui: any = {
	state = reactive.state,
	computed = reactive.computed,
	watch = reactive.watch,
	batch = reactive.batch,
	property = follow.property,
	attribute = follow.attribute,
	each = each.new,
	show = show,
	apply = build.apply,
	prefab = build.builder,
	anchor = anchor,
	Column = group({ Axis = "Vertical" }),
	Row = group({ Axis = "Horizontal", Align = "Center" }),
}

for _, prefab in Prefabs.BuiltIn() do
	ui[prefab] = build.builder(prefab)
end

return table.freeze(ui) :: types.StdUi

--!strict
-- Random values: mostly of the type that is asked for, and otherwise of any.

local catalogue = require("./catalogue")

local values = {
	-- Things that the API has given back, by type. Some have since been destroyed.
	kept = { Entity = { screen, World, World2D, game.Overlay } } :: { [string]: { any } },
	-- What is passed where a function is wanted.
	handler = function(): () end,
}

local MOST_KEPT = 40
local EXTREMES =
	{ -1, 0.5, 255, 256, 1e-30, 1e5, 2 ^ 31, -2 ^ 53, 3e38, -3e38, 1e300, math.huge, math.huge - math.huge }

-- stylua: ignore
local WORDS = {
	"", "a", "b", "Card", "main", "dark", "light", "de", "game", "menu", "Primary", "#ff8800", "Left", "Sine", "InOut",
	"assets/quarters.png", "assets/tone.ogg", "assets/none.glb", "robot.glb", "../x", "Grüße 👩‍👩‍👧 שלום\n\t{name}", "\0\255", string.rep("long ", 300),
	"level.tmx", "level.ldtk", "ripple.wgsl", "hero.aseprite", "run",
}

function values.pick<T>(list: { T }): T
	return list[math.random(#list)]
end
local pick = values.pick

function values.keep(class: string, value: unknown): ()
	local list = values.kept[class] or {}
	list[if #list < MOST_KEPT then #list + 1 else math.random(5, MOST_KEPT)] = value
	values.kept[class] = list
end

local function number(): number
	return if math.random() < 0.1
		then pick(EXTREMES)
		else pick({ math.random(), math.random(0, 3), math.random(0, 300) })
end

local function propertyName(): string
	return pick(catalogue.classes.Entity).name
end

local function anyTable(): { [any]: any }
	local made: { [any]: any } = {}
	for index = 1, math.random(0, 3) do
		local member = pick(catalogue.classes.Entity)
		made[pick({ index, index, member.name, "len", "Volume", "At", "Extends", "WhenHovered" } :: { any })] =
			values.of(member.type)
	end
	made.cycle = if math.random() < 0.03 then made else nil
	return made
end

local function entity(): unknown
	local found = pick(values.kept.Entity)
	return if found:IsAlive() then found else pick(values.kept.Entity)
end

-- The first whose name is in a type makes that type's values.
local MAKERS: { { any } } = {
	{
		"function",
		function(): unknown
			return values.handler
		end,
	},
	{
		"{ string }",
		function(): unknown
			return { pick(WORDS), "Space", "PadSouth" }
		end,
	},
	{
		"{ Vector }",
		function(): unknown
			return { values.of("Vector"), values.of("Vector") }
		end,
	},
	{ "{", anyTable },
	{ "table", anyTable },
	{
		"UDim2",
		function(): unknown
			return UDim2.new(math.random(), number(), math.random(), number())
		end,
	},
	{
		"UDim",
		function(): unknown
			return UDim.new(number(), number())
		end,
	},
	{
		"Rect",
		function(): unknown
			return Rect.new(number(), number(), number(), number())
		end,
	},
	{
		"Vector",
		function(): unknown
			return Vector3.new(number(), number(), pick({ 0, number() }))
		end,
	},
	{ "Entity", entity },
	{ "number", number },
	{
		"boolean",
		function(): unknown
			return math.random() < 0.5
		end,
	},
	{
		"string",
		function(): unknown
			return pick(WORDS)
		end,
	},
	{
		"thread",
		function(): unknown
			return pick(values.kept.thread or { coroutine.create(print) })
		end,
	},
}

local BY_PARAMETER: { [string]: () -> unknown } = {
	property = propertyName,
	prefab = function(): string
		return pick(Prefabs.BuiltIn())
	end,
	work = function(): unknown
		return values.handler
	end,
}

function values.of(type: string, parameter: string?): any
	if math.random() < 0.92 then
		local choices = {}
		for choice in string.gmatch(catalogue.aliases[type] or type, '"(%w+)"') do
			table.insert(choices, choice)
		end

		if BY_PARAMETER[parameter or ""] or #choices > 0 then
			return if #choices > 0 then pick(choices) else BY_PARAMETER[parameter or ""]()
		end
		for _, maker in MAKERS do
			if string.find(type, maker[1], 1, true) then
				return maker[2]()
			end
		end
	end
	return if math.random() < 0.2 then nil else pick(MAKERS)[2]()
end

return values

--!strict
-- What can be added: the built-in prefabs and the game's own, to drag in or to click.

local attempt = require("./attempt")
local building = require("./world3d/building")
local commands = require("./commands")
local document = require("./document")
local homes = require("./homes")
local shell = require("@shell")
local kit = require("../kit")
local properties = require("../properties")
local triple = require("./fields").triple
local ui = require("@std/ui")
local view = require("./view")
local widgets = require("@std/widgets")

export type Entry = { name: string, fields: { [string]: any }, isGames: boolean? }

-- Initial properties that make each built-in prefab visible as soon as it is added.
local STARTS: { [string]: { [string]: any } } = {
	Part = { Size = UDim2.fromOffset(200, 120) },
	ScreenGui = { DesignSize = Vector2.new(1280, 720) },
	Frame = { Style = "Panel", Size = UDim2.fromOffset(320, 220) },
	ScrollingFrame = { Style = "Well", Size = UDim2.fromOffset(240, 200), Axis = "Vertical" },
	TextLabel = { Text = "Label", TextSize = 20 },
	ImageLabel = { Size = UDim2.fromOffset(96, 96), ScaleType = "Fit" },
	TextButton = { Text = "Button" },
	TextBox = { PlaceholderText = "Type here" },
	Toggle = { Text = "Toggle" },
	Checkbox = { Text = "Checkbox" },
	Slider = { Steps = 11 },
	Dropdown = { Options = { "One", "Two" }, SelectedIndex = 1 },
	ProgressBar = { Progress = 0.5 },
	SurfaceGui = { DesignSize = Vector2.new(640, 360), Style = "Panel" },
	BillboardGui = { DesignSize = Vector2.new(320, 120), WorldOffset = Vector3.new(0, 2, 0) },
	Sprite = { Size = Vector2.new(64, 64) },
	ParticleEmitter = { Rate = 20 },
	Viewport = { Size = UDim2.fromOffset(320, 180) },
}

-- The 3D view's prefabs, in order, and the initial properties of those that need any. Lengths are in metres.
local PREFABS_3D = {
	"Group",
	"Folder",
	"SpawnLocation",
	"Character",
	"PointLight",
	"SpotLight",
	"Camera",
	"ParticleEmitter",
	"Weld",
	"Hinge",
	"SliderJoint",
	"BallJoint",
	"Rope",
	"SurfaceGui",
	"BillboardGui",
}
local STARTS_3D: { [string]: { [string]: any } } = {
	SpawnLocation = { Size = Vector3.new(2, 0.2, 2) },
	SpotLight = { Orientation = triple(Vector3.new(-90, 0, 0)) },
	ParticleEmitter = { Rate = 20 },
	SurfaceGui = STARTS.SurfaceGui,
	BillboardGui = STARTS.BillboardGui,
}

local function entries3D(): { Entry }
	local entries: { Entry } = {}

	for _, shape in properties.of("Part", "Shape").Choices :: { string } do
		local size = Vector3.new(1, if shape == "Capsule" then 2 else 1, 1)
		table.insert(entries, { name = shape, fields = { Shape = shape, Size = size } })
	end

	for _, name in PREFABS_3D do
		local fields = table.clone(STARTS_3D[name] or {})
		fields.Prefab = name
		table.insert(entries, { name = name, fields = fields })
	end
	return entries
end

local function flatEntries(): { Entry }
	local entries: { Entry } = {}

	-- What goes in the 2D world is listed after all of the UI.
	local ofWorld: { Entry } = {}

	for _, name in Prefabs.BuiltIn() do
		local fields = table.clone(STARTS[name] or {})
		fields.Prefab = if name == "Part" then nil else name
		if not homes.isOfWorld3D(name) then
			table.insert(if homes.kindOf(name) then ofWorld else entries, { name = name, fields = fields })
		end
	end

	for _, list in { { "Column", "Vertical" }, { "Row", "Horizontal" } } do
		local fields =
			{ Axis = list[2], Spacing = 8, SizeModeX = "Fit", SizeModeY = "Fit", MinSize = Vector2.new(64, 32) }
		table.insert(entries, { name = list[1], fields = fields })
	end

	-- A sprite with no image or size only holds others, which move, turn and scale with it.
	table.insert(ofWorld, 2, { name = "Group", fields = { Prefab = "Sprite" } })
	table.move(ofWorld, 1, #ofWorld, #entries + 1, entries)
	return entries
end

local function listEntries(): { Entry }
	local entries = if view.is3D:get() then entries3D() else flatEntries()

	for _, path in shell.Files() do
		local name = string.match(path, "^prefabs/(.+)%.ron$")
		if name and path ~= document.path:get() then
			table.insert(
				entries,
				{ name = string.match(name, "[^/]+$") :: string, fields = { Prefab = name }, isGames = true }
			)
		end
	end
	return entries
end

local function newChip(item: Readable<Entry>): Entity
	local entry = item:get()

	local chip = kit.button(entry.name, function(): ()
		if building.takes(entry.fields) then
			attempt(building.add, entry.name, entry.fields, {})
		else
			attempt(commands.addNear, entry.name, entry.fields, document.selected()[1])
		end
	end, {
		Name = `Add {entry.name}`,
		MinSize = Vector2.new(0, 20),
		Padding = Rect.new(6, 1, 6, 1),
		TextSize = 12,
		TextColor3 = if entry.isGames then kit.WARNING else nil,
	})

	return widgets.draggable(chip, { Payload = entry, Input = "PadNorth" })
end

-- `revision` changes with the game's files.
return function(revision: Readable<number>): Entity
	return ui.ScrollingFrame({
		Name = "Palette",
		BackgroundTransparency = 1,
		SizeModeX = "Grow",
		SizeModeY = "Fit",
		MaxSize = UDim2.fromScale(0, 0.42),
		Axis = "Horizontal",
		Wrap = true,
		Spacing = 3,
		ui.each(
			function(): { Entry }
				revision:get()
				return listEntries()
			end,
			newChip,
			function(entry: Entry): string
				return if entry.isGames then "/" .. entry.fields.Prefab else `{view.is3D:get()} {entry.name}`
			end
		),
	})
end

--!strict
-- The selection's tags and attributes.

local attempt = require("./attempt")
local commands = require("./commands")
local document = require("./document")
local format = require("../properties/format")
local kit = require("../kit")
local ron = require("./ron")
local shell = require("@shell")
local ui = require("@std/ui")

local NAME_WIDTH = 96

local function first(): document.Node?
	return document.selected()[1]
end

-- The tags that this file gives a node. Its prefab's are not among them.
local function ownTags(node: document.Node): { string }
	local written, tags = ron.field(node.value, "Tags"), {}

	for index, item in ron.items(written and written.value) do
		tags[index] = ron.unquote(document.text:get(), item.value)
	end
	return tags
end

local function isOwnAttribute(name: string): boolean
	local node = first()
	local written = node and ron.field(node.value, "Attributes")

	return written ~= nil and ron.field(written.value, name) ~= nil
end

local function setTag(tag: string, isOn: boolean): ()
	commands.setEach("Tags", function(node: document.Node): unknown
		local tags = ownTags(node)
		local place = table.find(tags, tag)

		if place and not isOn then
			table.remove(tags, place)
		elseif isOn and not place then
			table.insert(tags, tag)
		end
		return if #tags > 0 then tags else nil
	end)
end

-- Reads what is typed as a boolean, a number, a vector such as (1, 2), or else text. Quotes make anything text.
local function readValue(typed: string): unknown
	local text = string.match(typed, "^%s*(.-)%s*$") or ""
	local quoted, inner = string.match(text, '^"(.*)"$'), string.match(text, "^%((.*)%)$")
	local parts = string.split(inner or "", ",")

	if quoted then
		return quoted
	elseif string.lower(text) == "true" or string.lower(text) == "false" then
		return string.lower(text) == "true"
	end

	local shape = if #parts == 2 then "Vector2" elseif #parts == 3 then "Vector3" else "Number"
	return format.of[shape].read(if shape == "Number" then { text } else parts) or text
end

local function showValue(value: any): string
	if typeof(value) == "vector" then
		return `({table.concat(format.of[if value.Z == 0 then "Vector2" else "Vector3"].show(value), ", ")})`
	elseif type(value) == "string" then
		return if readValue(value) == value then value else `"{value}"`
	end
	return if value == nil then "" else tostring(value)
end

local function newBox(name: string, props: Props): Entity
	return ui.TextBox({
		{
			Name = name,
			AccessibleName = name,
			NoTranslate = true,
			Size = UDim2.fromOffset(0, kit.ROW - 2),
			SizeModeX = "Grow",
		},
		props,
	})
end

local function sortedNames(describe: (shell.Description) -> { string }): () -> { string }
	return function(): { string }
		local node = first()
		local description = node and shell.Describe(node.id)
		local names = if description then describe(description) else {}

		table.sort(names)
		return names
	end
end

local function newTag(item: Readable<string>): Entity
	local tag = item:get()
	local function isPrefabs(): boolean
		local node = first()
		return not (node and table.find(ownTags(node), tag))
	end

	return kit.button(`{tag} ×`, function(): ()
		attempt(setTag, tag, false)
	end, { Name = `Tag {tag}`, Disabled = isPrefabs, Padding = Rect.new(7, 2, 7, 2), TextSize = 12 })
end

local function newAttribute(item: Readable<string>): Entity
	local name = item:get()
	local function shown(): string
		local node = first()
		local description = node and shell.Describe(node.id)
		return showValue(description and description.Attributes[name])
	end

	local box = newBox(`Attribute {name}`, { Text = shown })
	box.FocusLost:Connect(function(): ()
		if box.Text ~= shown() and not Input.IsHeld("Escape") then
			attempt(commands.setAttribute, name, readValue(box.Text))
		end
		if box:IsAlive() then
			box.Text = shown()
		end
	end)

	return kit.row({
		kit.text("Caption", name, { Size = UDim2.new(0, NAME_WIDTH, 1, 0), TextYAlignment = "Center" }),
		box,
		kit.button("×", function(): ()
			attempt(commands.setAttribute, name, nil)
		end, {
			Name = `Remove {name}`,
			AccessibleName = `Remove {name}`,
			Disabled = function(): boolean
				return not isOwnAttribute(name)
			end,
		}),
	})
end

-- One box adds either: a word is a tag, and `name = value` an attribute.
local function newAdder(): Entity
	local box = newBox("Add a label", { PlaceholderText = "Add a tag, or name = value" })

	box.FocusLost:Connect(function(isSubmitted: boolean): ()
		local typed: string = box.Text
		local name, value = string.match(typed, "^%s*(.-)%s*=(.*)$")
		local tag = string.match(typed, "^%s*(.-)%s*$")
		box.Text = ""

		if isSubmitted and name and value and name ~= "" then
			attempt(commands.setAttribute, name, readValue(value))
		elseif isSubmitted and tag ~= "" then
			attempt(setTag, tag, true)
		end
	end)
	return box
end

return function(props: Props): Entity
	local tags = sortedNames(function(description: shell.Description): { string }
		return description.Tags
	end)
	local attributes = sortedNames(function(description: shell.Description): { string }
		local names = {}
		for name in description.Attributes do
			table.insert(names, name)
		end
		return names
	end)

	return ui.ScrollingFrame({
		{ Name = "Labels", BackgroundTransparency = 1, Axis = "Vertical", Spacing = 4 },
		{ SizeModeX = "Grow", SizeModeY = "Fit", MaxSize = UDim2.fromOffset(0, 160) },
		props,
		newAdder(),
		ui.Row({ SizeModeX = "Grow", Wrap = true, Spacing = 4, ui.each(tags, newTag) }),
		ui.each(attributes, newAttribute),
	})
end

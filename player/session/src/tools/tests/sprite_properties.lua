-- Types a value for each property of a sprite and of a joint, and reads it back. It runs in either tool, in a world
-- with a sprite named Hero that has a joint named Pin, and returns how many it has written.

local format = require("./properties/format")
local shell = require("@shell")

local TYPED = {
	Number = { "0.5" },
	Range = { "0.5" },
	Whole = { "2" },
	String = { "Word" },
	Entity = { "Crate" },
	Vector2 = { "3", "4" },
	Vector3 = { "3", "4", "0" },
	Factor = { "2 -3" },
	Color = { "#336699" },
	Sides = { "1 2 3 4" },
	Numbers = { "1 2 5" },
	Vectors = { "0 0 | 32 0 | 16 -24" },
}

local function idOf(name, among)
	for _, id in among or shell.Tops() do
		local found = if shell.Get(id, "Name") == name then id else idOf(name, shell.Children(id))
		if found then
			return found
		end
	end
	return nil
end

local function write(target, name, value)
	if shell.Showing ~= "Editor" then
		return shell.Set(idOf(target), name, value)
	end

	local document = require("./editor/document")
	document.select(document.tree:get().byId[idOf(target)].path)
	require("./editor/commands").set(name, value)
end

local count = 0

for _, property in shell.Properties() do
	local name, shape = property.Name, format.of[property.Type]
	local target = ({ Sprite = "Hero", Joint = "Pin" })[property.Kind or ""]

	-- A file is named by the tests of its own kind, and the rest are not this client's or this sprite's to write.
	local isLeftOut = property.IsReadOnly
		or property.Asset
		or table.find({ "WorldPosition", "Level", "StreamRadius", "Subject" }, name)

	if target and not isLeftOut then
		local old = shell.Get(idOf(target), name)

		if property.Choices or property.Type == "Bool" then
			local wanted = if property.Choices then property.Choices[2] else not old
			write(target, name, wanted)
			assert(shell.Get(idOf(target), name) == wanted, `{name} is not {wanted}`)
		else
			local typed = TYPED[property.Type]
			write(target, name, (shape.read(typed)))

			local shown = table.concat(shape.show(shell.Get(idOf(target), name)), ",")
			assert(shown == table.concat(typed, ","), `{name} shows as {shown}`)
		end
		count += 1
	end
end

return count

--!strict
-- The whole API, read from what `player types` prints, so that a new member is tried without being listed here.

-- Whoever runs these tests saves that text as this module.
local DEFINITIONS: string = require("./definitions")

export type Member = { name: string, type: string, parameters: { { name: string, type: string } }? }

local catalogue = {
	-- By the name of the global or the class.
	globals = {} :: { [string]: { Member } },
	classes = {} :: { [string]: { Member } },
	-- What a type's name stands for, where that is one of some strings.
	aliases = {} :: { [string]: string },
}

local function parse(name: string, text: string): Member
	local list = string.match(text, "^%(?(%b()) %->")
	if not list then
		return { name = name, type = text }
	end

	local parameters = {}
	local flat = string.gsub(string.gsub(string.sub(list, 2, -2), "%b{}", "table"), "%b()%s*%->", "function")
	for parameter, type in string.gmatch(flat, "(%w+): ([^,]+)") do
		table.insert(parameters, { name = parameter, type = type })
	end
	return { name = name, type = "function", parameters = parameters }
end

local members: { Member }? = nil

for _, line in string.split(DEFINITIONS, "\n") do
	local global = string.match(line, "^export type (%w+)Global = {")
		or string.match(line, "^declare class (%w+)Global")
	local class = string.match(line, "^declare class (%w+)") or string.match(line, "^export type (Signal)<")
	local alias, choices = string.match(line, '^export type (%w+) = (".*)')
	local name, text = string.match(line, "^\t(%a%w*): (.-),?$")

	if global or class then
		members = {}
		(if global then catalogue.globals else catalogue.classes)[(global or class) :: string] = members :: any
	elseif alias and choices then
		catalogue.aliases[alias] = choices
	elseif name and text and members then
		table.insert(members, parse(name, text))
	elseif not string.find(line, "^\t") then
		members = nil
	end
end

catalogue.globals.test = nil
return catalogue

--!strict
-- Composes a dialogue line: its text in the player's language, with each {name} replaced by its value.

local check = require("../check")
local types = require("../types")

type Motion = (time: number, index: number) -> Vector

-- Positions count code points. A mark comes after `at` of them, and holds a pause or an event.
export type Line = {
	text: string,
	length: number,
	spans: { { len: number, color: any } },
	motions: { [number]: Motion },
	marks: { { at: number, key: string, value: any } },
}

-- The built-in glyph motions, which return offsets in ems.
local MOTIONS: { [string]: Motion } = {
	Wave = function(time: number, index: number): Vector
		return Vector2.new(0, 0.12 * math.sin(time * 7 - index * 0.7))
	end,
	Shake = function(time: number, index: number): Vector
		return Vector2.new(math.noise(time * 30, index + 0.5), math.noise(index + 0.5, time * 30)) * 0.14
	end,
}

local SPAN = { Text = "string", Color = "any", Motion = "any" }

-- Replaces each invalid UTF-8 byte with a replacement character, so that counts match what is drawn.
local function mend(text: string): string
	local pieces, from = {}, 1

	while true do
		local _, bad = utf8.len(text, from)
		table.insert(pieces, string.sub(text, from, (bad or 0) - 1))
		if not bad then
			return table.concat(pieces, "\u{FFFD}")
		end
		from = bad + 1
	end
end

local function asWritten(text: string): string
	return text
end

-- A key's text with its plurals chosen, and each {name} left in its place.
local function templateOf(key: string, values: { [string]: types.DialogueValue }): string
	local shown, marks = {}, {}
	for name, value in values :: { [string]: any } do
		local plain: any = if type(value) == "table" then value.Text else value
		if type(plain) == "string" or type(plain) == "number" then
			-- An empty value would get no span.
			shown[name], marks[name] = if plain == "" then " " else mend(tostring(plain)), { link = name }
		end
	end

	local text, spans = Locale.TranslateSpans(key, shown, marks)
	if not utf8.len(text) then
		return Locale.Translate(key)
	end

	local pieces, from = {}, 1
	for index, span in spans do
		local after = utf8.offset(text, span.len + 1, from) or #text + 1
		pieces[index], from = if span.link then `\{{span.link}}` else string.sub(text, from, after - 1), after
	end
	return table.concat(pieces)
end

-- Values are inserted literally, and never searched for a {name} of their own.
return function(key: string, values: { [string]: types.DialogueValue }, isLiteral: boolean?): Line
	local translate: (string) -> string = if isLiteral then asWritten else Locale.Translate
	local line: Line = { text = "", length = 0, spans = {}, motions = {}, marks = {} }
	local template, from, uses = if isLiteral then key else templateOf(key, values), 1, {}

	local function append(given: string, color: any, motion: Motion?): ()
		local text = mend(given)
		local length = utf8.len(text) :: number

		for index = line.length + 1, if motion then line.length + length else 0 do
			line.motions[index] = motion :: Motion
		end
		line.text, line.length = line.text .. text, line.length + length
		table.insert(line.spans, { len = length, color = color })
	end

	for start, name, after in string.gmatch(template, "(){([%w_]+)}()") do
		local value: any = values[name :: any]
		if value == nil then
			continue
		end

		append(string.sub(template, from, (start :: any) - 1))
		from, uses[name] = after :: any, (uses[name] or 0) + 1

		if type(value) == "function" or type(value) == "table" and value.Pause then
			if type(value) == "table" then
				check.fields(value, { Pause = "number" }, `\{{name}}`)
			end
			table.insert(line.marks, { at = line.length, key = `{name} {uses[name]}`, value = value })
		elseif type(value) == "table" then
			local motion = check.fields(value, SPAN, `\{{name}}`).Motion
			if motion ~= nil and type(motion) ~= "function" then
				motion = check.choice(motion, MOTIONS, "Motion")
			end
			append(translate(value.Text), value.Color, motion)
		else
			append(tostring(value))
		end
	end

	append(string.sub(template, from))
	return line
end

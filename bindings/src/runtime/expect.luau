--!strict
-- The checks in `test`: eq, near and fails.

local errors = require("./errors")
local native = require("./native")
local show = require("./show")
local strict = require("./strict")

local DEFAULT_TOLERANCE = 0.01

local expect = {}

local function plain(value: any): any
	return if typeof(value) == "Attributes" then native.copyAttributes(value) else value
end

-- The path to the first place where two values differ, and what each has there.
local function difference(a: any, b: any, compared: { [any]: { [any]: boolean } }): (string?, any, any)
	if a == b then
		return nil
	elseif type(a) ~= "table" or type(b) ~= "table" or getmetatable(a) == "locked" or getmetatable(b) == "locked" then
		return "", a, b
	end

	compared[a] = compared[a] or {}
	if compared[a][b] then
		return nil
	end
	compared[a][b] = true

	for _, keys in { a, b } do
		for key in next, keys do
			local path, left, right = difference(plain(rawget(a, key)), plain(rawget(b, key)), compared)
			if path then
				return (if type(key) == "string" then `.{key}` else `[{key}]`) .. path, left, right
			end
		end
	end

	return nil
end

function expect.eq(actual: any, expected: any): ()
	local path, left, right = difference(plain(actual), plain(expected), {})

	if path then
		local detail = if path == "" then "" else `; at {path}, {show(left)} is not {show(right)}`
		native.raise(`expected {show(plain(expected))}, got {show(plain(actual))}{detail}`)
	end
end

function expect.near(actual: any, expected: any, tolerance: number?): ()
	local limit = tolerance or DEFAULT_TOLERANCE
	strict.check(limit, "number", "the tolerance of test.near")

	local isNear
	if type(actual) == "number" and type(expected) == "number" then
		isNear = math.abs(actual - expected) <= limit
	elseif type(actual) == "vector" and type(expected) == "vector" then
		local gap = vector.abs(actual - expected)
		isNear = gap.x <= limit and gap.y <= limit and gap.z <= limit
	else
		native.raise(`test.near compares two numbers or two vectors, got {typeof(actual)} and {typeof(expected)}`)
	end

	if not isNear then
		native.raise(`expected {show(expected)} within {limit}, got {show(actual)}`)
	end
end

function expect.fails(callback: () -> ...any, text: string?): ()
	strict.check(callback, "function", "test.fails")
	strict.check(text or "", "string", "the text of test.fails")

	local succeeded, raised = pcall(callback)
	if succeeded then
		native.raise("expected an error, but the function returned")
	elseif text and not string.find(errors.explain(tostring(raised)), text, 1, true) then
		native.raise(`expected an error with {show(text)} in it, got: {raised}`)
	end
end

return expect

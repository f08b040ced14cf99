--!strict
-- Separating a widget's own properties from those that go to its node.

local build = require("../ui/build")
local check = require("../check")
local reactive = require("../ui/reactive")
local types = require("../types")

local props = {}

export type Field = (value: any, what: string) -> any

-- A property that the widget writes.
-- It uses the game's state if given one, and otherwise makes a new one.
function props.state(default: unknown): Field
	return function(value: any, what: string): any
		local isState = reactive.isState(value)

		if not isState and (reactive.isReadable(value) or type(value) == "function") then
			check.fail(`{what} is changed by the player, so it takes a state or a first value`)
		elseif default ~= nil then
			check.type(if isState then reactive.peek(value) else value, typeof(default) .. "?", what)
		end
		return if isState then value else reactive.state(if value == nil then default else value)
	end
end

-- A property that the widget only reads.
function props.readable(default: unknown): Field
	return function(value: any, what: string): any
		local source = reactive.readable(if value == nil then default else value)
		check.type(reactive.peek(source), typeof(default), what)
		return source
	end
end

function props.plain(expected: string): Field
	return function(value: any, what: string): any
		return check.type(value, expected, what)
	end
end

function props.callback(value: any, what: string): any
	return check.type(value, "function?", what) or function(): () end
end

-- Splits props into the widget's own properties, the other named ones, and the children.
function props.take(given: types.Props?, widget: string, fields: { [string]: Field }): (any, types.Props, { any })
	local own, rest, children = {}, build.separate(given, `widgets.{widget}`)

	for name, field in fields do
		own[name], rest[name] = field(rest[name], `{widget}'s {name}`), nil
	end
	return own, rest, children
end

return props

--!strict
-- Separating a widget's own properties from those that go to its node.

local build = require("../ui/build")
local check = require("../check")
local reactive = require("../ui/reactive")
local types = require("../types")

-- What acts on a node that has focus, which a widget's own node never has unless it is made to.
local OF_FOCUS = { "NextUp", "NextDown", "NextLeft", "NextRight", "FocusGained", "FocusLost", "Nudged" }

local props = {}

props.textOf = build.textOf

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

	check.unused(rest, { "Changed" }, widget, "give it a state, and watch that")
	if not (rest.Focusable or rest.UIClickable) then
		check.unused(rest, OF_FOCUS, widget, "focus goes to the nodes inside it")
	end
	return own, rest, children
end

-- Takes properties out of `rest`, for the one piece that they apply to.
function props.move(rest: types.Props, names: { string }): types.Props
	local moved = {}
	for _, name in names do
		moved[name], rest[name] = rest[name], nil
	end
	return moved
end

return props

--!strict
-- Translation inside a binding, for a text that is made of several keys and so is not one itself.

local layer = require("./layer")
local ui = require("../ui")

-- Returns a function that translates a key, and one that keeps its callers in step with the language while a node lives.
return function(): ((key: string) -> string, (node: Entity) -> Entity)
	local language = ui.state(Locale.Get())

	local function translate(key: string): string
		language:get()
		return Locale.Translate(key)
	end

	local function follow(node: Entity): Entity
		layer.whileAlive(node, Locale.Changed, function(): ()
			language:set(Locale.Get())
		end)
		return node
	end

	return translate, follow
end

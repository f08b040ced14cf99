--!strict
-- Which dialog is open, if any.

local ui = require("@std/ui")

local dialog = { current = ui.state(nil :: string?) }

function dialog.close(): ()
	dialog.current:set(nil)
end

function dialog.opener(name: string): () -> ()
	return function(): ()
		dialog.current:set(name)
	end
end

return dialog

--!strict
-- Translation for bindings: one that calls `words.translate` runs again when the language changes.

local ui = require("@std/ui")

local words = { language = ui.state(Locale.Get()) }

Locale.Changed:Connect(function(tag: string): ()
	words.language:set(tag)
end)

function words.translate(key: string, values: { [string]: any }?): string
	words.language:get()

	return Locale.Translate(key, values)
end

return words

--!strict

local settings = require("./settings")

-- Translates a text that has values in it. A binding that calls this runs again when the language changes.
return function(key: string, values: { [string]: any }?): string
	settings.language:get()
	return Locale.Translate(key, values)
end

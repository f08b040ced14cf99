--!strict
-- Brief notices, such as why the server refused something.

local events = require("../events")
local stage = require("./stage")
local widgets = require("@std/widgets")
local words = require("./words")

local notices = {}

function notices.show(key: string, values: { [string]: any }?): ()
	widgets.toast(words.say(key, values), { Over = stage.root })
end

events.Refused.Received:Connect(function(reason: string): ()
	notices.show(`refused.{reason}`)
end)

return notices

--!strict
-- The title, spelt in cards, and the ways to a table.

local card = require("../card")
local dialog = require("../dialog")
local events = require("../../events")
local look = require("../look")
local model = require("../model")
local notices = require("../notices")
local parts = require("../parts")
local scenery = require("../scenery")
local stage = require("../stage")
local ui = require("@std/ui")
local words = require("../words")

local LETTERS = { "J", "E", "T", "S", "A", "M" }

local function sit(): ()
	events.Sit:Push()
end

local function host(): ()
	if Session.Port or pcall(Session.Host) then
		sit()
	else
		notices.show("title.hostFailed")
	end
end

local function Letters(): { Entity }
	local letters = {}

	for index, letter in LETTERS do
		local fromMiddle, suit = index - (#LETTERS + 1) / 2, (index - 1) % #look.SUITS + 1

		letters[index] = card.Blank(look.SUITS[suit], {
			card.Mark(suit - 1, 22, ui.anchor("TopLeft", 5)),
			ui.TextLabel({ ui.anchor("Center"), Text = letter, TextSize = 84, Bold = true }),
		}, {
			stage.at(Vector2.new(640 + fromMiddle * 122, 138 + fromMiddle ^ 2 * 5)),
			Scale = 1.2,
			Rotation = fromMiddle * 4.5,
			Offset = function(): Vector
				return Vector2.new(0, math.sin(scenery.seconds() * 1.6 - index * 0.7) * 4)
			end,
		})
	end
	return letters
end

return function(): Entity
	local play = parts.Button({ Name = "Play", Text = "title.play", Style = "Primary", Activated = sit })

	-- Whatever the device, so that a pad's first press starts the game.
	task.defer(function(): ()
		if play:IsAlive() then
			play:CaptureFocus()
		end
	end)

	return stage.Area({
		Name = "Title",
		-- It would peep out round a dialog. It stays Visible so that the focus can come back to it.
		Opacity = function(): number
			return if dialog.current:get() then 0 else 1
		end,
		Letters(),
		ui.TextLabel({ stage.at(Vector2.new(640, 292)), Text = "title.tagline", TextSize = 22, Bold = true }),
		ui.Frame({
			stage.at(Vector2.new(640, 500)),
			Style = "Panel",
			Size = Vector2.new(340, 0),
			SizeModeY = "Fit",
			Padding = 20,
			Spacing = 10,
			play,
			if Session.IsJoined
				then parts.Button({ Name = "Disconnect", Text = "title.leave", Activated = Session.Leave })
				else {
					parts.Button({
						Name = "Host",
						Text = "title.host",
						Activated = host,
						Visible = game.Platform ~= "Web",
					}),
					parts.Button({ Name = "Join", Text = "title.join", Activated = dialog.opener("join") }),
				},
			parts.Button({ Name = "Rules", Text = "rules.title", Activated = dialog.opener("rules") }),
			parts.Button({ Name = "Settings", Text = "settings.title", Activated = dialog.opener("settings") }),
		}),
		ui.TextLabel({
			Name = "Record",
			stage.at(Vector2.new(640, 690)),
			TextSize = 16,
			Visible = function(): boolean
				return model.record:get().matches > 0
			end,
			Text = function(): string
				return words.say("title.record", model.record:get())
			end,
		}),
	})
end

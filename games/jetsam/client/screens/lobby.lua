--!strict
-- Who is aboard, and the terms of the match, which the first person to sit down sets.

local events = require("../../events")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local stage = require("../stage")
local ui = require("@std/ui")
local words = require("../words")

local SEAT_COUNTS, GOALS = { 2, 3, 4 }, parts.range(events.HIGHEST_GOAL)

local function seatCount(): number
	return #model.table:get().seats
end

local function goal(): number
	return model.table:get().goal
end

local function isBrisk(): boolean
	return model.table:get().isBrisk
end

local function isGuest(): boolean
	return model.table:get().captain ~= model.table:get().mySeat
end

local function Berth(seat: number): Entity
	return ui.Frame({
		Size = Vector2.new(150, 164),
		CornerRadius = 16,
		BackgroundColor3 = look.WELL,
		Align = "Center",
		Justify = "Center",
		Spacing = 6,
		parts.Portrait(seat, 84),
		parts.PlayerName(seat, 134),
		ui.TextLabel({
			Style = "Caption",
			Text = function(): string
				local wins = model.seat(seat).wins
				return if wins then words.say("lobby.wins", { wins = wins }) else "lobby.computer"
			end,
		}),
	})
end

local function Terms(): Entity
	local seats = parts.Choice("Seats", SEAT_COUNTS, SEAT_COUNTS, seatCount, function(count: number): ()
		events.Arrange:Push(count, goal(), isBrisk())
	end)
	local goals = parts.Choice("Goal", GOALS, GOALS, goal, function(pearls: number): ()
		events.Arrange:Push(seatCount(), pearls, isBrisk())
	end)
	local paces = parts.Choice(
		"Pace",
		{ false, true },
		{ "lobby.easy", "lobby.brisk" },
		isBrisk,
		function(brisk: boolean): ()
			events.Arrange:Push(seatCount(), goal(), brisk)
		end
	)

	return ui.Column({
		SizeModeX = "Grow",
		Spacing = 10,
		Disabled = isGuest,
		parts.Setting("lobby.seats", seats),
		parts.Setting("lobby.goal", goals),
		parts.Setting("lobby.pace", paces),
	})
end

local function note(): string
	local captain = model.table:get().captain

	if captain and isGuest() then
		return words.say("lobby.waiting", { name = model.seat(captain).name })
	end
	return if Session.Port then words.say("lobby.hosting", { port = Session.Port }) else ""
end

return function(): Entity
	local back = parts.Button({
		Name = "Stand",
		Text = "common.back",
		Activated = function(): ()
			events.Stand:Push()
		end,
	})
	local deal = parts.Button({
		Name = "Deal",
		Text = "lobby.deal",
		Style = "Primary",
		Disabled = isGuest,
		Activated = function(): ()
			events.Deal:Push()
		end,
	})
	parts.focusFirst(if isGuest() then back else deal)

	return stage.Area({
		Name = "Lobby",
		ui.Frame({
			stage.at(Vector2.new(490, 360)),
			Style = "Panel",
			Size = Vector2.new(692, 0),
			SizeModeY = "Fit",
			Spacing = 20,
			ui.TextLabel({ Text = "lobby.title", Style = "Heading" }),
			parts.Row({ Justify = "Center", parts.times(seatCount, Berth) }),
			Terms(),
			parts.Paragraph({
				TextColor3 = look.GOLD,
				Text = note,
				Visible = function(): boolean
					return note() ~= ""
				end,
			}),
			parts.Row({ back, deal }),
		}),
	})
end

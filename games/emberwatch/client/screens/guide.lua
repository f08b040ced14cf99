--!strict
-- The words over the glade: what to do now, the controls, and the gifts on the altars.

local gifts = require("../../gifts")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local rules = require("../../rules")
local ui = require("@std/ui")
local view = require("../view")

local CONTROLS: { [string]: string } = {
	Keyboard = "WASD: move     Click or J: swing     Space: dash",
	Pad = "Stick: move     {PadSouth} or the right stick: swing     {PadEast}: dash",
	Touch = "Hold Swing, and it aims by itself. Dash through danger.",
}
local ADVICE = {
	"Slay the glooms, and carry their embers to the fire",
	"Nothing can hurt you while you dash",
	"A swing sends an orb back",
	"Every ten embers that you feed the fire heal a heart",
	"One more hour, and she comes",
}
local DESIGN_WIDTH = 1280

local function advice(): string
	local phase = model.phase:get()
	if phase == "camp" then
		return "Gather in the ring to begin the night"
	elseif phase == "gifts" then
		return "Stand on a gift to take it"
	elseif phase ~= "fight" or model.bossHealth:get() > 0 then
		return ""
	elseif model.isAnyoneDown:get() and #model.heroes:get() > 1 then
		return "Stand by a fallen friend to raise them"
	end
	return if model.fuel:get() <= rules.LOW_FUEL
		then "The fire is dying! Bring embers!"
		else ADVICE[model.hour:get()] or ""
end

local function withButtons(text: string): string
	return (string.gsub(text, "{(%w+)}", Input.DisplayName))
end

local function controls(): string
	return withButtons(CONTROLS[model.device:get()])
end

local function invitation(): string
	local port = if Session.Port then `     Hosting on port {Session.Port}` else ""
	local hasRoom = #model.heroes:get() < rules.MAX_HEROES
	return (if hasRoom then withButtons("To join, press {PadSouth} on a pad, or Space") else "The camp is full") .. port
end

local function GiftCard(altar: Entity): Entity
	local index = ui.attribute(altar, "gift")
	local function field(name: string): () -> string
		return function(): string
			return (gifts[index:get() or 1] :: any)[name]
		end
	end

	-- The camera and the UI fit the window alike, so one scale takes the glade to the screen.
	local place = (altar.Position - Vector2.new(0, rules.ALTAR_RADIUS + 3) - view.CENTRE) * DESIGN_WIDTH / view.SIZE.X
	return parts.Panel(230, {
		Position = UDim2.new(0.5, place.X, 0.5, place.Y),
		AnchorPoint = Vector2.new(0.5, 1),
		Padding = 10,
		Align = "Center",
		parts.Label("Body", field("name"), { TextColor3 = look.GOLD }),
		parts.Label("Small", field("text"), { SizeModeX = "Grow", TextWrapped = true, TextXAlignment = "Center" }),
	})
end

local function during(phase: string): () -> boolean
	return function(): boolean
		return model.phase:get() == phase
	end
end

return function(): Entity
	local cards = {}
	for index, altar in Tags.Find("Altar") do
		cards[index] = GiftCard(altar)
	end

	return ui.Part({
		ui.anchor("Fill"),
		ui.Part({ ui.anchor("Fill"), Visible = during("gifts"), cards }),
		ui.Column({
			ui.anchor("Bottom", 14),
			Align = "Center",
			Spacing = 4,
			parts.Label("Body", advice, { Name = "Advice" }),
			parts.Label("Small", controls, { Visible = during("camp") }),
			parts.Label("Caption", invitation, { Visible = during("camp") }),
		}),
	})
end

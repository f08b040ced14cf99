--!strict
-- The wave, the money, health and ammunition, and what can be done here.

local controls = require("../controls")
local gun = require("../gun")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local radar = require("./radar")
local rules = require("../../rules")
local ui = require("@std/ui")

local MARGIN = 26
local PLATE: Props = {
	Padding = Rect.new(14, 6, 14, 6),
	BackgroundColor3 = look.INK,
	BackgroundTransparency = 0.35,
	CornerRadius = 6,
}

local function Friend(item: Readable<Entity>): Entity
	local player = item:get()
	local character = player.Character :: Entity
	local health, most = ui.property(character, "Health"), ui.property(character, "MaxHealth")
	local isDown, revival = ui.attribute(player, "isDown"), ui.attribute(player, "revival")

	return ui.Column({
		Spacing = 2,
		parts.Label("Caption", function(): string
			return if isDown:get() then `{player.Name} is down: stand by them` else player.Name
		end),
		parts.Bar(140, function(): number
			return if isDown:get() then revival:get() or 0 else (health:get() or 0) / (most:get() or 1)
		end, rules.JACKETS[player.attr.seat]),
	})
end

local function Vitals(): Entity
	return ui.Column({
		Position = UDim2.fromOffset(radar.WIDTH + MARGIN + 10, MARGIN + 6),
		Spacing = 6,
		parts.Bar(240, model.health, look.RED),
		parts.Label("Figure", function(): string
			return `${model.money:get()}`
		end, { Name = "Money", TextColor3 = look.AMBER }),
		ui.Column({ Spacing = 6, ui.each(model.friends, Friend) }),
	})
end

local function Wave(): Entity
	local function isResting(): boolean
		return model.phase:get() ~= "wave"
	end

	return ui.Column({
		ui.anchor("Top", MARGIN - 10),
		Align = "Center",
		parts.Label("Figure", function(): string
			return `Wave {model.wave:get() + (if isResting() then 1 else 0)}`
		end),
		parts.Label("Body", function(): string
			return if isResting() then `begins in {model.restLeft:get()}` else `{model.foesLeft:get()} left`
		end, { TextColor3 = look.MIST }),
	})
end

local function Ammunition(): Entity
	return ui.Column({
		ui.anchor("TopRight", MARGIN - 6),
		Align = "End",
		parts.Label("Figure", function(): string
			local magazine = rules.WEAPONS[gun.weapon:get()].magazine
			return if gun.isReloading:get() then "Reloading" else `{gun.loaded:get()} / {magazine}`
		end, { Name = "Ammunition" }),
		parts.Label("Caption", function(): string
			return `{rules.WEAPONS[gun.weapon:get()].title}    Grenades {model.grenades:get()}`
		end),
	})
end

local function promptText(): string
	local gate = model.gate:get()
	if gate then
		local short = gate.attr.price - model.money:get()
		return if short > 0 then `You need ${short} more` else `Open the {gate.attr.yard} for ${gate.attr.price}`
	end
	return if model.kiosk:get() then "Buy supplies" else ""
end

local function Prompt(): Entity
	return ui.Row({
		Name = "Prompt",
		Position = UDim2.fromScale(0.5, 0.66),
		AnchorPoint = Vector2.one / 2,
		Align = "Center",
		Spacing = 10,
		Visible = function(): boolean
			return promptText() ~= ""
		end,
		PLATE,
		parts.Glyph(controls.use),
		parts.Label("Body", promptText),
	})
end

local function Downed(): Entity
	local revival = ui.attribute(Players.LocalPlayer, "revival")
	return ui.Column({
		Position = UDim2.fromScale(0.5, 0.3),
		AnchorPoint = Vector2.one / 2,
		Align = "Center",
		Spacing = 8,
		parts.Label("Heading", "You are down"),
		parts.Label("Body", "A friend can help you up by standing beside you."),
		parts.Bar(260, revival, look.CYAN),
	})
end

local function Hints(): Entity
	local hints = {}
	for _, action in
		{ controls.fire, controls.zoom, controls.reload, controls.throw, controls.swap, controls.view, controls.menu }
	do
		table.insert(
			hints,
			ui.Row({ Align = "Center", Spacing = 6, parts.Glyph(action), parts.Label("Caption", action.Name) })
		)
	end

	return ui.Row({
		ui.anchor("Bottom", 18),
		Name = "Hints",
		Spacing = 20,
		PLATE,
		Visible = function(): boolean
			return model.phase:get() == "rest" and model.device:get() ~= "Touch"
		end,
		hints,
	})
end

return function(): Entity
	return ui.Part({
		ui.anchor("Fill"),
		Name = "Hud",
		Vitals(),
		Wave(),
		Ammunition(),
		Prompt(),
		Hints(),
		ui.show(model.isDown, Downed),
	})
end

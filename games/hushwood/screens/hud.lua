--!strict
-- What shows over the world during play: health, coins, the goal, the buttons and the king's health.

local animation = require("@std/animation")
local bag = require("../rules/bag")
local controls = require("../controls")
local fixtures = require("../world/fixtures")
local foes = require("../world/foes")
local look = require("./look")
local modal = require("./modal")
local parts = require("./parts")
local quest = require("../rules/quest")
local talk = require("../story/talk")
local ui = require("@std/ui")
local words = require("../words")

local MARGIN = 18

local hud = { isShown = ui.state(false) }
local usable = ui.state(nil :: string?)

local function plaque(contents: Props): Entity
	return ui.Frame({ Style = "Plaque", SizeModeX = "Fit", SizeModeY = "Fit", contents })
end

local function buttonsHint(): (string, { [string]: string })
	local inputs = { attack = controls.input("attack"), heal = controls.input("heal"), bag = controls.input("bag") }

	return if bag.damage() > 0 then "hud.armed" else "hud.unarmed", inputs
end

local function useHint(): (string, { [string]: string })
	return `use.{usable:get() or "person"}`, { talk = controls.input("talk") }
end

local function goal(): string
	return words.translate(`goal.{quest.goal()}`, { left = quest.GLOWCAPS - bag.count("glowcap") })
end

local banner = look.label("Heading", "", {
	ui.anchor("Top", 96),
	TextSize = 60,
	TextStrokeColor3 = look.INK,
	TextStrokeWidth = 6,
	Opacity = 0,
})
local fade = animation.track(banner, "Opacity", { { 0, 0 }, { 0.5, 1 }, { 2, 1 }, { 2.6, 0 } })
local fading: Playback? = nil

ui.Part({
	ui.anchor("Fill"),
	Name = "Hud",
	Parent = look.layer("HudLayer", 2),
	Visible = function(): boolean
		return hud.isShown:get() and modal.depth:get() == 0
	end,
	banner,

	plaque({
		ui.anchor("TopLeft", MARGIN),
		Axis = "Horizontal",
		Spacing = 6,
		Padding = Rect.new(14, 10, 20, 10),
		parts.hearts(),
		parts.purse(),
	}),
	plaque({
		ui.anchor("TopRight", MARGIN),
		Axis = "Vertical",
		look.label("Small", "hud.goal", { TextColor3 = look.GOLD }),
		look.label("Small", goal, { Name = "Goal" }),
	}),
	plaque({
		ui.anchor("BottomLeft", MARGIN),
		Visible = function(): boolean
			return not talk.isOpen:get()
		end,
		look.prompt("Small", buttonsHint, { Name = "Buttons" }),
	}),
	plaque({
		ui.anchor("Bottom", 110),
		Name = "Prompt",
		Visible = function(): boolean
			return usable:get() ~= nil
		end,
		look.prompt("Small", useHint),
	}),
	plaque({
		ui.anchor("BottomRight", MARGIN),
		Name = "Duel",
		Spacing = 4,
		Visible = function(): boolean
			return foes.kingHealth:get() ~= nil
		end,
		look.label("Small", "name.toad"),
		ui.ProgressBar({
			Size = Vector2.new(360, 15),
			CornerRadius = 0,
			ProgressColor3 = "#f0485c",
			Progress = function(): number
				return foes.kingHealth:get() or 0
			end,
		}),
	}),
})

function hud.announce(mapName: string): ()
	if fading then
		fading:stop()
	end

	banner.Text = `map.{mapName}`
	fading = animation.play(fade)
end

function hud.prompt(fixture: fixtures.Fixture?): ()
	usable:set(fixture and fixture.spec.kind)
end

return hud

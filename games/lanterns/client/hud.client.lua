--!strict
-- The panel beside the board, and the card that ends a night.

local events = require("../events")
local look = require("./look")

local PRAISE = { "Lit at last", "Nicely done", "A perfect night" }

local puzzle = game.Overlay:WaitForChild("Puzzle")
local layer = look.layer("Hud", 3)

local function newPanel(parent: Entity, position: UDim2): Entity
	return look.make("Frame", parent, {
		Position = position,
		AnchorPoint = Vector2.new(0.5, 0.5),
		Size = UDim2.fromOffset(340, 0),
		SizeModeY = "Fit",
		Padding = 28,
		Spacing = 18,
		BackgroundColor3 = look.PANEL,
		BorderColor3 = look.EDGE,
		CornerRadius = 22,
	})
end

local function newRow(parent: Entity): Entity
	return look.make("Part", parent, { Axis = "Horizontal", Spacing = 10, SizeModeX = "Grow", SizeModeY = "Fit" })
end

local function newFigure(row: Entity, name: string): Entity
	local tile = look.make("Frame", row, {
		SizeModeX = "Grow",
		SizeModeY = "Fit",
		Align = "Center",
		Padding = 10,
		BackgroundColor3 = "#211e4a",
		CornerRadius = 12,
	})
	local figure = look.label(tile, "", 30, { Name = name, Bold = true })
	look.label(tile, name, 13, { Name = "Caption", TextColor3 = look.FAINT })

	return figure
end

local function asking(event: EventTable): () -> ()
	return function(): ()
		event:Push()
	end
end

local panel = newPanel(layer, UDim2.new(0.5, -340, 0.5, -14))
panel.BackgroundTransparency = 0.2

local heading = look.make("Part", panel, { Axis = "Vertical", SizeModeX = "Grow", SizeModeY = "Fit" })
local night = look.label(heading, "", 15, { Name = "Night", Bold = true, TextColor3 = look.GOLD })
look.label(heading, "Lanterns", 52, { Bold = true })
look.label(panel, "Light them all. Touching a lantern flips it, and the ones above, below and beside it.", 17, {
	SizeModeX = "Grow",
	TextWrapped = true,
	LineHeight = 1.4,
	TextColor3 = look.FAINT,
})

local figures = newRow(panel)
local moves, par, total = newFigure(figures, "Moves"), newFigure(figures, "Par"), newFigure(figures, "Stars")

local buttons = newRow(panel)
look.button(buttons, "Restart", nil, asking(events.Restart))
look.button(buttons, "Hint", nil, asking(events.Hint))

local veil = look.make("Frame", layer, {
	Modal = true,
	Name = "Ending",
	Size = UDim2.fromScale(1, 1),
	BackgroundColor3 = "#0b0a22",
	BackgroundTransparency = 0.5,
	Opacity = 0,
})
local card = newPanel(veil, UDim2.fromScale(0.5, 0.5))
card.Align = "Center"

local stars = look.label(card, "", 48, { Name = "Rating", TextColor3 = look.GOLD })
local praise = look.label(card, "", 30, { Bold = true })
local summary = look.label(card, "", 17, { TextColor3 = look.FAINT })
look.button(card, "Next night", "Gold", asking(events.NextNight))

local function refresh(): ()
	local state = puzzle.attr

	night.Text = `NIGHT {state.night}`
	moves.Text, par.Text, total.Text = state.moves, state.par, state.total
	veil.Visible = state.stars ~= nil

	if state.stars then
		stars.Text = string.rep("★", state.stars) .. string.rep("☆", 3 - state.stars)
		praise.Text = PRAISE[state.stars]
		summary.Text = `{state.moves} moves{if state.wasHinted then ", with a hint" else ""}`
	end
end

puzzle.AttributeChanged:Connect(refresh)
refresh()

function Update(dt: number): ()
	veil.Opacity = if veil.Visible then look.ease(veil.Opacity, 1, dt / 3) else 0
	card.Scale = 0.9 + 0.1 * veil.Opacity
end

--!strict
-- This player's cards, fanned out along the rail.

local card = require("../card")
local cards = require("../../cards")
local controls = require("../controls")
local drag = require("./drag")
local look = require("../look")
local model = require("../model")
local moves = require("./moves")
local parts = require("../parts")
local settings = require("../settings")
local stage = require("../stage")
local ui = require("@std/ui")
local words = require("../words")

local MIDDLE = Vector2.new(490, 594)
local WIDEST_SPREAD, WIDEST_GAP = 520, 96
local LIFT = 18
local GLIDE_SECONDS = 0.25

local hand = {}

local lastPlaces: { [number]: Vector } = {}

local function sortKey(value: number): number
	local isBySuit = settings.sortsBySuit:get() and cards.suit(value) ~= nil
	return if isBySuit then value else cards.rank(value) * cards.COUNT + value
end

local function sortedHand(): { number }
	local sorted = table.clone(model.round:get().hand)

	table.sort(sorted, function(left: number, right: number): boolean
		return sortKey(left) < sortKey(right)
	end)
	return sorted
end

-- Where a card was when it left the hand, for the pile to take it from.
function hand.lastPlaceOf(value: number): Vector?
	return lastPlaces[value]
end

local function HeldCard(value: number, index: Readable<number>): Entity
	local isHovered, isFocused = ui.state(false), ui.state(false)

	local function isDimmed(): boolean
		return settings.hasHints:get() and model.isMyTurn() and not model.canPlay(value)
	end

	-- Hovering lifts only the face, or the card would slide out from under the pointer and flicker.
	local face = card.Face(value, {
		ui.Frame({
			ui.anchor("Fill", -5),
			CornerRadius = 12,
			BackgroundColor3 = look.NAVY,
			BackgroundTransparency = 0.6,
			Visible = isDimmed,
		}),
	})
	local node = ui.Part({
		stage.at(Vector2.zero),
		Name = `Card{value}`,
		Size = card.SIZE,
		CornerRadius = 12,
		Offset = stage.DECK,
		UIClickable = true,
		AccessibleName = function(): string
			return words.card(value)
		end,
		ZIndex = function(): number
			return if drag.carried:get() == value or isFocused:get() then cards.COUNT else index:get()
		end,
		Hovered = function(hasEntered: boolean): ()
			isHovered:set(hasEntered)
		end,
		FocusGained = function(): ()
			isFocused:set(Input.Device ~= "Pointer")
		end,
		FocusLost = function(): ()
			isFocused:set(false)
		end,
		Activated = function(): ()
			moves.play(value)
		end,
		face,
	})
	node.Destroying:Connect(function(): ()
		lastPlaces[value] = node.Offset
	end)
	drag.attach(node, value)

	-- Its z is the card's tilt.
	local pose = ui.computed(function(): Vector?
		if drag.carried:get() == value then
			return nil
		end

		local count = #model.round:get().hand
		local across = (index:get() - (count + 1) / 2) * math.min(WIDEST_GAP, WIDEST_SPREAD / math.max(count - 1, 1))
		local isOffered = settings.hasHints:get() and model.canPlay(value)
		local lift = (if isOffered then LIFT else 0) + (if isFocused:get() then LIFT / 2 else 0)

		return MIDDLE + Vector3.new(across, across ^ 2 / 4200 - lift, across / 36)
	end)

	local gliding: RunningTween? = nil
	ui.watch(pose, function(goal: Vector?): ()
		if goal then
			gliding = parts.glide(node, "Offset", Vector2.new(goal.X, goal.Y), GLIDE_SECONDS)
			parts.glide(node, "Rotation", goal.Z, GLIDE_SECONDS)
		elseif gliding then
			gliding:Cancel()
		end
	end, node)

	ui.watch(isHovered, function(isRaised: boolean): ()
		parts.glide(face, "Offset", Vector2.new(0, if isRaised then -LIFT / 2 else 0), 0.12)
	end, node)

	return node
end

local function nodeOf(fan: Entity, value: number): Entity
	return (assert(fan:FindFirstChild(`Card{value}`), "each card in the hand has a node"))
end

-- Cards overlap and have the same layout rectangle, so the focus has to be told its way.
local function link(fan: Entity, order: { number }, drawButton: Entity): ()
	local nodes = {}
	for index, value in order do
		nodes[index] = nodeOf(fan, value)
	end

	for index, node in nodes do
		node.NextLeft, node.NextRight = nodes[index - 1] or node, nodes[index + 1] or drawButton
		node.NextUp, node.NextDown = drawButton, node
	end
	drawButton.NextLeft, drawButton.NextDown = nodes[#nodes], nodes[#nodes]
end

-- Each turn starts on a card that fits, or else on the way to get one.
local function suggest(fan: Entity, order: { number }, drawButton: Entity): ()
	for _, value in order do
		if model.canPlay(value) then
			nodeOf(fan, value):CaptureFocus()
			return
		end
	end
	drawButton:CaptureFocus()
end

-- A player who is busy in the chat or a dialog is left there.
local function mayTakeFocus(fan: Entity): boolean
	local focused = Focus.Current
	return Input.Device ~= "Pointer"
		and (not focused or (model.isMyTurn() and focused:IsDescendantOf(fan.Parent :: Entity)))
end

function hand.Fan(drawButton: Entity): Entity
	local order = ui.computed(sortedHand)
	local fan = ui.Part({
		Name = "Hand",
		Size = stage.SIZE,
		ui.each(order, function(value: Readable<number>, index: Readable<number>): Entity
			return HeldCard(value:get(), index)
		end),
	})

	ui.watch(order, function(): ()
		-- The new cards are not there until every binding has run.
		task.defer(function(): ()
			if fan:IsAlive() then
				link(fan, order:get(), drawButton)
				if mayTakeFocus(fan) then
					suggest(fan, order:get(), drawButton)
				end
			end
		end)
	end, fan)

	-- Left to itself, a pad that is picked up would start in the chat.
	ui.watch(ui.computed(controls.isOnPad), function(isOnPad: boolean): ()
		task.defer(function(): ()
			if isOnPad and fan:IsAlive() then
				suggest(fan, order:get(), drawButton)
			end
		end)
	end, fan)

	return fan
end

return hand

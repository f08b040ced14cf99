--!strict
-- A character's stick and jump button. The engine runs this as a script once a finger is used.

local touch = require("./touch")
local ui = require("../ui")

local MARGIN = 28
-- Under every root of the game's, so that a HUD's own buttons come first.
local Z_INDEX = -32000

local actions, isWanted, mayJump = Input.Character, ui.state(false), ui.state(false)

local function build(): Entity
	return ui.ScreenGui({
		Name = "TouchControls",
		Parent = game.Overlay,
		ZIndex = Z_INDEX,
		touch.stick({
			Visible = isWanted,
			Up = actions.Forward,
			Down = actions.Back,
			Left = actions.Left,
			Right = actions.Right,
			Position = UDim2.new(0, MARGIN, 1, -MARGIN),
			AnchorPoint = Vector2.new(0, 1),
		}),
		touch.button({
			Visible = mayJump,
			Action = actions.Jump,
			Position = UDim2.new(1, -MARGIN, 1, -2 * MARGIN),
			AnchorPoint = Vector2.new(1, 1),
		}),
	})
end

local root = build()

function Update(): ()
	if not root:IsAlive() then
		root = build()
	end

	local isPlaying = Input.TouchControls and Players.LocalPlayer.Character ~= nil and Input.Context == "game"
	isWanted:set(isPlaying)
	mayJump:set(isPlaying and #actions.Jump.Inputs > 0)
end

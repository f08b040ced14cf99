--!strict
-- A name over each head. This player's own is gold, and is left off in the lobby, where it would hide the boards.

local look = require("./look")
local model = require("./model")
local ui = require("@std/ui")

local DESIGN_SIZE = Vector2.new(400, 60)

local function addTag(character: Entity): ()
	if not character:HasComponent("Humanoid") then
		return
	end

	local function isMine(): boolean
		return character == Players.LocalPlayer.Character
	end

	-- The camera stands far off during a match, so tags grow to stay legible.
	local function isFar(): boolean
		return model.stage:get() == "match"
	end

	ui.BillboardGui({
		Parent = character,
		DesignSize = DESIGN_SIZE,
		WorldOffset = Vector3.new(0, 2, 0),
		WorldSize = function(): Vector
			return DESIGN_SIZE / (if isFar() then 75 else 130)
		end,
		ui.TextLabel({
			ui.anchor("Center"),
			Name = "NameTag",
			Style = "Outlined",
			Text = character.Name,
			NoTranslate = true,
			TextSize = 40,
			TextStrokeWidth = 6,
			MaxSize = Vector2.new(DESIGN_SIZE.X - 20, 0),
			MaxLines = 1,
			TextOverflow = "Ellipsis",
			TextColor3 = if isMine() then look.GOLD else "#ffffff",
			Visible = function(): boolean
				local stage = model.stage:get()
				return stage ~= "title" and not (stage == "lobby" and isMine())
			end,
		}),
	})
end

for _, child in World:GetChildren() do
	addTag(child)
end
World.ChildAdded:Connect(addTag)

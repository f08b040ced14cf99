--!strict
-- The panels in the world: the lobby's two boards, and the podium's numbers.

local events = require("../events")
local look = require("./look")
local model = require("./model")
local parts = require("./parts")
local places = require("../places")
local say = require("./say")
local ui = require("@std/ui")

local BOARD_SIZE = Vector2.new(4, 3)
local UNITS_PER_METRE = 100

local function Board(side: number, title: string, contents: Props): ()
	local middle, turn = places.LOBBY + Vector3.new(side * 3.9, 2.3, -4.6), math.rad(-side * 18)
	for _, across in { -1.5, 1.5 } do
		ui.Part({
			Parent = World,
			Position = middle + Vector3.new(across * math.cos(turn), -1.9, -across * math.sin(turn)),
			Size = Vector3.new(0.2, 0.8, 0.2),
			Shape = "Cylinder",
			Color = "#b9784f",
		})
	end

	ui.SurfaceGui({
		Parent = ui.Part({
			Parent = World,
			Position = middle,
			Size = BOARD_SIZE + Vector3.new(0.24, 0.24, 0.24),
			Orientation = Vector3.new(0, math.deg(turn), 0),
			Color = "#f2c08a",
		}),
		WorldSize = BOARD_SIZE,
		DesignSize = BOARD_SIZE * UNITS_PER_METRE,
		ui.Frame({
			ui.anchor("Fill"),
			Style = "Card",
			Axis = "Vertical",
			CornerRadius = 10,
			BackgroundTransparency = 0,
			Justify = "SpaceBetween",
			ui.TextLabel({ Style = "Heading", Text = title }),
			contents,
		}),
	})
end

local function Champion(place: number, record: Entity): Entity
	local name, wins = ui.attribute(record, "name"), ui.attribute(record, "wins")
	return parts.Line({
		Name = `Champion{place}`,
		ui.TextLabel({ Style = "Caption", TextSize = 26, Text = place, MinSize = Vector2.new(24, 0) }),
		parts.PlayerName(function(): string
			return name:get() or "—"
		end, { TextSize = 26 }),
		ui.TextLabel({
			Style = "Heading",
			TextSize = 26,
			Text = function(): string
				return tostring(wins:get() or "")
			end,
		}),
	})
end

local function isAway(): boolean
	return model.stage:get() ~= "lobby"
end

Board(-1, "board.title", {
	ui.TextLabel({
		Style = "Caption",
		TextSize = 24,
		Text = function(): string
			return if model.phase:get() == "idle" then say("wins", { count = model.wins:get() }) else "board.busy"
		end,
	}),
	parts.Button("Start", function(): ()
		events.Start:Push()
	end, {
		Style = "Primary",
		TextSize = 36,
		Disabled = function(): boolean
			return isAway() or model.phase:get() ~= "idle"
		end,
	}),
	parts.Button("NextHat", function(): ()
		events.NextHat:Push()
	end, { TextSize = 28, Disabled = isAway }),
})

local champions = {}
for place, record in World:WaitForChild("HallOfFame"):GetChildren() do
	champions[place] = Champion(place, record)
end
Board(1, "board.hall", champions)

for place, step in Tags.Find("PodiumStep") do
	ui.SurfaceGui({
		Parent = step,
		DesignSize = Vector2.new(step.Size.X, step.Size.Y) * UNITS_PER_METRE,
		ui.TextLabel({ ui.anchor("Center"), Style = "Body", TextSize = 64, TextColor3 = look.INK, Text = place }),
	})
end

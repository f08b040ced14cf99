--!strict
-- Shows the server's list, with a button to join each of the others.

local events = require("./events")
local ui = require("@std/ui")

local HOW_TO = [[
export MARQUEE_SHARED_STORE=fleet/shared.sqlite
player serve examples/lobby --listen 7777 --data fleet/a --key fleet/server.key &
player serve examples/lobby --listen 7778 --data fleet/b --key fleet/server.key &
player join 127.0.0.1:7777]]

local list = screen:WaitForChild("Directory")
local hops, notice = ui.attribute(Players.LocalPlayer, "hops"), ui.attribute(Players.LocalPlayer, "notice")
local isStale = ui.attribute(list, "isStale")
local entries = ui.state({} :: { Entity })

local function readEntries(): ()
	local found = list:GetChildren()
	table.sort(found, function(a: Entity, b: Entity): boolean
		return a.Name < b.Name
	end)
	entries:set(found)
end

local function Card(item: Readable<Entity>): Entity
	local entry = item:get()
	local players, isHere = ui.attribute(entry, "players"), ui.attribute(entry, "isHere")
	local hue, id, maxPlayers = ui.attribute(entry, "hue"), entry.attr.id, entry.attr.maxPlayers

	local function color(): Vector
		return Color3.fromHSV(hue:get(), 0.55, 1)
	end

	return ui.Frame({
		Style = "Panel",
		SizeModeX = "Grow",
		SizeModeY = "Fit",
		Axis = "Horizontal",
		Align = "Center",
		Spacing = 18,
		ui.Frame({ Size = Vector2.new(40, 40), CornerRadius = 20, BackgroundColor3 = color }),
		ui.Column({
			SizeModeX = "Grow",
			Spacing = 2,
			ui.TextLabel({ Text = ui.attribute(entry, "name"), TextSize = 24, Bold = true }),
			ui.TextLabel({
				Text = if entry.Name == "" then "Not open to the network" else entry.Name,
				Style = "Caption",
			}),
		}),
		ui.TextLabel({
			Name = "Count",
			Text = function(): string
				return `{players:get()} / {maxPlayers}`
			end,
		}),
		ui.TextButton({
			Name = `Join {entry.Name}`,
			Style = if isHere:get() then nil else "Primary",
			Size = Vector2.new(160, 44),
			SizeModeX = "Fixed",
			Text = if isHere:get() then "You are here" else "Join",
			Disabled = isHere,
			Activated = function(): ()
				events.Join:FireServer(id)
			end,
		}),
	})
end

local function HowTo(): Entity
	return ui.Column({
		Name = "HowTo",
		SizeModeX = "Grow",
		Spacing = 8,
		ui.TextLabel({ Text = "There is no other server. To run two, with one key and one shared store:" }),
		ui.TextLabel({ Text = HOW_TO, Style = "Caption", SizeModeX = "Grow", TextWrapped = true }),
	})
end

local function describeJourney(): string
	local count = hops:get() or 0
	return if count == 0
		then "Choose a server."
		else `Welcome! You have made {count} hop{if count == 1 then "" else "s"}.`
end

ui.Frame({
	Parent = screen,
	ui.anchor("Fill"),
	Style = "Backdrop",
	Axis = "Vertical",
	Align = "Center",
	Padding = 48,
	ui.Column({
		Size = UDim2.new(0, 720, 1, 0),
		SizeModeX = "Fixed",
		SizeModeY = "Grow",
		Spacing = 14,
		ui.TextLabel({ Text = "Lobby", Style = "Heading", TextSize = 44 }),
		ui.TextLabel({ Name = "Journey", Text = describeJourney, TextSize = 20 }),
		ui.ScrollingFrame({
			SizeModeX = "Grow",
			SizeModeY = "Grow",
			BackgroundTransparency = 1,
			Spacing = 10,
			ui.Column({ Name = "Cards", SizeModeX = "Grow", Spacing = 10, ui.each(entries, Card) }),
			ui.show(function(): boolean
				return #entries:get() < 2
			end, HowTo),
		}),
		ui.TextLabel({
			Name = "Notice",
			SizeModeX = "Grow",
			TextWrapped = true,
			TextColor3 = "#ffc15e",
			Text = function(): string
				return notice:get()
					or if isStale:get() then "The shared store is away, so this list may be old." else ""
			end,
		}),
	}),
})

list.ChildAdded:Connect(readEntries)
list.ChildRemoved:Connect(readEntries)
readEntries()

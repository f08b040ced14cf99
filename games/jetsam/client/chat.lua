--!strict
-- The panel of what has been said and what has happened, with the ways to say more.

local controls = require("./controls")
local dialog = require("./dialog")
local events = require("../events")
local look = require("./look")
local notices = require("./notices")
local parts = require("./parts")
local stage = require("./stage")
local ui = require("@std/ui")
local words = require("./words")

local KEPT_LINES = 40
local NEWS = { sat = true, stood = true, away = true, back = true, dealt = true, pearl = true, won = true }

local chat = {}

type Line = { seat: number, name: string, news: string?, text: string?, isPhrase: boolean? }

local lines = ui.state({} :: { Line })

local function addLine(line: Line): ()
	local kept = lines:get()

	table.insert(kept, line)
	if #kept > KEPT_LINES then
		table.remove(kept, 1)
	end
	lines:set(kept)
end

events.Said.Received:Connect(function(seat: number, name: string, text: string, isPhrase: boolean): ()
	addLine({ seat = seat, name = name, text = text, isPhrase = isPhrase })
end)

events.Happened.Received:Connect(function(seat: number, name: string, what: string): ()
	if NEWS[what] then
		addLine({ seat = seat, name = name, news = what })
	end
end)

local function Entry(state: Readable<Line>): Entity
	local line = state:get()

	local function speaker(): string
		return words.player(line.seat, line.name)
	end

	if line.news then
		return parts.Paragraph({
			Name = "News",
			Style = "Caption",
			TextSize = 14,
			Text = function(): string
				return words.say(`news.{line.news}`, { name = speaker() })
			end,
		})
	end

	return ui.Column({
		Name = "Message",
		SizeModeX = "Grow",
		Padding = Rect.new(12, 7, 12, 7),
		CornerRadius = 12,
		BackgroundColor3 = look.WELL,
		parts.Paragraph({
			Text = speaker,
			NoTranslate = true,
			TextSize = 13,
			Bold = true,
			TextColor3 = look.VOICES[line.seat],
		}),
		parts.Paragraph({
			Name = "Words",
			TextSize = 16,
			Text = if line.isPhrase then `phrase.{line.text}` else line.text,
			NoTranslate = not line.isPhrase,
		}),
	})
end

local function Log(): Entity
	local log = ui.ScrollingFrame({
		Name = "Log",
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		BackgroundTransparency = 1,
		-- The scroll bar is drawn over the content.
		Padding = Rect.new(0, 0, 8, 0),
		Spacing = 8,
		ui.each(lines, Entry),
	})

	ui.watch(lines, function(): ()
		task.defer(function(): ()
			if log:IsAlive() then
				log.CanvasPosition = Vector2.new(0, log.AbsoluteCanvasSize.Y)
			end
		end)
	end, log)
	return log
end

local function Composer(): Entity
	local draft = ui.state("")

	local function send(): ()
		-- MaxLength counts characters as they are seen, of which a few can outgrow an event's string.
		if (utf8.len(draft:get()) or math.huge) > events.LONGEST_MESSAGE then
			notices.show("refused.tooLong")
		elseif draft:get() ~= "" then
			events.Say:Push(draft:get())
			draft:set("")
		end
	end

	local box = ui.TextBox({
		Name = "ChatBox",
		Size = Vector2.new(0, 42),
		SizeModeX = "Grow",
		PlaceholderText = "chat.placeholder",
		MaxLength = events.LONGEST_MESSAGE,
		Text = draft,
		FocusLost = function(isSubmitted: boolean): ()
			if isSubmitted then
				send()
			end
		end,
	})

	local listening = controls.type.Began:Connect(function(): ()
		box:CaptureFocus()
	end)
	box.Destroying:Connect(function(): ()
		listening:Disconnect()
	end)
	return box
end

function chat.Panel(): Entity
	return stage.Area({
		Name = "Chat",
		Destroying = function(): ()
			lines:set({})
		end,
		ui.Frame({
			Style = "Panel",
			Position = Vector2.new(984, 16),
			Size = Vector2.new(280, 688),
			Padding = 16,
			Spacing = 10,
			parts.Row({
				ui.TextLabel({ Text = "chat.title", TextSize = 20, Bold = true, SizeModeX = "Grow" }),
				ui.TextButton({
					Name = "Menu",
					Text = "menu.title",
					TextSize = 16,
					Size = Vector2.new(76, 38),
					Activated = dialog.opener("menu"),
				}),
			}),
			Log(),
			Composer(),
			parts.Button({
				Name = "Phrases",
				Text = "chat.phrases",
				TextSize = 16,
				Activated = dialog.opener("phrases"),
			}),
		}),
	})
end

return chat

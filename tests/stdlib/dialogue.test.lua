local dialogue = require("@std/dialogue")
local drive = require("./drive")
local ui = require("@std/ui")

-- Says each line in turn, and notes the answers.
local function talk(lines, props)
	local box, answers = dialogue.new(props or { Speed = 60 }), {}

	task.spawn(function()
		for _, line in lines do
			table.insert(answers, box:say(line) or "read")
		end
	end)
	test.step()
	return box, test.find("Body"), answers
end

test.case("a pad hurries, advances and chooses, while the game's actions wait", function()
	local jumps = 0
	Input.Action("Jump", { "PadSouth" }).Began:Connect(function()
		jumps += 1
	end)
	ui.TextButton({ Parent = screen })
	local box, body, answers =
		talk({ { Speaker = "Mira", Text = "A rather long line" }, { Text = "Well?", Choices = { "no", "yes" } } })

	test.step(4)
	test.eq({ body.VisibleCharacters, test.find("Continue").Visible, Input.Context }, { 5, false, "dialogue" })
	test.eq(test.find("Speaker").Text, "Mira")

	drive.pad("Down South")
	test.eq({ body.VisibleCharacters, test.find("Continue").Visible, #answers }, { -1, true, 0 })

	drive.pad("South South Down")
	test.eq({ body.Text, Focus.Current.DisplayText, test.find("Speaker").Visible }, { "Well?", "Yes", false })

	drive.pad("South")
	test.eq({ answers, box.IsOpen:get(), box.Box.Visible, jumps }, { { "read", 2 }, false, false, 0 })
	drive.pad("South")
	test.eq(jumps, 1)
end)

test.case("events and pauses come at their place in the line", function()
	local at = nil
	local function ring()
		at = game.Time
	end
	local _, body = talk({ { Text = "ab{wait}cd{ring}ef", Values = { ring = ring, wait = { Pause = 0.5 } } } })
	local started = game.Time - 1 / 60

	test.step(20)
	test.eq({ body.Text, body.VisibleCharacters, at }, { "abcdef", 2 })
	test.step(20)
	test.near(at - started, 0.5 + 4 / 60, 0.02)
end)

test.case("skipping makes every event happen once, and stops at a choice", function()
	local events = 0
	local line = { Text = "Some words{count}", Values = {
		count = function()
			events += 1
		end,
	} }
	local _, body, answers = talk({ line, line, { Text = "Sure?", Choices = { "a" } }, "After" })

	drive.pad("East")
	test.step(5)
	test.eq({ events, #answers, body.Text }, { 2, 2, "Sure?" })

	drive.pad("South")
	test.step(5)
	test.eq({ #answers, body.Text }, { 3, "After" })
end)

test.case("spans keep their colour and motion in another language, and events are not repeated", function()
	local rings = 0
	local values = {
		who = { Text = "Zoë", Color = "#ff0000", Motion = "Wave" },
		bell = function()
			rings += 1
		end,
	}
	local _, body = talk({ { Text = "greeting", Values = values } })

	test.step(40)
	test.eq({ body.Text, body.TextSpans[2] }, { "Hello Zoë and welcome", { len = 3, color = Color3.new(1, 0, 0) } })

	Locale.Set("de")
	test.step(2)
	test.eq({ body.Text, body.VisibleCharacters, rings }, { "Willkommen Zoë", -1, 1 })
	assert(body.GlyphOffsets[11] == Vector2.zero and body.GlyphOffsets[12] ~= Vector2.zero, "only the span should move")
end)

test.case("a player's text stays text", function()
	local function never()
		error("it ran")
	end
	local _, body = talk({ { Text = "{name}!", Values = { name = "{bomb}\xff yes", bomb = never } } })
	test.step(30)
	test.eq({ body.DisplayText, body.VisibleCharacters }, { "{bomb}\u{FFFD} yes!", -1 })
end)

test.case("a voice is played as letters appear", function()
	talk({ { Text = "Hello", Speaker = { Voice = { Sound = "assets/blip.wav" } } } })
	test.step(10)
	test.eq(test.log(), "")

	talk({ { Text = "Hello", Speaker = { Voice = { Sound = "assets/missing.wav" } } } })
	test.step(10)
	assert(string.find(test.log(), "assets/missing.wav not found"), test.log())
end)

test.case("two speakers take turns, and a click advances", function()
	local box, body, answers = talk({ "First" })
	task.spawn(box.say, box, "Second")
	test.step(20)

	test.click(box.Box)
	test.step(20)
	test.eq({ body.Text, #answers }, { "Second", 1 })
	test.click(5, 5)
	test.eq(box.IsOpen:get(), false)
end)

test.case("a reload in mid-line gives the game its input back", function()
	test.write("a.client.lua", [[require("@std/dialogue").new():say("Hello")]])
	test.eq(Input.Context, "dialogue")
	test.write("a.client.lua", nil)
	test.eq({ Input.Context, test.find("Dialogue") }, { "game" })
end)

test.case("a bad line is refused, and the box goes on working", function()
	local box = dialogue.new()
	test.fails(function()
		box:say({ Txet = "" })
	end, "a line has no Txet")

	local problem = nil
	task.spawn(function()
		problem = select(2, pcall(box.say, box, { Text = "{a}", Values = { a = { Text = "", Motion = "Spin" } } }))
	end)
	test.step(2)
	assert(string.find(problem, "dialogue.test.lua:%d+: Motion takes one of Shake, Wave"), problem)
	test.eq(Input.Context, "game")
end)

test.case("a line said just after a skip is shown once", function()
	local box = dialogue.new()
	task.spawn(function()
		box:say("First")
		task.defer(box.say, box, { Text = "Well?", Choices = { "no", "yes" } })
	end)

	test.step(2)
	test.key("Tab")
	test.step(30)
	test.eq(#test.find("Choices"):GetChildren(), 2)
end)

test.case("a shared box drops the line of a script that is reloaded", function()
	test.write("box.lua", [[return require("@std/dialogue").new({ Speed = 600 })]])
	test.write("story.client.lua", [[require("./box"):say({ Text = "Old", Choices = { "yes" } })]])
	test.step(5)
	test.write("story.client.lua", [[require("./box"):say("New")]])
	test.eq({ test.find("Body").Text, test.find("Choices").Visible }, { "New", false })

	test.write("story.client.lua", nil)
	test.eq({ require("./box").IsOpen:get(), Input.Context }, { false, "game" })
end)

test.case("a line goes when its task is cancelled", function()
	local box = dialogue.new()
	local speaking = task.spawn(box.say, box, "Hello")
	test.step(2)
	task.cancel(speaking)
	test.step()
	test.eq(box.IsOpen:get(), false)
end)

test.case("a line chooses its plural, and keeps its values as text", function()
	local text = "{who} has {n, plural, one {# gem} other {# gems}}"
	local _, body = talk({ { Text = text, Values = { who = "{n}é", n = { Text = "1", Color = "#ff0000" } } } })
	test.eq(body.Text, "{n}é has 1 gem")
end)

--!strict
-- `@std/dialogue`: a box of ordinary nodes that says one line at a time.

local animation = require("./animation")
local build = require("./ui/build")
local check = require("./check")
local direction = require("./ui/direction")
local newReveal = require("@self/reveal")
local reactive = require("./ui/reactive")
local types = require("./types")
local ui = require("./ui")

local CONTEXT = "dialogue"
local LINE = { Text = "string", Speaker = "any", Values = "table?", Choices = "table?", Speed = "number?" }
local SPEAKER = { Name = "string?", Color = "any", Portrait = "string?", Voice = "table?" }
local VOICE = { Sound = "string", Pitch = "number?", Volume = "number?" }

type Nodes = { box: Entity, portrait: Entity, speaker: Entity, body: Entity, choices: Entity, mark: Entity }

local function buildNodes(props: types.Props, text: types.Props, flow: direction.Direction): Nodes
	local nodes = {
		portrait = ui.ImageLabel({ Name = "Portrait", Size = UDim2.fromOffset(96, 96), ScaleType = "Fit" }),
		speaker = ui.TextLabel({ text, Name = "Speaker", Style = "DialogueSpeaker" }),
		body = ui.TextLabel({
			{ TextWrapped = true, TextXAlignment = flow.alignment },
			text,
			Name = "Body",
			Style = "DialogueText",
			SizeModeX = "Grow",
			NoTranslate = true,
		}),
		choices = ui.Column({ Name = "Choices", SizeModeX = "Grow", Spacing = 4, Modal = true, Visible = false }),
		mark = ui.Part({
			flow.anchor(ui.anchor("BottomRight"), ui.anchor("BottomLeft")),
			Name = "Continue",
			Style = "Glyph",
			Size = UDim2.fromOffset(14, 8),
			Points = { Vector2.zero, Vector2.new(7, 7), Vector2.new(14, 0) },
		}),
	}

	nodes.box = ui.Frame({
		{
			ui.anchor("Bottom", 24),
			Name = "Dialogue",
			Style = "Dialogue",
			Parent = screen,
			Size = UDim2.new(1, -48, 0, 0),
			MaxSize = UDim2.fromOffset(860, 0),
			MinSize = Vector2.new(0, 148),
			SizeModeY = "Fit",
			ZIndex = 1000,
			Visible = false,
			UIClickable = true,
			Focusable = false,
		},
		ui.Row({
			Position = flow.pick(UDim2.new(), UDim2.fromOffset(20, 0)),
			Size = UDim2.new(1, -20, 0, 0),
			SizeModeY = "Fit",
			Align = "Start",
			Spacing = 20,
			nodes.portrait,
			ui.Column({ SizeModeX = "Grow", Spacing = 8, nodes.speaker, nodes.body, nodes.choices }),
		}),
		nodes.mark,
		props,
	})
	flow.follow(nodes.box)
	return nodes
end

local function readLine(given: any): (types.DialogueLine, types.Speaker)
	local line = check.fields(if type(given) == "string" then { Text = given } else given, LINE, "a line")
	local speaker = check.fields(
		if type(line.Speaker) == "string" then { Name = line.Speaker } else line.Speaker,
		SPEAKER,
		"a speaker"
	)

	if speaker.Voice then
		check.fields(speaker.Voice, VOICE, "a voice")
	end
	for _, choice in line.Choices or {} do
		check.type(choice, "string", "a choice")
	end
	if line.Speed and line.Speed <= 0 then
		check.fail(`Speed takes a number of characters a second above 0, got {line.Speed}`)
	end
	return line, speaker
end

-- The values that can stand in a name or a choice. Pauses and events belong to the typing, so they are left out.
local function stillValues(values: { [string]: any }): { [string]: any }
	local still = {}
	for name, value in values do
		local isMark = type(value) == "function" or type(value) == "table" and value.Pause
		still[name] = if isMark then "" else value
	end
	return still
end

local function newBox(given: types.Props?): types.DialogueBox
	local props, children = build.separate(given, "dialogue.new")
	local speed = reactive.readable(props.Speed or 40)
	props.Speed = nil

	local text = build.textOf(props)
	local isLiteral, textColor = reactive.readable(text.NoTranslate), reactive.readable(text.TextColor3)
	check.unused(props, { "Visible" }, "dialogue.new", "the box shows while it has a line to say")

	local flow = direction.new()
	local nodes, isOpen = buildNodes({ props, children }, text, flow), ui.state(false)
	local advance = Input.Action("Advance", { "Enter", "Space", "PadSouth", "MouseLeft" }, CONTEXT)
	local skip = Input.Action("Skip", { "Tab", "PadEast" }, CONTEXT)

	-- Binding the directions stops them from moving focus to the HUD during a line.
	local actions = { advance, skip }
	for _, way in { "Up", "Down", "Left", "Right" } do
		table.insert(actions, Input.Action(way, Input.UI[way].Inputs, CONTEXT))
	end

	-- The queue of lines. The script that made the box shows them, whichever script queued them.
	local queue, queued = {}, Signal.new()
	local isAdvanced, isSkipping, reveal = false, false, nil :: newReveal.Reveal?
	local isConversing = false
	-- The speaker's name and the choices, where they have values in them.
	local captions: { newReveal.Reveal } = {}

	-- Whether a caller still waits for the first queued line.
	-- If not, as after a reload, the line is dropped.
	local function isWanted(): boolean
		local turn = queue[1]
		return nodes.box:IsAlive() and turn.claim.Connected and coroutine.status(turn.speaking) ~= "dead"
	end

	-- Shows a name or a choice. One with no values in it is left for the engine to translate.
	local function caption(label: Entity, key: string, values: { [string]: any }?): ()
		label.Text, label.NoTranslate = key, reactive.peek(isLiteral)
		label:SetTextSpans({})
		label:SetGlyphOffsets(nil)

		if values and string.find(key .. Locale.Translate(key), "{[%w_]+}") then
			local said = { Text = key, Values = stillValues(values) }
			local succeeded, filled = pcall(newReveal, label, said, nil, reactive.peek(isLiteral))

			if succeeded then
				label.NoTranslate = true
				filled.finish()
				table.insert(captions, filled)
			else
				check.warn(`"{key}" is shown without its values: {filled}`)
			end
		end
	end

	local function step(dt: number, charactersASecond: number): ()
		(reveal :: any).step(dt, charactersASecond)
		for _, filled in captions do
			filled.step(dt, charactersASecond)
		end
	end

	local function offer(choices: { string }, values: { [string]: any }?): number?
		local chosen = nil

		for index, choice in choices do
			local button = ui.TextButton({
				{ TextWrapped = true, TextXAlignment = flow.alignment },
				text,
				Parent = nodes.choices,
				Style = "DialogueChoice",
				SizeModeX = "Grow",
				Activated = function(): ()
					chosen = chosen or index
				end,
			})
			caption(button, choice, values)
		end

		nodes.choices.Visible = true
		while isWanted() and not chosen do
			step(task.waitReal(), 1)
		end

		if nodes.box:IsAlive() then
			nodes.choices.Visible = false
			for _, button in nodes.choices:GetChildren() do
				button:Destroy()
			end
			Focus.Current = nil
		end
		return chosen
	end

	local function present(line: types.DialogueLine, speaker: types.Speaker): number?
		caption(nodes.speaker, speaker.Name or "", line.Values)
		nodes.speaker.TextColor3 = speaker.Color or reactive.peek(textColor)
		nodes.speaker.Visible, nodes.mark.Visible = speaker.Name ~= nil, false
		-- Writing nil undoes the last speaker's portrait.
		nodes.portrait.Image, nodes.portrait.Visible = speaker.Portrait :: any, speaker.Portrait ~= nil

		local current = newReveal(nodes.body, line, speaker.Voice, reactive.peek(isLiteral))
		local choices = line.Choices or {}
		reveal, isAdvanced = current, false

		while isWanted() do
			if isSkipping or isAdvanced and not current.isDone then
				current.finish()
				isAdvanced = false
			end

			if current.isDone and #choices > 0 then
				isSkipping = false
				return offer(choices, line.Values)
			elseif isSkipping or isAdvanced then
				break
			end

			nodes.mark.Visible = current.isDone
			local dt = task.waitReal()
			if not isAdvanced then
				step(dt, line.Speed or reactive.peek(speed))
			end
		end
		return nil
	end

	local function converse(): ()
		nodes.box.Visible, Focus.Current = true, nil
		Input.PushContext(CONTEXT)
		isOpen:set(true)

		local bob = animation.play(
			animation.track(
				nodes.mark,
				"Offset",
				{ { 0, Vector2.zero }, { 0.4, Vector2.new(0, 4), "Sine" }, { 0.8, Vector2.zero, "Sine" } }
			),
			{ Loops = 0 }
		)

		-- An answered caller resumes at once, so its next line is queued before the box would close.
		while queue[1] do
			local turn = queue[1]
			local succeeded, result = true, nil
			if isWanted() then
				succeeded, result = pcall(present, turn.line, turn.speaker)
			end

			reveal, captions = nil, {}
			turn.answered:Fire(succeeded, result)
			table.remove(queue, 1)

			if isSkipping then
				task.waitReal()
			end
		end

		bob:stop()
		isSkipping, isConversing = false, false
		Input.PopContext(CONTEXT)
		if nodes.box:IsAlive() then
			nodes.box.Visible = false
		end
		isOpen:set(false)
	end

	local function onAdvance(): ()
		isAdvanced = true
	end

	local self = { Box = nodes.box, IsOpen = isOpen, Advance = advance, Skip = skip }

	function self.skip(): ()
		isSkipping = queue[1] ~= nil
	end

	function self.say(owner: unknown, said: types.DialogueLine | string): number?
		if owner ~= self then
			check.fail("say is a method: call it with a colon, as :say()")
		elseif not nodes.box:IsAlive() then
			check.fail("this dialogue's box was destroyed")
		end

		local line, speaker = readLine(said)
		local answered = Signal.new()

		-- A reload of the caller cuts this connection, which is how the box's script detects the reload.
		local claim = answered:Once(function(): () end)
		table.insert(
			queue,
			{ line = line, speaker = speaker, answered = answered, claim = claim, speaking = coroutine.running() }
		)
		if not isConversing then
			isConversing = true
			queued:Fire()
		end

		local succeeded, result = answered:Wait()
		if not succeeded then
			check.fail((string.gsub(result, "^[^\n]-:%d+: ", "")))
		end
		return result
	end

	local function retranslate(): ()
		if reveal then
			reveal.retranslate()
		end
		for _, filled in captions do
			filled.retranslate()
		end
	end

	local connections = {
		queued:Connect(function(): ()
			task.defer(converse)
		end),
		advance.Began:Connect(onAdvance),
		skip.Began:Connect(self.skip),
		Locale.Changed:Connect(retranslate),
	}
	nodes.box.Activated:Connect(onAdvance)

	-- An action lasts as long as its script, so the most that can be done is to unbind it.
	nodes.box.Destroying:Once(function(): ()
		for _, connection in connections do
			connection:Disconnect()
		end
		for _, action in actions do
			action.Inputs = {}
		end
	end)
	return self
end

return table.freeze({ new = newBox }) :: types.StdDialogue

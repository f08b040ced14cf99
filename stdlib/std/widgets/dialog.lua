--!strict
-- Asking a question, and waiting for the answer.

local check = require("../check")
local layer = require("./layer")
local types = require("../types")
local ui = require("../ui")

local dialog = {}

local QUESTION = { Title = "string?", Text = "string?", Buttons = "table", Default = "number?", Over = "Entity?" }
local CONFIRMATION = { Title = "string?", Text = "string?", Confirm = "string?", Cancel = "string?", Over = "Entity?" }

function dialog.ask(given: types.Question): number?
	local question = check.fields(given, QUESTION, "widgets.ask")
	if #question.Buttons == 0 then
		check.fail("widgets.ask needs at least one of Buttons")
	elseif not coroutine.isyieldable() then
		check.fail("widgets.ask cannot wait here; call it inside task.spawn")
	end
	for _, text in question.Buttons do
		check.type(text, "string", "a button of widgets.ask")
	end

	if question.Default and not question.Buttons[question.Default] then
		check.warn(`widgets.ask has no button {question.Default} to be its Default; they count from 1`)
	end

	local root = layer.over(question.Over or screen, layer.DIALOG, "Dialog")
	local answer, buttons = nil, {}
	local paragraph =
		{ SizeModeX = "Grow", TextWrapped = true, TextXAlignment = if root.IsMirrored then "Start" else nil }

	local function close(choice: number?): ()
		answer = choice
		root:Destroy()
	end

	for index, text in question.Buttons do
		buttons[index] = ui.TextButton({
			Name = text,
			Text = text,
			Style = if index == #question.Buttons then "Primary" else nil,
			Activated = function(): ()
				close(index)
			end,
		})
	end

	ui.Frame({
		ui.anchor("Fill"),
		Parent = root,
		Style = "Scrim",
		Popup = true,
		-- The panel scrolls, so that a long question cannot push its buttons out of the window.
		ui.ScrollingFrame({
			ui.anchor("Center"),
			Name = "Frame",
			Style = "Panel",
			Modal = true,
			Size = UDim2.fromOffset(440, 0),
			MaxSize = UDim2.new(1, -32, 1, -32),
			SizeModeY = "Fit",
			Spacing = 14,
			Cancelled = function(): ()
				close(nil)
			end,
			question.Title and ui.TextLabel({ paragraph, Style = "Heading", Text = question.Title }),
			question.Text and ui.TextLabel({ paragraph, Style = "RowText", Text = question.Text }),
			ui.Row({ SizeModeX = "Grow", Justify = "End", Wrap = true, Spacing = 10, MarginTop = 8, buttons }),
		}),
	})

	Focus.Current = buttons[question.Default or 1] or buttons[1]

	-- Defer resuming the caller until the dialog is gone and focus is restored,
	-- rather than inside Destroying.
	local thread = coroutine.running()
	root.Destroying:Once(function(): ()
		if coroutine.status(thread) == "suspended" then
			task.defer(thread)
		end
	end)

	-- Close the dialog if the task that asked is cancelled.
	task.defer(function(): ()
		while root:IsAlive() and coroutine.status(thread) ~= "dead" do
			task.wait()
		end
		root:Destroy()
	end)

	coroutine.yield()
	return answer
end

-- Asks for confirmation. Focus starts on Cancel, the answer that changes nothing.
function dialog.confirm(given: types.Confirmation | string): boolean
	local question =
		check.fields(if type(given) == "string" then { Text = given } else given, CONFIRMATION, "widgets.confirm")
	local buttons = { question.Cancel or "Cancel", question.Confirm or "OK" }

	return dialog.ask({ Title = question.Title, Text = question.Text, Over = question.Over, Buttons = buttons }) == 2
end

return dialog

--!strict
-- A short notice that goes away by itself.

local check = require("../check")
local layer = require("./layer")
local types = require("../types")
local ui = require("../ui")

local MOST_SHOWN = 5
local MARGIN, GAP, FADE = 24, 8, 0.2
local OPTIONS = { Seconds = "number?", Action = "string?", OnAction = "function?", Over = "Entity?" }

-- The visible toasts, newest last. Each has its own root, so that it belongs to the script that made it.
local shown: { Entity } = {}

local function restack(): ()
	-- The top of the toast below, in the window, since each toast's root may have units of its own.
	local below: Vector? = nil

	for index = #shown, 1, -1 do
		local toast = shown[index]
		if not toast:IsAlive() then
			table.remove(shown, index)
		elseif #shown - index >= MOST_SHOWN then
			(table.remove(shown, index) :: any).Parent:Destroy()
		else
			local root = toast.Parent :: Entity
			local lift = if below then root.AbsoluteSize.Y - root:ToLocal(below).Y + GAP else MARGIN

			toast.Position = UDim2.new(0.5, 0, 1, -lift)
			below = root:ToWindow(Vector2.new(0, root.AbsoluteSize.Y - lift - toast.AbsoluteSize.Y))
		end
	end
end

return function(text: types.Bindable<string>, given: types.ToastOptions?): () -> ()
	if text == nil then
		check.fail("widgets.toast expects a text, got nil")
	end

	local options = check.fields(given, OPTIONS, "widgets.toast")
	if not options.Action then
		check.unused(options, { "OnAction" }, "widgets.toast", "give it an Action, which is its button's text")
	end

	local seconds = options.Seconds or if options.Action then 6 else 3
	local label = ui.TextLabel({ Style = "RowText", Text = text, MaxSize = UDim2.fromOffset(480, 0) })
	local root = layer.over(options.Over or screen, layer.TOAST, "Toasts")

	local function dismiss(): ()
		root:Destroy()
		restack()
	end

	local action = options.Action
		and ui.TextButton({
			Name = "Action",
			Style = "SelectedTab",
			Text = options.Action,
			Activated = function(): ()
				dismiss()
				if options.OnAction then
					options.OnAction()
				end
			end,
		})

	local toast = ui.Row({
		Name = "Toast",
		Parent = root,
		Style = "Toast",
		-- Popups draw over every root, so a toast must be one to show over a question's shade.
		Popup = true,
		AnchorPoint = Vector2.new(0.5, 1),
		Spacing = 16,
		Opacity = 0,
		label,
		action,
	})

	table.insert(shown, toast)
	restack()
	toast:GetPropertyChangedSignal("AbsoluteSize"):Connect(restack)
	Tween.TweenProperty(toast, "Opacity", 1, FADE)

	-- The countdown pauses while the toast's button is hovered or focused.
	task.spawn(function(): ()
		while seconds > -FADE and toast:IsAlive() do
			local isHeld = action and (action.IsHovered or action.IsFocused)
			if seconds < 0 then
				toast.Opacity = if isHeld then 1 else 1 + seconds / FADE
			end

			local dt = task.waitReal()
			seconds -= if isHeld then 0 else dt
		end
		dismiss()
	end)
	return dismiss
end

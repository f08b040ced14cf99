--!strict
-- A box that runs Luau in the game, on the client or the server. What it gives goes to the log.

local kit = require("../kit")
local shell = require("@shell")
local ui = require("@std/ui")

local SIDES = { "Client", "Server" }
local STEPS: { [string]: number } = { Up = -1, Down = 1 }

-- These persist while the inspector is closed.
local side = ui.state(1)
local history: { string } = {}

return function(): Entity
	local box = ui.TextBox({
		Name = "Console",
		PlaceholderText = "Luau, such as screen:GetChildren()",
		NoTranslate = true,
		Size = UDim2.fromOffset(0, kit.ROW),
		SizeModeX = "Grow",
	})
	local recalled = #history + 1

	box.FocusLost:Connect(function(isSubmitted: boolean): ()
		local line: string = box.Text
		if not isSubmitted or not string.find(line, "%S") then
			return
		end

		shell.Run(SIDES[side:get()] == "Server", line)
		if history[#history] ~= line then
			table.insert(history, line)
		end
		recalled, box.Text = #history + 1, ""
		box:CaptureFocus()
	end)

	-- The arrows bring back earlier lines, and so do not move focus.
	box.NextUp, box.NextDown = box, box
	local recalling = Input.InputBegan:Connect(function(name: string): ()
		if STEPS[name] and box.IsFocused then
			recalled = math.clamp(recalled + STEPS[name], 1, #history + 1)
			box.Text = history[recalled] or ""
		end
	end)
	box.Destroying:Connect(function(): ()
		recalling:Disconnect()
	end)

	return kit.row({
		ui.Dropdown({
			Name = "Side",
			Options = SIDES,
			SelectedIndex = side,
			NoTranslate = true,
			Size = UDim2.fromOffset(84, kit.ROW),
		}),
		box,
	})
end

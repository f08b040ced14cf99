--!strict
-- The text box and the scroll position are this player's own.

local events = require("./events")

local log = assert(screen:FindFirstChild("Log", true), "the server makes the log")
local hint = Instance.new("TextLabel", log.Parent)
hint.Name, hint.Style, hint.Text = "Hint", "Caption", "Enter sends."

local box = Instance.new("TextBox", log.Parent)
box.PlaceholderText, box.MaxLength, box.SizeModeX = "Say something", events.LONGEST_MESSAGE, "Grow"
box:CaptureFocus()

box.FocusLost:Connect(function(submitted: boolean): ()
	if submitted then
		-- MaxLength counts characters as they are seen, and a String field takes 1,024 bytes.
		local isSent = pcall(events.Say.Push, events.Say, box.Text)
		box.Text, hint.Text = "", if isSent then "Enter sends." else "That is too long."
		box:CaptureFocus()
	end
end)

events.Refuse.Received:Connect(function(reason: string): ()
	hint.Text = reason
end)

local function scrollToEnd(): ()
	log.CanvasPosition = Vector2.new(0, log.AbsoluteCanvasSize.Y)
end

log.ChildAdded:Connect(scrollToEnd)
scrollToEnd()

--!strict
-- The card that shows a join's progress, asks for a password, or says why a connection ended.

local shell = require("@shell")
local make = require("./make")
local makeDialog = require("./dialog")

local root, panel = makeDialog("Notice", 480)
root.ZIndex = 1

local heading = make("TextLabel", panel, { Style = "Heading", SizeModeX = "Grow", TextWrapped = true })
local text = make("TextLabel", panel, { SizeModeX = "Grow", TextWrapped = true, MaxLines = 12, NoTranslate = true })
local bar = make("ProgressBar", panel, { SizeModeX = "Grow" })
local password =
	make("TextBox", panel, { SizeModeX = "Grow", Password = true, PlaceholderText = "Password", MaxLength = 256 })
local join = make("TextButton", panel, { SizeModeX = "Grow", Text = "Join", Style = "Primary" })
local button = make("TextButton", panel, { SizeModeX = "Grow" })

password.Visible = false

local function givePassword(): ()
	shell.GivePassword(password.Text)
	password.Text = ""
end

join.Activated:Connect(givePassword)
password.FocusLost:Connect(function(isSubmitted: boolean): ()
	if isSubmitted then
		givePassword()
	end
end)
button.Activated:Connect(shell.Dismiss)
panel.Cancelled:Connect(shell.Dismiss)

shell.Changed:Connect(function(): ()
	local notice = shell.Notice
	root.Visible = notice ~= nil

	if notice then
		heading.Text, text.Text = notice.Heading, notice.Text
		bar.Visible, bar.Progress = notice.Progress ~= nil, notice.Progress
		button.Text = if notice.Progress or notice.AsksPassword then "Cancel" else "OK"

		local isNewQuestion = notice.AsksPassword and not password.Visible
		password.Visible, join.Visible = notice.AsksPassword, notice.AsksPassword
		if isNewQuestion then
			password:CaptureFocus()
		end
	end
end)

--!strict
-- The editor's script slot attaches this to the button, which is then `self`.

self.Activated:Connect(function(): ()
	self.Text = if self.Text == "Pause" then "Resume" else "Pause"
end)

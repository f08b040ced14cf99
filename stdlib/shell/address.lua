--!strict
-- A box for a server's address, and the button that joins it.

local make = require("./make")

return function(parent: make.Entity): make.Entity
	local row = make("Part", parent, { SizeModeX = "Grow", SizeModeY = "Fit", Axis = "Horizontal", Spacing = 8 })
	local box = make("TextBox", row, { PlaceholderText = "A server's address", SizeModeX = "Grow", MaxLength = 260 })
	local button = make("TextButton", row, { Text = "Join", Size = Vector2.new(84, 40) })

	local function join(): ()
		-- Strip whitespace, which comes from pasting and is never part of an address.
		local address = string.gsub(box.Text, "%s", "")

		if address == "" or not pcall(Session.Join, address) then
			box:CaptureFocus()
		end
	end

	button.Activated:Connect(join)
	box.FocusLost:Connect(function(submitted: boolean): ()
		if submitted then
			join()
		end
	end)
	return row
end

--!strict
-- Hosting, and joining by a host's address.

local events = require("../../events")
local parts = require("../parts")
local ui = require("@std/ui")

return function(): Entity
	local address, status = ui.state(Store.Get("address") or ""), ui.state("")
	local isConnecting = false

	local function fail(reason: string): ()
		isConnecting = false
		status:set(reason)
	end

	local function host(): ()
		if Session.Port or pcall(Session.Host) then
			parts.closeDialog()
			events.Enter:FireServer()
		else
			fail("The port could not be opened.")
		end
	end

	local function join(): ()
		local typed = string.match(address:get(), "%S+")
		if not typed then
			fail("Type the host's address first.")
		elseif not isConnecting then
			Store.Set("address", typed)
			status:set("Connecting...")
			isConnecting = true

			local hasBegun, reason: string? = pcall(Session.Join, typed)
			if not hasBegun then
				fail(tostring(reason))
			end
		end
	end

	local listening = Session.Disconnected:Connect(fail)

	return parts.Dialog("Online", 560, {
		game.Platform ~= "Web" and parts.Button("Host a shift", host),
		parts.Label("Caption", "Or join a friend:"),
		ui.TextBox({
			Name = "Address",
			Size = Vector2.new(0, 52),
			SizeModeX = "Grow",
			PlaceholderText = "The host's address",
			MaxLength = 100,
			Text = address,
			FocusLost = function(isSubmitted: boolean): ()
				if isSubmitted then
					join()
				end
			end,
		}),
		parts.Button("Join", join),
		parts.Label("Caption", status, { Name = "Status", SizeModeX = "Grow", TextWrapped = true }),
		parts.Button("Back", parts.closeDialog),
		Destroying = function(): ()
			listening:Disconnect()
			if isConnecting then
				Session.Leave()
			end
		end,
	}, parts.closeDialog)
end

--!strict
-- Asks for a host's address, and remembers it so that rejoining takes one press.

local dialog = require("../dialog")
local look = require("../look")
local parts = require("../parts")
local ui = require("@std/ui")
local words = require("../words")

return function(): Entity
	local address, status = ui.state(Store.Get("address") or ""), ui.state("")
	local isConnecting = false

	local function showFailure(reason: string): ()
		isConnecting = false
		status:set(words.say("title.disconnected", { reason = reason }))
	end

	local function connect(): ()
		local typed = string.match(address:get(), "%S+")
		if not typed or isConnecting then
			return
		end

		Store.Set("address", typed)
		status:set(words.say("join.connecting"))
		isConnecting = true

		local hasBegun, reason: string? = pcall(Session.Join, typed)
		if not hasBegun then
			showFailure(tostring(reason))
		end
	end

	local listening = Session.Disconnected:Connect(showFailure)

	return ui.apply(
		dialog.Frame("title.join", 520, {
			parts.Paragraph({ Text = "join.help", TextColor3 = look.MIST }),
			ui.TextBox({
				Name = "Address",
				Size = Vector2.new(0, 48),
				SizeModeX = "Grow",
				TextSize = 20,
				PlaceholderText = "join.address",
				MaxLength = 100,
				Text = address,
				FocusLost = function(isSubmitted: boolean): ()
					if isSubmitted then
						connect()
					end
				end,
			}),
			parts.Paragraph({ Name = "JoinStatus", Text = status, TextSize = 16, TextColor3 = look.GOLD }),
			parts.Row({
				dialog.BackButton(),
				parts.Button({ Name = "Connect", Text = "join.connect", Style = "Primary", Activated = connect }),
			}),
		}),
		{
			Destroying = function(): ()
				listening:Disconnect()
				if isConnecting then
					Session.Leave()
				end
			end,
		}
	)
end

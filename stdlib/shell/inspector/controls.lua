--!strict
-- The inspector's top row: picking, pausing and stepping, and the frame rate.

local kit = require("../kit")
local shell = require("@shell")

local SECONDS_TO_AVERAGE = 0.5

local function litWhile(isOn: () -> boolean): () -> string
	return function(): string
		return if isOn() then "Primary" else ""
	end
end

local function newRate(): Entity
	local label = kit.text("Caption", "", { Name = "Rate", SizeModeX = "Grow", TextXAlignment = "Right" })
	local since, frames = game.RealTime, 0

	kit.every(0, label, function(): ()
		frames += 1
		if game.RealTime - since >= SECONDS_TO_AVERAGE - 1e-6 then
			label.Text =
				string.format("%.0f fps · tick %.2f ms", frames / (game.RealTime - since), shell.Costs().TickMs)
			since, frames = game.RealTime, 0
		end
	end)
	return label
end

-- `frame` changes on each frame.
return function(isPicking: State<boolean>, frame: Readable<number>): Entity
	local function isFrozen(): boolean
		frame:get()
		return shell.IsFrozen
	end

	-- Other players' games cannot be held up.
	local function isShared(): boolean
		frame:get()
		return not shell.MayPause
	end

	return kit.row({
		Spacing = 6,
		kit.button("Pick", function(): ()
			isPicking:set(not isPicking:get())
		end, {
			Style = litWhile(function(): boolean
				return isPicking:get()
			end),
		}),
		kit.button("Pause", function(): ()
			shell.Freeze(not shell.IsFrozen)
		end, { Style = litWhile(isFrozen), Disabled = isShared, Focusable = false }),
		kit.button("Step", shell.Step, { Disabled = isShared, Focusable = false }),
		newRate(),
	})
end

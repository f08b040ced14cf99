--!strict
-- Works the menus and the dialogue with a pad, as a player would.

local adventure = require("../adventure")

local pad = {}

local function middleOf(node: Entity): Vector
	return node.AbsolutePosition + node.AbsoluteSize / 2
end

-- Calls `act` until `isDone`, and fails in place of hanging.
function pad.repeatUntil(what: string, isDone: () -> any, act: () -> ()): ()
	for _ = 1, 5000 do
		if isDone() then
			return
		end
		act()
	end

	error(`gave up on {what}`)
end

function pad.waitFor(name: string): ()
	pad.repeatUntil(name, function(): any
		return test.find(name)
	end, test.step)
end

-- Moves the focus with the D-pad, to the node of that name on the topmost screen.
function pad.moveTo(name: string): ()
	local topmost = Focus.Current
	while not topmost.Modal do
		topmost = topmost.Parent
	end

	local node = assert(topmost:FindFirstChild(name, true), `{topmost.Name} has no {name}`)
	pad.repeatUntil(`focusing {name}`, function(): boolean
		return node.IsFocused
	end, function(): ()
		local from = Focus.Current
		local gap = middleOf(node) - middleOf(from)

		if math.abs(gap.X) < (node.AbsoluteSize.X + from.AbsoluteSize.X) / 2 then
			test.key(if gap.Y > 0 then "PadDown" else "PadUp")
		elseif from:HasComponent("UISlider") then
			-- Sideways would change its value.
			test.key("PadDown")
		else
			test.key(if gap.X > 0 then "PadRight" else "PadLeft")
		end
	end)
end

function pad.press(name: string): ()
	pad.moveTo(name)
	test.key("PadSouth")
end

-- Reads on, and gives each first answer, until the world runs again or a screen opens.
function pad.listen(): ()
	pad.repeatUntil("a scene", function(): any
		return not adventure.isBusy or test.find("Shop") or test.find("Ending")
	end, function(): ()
		if Input.Context == "game" then
			test.step()
		else
			test.key("PadSouth")
		end
	end)
end

function pad.startNewGame(): ()
	pad.press("title.new")
	if test.find("Confirm") then
		pad.press("title.erase")
	end

	pad.waitFor("Hero")
	pad.listen()
end

function pad.saveAndLeave(): ()
	test.key("PadStart")
	pad.press("pause.leave")
	pad.waitFor("Title")
end

function pad.continueGame(): ()
	pad.press("title.continue")
	pad.waitFor("Hero")
	pad.listen()
end

return pad

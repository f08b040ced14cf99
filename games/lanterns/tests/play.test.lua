local bot = require("./bot")
local events = require("../events")
local rules = require("../rules")

local state, click, followHints = bot.state, bot.click, bot.followHints

test.case("a touch reaches its neighbours, and never round an edge", function()
	test.eq(rules.reach(0), 0b00000_00000_00000_00001_00011)
	test.eq(rules.reach(9), 0b00000_00000_10000_11000_10000)
	test.eq(rules.reach(12), 0b00000_00100_01110_00100_00000)
end)

test.case("a click flips a cross of lanterns and counts a move", function()
	local before = state().lit
	click("Lantern12")

	test.eq(bit32.bxor(before, state().lit), 0b00000_00100_01110_00100_00000)
	test.eq(test.find("Moves").Text, "1")
end)

test.case("a pad alone plays a night through", function()
	test.key("PadDown")
	while not state().stars do
		events.Hint:Push()
		test.step()

		local goal = state().hint
		while Focus.Current.Name ~= `Lantern{goal}` do
			local here = tonumber(Focus.Current.Name:sub(8))
			local across = goal % rules.SIDE - here % rules.SIDE
			test.key(
				if across > 0
					then "PadRight"
					elseif across < 0 then "PadLeft"
					elseif goal > here then "PadDown"
					else "PadUp"
			)
		end
		test.key("PadSouth")
		test.step()
	end

	test.key("PadSouth")
	test.step()
	test.eq({ state().night, Focus.Current.Name:sub(1, 7) }, { 2, "Lantern" })
end)

test.case("Restart brings back the night's opening", function()
	local opening = state().lit
	click("Lantern0")
	click("Restart")

	test.eq({ state().lit, state().moves }, { opening, 0 })
end)

test.case("hints solve each night in par, for two stars", function()
	for night = 1, 12 do
		test.eq(test.find("Night").Text, `NIGHT {night}`)
		test.eq(#followHints(), math.min(night + 1, 10))
		test.eq(test.find("Rating").Text, "★★☆")
		click("Next night")
	end

	test.eq(test.find("Stars").Text, "24")
end)

test.case("par with no hint is a perfect night", function()
	for first = 0, rules.COUNT - 1 do
		for second = 0, first - 1 do
			if bit32.bxor(state().lit, rules.reach(first), rules.reach(second)) == rules.ALL then
				click(`Lantern{first}`)
				click(`Lantern{second}`)
			end
		end
	end

	test.eq(test.find("Rating").Text, "★★★")
end)

test.case("a client cannot skip a night, touch what is not there, or light the board itself", function()
	local opening = state().lit
	events.NextNight:Push()
	events.Touch:Push(200)
	state().lit = rules.ALL
	test.step(2)

	local onServer = test.server([[
		local state = game.Overlay:FindFirstChild("Puzzle").attr
		return { state.night, state.moves, state.lit }
	]])
	test.eq(onServer, { 1, 0, opening })
end)

test.case("a second player works on the same puzzle", function()
	local friend = test.join()
	friend:run([[require("../events").Touch:Push(3)]])
	test.step()

	test.eq(test.find("Moves").Text, "1")
end)

test.case("the opening looks as it did", function()
	test.resize(640, 360)
	test.step(60)
	test.snapshot("opening")
end)

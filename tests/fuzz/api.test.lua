-- `rounds` is saved by whoever runs these tests, and lists a number for each game to play.
local monkey = require("./monkey")

local PLAYER = [[
	local monkey = require("./monkey")
	function Update() monkey.play(12) end
]]

-- The hierarchy that the server has shared, as one text.
local OUTLINE = [[
	local function outline(entity)
		local lines = { entity.Name }
		for _, child in entity:GetChildren() do
			assert(child.Parent == entity)
			table.insert(lines, outline(child))
		end
		return `({table.concat(lines, " ")})`
	end
	return outline(screen) .. outline(World) .. outline(World2D)
]]

local KEYS =
	{ "Tab", "Enter", "Space", "Down", "Left", "W", "Backspace", "Ctrl+A", "Ctrl+Z", "PadSouth", "PadEast", "PadUp" }

local function pick(list)
	return list[math.random(#list)]
end

local INPUTS = {
	function()
		test.move(math.random(0, 900), math.random(0, 500))
	end,
	function()
		test.move(math.random(0, 900), math.random(0, 500))
	end,
	function()
		test.down(pick({ "Left", "Left", "Right" }))
	end,
	function()
		test.up(pick({ "Left", "Right" }))
	end,
	function()
		test.click(math.random(0, 900), math.random(0, 500))
	end,
	function()
		test[pick({ "key", "key", "keyDown", "keyUp" })](pick(KEYS))
	end,
	function()
		test[pick({ "type", "compose" })](pick({ "a", "é👩‍👩‍👧", "שלום\n" }))
	end,
	function()
		test.wheel(math.random(-300, 300))
	end,
	function()
		test[pick({ "stick", "rightStick" })](math.random(-1, 1), math.random(-1, 1))
	end,
	function()
		test[pick({ "touchDown", "touchMove", "touchUp" })](math.random(0, 900), math.random(0, 500))
	end,
}

local UPSETS = {
	function(step)
		test.write(pick({ "a.client.lua", "a.server.lua" }), `{PLAYER} -- {step}`)
	end,
	function(step)
		test.write("prefabs/Card.ron", `(Prefab: "TextButton", Text: "{step}")`)
	end,
	function(step)
		test.write("scenes/main.ron", `(Prefab: "ScrollingFrame", Size: ({step}, 200), Children: [(Prefab: "Slider")])`)
	end,
	function()
		test.resize(math.random(0, 1280), math.random(0, 720), pick({ 1, 1.25, 2 }))
	end,
	function()
		-- The monkey may have banned the next player.
		local isIn, client = pcall(test.join)
		if isIn then
			client:leave()
		else
			assert(string.find(client, "banned"), client)
		end
	end,
	test.leaveWindow,
}

for _, seed in require("./rounds") do
	test.case(`random calls, input and reloads leave a sound game, from {seed}`, function()
		math.randomseed(seed)
		test.server("math.randomseed(-...)", seed)
		test.write("a.client.lua", PLAYER)
		test.write("a.server.lua", PLAYER)

		for step = 1, 200 do
			pick(if math.random() < 0.03 then UPSETS else INPUTS)(step)
		end

		test.eq(monkey.faults, {})
		test.eq(test.server("return require('./monkey').faults"), {})
		assert(monkey.successes > 600, `only {monkey.successes} calls were not refused`)

		-- With no script left to hide things from them, a late joiner has the server's tree.
		test.write("a.client.lua", nil)
		test.server([[
			World.StreamRadius, World2D.StreamRadius = nil, nil
			for _, top in { screen, World, World2D } do
				for _, entity in top:GetDescendants() do entity.ReplicateTo = nil end
			end
			require("./monkey").play = function() end
			for userId = 1, 20 do Players.Unban(userId) end
		]])
		test.step(2)
		local guest = test.join()
		test.eq(guest:run(OUTLINE), test.server(OUTLINE))
	end)
end

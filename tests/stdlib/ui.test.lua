local drive = require("./drive")
local ui = require("@std/ui")

test.case("a builder sets properties, connects handlers and adopts children in order", function()
	local clicks = 0
	local button = ui.TextButton({
		Text = "Go",
		Activated = function()
			clicks += 1
		end,
	})
	local column = ui.Column({
		ui.anchor("BottomRight", 10),
		Parent = screen,
		attr = { level = 3 },
		Tags = { "hud" },
		false,
		ui.TextLabel({ Text = "a" }),
		nil,
		{ ui.TextLabel({ Text = "b" }), button },
	})

	test.click(button)
	test.eq({ clicks, column.attr.level, Tags.Has(column, "hud") }, { 1, 3, true })
	test.eq(drive.texts(column:GetChildren()), "a b Go")
	test.near(column.AbsolutePosition + column.AbsoluteSize, Vector2.new(1270, 710))
end)

test.case("every built-in prefab has a builder", function()
	for _, name in Prefabs.BuiltIn() do
		test.eq(ui[name]().Name, name)
	end
end)

test.case("a changed state writes only the properties that are bound to it", function()
	local coins, lives = ui.state(1), ui.state(3)
	local label = ui.TextLabel({
		Parent = screen,
		Text = function()
			return if coins:get() > 5 then "rich" else "poor"
		end,
		TextSize = function()
			return 10 + coins:get()
		end,
		ZIndex = lives,
	})

	-- A binding that wrote again would undo these.
	label.Text, label.ZIndex = "untouched", 9
	coins:set(2)
	test.eq({ label.Text, label.ZIndex, label.TextSize }, { "untouched", 9, 12 })

	coins:set(6)
	test.eq({ label.Text, label.ZIndex }, { "rich", 9 })
end)

test.case("a value that depends on one state twice is never seen half updated", function()
	local n, seen = ui.state(1), {}
	local double = ui.computed(function()
		return n:get() * 2
	end)
	local triple = ui.computed(function()
		return n:get() * 3
	end)

	ui.watch(function()
		return double:get() + triple:get()
	end, function(sum)
		table.insert(seen, sum)
	end)
	n:set(2)
	ui.batch(function()
		n:set(3)
		n:set(4)
	end)
	test.eq(seen, { 5, 10, 20 })
end)

test.case("a computed value follows only what it last read, and is worked out only when that changes", function()
	local usesA, a, b, runs = ui.state(true), ui.state("a"), ui.state("b"), 0
	local label = ui.TextLabel({
		Text = function()
			runs += 1
			return if usesA:get() then a:get() else b:get()
		end,
	})

	b:set("B")
	usesA:set(false)
	a:set("A")
	test.eq({ label.Text, runs }, { "B", 2 })
end)

test.case("controls are bound both ways", function()
	local name, isOn, step, choice = ui.state("a"), ui.state(false), ui.state(0), ui.state(1)
	local box, toggle = ui.TextBox({ Text = name }), ui.Toggle({ On = isOn })
	local slider, list =
		ui.Slider({ Steps = 5, Value = step }), ui.Dropdown({ Options = { "x", "y" }, SelectedIndex = choice })
	ui.Column({ Parent = screen, box, toggle, slider, list })

	test.click(box)
	test.key("End")
	test.type("bc")
	drive.pad("Down South Down Right Down South Down South")
	test.eq({ name:get(), isOn:get(), step:get(), choice:get() }, { "abc", true, 1, 2 })

	name:set("z")
	isOn:set(false)
	test.eq({ box.Text, toggle.On }, { "z", false })
end)

test.case("a binding ends with its entity", function()
	local n, runs = ui.state(0), 0
	local label = ui.TextLabel({
		Text = function()
			runs += 1
			return n:get()
		end,
	})

	ui.Frame({ label }):Destroy()
	n:set(1)
	test.eq(runs, 1)
end)

test.case("a keyed list moves its entities, and makes only the new ones", function()
	local items, made = ui.state({ { id = 1, name = "a" }, { id = 2, name = "b" }, { id = 3, name = "c" } }), {}
	local column = ui.Column({
		Parent = screen,
		ui.TextLabel({ Text = "head" }),
		ui.each(items, function(item, index)
			table.insert(
				made,
				ui.TextButton({
					Text = function()
						return item:get().name .. index:get()
					end,
				})
			)
			return made[#made]
		end, function(item)
			return item.id
		end),
		ui.TextLabel({ Text = "foot" }),
	})
	Focus.Current = made[3]

	items:set({ { id = 3, name = "C" }, { id = 4, name = "d" }, { id = 1, name = "a" } })
	test.step()
	test.eq(drive.texts(column:GetChildren()), "head C1 d2 a3 foot")
	test.eq({ #made, made[1].Text, made[2]:IsAlive(), Focus.Current }, { 4, "a3", false, made[3] })
end)

test.case("show swaps one child for the other", function()
	local count = ui.state(nil)
	local holder = ui.Column({
		Parent = screen,
		ui.show(count, function()
			return ui.TextLabel({ Text = "some" })
		end, function()
			return ui.TextLabel({ Text = "none" })
		end),
	})
	test.eq(drive.texts(holder:GetChildren()), "none")

	count:set(1)
	local first = holder:GetChildren()[1]
	count:set(2)
	test.eq({ holder:GetChildren(), first.Text }, { { first }, "some" })
end)

test.case("a label follows an attribute that the server writes", function()
	local label = ui.TextLabel({ Text = ui.attribute(screen, "score") })
	local size = ui.property(screen, "AbsoluteSize")

	test.server("screen.attr.score = 7")
	test.resize(300, 200)
	test.eq({ label.Text, size:get() }, { "7", Vector2.new(300, 200) })
end)

test.case("rows that follow a lasting entity leave nothing behind, and what stays goes on following", function()
	local staying, watched = ui.TextLabel({ Text = ui.attribute(screen, "score") }), nil
	ui.watch(ui.attribute(screen, "score"), function(score)
		watched = score
	end)

	local function leastKibWhileRebuilding(rows)
		local least = math.huge
		for _ = 1, rows do
			ui.TextLabel({ Text = ui.attribute(screen, "score"), Visible = ui.property(screen, "Visible") }):Destroy()
			least = math.min(least, gcinfo())
		end
		return least
	end

	leastKibWhileRebuilding(1000)
	local early = leastKibWhileRebuilding(1000)
	leastKibWhileRebuilding(5000)
	local late = leastKibWhileRebuilding(1000)
	assert(late < early + 2048, `from {early} KiB to {late}`)

	screen.attr.score = 3
	test.step()
	test.eq({ staying.Text, watched }, { "3", 3 })
end)

test.case("the server can build and bind too", function()
	test.server([[
		local ui = require("@std/ui")
		local isOn = ui.state(false)
		ui.Toggle({ Name = "Shared", Parent = screen, On = isOn })
		isOn:set(true)
		require("@std/widgets")
	]])
	test.step()
	test.eq({ test.find("Shared").On, test.log() }, { true, "" })
end)

local SHARED = [[return { n = require("@std/ui").state(0) }]]

test.case("a reload doubles no binding, and leaves none behind", function()
	local source = [[
		local ui, n = require("@std/ui"), require("./shared").n
		local kept = persist("kept", {})
		kept.label = kept.label or ui.TextLabel({ Name = "Kept", Parent = screen })
		ui.apply(kept.label, { Text = function() print("bound", n:get()) return n:get() end })
		ui.watch(n, function(value) print("watched", value) end)
	]]
	test.write("shared.lua", SHARED)
	test.write("hud.client.lua", source)
	test.write("hud.client.lua", source .. " ")
	require("./shared").n:set(5)

	test.eq(select(2, string.gsub(test.log(), " 5\n", "")), 2)
	test.eq(test.find("Kept").Text, "5")

	test.write("hud.client.lua", nil)
	require("./shared").n:set(6)
	test.eq(string.find(test.log(), "6"), nil)
end)

test.case("a list's rows belong to the list's script, whoever set the state", function()
	test.write("shared.lua", [[return require("@std/ui").state({})]])
	test.write(
		"list.client.lua",
		[[
		local ui = require("@std/ui")
		ui.Column({ Parent = screen, ui.each(require("./shared"), function(item) return ui.Frame({ Name = item }) end) })
	]]
	)
	test.write("setter.client.lua", [[require("./shared"):set({ "Row" })]])

	local row = test.find("Row")
	test.write("setter.client.lua", nil)
	test.eq(row:IsAlive(), true)
end)

test.case("a mistake names the game's line, even when it shows later", function()
	test.allowErrors()
	test.write("a.client.lua", 'local ui = require("@std/ui")\nui.Frame({ Txet = "" })')
	test.write(
		"b.client.lua",
		'local ui = require("@std/ui")\nlocal s = ui.state(1)\nui.Frame({ ZIndex = s })\ns:set("x")'
	)
	test.write("c.client.lua", 'local ui = require("@std/ui")\nui.Frame({ ui.each({ 1, 1 }, function() end) })')

	for _, expected in
		{
			"a.client.lua:2: no property Txet; did you mean Text?",
			"b.client.lua:3: ZIndex expects number, got string",
			"c.client.lua:2: items 1 and 2 of ui.each have the same key, 1",
		}
	do
		assert(string.find(test.log(), expected, 1, true), test.log())
	end
end)

test.case("misuse is refused with its cure", function()
	local state, loop = ui.state(1), nil
	loop = ui.computed(function()
		return loop:get()
	end)

	test.fails(function()
		return `{state} coins`
	end, "read it with :get()")
	test.fails(function()
		state.set(2)
	end, "call it with a colon")
	test.fails(function()
		loop:get()
	end, "cannot depend on itself")
	test.fails(function()
		ui.Frame({ "text" })
	end, "child 1 must be an entity")
	test.fails(function()
		ui.watch(state, function(n)
			state:set(n + 1)
		end)
	end, "100 times")
	test.fails(function()
		require("@std/gui")
	end, "there is @std/ui")
	test.fails(function()
		require("@std/check")
	end, "no built-in module")
end)

test.case("a batch removes a child before its bindings can see its item gone", function()
	local chosen, health = ui.state({ name = "Bat" }), ui.state(1)
	local column = ui.Column({
		ui.show(chosen, function()
			return ui.TextLabel({
				Text = function()
					return `{chosen:get().name} {health:get()}`
				end,
			})
		end),
	})

	ui.batch(function()
		health:set(0)
		chosen:set(nil)
	end)
	test.eq(column:GetChildren(), {})
end)

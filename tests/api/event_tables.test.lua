local build = require("./build")

local ET = game.EventTable

local function declareOnBothSides(direction, fields, serverSource)
	local declaration = `local ET = game.EventTable\nlocal Rows = ET("Rows", ET.{direction}, ...)`
	test.server(`{declaration}\n{serverSource or ""}`, fields)
	return ET("Rows", ET[direction], fields)
end

test.case("a hotbar's click reaches the server's Update with its sender", function()
	local UseSlot = declareOnBothSides(
		"ToServer",
		{ { "slot", ET.U8 } },
		[[
			function Update()
				for i = 1, Rows.count do
					screen.attr.used = `{Rows.sender[i]} used {Rows.slot[i]}`
				end
			end
		]]
	)
	local cell = build.sized(nil, 48, 48, { UIClickable = true })
	cell.Hovered:Connect(function(entered)
		cell.BackgroundTransparency = entered and 0.1 or 0.4
	end)
	cell.Activated:Connect(function()
		UseSlot:Push(4)
	end)

	test.click(cell)
	test.step()
	test.eq({ cell.BackgroundTransparency, screen.attr.used }, { 0.1, `{Players.LocalPlayer.UserId} used 4` })
end)

test.case("every type of field makes the round trip", function()
	local fields = {}
	for index, name in { "U8", "I32", "F32", "Bool", "String", "Vec3", "Color", "Entity", "Player", "Data" } do
		fields[index] = { name, ET[name] }
	end
	local Rows = declareOnBothSides(
		"ToServer",
		fields,
		[[
			local Echo = ET("Echo", ET.ToClients, ...)
			Rows.Received:Connect(function(sender, ...) Echo:PushTo(sender, ...) end)
		]]
	)
	local Echo = ET("Echo", ET.ToClients, fields)

	local data = { 1, "two", { three = Vector2.one, [4.5] = false } }
	local row = { 255, -2 ^ 31, 0.25, true, "a\0\xFF", Vector3.one, Color3.new(), screen, Players.LocalPlayer, data }
	Rows:Push(table.unpack(row))
	test.eq({ Echo.Received:Wait() }, row)
end)

test.case("rows can be read for one frame, and PushTo reaches one player", function()
	local Rows = declareOnBothSides("ToClients", { { "word", ET.String } })
	local guest = test.join()
	guest:run(
		[[
		EventTable("Rows", EventTable.ToClients, ...).Received:Connect(function(word) print("guest got", word) end)
	]],
		{ { "word", ET.String } }
	)
	test.server(
		[[
		local Rows = EventTable("Rows", EventTable.ToClients, { { "word", EventTable.String } })
		Rows:Push("all")
		Rows:PushTo(..., "mine")
	]],
		Players.LocalPlayer.UserId
	)

	test.step()
	test.eq({ Rows.count, Rows.word, build.timesLogged("guest got") }, { 2, { "all", "mine" }, 1 })
	test.step()
	test.eq({ Rows.count, Rows.word }, { 0, {} })
end)

test.case("a tick takes 64 rows from a sender, the rest wait in order, and 4,096 is the limit", function()
	local Rows = declareOnBothSides(
		"ToServer",
		{ { "number", ET.I32 } },
		"function Update() screen.attr = { count = Rows.count, first = Rows.number[1] } end"
	)
	for number = 1, 4096 do
		Rows:Push(number)
	end
	test.fails(function()
		Rows:Push(0)
	end, "4,096")

	test.step(2)
	test.eq(screen.attr, { count = 64, first = 65 })
	Rows:Push(0)
end)

test.case("Push names the field that it cannot take", function()
	local Rows = declareOnBothSides("ToServer", { { "item", ET.String }, { "amount", ET.U8 }, { "more", ET.Data } })
	local loop = {}
	loop[1] = loop

	for _, attempt in
		{
			{ "(item, amount, more), got 1", "rope" },
			{ "Rows.amount", "rope", 1.5, 0 },
			{ "Rows.amount", "rope", "2", 0 },
			{ "Rows.item", string.rep("x", 1025), 1, 0 },
			{ "Rows.more", "rope", 1, { print } },
			{ "Rows.more", "rope", 1, loop },
			{ "64 KiB", "rope", 1, string.rep("x", 65537) },
		}
	do
		test.fails(function()
			Rows:Push(table.unpack(attempt, 2))
		end, attempt[1])
	end
	test.fails(function()
		ET("Down", ET.ToClients, {}):Push()
	end, "only a server script")
end)

test.case("declarations that differ are shown side by side", function()
	test.server([[EventTable("Buy", EventTable.ToServer, { { "amount", EventTable.U8 } })]])
	test.step()
	test.fails(function()
		ET("Buy", ET.ToServer, { { "amount", ET.I32 } })
	end, "here it is Buy(ToServer; amount: I32), but the server has Buy(ToServer; amount: U8)")
end)

test.case("rows that nobody declared are dropped with one warning", function()
	local Stray = ET("Stray", ET.ToServer, {})
	for _ = 1, 3 do
		Stray:Push()
		test.step()
	end
	test.eq(build.timesLogged("rows of event table Stray are dropped"), 1)
end)

test.case("an entity that the receiver lacks arrives as nil", function()
	local Rows = declareOnBothSides("ToClients", { { "what", ET.Entity } }, "Rows:Push(Instance.new())")
	test.step()
	test.eq({ Rows.count, Rows.what[1] }, { 1, nil })
end)

test.case("a value comes back as a copy, and nil deletes it", function()
	local save = { level = 3, bag = { "rope", "\255key" }, at = Vector3.new(1, 2, 3), [2.5] = false }
	Store.Set("save", save)
	test.step()
	Store.Get("save").level = 99
	test.eq(Store.Get("save"), save)

	Store.Set("save", nil)
	test.eq({ Store.Get("save"), Store.Keys() }, { nil, {} })
end)

test.case("each side has its own, and a UserId is a key", function()
	Store.Set(2 ^ 53 - 1, "mine")

	test.eq({ Store.Get("9007199254740991"), test.server("return #Store.Keys()") }, { "mine", 0 })
end)

test.case("Keys lists what is saved and what is about to be, by a plain prefix", function()
	for _, key in { "a%1", "a%3", "ab", "b" } do
		Store.Set(key, true)
	end
	test.step()
	Store.Set("a%2", true)
	Store.Set("a%3", nil)

	test.eq(Store.Keys("a%"), { "a%1", "a%2" })
end)

test.case("Update changes nothing if its function waits, raises or returns nothing", function()
	test.eq(
		Store.Update("coins", function(old)
			return (old or 0) + 5
		end),
		5
	)

	for message, change in { ["cannot wait here"] = task.wait, ["5"] = error } do
		test.fails(function()
			Store.Update("coins", change)
		end, message)
	end
	test.eq(Store.Update("coins", function() end), 5)
end)

test.case("what cannot be saved says why", function()
	local ring = {}
	ring.next = ring

	for message, value in
		{
			["got function"] = { print },
			["cannot contain itself"] = ring,
			["4 MiB"] = string.rep("x", 2 ^ 22 + 1),
			["got Entity"] = screen,
		}
	do
		test.fails(function()
			Store.Set("key", value)
		end, message)
	end
	test.fails(function()
		Store.Get("")
	end, "1 to 1,024 bytes")
end)

test.case("an entity's attr is saved as the table that it looks like", function()
	local hero = Instance.new("Folder")
	hero.attr = { hp = 3, name = "Ada" }

	Store.Set("party", { hero.attr })
	test.eq(Store.Get("party"), { { hp = 3, name = "Ada" } })
end)

test.case("a value may be 64 tables deep, and no deeper", function()
	local nest = {}
	for _ = 2, 64 do
		nest = { nest }
	end

	Store.Set("key", nest)
	test.fails(function()
		Store.Set("key", { nest })
	end, "64 tables deep")
	test.eq(Store.Get("key"), nest)
end)

test.case("a test opens no port, and max_players holds there too", function()
	test.fails(Session.Host, "uses no network in a test")

	test.write("game.toml", "[server]\nmax_players = 1")
	test.fails(test.join, "the server is full")
end)

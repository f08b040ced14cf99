local json = require("@std/json")

test.case("Assets.Read gives a file's bytes, and its reader runs again when it is saved, made or deleted", function()
	test.write("other.client.lua", "print('other')")
	test.write("reader.client.lua", "print((select(2, pcall(Assets.Read, 'a.bin'))):sub(-9):byte(1, 2))")
	test.write("a.bin", "\0\255")
	test.write("unread.txt", "x")
	test.write("a.bin", nil)

	test.eq(test.log(), "[client] other\n[client] 110 111\n[client] 0 255\n[client] 110 111\n")
end)

test.case("Assets.List is sorted, keeps to its folder, and its caller runs again only when the list changes", function()
	for _, path in { "maps/b.txt", "maps/a.txt", "maps/old/c.txt", "maps2/d.txt" } do
		test.write(path, "x")
	end
	test.write("lister.client.lua", "print(#Assets.List('maps/'))")
	test.write("maps/a.txt", "y")
	test.write("maps/c.txt", "x")

	test.eq(Assets.List("maps"), { "maps/a.txt", "maps/b.txt", "maps/c.txt" })
	test.eq(Assets.List("maps", true)[4], "maps/old/c.txt")
	test.eq(Assets.List("none"), {})
	test.eq(test.log(), "[client] 2\n[client] 3\n")
end)

test.case("a client reads only public files, and nobody reads outside the game", function()
	for _, path in { "server/key.json", "backup.zip", "a.server.lua" } do
		test.write(path, "--")
		test.fails(function()
			Assets.Read(path)
		end, "stays on the server")
		test.eq(test.server("return Assets.Read(...)", path), "--")
		test.eq(table.find(Assets.List("", true), path), nil)
	end

	test.fails(function()
		require("./server/key.json")
	end, "stays on the server")
	test.fails(function()
		test.server("Assets.Read('../secret')")
	end, "outside the game")
end)

test.case("Assets.Size is an image's own size, and Preload makes it ready", function()
	local png = Assets.Read("assets/quarters.webp")
	test.write("copy.webp", png)
	Assets.Preload({ "copy.webp", "assets/quarters.jpg" })

	-- A lossless WebP has each side, less one, in 14 bits from its 22nd byte.
	local sides = string.unpack("<I4", png, 22)
	test.eq(Assets.Size("copy.webp"), Vector2.new(sides % 2 ^ 14 + 1, sides // 2 ^ 14 % 2 ^ 14 + 1))
	test.fails(function()
		Assets.Preload({ "copy.wepb" })
	end, "did you mean copy.webp?")
end)

test.case("JSON and TOML come as frozen tables, with a BOM, CRLF, comments and a last comma", function()
	local expected = { name = "Cave", size = { 3, 4.5 }, boss = { awake = false } }
	test.write(
		"a.json",
		'\u{FEFF}{ // ours\r\n"name": "Cave", "size": [3, 4.5], "boss": {"awake": false}, "no": null, }'
	)
	test.write("a.TOML", '\u{FEFF}name = "Cave"\r\nsize = [0x3, 4.5]\r\n[boss]\r\nawake = false\r\n')

	for _, level in { require("./a.json"), (require("./a.TOML")) } do
		test.eq(level, expected)
		assert(
			table.isfrozen(level) and table.isfrozen(level.size) and table.isfrozen(level.boss),
			"a table can be changed"
		)
	end
end)

test.case("a CSV file is the same records however it was saved", function()
	for _, source in
		{
			'name,hp,flies,code\n"Bat, big",2.5,true,007\nSlime,10,false,\n',
			"\u{FEFF}Foes, v2;;;\r\n;;;\r\nname;hp;flies;code\r\nBat, big;2,5;TRUE;007\r\n\r\nSlime;10;FALSE;\r\n",
			"Foes\rname\thp\tflies\tcode\rBat, big\t2.5\tTrue\t007\rSlime\t10\tfalse",
			'sep=,\nname, hp, flies, code,,\n"Bat, big", 2.5, true, "007"\nSlime, 10, false\n',
		}
	do
		test.write("foes.csv", source)
		test.eq(require("./foes.csv"), {
			{ name = "Bat, big", hp = 2.5, flies = true, code = "007" },
			{ name = "Slime", hp = 10, flies = false },
		})
	end

	test.write("tiles.csv", "0,-1,2,\n3,4,5\n")
	test.eq(require("./tiles.csv"), { { 0, -1, 2 }, { 3, 4, 5 } })
end)

test.case("a grid keeps its empty tiles and rows, and quoted text its spaces", function()
	test.write("tiles.csv", "1,,\n,,\n2,,3\n,,\n")
	test.eq(require("./tiles.csv"), { { 1 }, {}, { 2, [3] = 3 } })

	test.write("lines.csv", 'id, text\n1,"He said, ""hi"""\n2, "  padded " \n')
	test.eq(require("./lines.csv"), { { id = 1, text = 'He said, "hi"' }, { id = 2, text = "  padded " } })
end)

test.case("a module that keeps what it read runs again too", function()
	test.write("x.txt", "1")
	test.write("cache.lua", "local kept return function() kept = kept or Assets.Read('x.txt') return kept end")
	test.write("a.client.lua", "print(require('./cache')())")
	test.write("x.txt", "2")
	test.write("x.txt", "3")

	test.eq(test.log(), "[client] 1\n[client] 2\n[client] 3\n")
end)

test.case("a broken data file is named, with its line and the cause", function()
	for path, case in
		{
			["a.json"] = { '{\n"a": 1\n"b": 2}', "a.json:3: expected" },
			["b.json"] = { '{\n"a":\u{A0}1}', "a no-break space" },
			["a.toml"] = { "a = 1\n\nb = \n", "a.toml:3: " },
			["a.csv"] = { "name,hp\nBat,1\nBat, big,2\n", 'a.csv:3: "2" has no heading' },
			["b.csv"] = { "name,name\na,b\n", "b.csv:1: two columns are headed name" },
			["f.csv"] = { "line\nHello, traveller\nBye\n", 'f.csv:2: "traveller" has no heading' },
			["d.csv"] = { "hp;speed\n3;2,5\n1.000;1\n", "d.csv:3: 1.000 seems to have a thousands mark" },
			["e.csv"] = { 'hp,speed\n3,2.500\n"1,000",1\n', "e.csv:3: 1,000 seems" },
			["c.csv"] = { 'name,hp\n"Bat,1\nSlime,2\n', "c.csv:2: a quote" },
		}
	do
		test.write(path, case[1])
		test.fails(function()
			require(`./{path}`)
		end, case[2])
	end
end)

test.case("a save that breaks a data file changes nothing until it is mended", function()
	test.allowErrors()
	test.write("level.json", "[1]")
	test.write("reader.client.lua", "screen.attr.coins = require('./level.json')[1]")
	test.write("level.json", "[2")
	test.eq({ screen.attr.coins, Assets.Read("level.json") }, { 1, "[1]" })

	test.write("level.json", "[3]")
	test.eq(screen.attr.coins, 3)
end)

test.case("json writes standard text in one order, and reads back what it wrote", function()
	test.eq(
		json.encode({ b = { 1, nil, true }, a = 'x"\n\1é', c = {} }),
		[[{"a":"x\"\n\u0001é","b":[1,null,true],"c":[]}]]
	)
	test.eq(json.encode({ a = { 1 } }, "  "), '{\n  "a": [\n    1\n  ]\n}')
	test.eq(json.decode('["\\ud83d\\ude00", null, 3]'), { [1] = "😀", [3] = 3 })

	local random = Random.new(1)
	for _ = 1, 500 do
		local number = random:NextNumber(-1, 1) * 10 ^ random:NextInteger(-30, 30)
		test.eq(json.decode(json.encode(number)), number)
	end
end)

test.case("json refuses what it cannot hold, and text that is not JSON", function()
	local cycle = {}
	cycle.self = cycle

	for _, value in { cycle, 0 / 0, print, "\255", { 1, a = 2 }, { [1e9] = 1 }, Vector2.one } do
		test.eq((pcall(json.encode, value)), false)
	end
	for _, text in { "", "[1,]", "{'a': 1}", "1 2", string.rep("[", 1e5) } do
		test.fails(function()
			json.decode(text)
		end, "this is not JSON: line 1")
	end
end)

test.case("a seed gives sfc32's numbers, evenly", function()
	-- From a C program of sfc32 with the state (0, 0, 0x40450000, 1), which is 42, after 15 rounds.
	local random = Random.new(42)
	test.eq(
		{ random:NextInteger(0, 2 ^ 53 - 1), random:NextInteger(0, 2 ^ 53 - 1) },
		{ 2876437189348749, 2542065884190957 }
	)

	local orders = {}
	for _ = 1, 6000 do
		local order = table.concat(random:Shuffle({ 1, 2, 3 }))
		orders[order] = (orders[order] or 0) + 1
	end
	for _, order in { "123", "132", "213", "231", "312", "321" } do
		test.near(orders[order], 1000, 120)
	end
	test.eq(random:Clone():NextNumber(5, 6), random:NextNumber(5, 6))
end)

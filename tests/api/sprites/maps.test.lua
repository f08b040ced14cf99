local make = require("./make")
local GREEN = make.GREEN
local v = Vector2.new

local json = require("@std/json")

local FLIPS_X = 2 ^ 31

local function tiled(layers, tiles)
	local size = Assets.Size("assets/quarters.png").X
	local tileset = {
		firstgid = 1,
		name = "q",
		image = "../assets/quarters.png",
		imagewidth = size,
		imageheight = size,
		tiles = tiles,
	}
	tileset.tilewidth, tileset.tileheight, tileset.tilecount, tileset.columns, tileset.tilerendersize =
		size / 2, size / 2, 4, 2, "grid"

	return json.encode({
		orientation = "orthogonal",
		width = 3,
		height = 2,
		tilewidth = 20,
		tileheight = 20,
		tilesets = { tileset },
		layers = layers,
	})
end

local function tileLayer(name, data, properties)
	return { type = "tilelayer", name = name, width = 3, height = 2, data = data, properties = properties }
end

-- The colour of one of the image's four cells.
local function colorOf(cell)
	local sample = make.box(900, 600, 20, 20, { Image = "assets/quarters.png", SheetSize = v(2, 2), Cell = cell })
	local color = test.pixel(900, 600)
	sample:Destroy()
	return color
end

test.case("cells are set and read anywhere, and drawn from the map's corner", function()
	local half = Assets.Size("assets/quarters.png") / 2
	local map = make.new("TileMap", { Image = "assets/quarters.png", TileSize = half, Position = v(200, 200) })
	map:SetCell(-1, -2, 3)

	test.eq({ map:GetCell(-1, -2), map:GetCell(0, 0) }, { 3 })
	test.eq(map:ToCell(v(199, 200 - half.Y - 1)), v(-1, -2))
	local centre = map:FromCell(v(-1, -2))
	test.near(test.pixel(centre.X, centre.Y), colorOf(3))

	map:SetCell(-1, -2, nil)
	test.near(test.pixel(centre.X, centre.Y), test.pixel(600, 600))
	test.fails(function()
		map:SetCell(0.5, 0, 1)
	end, "SetCell expects a whole number for argument 1")
end)

test.case("no seam shows at any zoom or rotation", function()
	local map, camera =
		make.new("TileMap", { Image = "assets/quarters.png", SheetSize = v(2, 2), TileSize = v(7, 7) }), World2D.Camera
	local expected, random = colorOf(1), Random.new(3)
	for index = 0, 9999 do
		map:SetCell(5000 + index % 100, 5000 + index // 100, 1)
	end

	for _ = 1, 6 do
		camera.Position, camera.Zoom = v(35350.3, 35350.7), random:NextNumber(0.3, 3)
		camera.Rotation = random:NextNumber(0, 360)
		for x = 600, 680 do
			test.near(test.pixel(x, 360), expected, 0.004)
		end
	end
end)

test.case("a path goes round solid cells and cuts no corner, or is nil", function()
	local map = make.level({ "#######", "#..#..#", "#..#.##", "#....#.#", "#######" })
	local path = map:FindPath(v(24, 24), v(88, 24))
	test.eq(path, { v(24, 24), v(40, 40), v(40, 56), v(56, 56), v(72, 56), v(72, 40), v(72, 24), v(88, 24) })
	test.eq(map:FindPath(v(24, 24), v(104, 56)), nil)
end)

test.case("a Tiled map gives its layers and objects at once", function()
	test.write(
		"prefabs/Coin.ron",
		'(Prefab: "Sprite", Color: "#00ff00", Collider: "Circle", Attributes: {"worth": 1, "shiny": true})'
	)
	test.write(
		"maps/a.tmj",
		tiled({
			tileLayer("Ground", { 1, 2, 0, 0, 4 + FLIPS_X, 3 }, { { name = "Solid", type = "bool", value = true } }),
			{
				type = "objectgroup",
				name = "Things",
				objects = {
					{
						id = 1,
						name = "Exit",
						type = "Door",
						x = 100,
						y = 100,
						width = 20,
						height = 40,
						properties = { { name = "to", type = "string", value = "<cave>" } },
					},
					{
						id = 2,
						class = "Coin",
						x = 200,
						y = 100,
						width = 10,
						height = 10,
						properties = { { name = "worth", type = "float", value = 0.1 } },
					},
					{ id = 3, name = "Rock", gid = 2, x = 300, y = 100, width = 20, height = 20 },
				},
			},
		})
	)

	local map = make.new("TileMap", { Map = "maps/a.tmj" })
	local ground, exit, coin = map:FindFirstChild("Ground"), map:FindFirstChild("Exit"), Tags.Find("Coin")[1]
	test.eq({ map.Size, ground:GetCell(1, 1), ground:GetCell(2, 0) }, { v(60, 40), 3 })
	test.eq(
		{ exit.Position, exit.Size, exit.Visible, exit.attr.to, Tags.Has(exit, "Door") },
		{ v(110, 120), v(20, 40), false, "<cave>", true }
	)
	test.eq({ coin.Collider, coin.attr.worth, coin.attr.shiny }, { "Circle", 0.1, true })

	test.near(test.pixel(30, 10), colorOf(1))
	test.near(test.pixel(205, 105), GREEN)
	test.near(test.pixel(310, 90), colorOf(1))
	test.near(make.solid(50, 5, 4, 4):Move(v(0, 50)), v(0, 13))
end)

test.case("tiles have their collision shapes, flipped with them, and their animations", function()
	local half = Assets.Size("assets/quarters.png").X / 2
	local slope =
		{ id = 1, x = 0, y = half, polygon = { { x = 0, y = 0 }, { x = half, y = -half }, { x = half, y = 0 } } }
	test.write(
		"maps/a.tmj",
		tiled({ tileLayer("Ground", { 2, 0, 0, 1, 0, 1 + FLIPS_X }) }, {
			{ id = 0, objectgroup = { objects = { slope } } },
			{ id = 1, animation = { { tileid = 1, duration = 500 }, { tileid = 2, duration = 500 } } },
		})
	)
	make.new("TileMap", { Map = "maps/a.tmj" })

	test.near(Physics2D.Raycast(v(15, 0), v(0, 100)).Position.Y, 25, 0.01)
	test.near(Physics2D.Raycast(v(55, 0), v(0, 100)).Position.Y, 35, 0.01)
	test.near(test.pixel(10, 10), colorOf(1))
	test.step(35)
	test.near(test.pixel(10, 10), colorOf(2))
end)

test.case("a saved map is patched in place, and a broken save changes nothing", function()
	test.allowErrors()
	test.write("maps/a.tmj", tiled({ tileLayer("Ground", { 1, 1, 1, 0, 0, 0 }) }))
	local ground = make.new("TileMap", { Map = "maps/a.tmj" }):FindFirstChild("Ground")
	ground:SetCell(0, 1, 2)

	test.write("maps/a.tmj", tiled({ tileLayer("Ground", { 1, 4, 0, 0, 0, 0 }) }))
	test.eq({ ground:GetCell(0, 1), ground:GetCell(1, 0), ground:GetCell(2, 0) }, { 2, 3 })

	test.write("maps/a.tmj", '{\n"layers": [,')
	test.eq(ground:GetCell(1, 0), 3)
	assert(string.find(test.log(), "maps/a.tmj: .*line 2"))
end)

test.case("TMX is read with an outside tileset, compressed layers and groups", function()
	local size = Assets.Size("assets/quarters.png").X
	test.write(
		"q.tsx",
		`\u{FEFF}<tileset name="q" tilewidth="{size / 2}" tileheight="{size / 2}" tilecount="4" columns="2">\r\n<image source="assets/quarters.png" width="{size}" height="{size}"/></tileset>`
	)

	-- The numbers 1 and 4, through zlib.
	test.write(
		"maps/a.tmx",
		[[<?xml version="1.0"?>
		<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
		<tileset firstgid="1" source="../q.tsx"/>
		<group offsetx="5" parallaxx="0.5"><layer name="Far" width="2" height="1" offsetx="2" opacity="0.25">
		<data encoding="base64" compression="zlib">eJxjZGBgYAFiAAAgAAY=</data></layer></group></map>]]
	)

	local layer = make.new("TileMap", { Map = "maps/a.tmx" }):FindFirstChild("Far")
	test.eq(
		{ layer:GetCell(1, 0), layer.Position, layer.Parallax, layer.Transparency },
		{ 3, v(7, 0), v(0.5, 1), 0.75 }
	)
end)

test.case("an LDtk level gives its tiles, its IntGrid and its entities, and Level swaps it", function()
	local size = Assets.Size("assets/quarters.png").X
	local function level(name, x)
		local fields = { { __identifier = "path", __type = "Array<Point>", __value = { { cx = 1, cy = 2 } } } }
		return {
			identifier = name,
			pxWid = 32,
			pxHei = 16,
			layerInstances = {
				{
					__identifier = "Things",
					__type = "Entities",
					__gridSize = 16,
					entityInstances = {
						{
							__identifier = "Hero",
							__pivot = { 0.5, 1 },
							px = { x, 16 },
							width = 8,
							height = 12,
							fieldInstances = fields,
						},
					},
				},
				{
					__identifier = "Walls",
					__type = "IntGrid",
					__gridSize = 16,
					__cWid = 2,
					layerDefUid = 5,
					intGridCsv = { 0, 1 },
				},
				{
					__identifier = "Floor",
					__type = "Tiles",
					__gridSize = size / 2,
					__tilesetDefUid = 9,
					gridTiles = { { px = { 0, 0 }, t = 2 }, { px = { 0, 0 }, t = 1 } },
				},
			},
		}
	end
	test.write(
		"a.ldtk",
		json.encode({
			levels = { level("One", 8), level("Two", 24) },
			defs = {
				layers = { { uid = 5, intGridValues = { { value = 1, identifier = "solid" } } } },
				tilesets = {
					{ uid = 9, relPath = "assets/quarters.png", pxWid = size, pxHei = size, tileGridSize = size / 2 },
				},
			},
		})
	)

	local map = make.new("TileMap", { Map = "a.ldtk" })
	local hero = map:FindFirstChild("Hero")
	test.eq(
		{ hero.Position, hero.attr["path.1"], map:FindFirstChild("Floor"):GetCell(0, 0) },
		{ v(8, 10), v(24, 40), 2 }
	)
	test.near(test.pixel(1, 1), colorOf(1))
	test.eq(Physics2D.Raycast(v(0, 8), v(50, 0)).Entity.Name, "Walls")

	map.Level = "Two"
	test.eq({ hero:IsAlive(), map:FindFirstChild("Hero").Position }, { false, v(24, 10) })
	test.fails(function()
		map.Level = "Tow"
	end, "a.ldtk: no level Tow")
end)

test.case("an empty layer loads in any format, and cells may follow a comment or hold a reference", function()
	local map = make.new("TileMap")

	for name, layer in
		{
			xml = { 1, "<data/>" },
			zstd = { 1, '<data encoding="base64" compression="zstd"/>' },
			comment = { 0, '<data encoding="csv"><!-- none -->0</data>' },
			reference = { 0, '<data encoding="base64">AAAAAA==&#13;</data>' },
		}
	do
		local head = `<map version="1" orientation="orthogonal" infinite="{layer[1]}" width="1" height="1"`
		local body = `<layer name="{name}" width="1" height="1">{layer[2]}</layer>`
		test.write(`{name}.tmx`, `{head} tilewidth="1" tileheight="1">{body}</map>`)
		map.Map = `{name}.tmx`
		test.eq(map:GetChildren()[1].Name, name)
	end
end)

test.case("what a reader does not support is named, with its file", function()
	local map = make.new("TileMap")
	local function fails(path, text, message)
		test.write(path, text)
		test.fails(function()
			map.Map = path
		end, message)
		map.Map = nil
	end

	fails("i.tmj", (string.gsub(tiled({}), "orthogonal", "isometric")), "i.tmj: isometric maps are not supported")
	fails("maps/s.tmj", tiled({ tileLayer("Short", { 1, 2 }) }), "maps/s.tmj: a layer of 6 cells has only 2 numbers")
	for name, layer in
		{
			described = '<properties><property name="a" value="b"/></properties><data encoding="csv">0</data>',
			twice = '<data encoding="csv">0,0</data><data encoding="csv">0</data>',
			prefixed = '<t:data encoding="csv">0</t:data>',
			base64 = '<data encoding="base64">AAAAAA==</data>',
			zlib = '<data encoding="base64" compression="zlib">eJxjYGBgAAAABAAB</data>',
		}
	do
		local head = '<map version="1" orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">'
		local text = `{head}<layer width="2" height="1">{layer}</layer></map>`
		fails(`{name}.tmx`, text, `{name}.tmx: a layer of 2 cells has only 1 numbers`)
	end
	fails("o.tmj", tiled({ tileLayer("A", { 1, 1, 1, 1, 1, 1 }) }), "outside the game's folder")
	fails(
		"t.tmx",
		'<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="gone.tsx"/></map>',
		"gone.tsx not found"
	)

	test.write(
		"maps/r.tmj",
		tiled({ { type = "imagelayer", name = "Sky", image = "../assets/quarters.png", repeatx = true } })
	)
	map.Map = "maps/r.tmj"
	assert(string.find(test.log(), "maps/r.tmj is loaded without its repeating of image layers", 1, true))
end)

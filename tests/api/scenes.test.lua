local build = require("./build")

local logged = build.timesLogged

local function names(parent)
	return build.names(parent:GetDescendants())
end

test.case("a scene's fields are the properties, and each top node goes where it belongs", function()
	test.write(
		"scenes/main.ron",
		[[[
			// A comment, and then a root.
			(Name: "Hud", UIRoot: true, DesignSize: (640, 360), Children: [
				(Prefab: "TextLabel", Name: "Score", Text: 0, Position: (1, -24, 0, 24), AnchorPoint: (1, 0),
				 TextColor3: "#ff0000", TextXAlignment: "Right", Padding: (1, 2, 3, 4), NextDown: "Pick",
				 Attributes: {"lives": 3, "home": (1, 2), "name": "Ada"}, Tags: ["hud"]),
			]),
			(Prefab: "Dropdown", Name: "Pick", Options: ["a", "b"], Size: (120, 30)),
			(Name: "Rock", Position: (1, 2, 3)),
			(Prefab: "Folder", Name: "Rocks", Children: [(Size: (2, 2, 2))]),
		] ]]
	)
	test.eq({ names(game.Overlay), names(screen), names(game.World) }, { "Hud Score", "Pick", "Rock Rocks Part" })

	local score = test.find("Score")
	test.eq({ score.Text, score.Position, score.Padding }, { "0", UDim2.new(1, -24, 0, 24), Rect.new(1, 2, 3, 4) })
	test.eq({ score.NextDown, score.NextDown.Options }, { test.find("Pick"), { "a", "b" } })
	test.eq({ score.attr, Tags.Find("hud") }, { { lives = 3, home = Vector2.new(1, 2), name = "Ada" }, { score } })
end)

test.case("a saved scene is patched in place, and what scripts changed stays", function()
	test.write(
		"scenes/main.ron",
		[[(Name: "Menu", Axis: "Vertical", Children: [
			(Name: "a", Text: "1", CornerRadius: 3, Tags: ["old"]), (Name: "b"), (Name: "c"), (Name: "d"),
		])]]
	)
	local a, c, d = test.find("a"), test.find("c"), test.find("d")
	test.server([[screen:FindFirstChild("a", true).Text = "99"]])
	build.part(a, { Name = "mine" })

	test.write(
		"scenes/main.ron",
		[[(Name: "Menu", Columns: 2, Children: [
			(Name: "c"), (Name: "new"), (Name: "a", Text: "1", TextSize: 30), (Name: "d", Prefab: "Toggle"),
		])]]
	)
	test.eq(names(screen), "Menu c new a mine d")
	test.eq({ c:IsAlive(), d:IsAlive(), test.find("d"):HasComponent("UIToggle") }, { true, false, true })
	test.eq({ a.Text, a.TextSize, a:HasComponent("UICorner"), Tags.Has(a, "old") }, { "99", 30, false, false })

	test.write("scenes/main.ron", nil)
	test.eq(names(screen), "")
end)

test.case("a broken scene changes nothing, and every error has its line", function()
	test.allowErrors()
	test.write("scenes/main.ron", [[(Name: "Old")]])
	test.write(
		"scenes/main.ron",
		[[(Name: "New",
			Axis: "Row",
			Txet: "",
			Children: [(Size: (1, 2, 3),
			Text: "3D"), (Prefab: "TextLable", Justify: Center)],
		)]]
	)

	for _, message in
		{
			'main.ron:2: Axis takes Vertical or Horizontal, got "Row"',
			"main.ron:3: no property Txet; did you mean Text?",
			"main.ron:5: a world entity has no Gui properties",
			"main.ron:5: no prefab TextLable; did you mean TextLabel?",
			"got Center; put the name in quotes",
		}
	do
		assert(logged(message) == 1, message)
	end
	test.eq(names(screen), "Old")
end)

test.case("a scene may be 128 deep, and no deeper", function()
	test.allowErrors()
	local function nested(depth)
		return string.rep("(Children: [", depth - 1) .. "()" .. string.rep("])", depth - 1)
	end

	for _, depth in { 128, 129, 100_000 } do
		test.write("scenes/main.ron", nested(depth))
	end
	test.eq({ #screen:GetDescendants(), logged("limited to 128 levels") }, { 128, 2 })
end)

test.case("a scene that needs a prefab waits for it, and prefabs nest but not in a circle", function()
	test.allowErrors()
	test.write("scenes/main.ron", [[(Prefab: "Card", Text: "mine", Children: [(Name: "Extra")])]])
	test.write("prefabs/Pip.ron", "(CornerRadius: 2)")
	test.write("prefabs/Card.ron", [[(Text: "card", Bold: true, Children: [(Prefab: "Pip")])]])
	test.eq({ names(screen), test.find("Card").Text, test.find("Card").Bold }, { "Card Pip Extra", "mine", true })

	test.write("prefabs/Pip.ron", [[(Prefab: "Card")]])
	assert(logged("a prefab cannot hold itself") > 0, test.log())
	test.eq(test.find("Pip").CornerRadius, 2)
end)

test.case("a prefab spawns on either side, and its copies follow the file", function()
	test.write("prefabs/Card.ron", "(CornerRadius: 1, TextSize: 10)")
	local mine = Instance.new("Card", screen)
	mine.TextSize = 20
	test.server([[Prefabs.Spawn("Card").Parent = screen]])

	test.write("prefabs/Card.ron", "(CornerRadius: 5, TextSize: 10)")
	local theirs = screen:GetChildren()[2]
	test.eq({ mine.CornerRadius, mine.TextSize, theirs.CornerRadius, Prefabs.Exists("Card") }, { 5, 20, 5, true })
end)

test.case("an attached script runs once for each entity, on its own side, while the entity lives", function()
	test.write("prefabs/Bee.ron", [[(Scripts: ["bee.client.lua", "bee.server.lua"])]])
	test.write("bee.server.lua", [[print("server", self.Name)]])
	test.write("bee.client.lua", [[function Update() self.attr.beats = (self.attr.beats or 0) + 1 end]])
	test.eq(test.log(), "")

	local mine = Prefabs.Spawn("Bee")
	local copy = mine:Clone()
	test.server([[Instance.new("Bee", screen).Name = "Queen"]])
	test.step(3)
	test.eq({ mine.attr.beats, copy.attr.beats, test.find("Queen").attr.beats }, { 3, 3, 3 })
	test.eq(test.log(), "[server] server Queen\n")

	mine:Destroy()
	test.write("bee.client.lua", [[self.attr.beats = "reloaded"]])
	test.eq(copy.attr.beats, "reloaded")
end)

test.case("a script stops running alone when a scene names it, and starts again when none does", function()
	test.write("a.client.lua", [[Instance.new("Frame", screen).Name = `for {self}`]])
	test.write("scenes/main.ron", [[(Name: "Node", UIRoot: true, Scripts: ["a.client.lua"])]])
	test.eq(names(screen), "for Node")
	test.write("scenes/main.ron", [[(Name: "Node", UIRoot: true)]])
	test.eq(names(screen), "for nil")
end)

test.case("Scenes.Open swaps the scene for everyone at the next tick, and a guest may not", function()
	test.write("scenes/main.ron", [[(Name: "Title", Scripts: ["title.client.lua"])]])
	test.write("title.client.lua", "function Update() assert(self:IsAlive(), 'it outlived its entity') end")
	test.write("scenes/level.ron", [[(Name: "Level")]])
	local guest = test.join()

	Scenes.Open("level")
	test.eq(names(screen), "Title")
	test.step()
	test.eq({ names(screen), guest:run("return screen:GetChildren()[1].Name") }, { "Level", "Level" })

	test.write("scenes/main.ron", [[(Name: "Unseen", Scripts: ["title.client.lua"])]])
	test.eq(names(screen), "Level")
	test.fails(function()
		guest:run([[Scenes.Open("main")]])
	end, "EventTable")
	test.fails(function()
		Scenes.Open("levle")
	end, "did you mean level?")
end)

test.case("style and theme files restyle in place, and a style that is taken out goes", function()
	local node = build.part(nil, { Style = "Card", Theme = "night" })
	test.write("styles.ron", [[{"Base": (CornerRadius: 1), "Card": (Extends: "Base", WhenDisabled: (ZIndex: 4))}]])
	test.write("themes/night.ron", [[{"Extends": "light", "Base": (CornerRadius: 2)}]])
	node.Disabled = true
	test.eq({ node.CornerRadius, node.ZIndex }, { 2, 4 })
	test.eq(build.new("TextBox", node).BackgroundColor3, Vector3.one)

	test.write("styles.ron", "{}")
	test.eq(node:HasComponent("UICorner"), false)
end)

local build = require("./build")

local function named(name, parent)
	return build.part(parent, { Name = name })
end

test.case("a part is neither kind until something decides it", function()
	local part = Instance.new()
	part.Position = Vector2.new(5, 6)
	test.eq({ part:HasComponent("UIRect"), part:HasComponent("Body") }, { false, false })

	local solid = part:Clone()
	part.Parent, solid.Parent = screen, game.World
	test.eq(part.Position, UDim2.fromOffset(5, 6))
	test.eq({ solid.Position, solid.Size }, { Vector3.new(5, 6, 0), Vector3.one })
	build.refuses(solid, "Text", "no", "a world entity has no Gui properties")
	build.refuses(solid, "Size", UDim2.new(), "a world entity has no Gui properties")
	build.refuses(part, "Position", Vector3.new(1, 2, 3), "a Gui entity has no 3D properties")
end)

test.case("a sheet decides nothing, and is kept by either kind", function()
	local flat = Instance.new()
	flat.SheetSize, flat.Cell = Vector2.new(4, 2), 5
	local solid = flat:Clone()
	flat.Image, solid.Texture = "assets/quarters.png", "assets/quarters.png"

	for _, part in { flat, solid } do
		test.eq({ part.SheetSize, part.Cell }, { Vector2.new(4, 2), 5 })
	end
	test.eq({ flat:HasComponent("UIImage"), solid:HasComponent("Body") }, { true, true })
end)

test.case("the 3D world decides a part through folders, and the UI does not", function()
	local early, late = Instance.new("Folder", World), Instance.new("Folder")
	local parts = { Instance.new("Part", early), Instance.new("Part", Instance.new("Folder", late)) }
	late.Parent = early
	test.eq({ parts[1].Size, parts[2].Size }, { Vector3.one, Vector3.one })
	test.eq(Physics.Raycast(Vector3.new(0, 5.5, 0), Vector3.new(0, -5, 0)).Distance, 5)

	Instance.new("Part", Instance.new("Folder", screen)).Anchored = false
	build.refuses(World.Camera, "Subject", Players.LocalPlayer, "Subject expects a 3D part")
end)

test.case("a Folder never has rows", function()
	local folder = Instance.new("Folder", screen)
	build.refuses(folder, "Visible", false, "only holds other entities")
	test.eq(folder:HasComponent("UIRect"), false)
end)

test.case("removing a component strips that layer alone", function()
	local node = build.part(nil, { BackgroundColor3 = "#ff0000", BorderSizePixel = 3, CornerRadius = 2 })
	node:RemoveComponent("UIStroke")
	test.eq({ node:HasComponent("UIStroke"), node.BorderSizePixel }, { false, 1 })
	test.eq({ node.BackgroundColor3, node.CornerRadius }, { Color3.new(1, 0, 0), 2 })
	test.fails(function()
		node:AddComponent("UIStrok")
	end, "did you mean UIStroke?")
end)

test.case("nil brings back the default, and a label's Fit", function()
	local label = build.new("TextLabel", nil, { TextSize = 30, Size = UDim2.fromOffset(5, 5) })
	test.eq(label.SizeModeX, "Fixed")
	label.TextSize, label.Size = nil, nil
	test.eq({ label.TextSize, label.SizeModeX, label.SizeModeY }, { 14, "Fit", "Fit" })
end)

test.case("a value reads back as it was written", function()
	local node = build.part(nil, { BackgroundTransparency = 0.4, Justify = 3, Text = 1.5, Padding = 2 })
	test.eq({ node.BackgroundTransparency, node.Justify, node.Text }, { 0.4, "SpaceBetween", "1.5" })
	test.eq(node.Padding, Rect.new(2, 2, 2, 2))
	node.Text = "caf\xE9"
	test.eq(node.DisplayText, "caf\u{FFFD}")
end)

test.case("a refused write says what the property takes, at the script's line", function()
	local node = build.part()
	build.refuses(node, "Size", "big", "build.lua:")
	build.refuses(node, "Size", "big", "Size expects UDim2, got string")
	build.refuses(node, "Txet", "", "no property Txet; did you mean Text?")
	build.refuses(node, "Axis", "Row", 'Axis takes Vertical or Horizontal, got "Row"')
	build.refuses(node, "Axis", 2, "(0 to 1), got 2")
	build.refuses(node, "ZIndex", 32768, "-32768 to 32767")
	build.refuses(node, "TextSize", 513, "1 to 512")
	build.refuses(node, "Position", UDim2.new(0, math.huge, 0, 0), "infinite")
	build.refuses(node, "AbsoluteSize", Vector2.one, "read only")
	build.refuses(node, "Text", string.rep("x", 2 ^ 20 + 1), "1 MiB")
	build.refuses(node, "Activated", print, "Activated:Connect")

	for _, row in { "UIListLayout", "UIOrder", "UITextSource", "UITextStyle" } do
		test.eq(node:HasComponent(row), false)
	end
end)

test.case("the quotient of two Vector2s can be written", function()
	local node = build.part(nil, { AnchorPoint = Vector2.one / Vector2.new(2, 4), Size = 8 / Vector2.new(2, 4) })
	test.eq({ node.AnchorPoint, node.AbsoluteSize }, { Vector2.new(0.5, 0.25), Vector2.new(4, 2) })
end)

test.case("prefabs are found by name", function()
	test.eq({ Prefabs.Exists("Frame"), Prefabs.Exists("Player") }, { true, false })
	test.fails(function()
		Prefabs.Spawn("TextLable")
	end, "did you mean TextLabel?")
end)

test.case("children keep the order added, and descendants follow their parents", function()
	local a, b = named("a"), named("b")
	local c = named("c", a)
	named("d", c)
	a.Parent = b
	named("e", b)

	test.eq(build.names(screen:GetDescendants()), "b a c d e")
	test.eq(build.names(b:GetChildren()), "a e")
	test.eq({ c:IsDescendantOf(b), b:IsDescendantOf(c), b:IsDescendantOf(b) }, { true, false, false })
	test.eq(b:FindFirstChild("c"), nil)
	test.eq(({ [c] = "a key" })[b:FindFirstChild("c", true)], "a key")
	build.refuses(b, "Parent", c, "cycle")
end)

test.case("a clone is deep, has no parent, and shares nothing", function()
	local card = build.part(nil, { Name = "Card", Text = "7" })
	card.attr.suit = "clubs"
	Tags.Add(card, "card")
	named("Pip", card)

	local copy = card:Clone()
	copy.Text, copy.attr.suit = "8", "hearts"
	test.eq({ copy.Parent, build.names(copy:GetChildren()) }, { nil, "Pip" })
	test.eq({ card.Text, card.attr.suit }, { "7", "clubs" })
	test.eq(Tags.Find("card"), { card, copy })
end)

test.case("a subtree can still be read as it is destroyed, and never after", function()
	local parent = named("Parent")
	local child = build.part(parent, { Name = "Child", Text = "last words" })
	local heard = build.diary(screen, { "ChildRemoved" })
	local connection = child.Destroying:Connect(function()
		table.insert(heard, child.Text)
		parent:Destroy()
	end)
	Tags.Add(child, "doomed")

	parent:Destroy()
	parent:Destroy()
	test.eq(heard, { "last words", "ChildRemoved Parent" })
	test.eq({ child.Name, child:IsAlive(), connection.Connected, #Tags.Find("doomed") }, { "Child", false, false, 0 })
	build.refuses(child, "Text", "", "Child was destroyed")
	build.refuses(named("Other"), "Parent", parent, "destroyed")
end)

test.case("a chain of 100,000 can be built, cloned and destroyed", function()
	local top = Instance.new("Folder")
	local last = top
	for _ = 1, 100_000 do
		last = Instance.new("Folder", last)
	end
	test.eq(#top:Clone():GetDescendants(), 100_000)
	top:Destroy()
	test.eq(last:IsAlive(), false)
end)

test.case("a change signal fires once a frame, and only for a change", function()
	local node = build.sized(nil, 10, 10, { Text = "a" })
	local heard = build.diary(node, { "AttributeChanged" })
	for _, property in { "Text", "AbsoluteSize" } do
		node:GetPropertyChangedSignal(property):Connect(function()
			table.insert(heard, property)
		end)
	end

	node.Text = "b"
	node.Text = "c"
	node.attr.score = 1
	node.attr.score = 2
	node.Size = UDim2.fromOffset(20, 20)
	test.step()
	node.Text, node.attr.score = "c", 2
	test.step()
	test.eq(heard, { "Text", "AttributeChanged score", "AbsoluteSize" })
end)

test.case("attr holds plain values, and iterates like a table", function()
	local node = build.part()
	node.attr = { hp = 3, name = "Ada", alive = true, home = Vector2.one }
	node.attr.alive = nil

	local copy = {}
	for name, value in node.attr do
		copy[name:upper()] = value
	end
	test.eq(copy, { HP = 3, NAME = "Ada", HOME = Vector2.one })
	build.refuses(node.attr, "bag", {}, "attr.bag takes a number, boolean, string or vector, got table")
end)

test.case("WaitForChild waits for a name, or gives up", function()
	task.delay(0.5, named, "Late")
	test.eq(screen:WaitForChild("Late", 0.1), nil)
	test.eq(screen:WaitForChild("Late").Name, "Late")
end)

test.case("the engine's entities cannot be destroyed or moved", function()
	test.fails(function()
		screen:Destroy()
	end, "the engine owns it")
	build.refuses(Players.LocalPlayer, "Parent", screen, "the engine owns it")
end)

test.case("a world stops at a million entities", function()
	test.fails(function()
		for _ = 1, 1_000_000 do
			Instance.new("Folder")
		end
	end, "1,000,000 entities")
end)

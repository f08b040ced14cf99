local build = require("./build")

local RED, GREEN = Color3.new(1, 0, 0), Color3.new(0, 1, 0)

-- WCAG 2's contrast ratio.
local function contrast(first, second)
	local function luminance(color)
		local function linear(channel)
			return if channel <= 0.04045 then channel / 12.92 else ((channel + 0.055) / 1.055) ^ 2.4
		end
		return 0.2126 * linear(color.R) + 0.7152 * linear(color.G) + 0.0722 * linear(color.B) + 0.05
	end
	return math.max(luminance(first), luminance(second)) / math.min(luminance(first), luminance(second))
end

test.case("each source of a value beats the one before, and gives way again", function()
	local node = build.new("Toggle", nil, { Size = Vector2.new(100, 100), Style = "Ladder" })
	node.DragMoved:Connect(function() end)
	local function ladder(style)
		style.Extends = "Parent"
		for rung, state in { "On", "Focused", "Hovered", "Pressed", "Dragged", "Disabled" } do
			style[`When{state}`] = { ZIndex = 3 + rung }
		end
		Styles.Define("Ladder", style)
	end

	local rungs = { node.ZIndex }
	local function note()
		table.insert(rungs, node.ZIndex)
	end

	Styles.Define("Parent", { ZIndex = 1 })
	ladder({})
	note()
	ladder({ ZIndex = 2 })
	note()
	Styles.DefineTheme("dark", { Ladder = { ZIndex = 3 } })
	note()
	node.On = true
	note()
	node:CaptureFocus()
	note()
	test.move(5, 5)
	note()
	test.down()
	note()
	test.move(50, 50)
	note()
	node.Disabled = true
	note()
	node.ZIndex = 10
	note()
	test.eq(rungs, { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 })

	node.ZIndex, node.Disabled, node.On, node.Style = nil, nil, nil, nil
	test.eq(node.ZIndex, 0)
end)

test.case("the server's write beats a client's state, and the server's styles reach every client", function()
	test.server([[
		Styles.Define("Shared", { TextSize = 20, CornerRadius = 1, WhenHovered = { TextSize = 30, CornerRadius = 2 } })
		Styles.Theme = "light"
		require("./build").sized(nil, 50, 50, { Name = "n", Style = "Shared", TextSize = 25, UIClickable = true })
	]])
	test.move(5, 5)
	test.eq({ test.find("n").TextSize, test.find("n").CornerRadius }, { 25, 2 })
	test.eq(test.join():run([[return { screen:FindFirstChild("n").CornerRadius, Styles.Theme }]]), { 1, "light" })
end)

test.case("a style's rows come and go with it, and one that a script removes stays away", function()
	Styles.Define("Plate", { BackgroundColor3 = RED, WhenDisabled = { BorderSizePixel = 3 } })
	local parent = build.part()
	local node = build.part(parent, { Style = "Plate" })
	local function rows()
		return { node:HasComponent("UIFrame"), node:HasComponent("UIStroke") }
	end
	test.eq(rows(), { true, false })

	node:RemoveComponent("UIFrame")
	parent.Disabled = true
	test.eq(rows(), { false, true })
	node.Parent = screen
	node:AddComponent("UIFrame")
	test.eq({ rows(), node.BackgroundColor3 }, { { true, false }, RED })
end)

test.case("a node has the nearest theme, and follows it when either moves", function()
	Styles.Define("Ink", { TextSize = 10 })
	Styles.DefineTheme("large", { Ink = { TextSize = 20 } })
	Styles.DefineTheme("huge", { Ink = { TextSize = 30 } }, "light")

	local outer = build.part(nil, { Theme = "large" })
	local inner = build.part(outer)
	local label = build.new("TextLabel", build.part(inner), { Style = "Ink" })
	local sizes = { label.TextSize }

	inner.Theme = "huge"
	sizes[2] = label.TextSize
	inner.Theme, inner.Parent = nil, screen
	sizes[3] = label.TextSize
	Styles.Theme = "huge"
	sizes[4] = label.TextSize
	test.eq(sizes, { 20, 30, 10, 30 })
	assert(build.new("TextBox").BackgroundColor3 == Vector3.one, "huge did not start from the light theme")
end)

test.case("a game adds to a control's style, and its own colours get hover and press for nothing", function()
	Styles.Define("TextButton", { CornerRadius = 2 })
	Styles.Define("Danger", { Extends = "TextButton", BackgroundColor3 = RED })
	local node = build.new("TextButton", nil, { Style = "Danger" })
	test.eq({ node.CornerRadius, node.BackgroundColor3 }, { 2, RED })

	test.move(5, 5)
	test.near(node.BackgroundColor3, Color3.new(1, 0.08, 0.08))
	Styles.Define("TextButton", { WhenHovered = { BackgroundColor3 = GREEN } })
	test.eq(node.BackgroundColor3, GREEN)
end)

test.case("a control keeps a usable size under a style that names none", function()
	Styles.Define("Bare", { BackgroundColor3 = RED })
	test.eq(build.new("TextButton", nil, { Style = "Bare" }).AbsoluteSize, Vector2.new(80, 40))

	Styles.Define("Sized", { Size = UDim2.fromOffset(30, 20) })
	test.eq(build.new("TextButton", nil, { Style = "Sized" }).AbsoluteSize, Vector2.new(30, 20))
end)

test.case("a clone of a hovered node is not hovered, and a style's change fires the change signal", function()
	Styles.Define("Glow", { CornerRadius = 1, WhenHovered = { CornerRadius = 2 } })
	local node, changes = build.sized(nil, 50, 50, { Style = "Glow", UIClickable = true }), 0
	node:GetPropertyChangedSignal("CornerRadius"):Connect(function()
		changes += 1
	end)
	test.move(5, 5)
	test.eq({ node.CornerRadius, node:Clone().CornerRadius, changes }, { 2, 1, 1 })
end)

test.case("a style change repaints only the nodes that use it", function()
	Styles.Define("Few", { BackgroundColor3 = RED })
	for index = 1, 50 do
		build.new("TextButton", nil, { Style = if index <= 3 then "Few" else nil })
	end
	test.step()

	Styles.Define("Few", { BackgroundColor3 = GREEN })
	test.step()
	local frame = Profiler.Frame()
	test.eq({ frame.NodesPainted, frame.NodesLaidOut, frame.NodesRebuilt }, { 3, 0, 0 })
end)

test.case("a bad definition names its cause and changes nothing", function()
	Styles.Define("A", { CornerRadius = 1 })
	Styles.Define("B", { Extends = "A" })

	for cause, style in
		{
			["style A: no property CornerRaduis; did you mean CornerRadius?"] = { CornerRaduis = 2 },
			["did you mean WhenHovered?"] = { WhenHover = {} },
			["style A: WhenPressed: Scale expects number, got string"] = { WhenPressed = { Scale = "big" } },
			["A -> B -> A"] = { Extends = "B" },
			["no style TextButon; did you mean TextButton?"] = { Extends = "TextButon" },
			["Disabled cannot be set by a style"] = { Disabled = true },
		}
	do
		test.fails(function()
			Styles.Define("A", style)
		end, cause)
	end
	test.eq(build.part(nil, { Style = "B" }).CornerRadius, 1)
	build.refuses(Styles, "Theme", "sepia", "no theme sepia; there is dark, light or pixel")
end)

test.case("a name that nothing defines warns once, and the node keeps its prefab's look", function()
	local plain = build.new("TextButton")
	for _ = 1, 2 do
		test.eq(build.new("TextButton", nil, { Style = "Primry" }).BackgroundColor3, plain.BackgroundColor3)
		test.step()
	end
	test.eq(build.timesLogged("no style Primry; did you mean Primary?"), 1)
end)

test.case("text in both themes meets WCAG AA, at rest, hovered and pressed", function()
	for _, theme in { "dark", "light" } do
		Styles.Theme = theme
		local function check(what, ink, plate, least)
			local ratio = contrast(ink, plate)
			assert(ratio >= (least or 4.5), `{what} has {ratio} in the {theme} theme`)
		end

		for _, surface in { "Panel", "Backdrop" } do
			local plate = build.new("Frame", nil, { Style = surface }).BackgroundColor3
			for _, style in { "TextLabel", "Heading", "Caption", "Toggle", "Checkbox" } do
				check(`{style} on {surface}`, build.new("TextLabel", nil, { Style = style }).TextColor3, plate)
			end
			check(`a box's edge on {surface}`, build.new("TextBox", nil, { Visible = false }).BorderColor3, plate, 3)
		end

		for style, prefab in
			{ TextButton = "TextButton", Primary = "TextButton", TextBox = "TextBox", Dropdown = "Dropdown" }
		do
			local node = build.new(prefab, nil, { Style = style, Position = Vector2.new(300, 300) })
			for _, move in
				{
					test.step,
					function()
						test.move(305, 305)
					end,
					test.down,
				}
			do
				move()
				check(style, node.TextColor3, node.BackgroundColor3)
			end

			if prefab == "TextBox" then
				check("the placeholder", node.PlaceholderColor3, node.BackgroundColor3)
			elseif prefab == "Dropdown" then
				check("the list", node.TextColor3, node.ListColor3)
				check("the highlight", node.TextColor3, node.HighlightColor3)
			end
			node:Destroy()
			test.up()
			test.move(0, 0)
		end
	end
end)

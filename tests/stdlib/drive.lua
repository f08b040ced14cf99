-- Input as a player gives it.

local drive = {}

-- Pad buttons by their short names: "Down Down South".
function drive.pad(presses)
	for name in string.gmatch(presses, "%S+") do
		test.key("Pad" .. name)
	end
end

function drive.centre(node)
	return node:ToWindow(node.AbsoluteSize / 2)
end

function drive.hover(node)
	local point = drive.centre(node)
	test.move(point.X, point.Y)
end

function drive.drag(from, to)
	test.move(from.X, from.Y)
	test.down()
	test.move((from.X + to.X) / 2, (from.Y + to.Y) / 2)
	test.move(to.X, to.Y)
	test.up()
end

function drive.withText(text)
	for _, top in { screen, game.Overlay } do
		for _, node in top:GetDescendants() do
			if node:HasComponent("UITextSource") and node.Text == text then
				return node
			end
		end
	end
	return nil
end

function drive.texts(nodes)
	local texts = {}
	table.sort(nodes, function(a, b)
		return a.AbsolutePosition.Y < b.AbsolutePosition.Y
	end)

	for _, node in nodes do
		table.insert(texts, if node:HasComponent("UITextSource") then node.Text else nil)
	end
	return table.concat(texts, " ")
end

return drive

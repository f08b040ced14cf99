--!strict
-- The parts of a widget that take input. The pointer and the focus go to them, and never to the widget's own node.

local WIDGET, PIECE = "std.Widget", "std.Piece"

local pieces = {}

-- To splice among a piece's properties.
pieces.PIECE = { Tags = { PIECE } }

-- Marks a node as the widget that the pieces under it belong to.
function pieces.own(widget: Entity): Entity
	Tags.Add(widget, WIDGET)
	return widget
end

local function isWidget(node: Entity): boolean
	return Tags.Has(node, WIDGET)
end

-- Makes `target` take the pointer, and calls `visit` with it. If it is a widget, `visit` also gets each of its
-- pieces, now and as rows are added.
function pieces.listen(target: Entity, visit: (node: Entity) -> ()): ()
	if not target.Focusable then
		target.UIClickable = true
		-- A widget's pieces already take focus, so its node would be a second stop.
		if isWidget(target) then
			target.Focusable = false
		end
	end

	visit(target)
	if not isWidget(target) then
		return
	end

	local function search(node: Entity): ()
		if Tags.Has(node, PIECE) then
			visit(node)
		end
		for _, child in node:GetChildren() do
			if not isWidget(child) then
				search(child)
			end
		end
	end

	search(target)
	target.ChildAdded:Connect(function(child: Entity): ()
		if child:IsAlive() and not isWidget(child) then
			search(child)
		end
	end)
end

return pieces

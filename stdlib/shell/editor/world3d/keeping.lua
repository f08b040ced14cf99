--!strict
-- Keeping parts where they are in the world while their nodes change parents.

local document = require("../document")
local parts = require("./parts")
local scene = require("../scene")
local space3 = require("./space3")

-- Notes where `nodes` and all under them are. Returns a function that puts them back there, given their new paths.
return function(nodes: { document.Node }): (paths: { string }, gesture: unknown) -> ()
	local levels: { { { order: number, below: string, own: space3.Space } } } = {}

	local function note(order: number, node: document.Node, depth: number): ()
		local pose = parts.pose(node)
		levels[depth] = levels[depth] or {}

		if pose and pose.role ~= "Joint" then
			table.insert(
				levels[depth],
				{ order = order, below = string.sub(node.path, #nodes[order].path + 1), own = pose.own }
			)
		end
		for _, child in node.children do
			note(order, child, depth + 1)
		end
	end

	for order, node in nodes do
		if #parts.all() > 0 then
			note(order, node, 1)
		end
	end

	-- A part under another is measured from it only inside a group, so each level may need mending after the one above.
	return function(paths: { string }, gesture: unknown): ()
		for _, level in levels do
			local changes = {}

			for _, old in level do
				local pose = parts.pose(document.nodes:get()[paths[old.order] .. old.below])
				if pose then
					changes[pose.node.path] = parts.place(pose, old.own)
				end
			end
			document.change(scene.set(document.text:get(), changes), nil, gesture)
		end
	end
end

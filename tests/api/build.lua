--!strict
-- Short ways to make a scene and to look at what it did.

type Entity = any
type Properties = { [string]: any }

local build = {}

function build.new(prefab: string, parent: Entity?, properties: Properties?): Entity
	local node = Instance.new(prefab, parent or screen)
	for name, value in properties or {} do
		node[name] = value
	end
	return node
end

function build.part(parent: Entity?, properties: Properties?): Entity
	return build.new("Part", parent, properties)
end

-- `place` is a left, a top, a width and a height.
function build.at(parent: Entity?, place: { number }, properties: Properties?): Entity
	local node = build.part(parent, properties)
	node.Position = UDim2.fromOffset(place[1], place[2])
	node.Size = UDim2.fromOffset(place[3], place[4])
	return node
end

function build.sized(parent: Entity?, width: number, height: number, properties: Properties?): Entity
	return build.at(parent, { 0, 0, width, height }, properties)
end

function build.button(name: string, place: { number }, parent: Entity?): Entity
	return build.at(parent, place, { Name = name, UIClickable = true })
end

-- Presses each key or chord in turn, and returns the names of the nodes that focus visits.
function build.press(keys: string): string
	local visited = {}
	for index, key in string.split(keys, " ") do
		test.key(key)
		visited[index] = if Focus.Current then Focus.Current.Name else "-"
	end
	return table.concat(visited, " ")
end

function build.place(node: Entity): { number }
	local corner, size = node.AbsolutePosition, node.AbsoluteSize
	return { corner.X, corner.Y, size.X, size.Y }
end

-- A list that gains a line, such as "Hovered true", each time one of the signals fires.
function build.diary(node: Entity, signals: { string }, into: { string }?): { string }
	local lines = into or {}
	for _, name in signals do
		node[name]:Connect(function(...: any): ()
			local words = { name }
			for _, value in { ... } do
				table.insert(words, tostring(value))
			end
			table.insert(lines, table.concat(words, " "))
		end)
	end
	return lines
end

function build.names(entities: { Entity }): string
	local names = {}
	for index, entity in entities do
		names[index] = entity.Name
	end
	return table.concat(names, " ")
end

function build.timesLogged(text: string): number
	return #string.split(test.log(), text) - 1
end

function build.refuses(node: Entity, property: string, value: any, message: string): ()
	test.fails(function(): ()
		node[property] = value
	end, message)
end

return build

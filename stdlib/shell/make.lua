--!strict

export type Entity = any

return function(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node: Entity = Instance.new(prefab, parent)
	for name, value in properties do
		node[name] = value
	end
	return node
end

--!strict
-- Makes an entity and sets its properties in one call.

return function(prefab: string, parent: Entity?, properties: { [string]: any }): Entity
	local entity = Instance.new(prefab, parent)
	for name, value in properties do
		(entity :: any)[name] = value
	end
	return entity
end

--!strict
-- Keyed lists: children that follow an array.

local check = require("../check")
local reactive = require("./reactive")
local types = require("../types")

type Entry = { entity: Entity, item: types.State<any>, index: types.State<number> }

local MOST_CHILDREN = 32767

local each = {}

local List = {}

function each.new<T>(
	items: types.Bindable<{ T }>,
	build: (item: types.Readable<T>, index: types.Readable<number>) -> Entity,
	keyOf: ((T) -> any)?
): types.Children
	check.type(build, "function", "the second argument of ui.each")
	check.type(keyOf, "function?", "the third argument of ui.each")
	return setmetatable({ items = items, build = build, keyOf = keyOf, site = check.site() }, List) :: any
end

function each.isList(value: unknown): boolean
	return getmetatable(value :: any) == List
end

-- Computes and checks every key before anything changes, so a bad array leaves the old children intact.
local function findKeys(list: any, items: unknown): ({ any }, { [any]: number })
	if type(items) ~= "table" then
		check.fail(`ui.each expects an array, got {typeof(items)}`, list.site)
	end

	local keys, places = {}, {}
	for index, item in ipairs(items :: any) do
		local key = if list.keyOf then list.keyOf(item) else item

		if key == nil or key ~= key then
			check.fail(`item {index} of ui.each has no key`, list.site)
		elseif places[key] then
			check.fail(`items {places[key]} and {index} of ui.each have the same key, {key}`, list.site)
		end
		keys[index], places[key] = key, index
	end
	return keys, places
end

-- Keeps a list's children in step with its array. `onArranged` gets them in order after each change.
local function mount(list: any, parent: Entity, onArranged: ({ Entity }) -> ()): ()
	local entries: { [any]: Entry } = {}

	reactive.watch(list.items, function(given: { any }): ()
		local keys, places = findKeys(list, given)
		local items, arranged = table.clone(given), {}

		for key, entry in entries do
			if not places[key] or not entry.entity:IsAlive() then
				entries[key] = nil
				entry.entity:Destroy()
			end
		end

		for index, key in keys do
			local entry = entries[key]

			if entry then
				entry.item:set(items[index])
				entry.index:set(index)
			else
				local item, place = reactive.state(items[index]), reactive.state(index)
				local entity = list.build(item, place)

				if typeof(entity) ~= "Entity" then
					check.fail(`the function of ui.each must return an entity, got {typeof(entity)}`, list.site)
				end
				entity.Parent, entries[key] = parent, { entity = entity, item = item, index = place }
			end
			arranged[index] = entries[key].entity
		end
		onArranged(arranged)
	end, parent)
end

-- Gives `parent` its children. Where any is a list, LayoutOrder keeps all of them in the order written.
function each.adopt(parent: Entity, children: { any }): ()
	local groups: { { Entity } }, hasLists = {}, false

	local function renumber(): ()
		local order = 0
		for _, group in groups do
			for _, entity in group do
				order += 1
				if order > MOST_CHILDREN then
					check.fail("ui.each is limited to 32,767 children; use widgets.VirtualList")
				elseif entity:IsAlive() and entity:HasComponent("UIRect") and entity.LayoutOrder ~= order then
					entity.LayoutOrder = order
				end
			end
		end
	end

	for place, child in children do
		if each.isList(child) then
			hasLists = true
			mount(child, parent, function(entities: { Entity }): ()
				groups[place] = entities
				renumber()
			end)
		else
			child.Parent, groups[place] = parent, { child }
		end
	end

	if hasLists then
		renumber()
	end
end

return each

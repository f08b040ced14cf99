--!strict
-- Hot reload: finding all that a change affects, removing it, and running it again.

local classes = require("./classes")
local entities = require("./entity")
local game = require("./game")
local native = require("./native")
local persist = require("./persist")
local places = require("./places")
local reading = require("./reading")
local scheduler = require("./scheduler")
local scripts = require("./scripts")
local signal = require("./signal")

type Entity = any
type Unit = scripts.Unit
type Set<T> = { [T]: boolean }

-- All that a reload affects. `units` are by owner, `doomed` are entities to destroy, in the order found,
-- `spared` are the tops of persisted subtrees, and `borrowed` are scene nodes parented to a script's own.
type Reach = {
	units: { [scheduler.Owner]: Unit },
	doomed: { Entity },
	isDoomed: Set<Entity>,
	spared: { Entity },
	borrowed: { Entity },
}

local ENGINE = 0

local function toSet<T>(list: { T }): Set<T>
	local set = {}
	for _, item in list do
		set[item] = true
	end
	return set
end

local function isWithin(entity: Entity, tops: Set<Entity>): boolean
	local link = entity
	while link and not tops[link] do
		link = link.Parent
	end
	return link ~= nil
end

-- Finds all that a reload affects. Removing a unit removes its dependants and its entities. Removing an
-- entity removes its subtree, and the units that made, are attached to or are connected to any of that.
local function findReach(stale: { Unit }, removed: { Entity }, changed: Set<string>, held: Set<Entity>): Reach
	local reach: Reach = { units = {}, doomed = {}, isDoomed = {}, spared = {}, borrowed = {} }
	local fresh, pending = {}, table.clone(removed)

	local function implicate(unit: Unit?): ()
		if not unit or unit.kind == "loose" or reach.units[unit.owner] then
			return
		end
		reach.units[unit.owner], fresh[unit.owner] = unit, true

		if unit.kind == "module" then
			for _, other in scripts.units do
				implicate(if other.requires[unit.path] then other else nil)
			end
		end
	end

	local function condemn(entity: Entity): ()
		reach.isDoomed[entity] = true
		table.insert(reach.doomed, entity)

		implicate(scripts.units[native.reload.ownerOf(entity)])
		for _, unit in scripts.attached[entity] or {} :: { [string]: Unit } do
			implicate(unit)
		end
		for _, owner in entities.listeners(entity) do
			implicate(scripts.units[owner])
		end

		for _, child in entity:GetChildren() do
			local isOurs = native.reload.isOurs(child)
			local isBorrowed = isOurs
				and native.reload.ownerOf(child) == ENGINE
				and native.reload.ownerOf(entity) ~= ENGINE

			table.insert(
				if isOurs and held[child] then reach.spared elseif isBorrowed then reach.borrowed else pending,
				child
			)
		end
	end

	for _, unit in stale do
		implicate(unit)
	end
	for owner, path in scripts.retired do
		fresh[owner] = changed[path]
	end

	while next(fresh) or #pending > 0 do
		for _, entity in if next(fresh) then native.reload.ownedBy(fresh) else {} do
			if not (next(held) and isWithin(entity, held)) then
				table.insert(pending, entity)
			end
		end
		table.clear(fresh)

		while #pending > 0 do
			local entity = table.remove(pending)
			if not reach.isDoomed[entity] then
				condemn(entity)
			end
		end
	end
	return reach
end

local function findStale(standalone: Set<string>, changed: Set<string>, scripted: { Entity }): { Unit }
	local stale, aliasesMayDiffer = {}, false

	for path in changed do
		aliasesMayDiffer = aliasesMayDiffer or string.find(path, "%.luaurc$") ~= nil
	end
	for _, unit in scripts.units do
		local isDemoted = unit.kind == "script" and not unit.entity and not standalone[unit.path]
		local mayBeMended = (unit.lacksModule or unit.hasFailed) and next(changed) ~= nil

		local hasNewInput = unit.usesAlias and aliasesMayDiffer or reading.isStale(unit.owner, changed)

		if changed[unit.path] or isDemoted or mayBeMended or hasNewInput then
			table.insert(stale, unit)
		end
	end
	for _, entity in scripted do
		for _, unit in scripts.compare(entity, {}) do
			table.insert(stale, unit)
		end
	end
	return stale
end

local function returnToSurvivor(entity: Entity, isDoomed: Set<Entity>): ()
	local parent = entity.Parent
	while parent and isDoomed[parent] do
		parent = parent.Parent
	end

	entity.Parent = parent or game.globals.screen
end

local function startMissing(standalone: Set<string>): ()
	local starts, missing = {}, table.clone(standalone)

	for _, unit in scripts.units do
		if unit.kind == "script" and not unit.entity then
			missing[unit.path] = nil
		end
	end
	for path in missing do
		table.insert(starts, { path = path })
	end

	for _, entity in native.reload.oldestFirst(scripts.attached) do
		scripts.compare(entity, starts)
	end
	scripts.startAll(starts)
end

-- Reloads the game. Also starts one, as a reload in which nothing has changed and every script is
-- missing.
return function(standalone: { string }, changed: { string }, removed: { Entity }, scripted: { Entity }): ()
	local isStandalone, firstNewOwner = toSet(standalone), scheduler.nextOwner()

	for _, path in changed do
		scripts.runaways[path] = nil
		native.log.mend(path)
		if not native.reload.exists(path) then
			persist.forgetFile(path)
		end
	end

	local isChanged = toSet(changed)
	local heldEntities, heldTables = persist.held()
	local reach = findReach(findStale(isStandalone, isChanged, scripted), removed, isChanged, heldEntities)
	local remembered = places.remember(reach.units, reach.doomed, reach.isDoomed, reach.spared)

	local results = {}
	for _, unit in reach.units do
		scripts.drop(unit)
		native.log.mend(unit.path)
		scripts.runaways[unit.path] = nil
		results[unit.path] = unit.value
	end
	scheduler.sweepTimers()
	classes.orphan(heldTables, results)

	for _, entity in reach.spared do
		entity.Parent = nil
	end
	for _, entity in reach.borrowed do
		if not reach.isDoomed[entity] then
			returnToSurvivor(entity, reach.isDoomed)
		end
	end
	for _, entity in reach.doomed do
		native.reload.destroy(entity)
	end

	startMissing(isStandalone)
	for _, path in classes.awaited() do
		if native.reload.exists(path) then
			scripts.load(path)
		end
	end
	places.restore(remembered, firstNewOwner)

	for _, player in if #changed > 0 then game.globals.Players.All() else {} do
		signal.fireSince(game.globals.Players.PlayerAdded, firstNewOwner, player)
		if player:IsAlive() and player.Character then
			signal.fireSince(player.CharacterAdded, firstNewOwner, player.Character)
		end
	end
end

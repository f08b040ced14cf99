--!strict
-- Restoring the order of entities after a reload, so that a reloaded backdrop does not come back on top
-- of everything.

local native = require("./native")
local scheduler = require("./scheduler")
local scripts = require("./scripts")

type Entity = any
type Unit = scripts.Unit

-- Where one script's or module's entities were before the reload.
type Holding = {
	unit: Unit,
	-- For each surviving parent: the next surviving sibling of each of the unit's old children, or false.
	followers: { [Entity]: { Entity } },
	rootRanks: { number },
	-- Persisted entities, which pass to the unit's next run.
	kept: { Entity },
}

-- A persisted entity whose parent is destroyed, with its nearest surviving ancestor and the path from
-- there.
type Orphan = { entity: Entity, ancestor: Entity?, names: { string } }

export type Places = { holdings: { [scheduler.Owner]: Holding }, orphans: { Orphan } }

local places = {}

local function rememberSiblings(parent: Entity, isDoomed: { [Entity]: boolean }, holdings: { Holding }): ()
	local children, follower = parent:GetChildren(), false

	for index = #children, 1, -1 do
		local child = children[index]
		local holding = if isDoomed[child] then holdings[native.reload.ownerOf(child)] else nil

		if holding then
			holding.followers[parent] = holding.followers[parent] or {}
			table.insert(holding.followers[parent], follower)
		elseif not isDoomed[child] then
			follower = child
		end
	end
end

function places.remember(
	units: { [scheduler.Owner]: Unit },
	doomed: { Entity },
	isDoomed: { [Entity]: boolean },
	spared: { Entity }
): Places
	local self: Places = { holdings = {}, orphans = {} }
	for owner, unit in units do
		self.holdings[owner] = { unit = unit, followers = {}, rootRanks = {}, kept = {} }
	end

	for _, entity in if next(units) then native.reload.ownedBy(units) else {} do
		local holding = self.holdings[native.reload.ownerOf(entity)]
		if isDoomed[entity] then
			table.insert(holding.rootRanks, native.reload.rootRank(entity))
		else
			table.insert(holding.kept, entity)
		end
	end

	local isSeen = {}
	for _, entity in doomed do
		local parent = entity.Parent
		if parent and not isDoomed[parent] and not isSeen[parent] then
			isSeen[parent] = true
			rememberSiblings(parent, isDoomed, self.holdings)
		end
	end

	for _, entity in spared do
		local names, ancestor = {}, entity.Parent
		while ancestor and isDoomed[ancestor] do
			table.insert(names, 1, ancestor.Name)
			ancestor = ancestor.Parent
		end
		table.insert(self.orphans, { entity = entity, ancestor = ancestor, names = names })
	end
	return self
end

-- Maps the owner of each new run to the holding of the old run that it replaces.
local function matchHoldings(self: Places, firstNewOwner: scheduler.Owner): { [scheduler.Owner]: Holding }
	local byFile, matched = {}, {}
	for _, holding in self.holdings do
		local entity = holding.unit.entity or self
		byFile[entity] = byFile[entity] or {}
		byFile[entity][holding.unit.path] = holding
	end

	for owner = firstNewOwner, scheduler.nextOwner() - 1 do
		local unit = scripts.units[owner]
		local holdings = unit and byFile[unit.entity or self]
		matched[owner] = holdings and holdings[unit.path]
	end
	return matched
end

function places.restore(self: Places, firstNewOwner: scheduler.Owner): ()
	local matched, rootsSeen = matchHoldings(self, firstNewOwner), {}

	for _, entity in if next(matched) then native.reload.ownedBy(matched) else {} do
		local holding = matched[native.reload.ownerOf(entity)]

		-- Followers are listed in reverse. Any extra new children go where the last old child was.
		local followers = entity.Parent and holding.followers[entity.Parent]
		local follower = followers and (if #followers > 1 then table.remove(followers) else followers[1])
		if follower and follower:IsAlive() then
			native.reload.moveBefore(entity, follower)
		end

		if native.reload.rootRank(entity) then
			rootsSeen[holding] = (rootsSeen[holding] or 0) + 1
			native.reload.setRootRank(entity, holding.rootRanks[rootsSeen[holding]] or native.reload.rootRank(entity))
		end
	end

	for owner, holding in matched do
		for _, entity in holding.kept do
			if entity:IsAlive() then
				native.reload.setOwnerOf(entity, owner)
			end
		end
	end

	for _, orphan in self.orphans do
		local parent = if orphan.ancestor and orphan.ancestor:IsAlive() then orphan.ancestor else nil
		for _, name in orphan.names do
			parent = parent and parent:FindFirstChild(name)
		end

		local entity = orphan.entity
		if
			parent
			and entity:IsAlive()
			and not entity.Parent
			and parent ~= entity
			and not parent:IsDescendantOf(entity)
		then
			entity.Parent = parent
		end
	end
end

return places

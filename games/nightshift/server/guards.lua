--!strict
-- The players' characters: their kit, their wounds, and helping one another up.

local events = require("../events")
local rules = require("../rules")

local STARTING_MONEY = 200
local WALK_SPEED, JUMP_POWER = 5, 4.2
local HEAL_DELAY, HEAL_RATE = 4, 12
local REVIVE_REACH = 2.2

local guards = {}

function guards.onDuty(): { Entity }
	local found = {}
	for _, player in Players.All() do
		if player.attr.isOnDuty and player.Character then
			table.insert(found, player)
		end
	end
	return found
end

function guards.standing(): { Entity }
	local found = {}
	for _, player in Players.All() do
		if rules.isStanding(player) then
			table.insert(found, player.Character :: Entity)
		end
	end
	return found
end

function guards.freeSeat(): number
	local taken = {}
	for _, player in Players.All() do
		taken[player.attr.seat or 0] = true
	end

	local seat = 1
	while taken[seat] do
		seat += 1
	end
	return seat
end

function guards.equip(player: Entity, weapon: string): ()
	player.attr.weapon = weapon
	local gun = player.Character and player.Character:FindFirstChild("Gun")
	if gun then
		gun.Mesh = `assets/{weapon}.glb`
	end
end

-- A clip moves the whole body, so one that played during a walk would freeze the legs.
function guards.gesture(player: Entity, clip: string): ()
	local character = player.Character :: Entity
	if character.Velocity.Magnitude < 0.5 then
		character:PlayAnimation(clip, 0.05)
	end
end

function guards.raise(player: Entity): ()
	local character = player.Character :: Entity
	player.attr.isDown, player.attr.revival = false, 0
	character.WalkSpeed, character.JumpPower, character.AutoRotate = WALK_SPEED, JUMP_POWER, true
	character.IdleAnimation = "Idle"
	character.Health = math.max(character.Health, character.MaxHealth / 2)
end

function guards.sendToPost(player: Entity): ()
	local character, post = player.Character :: Entity, Tags.Find("Post")[player.attr.seat]
	character.Position, character.Orientation = post.WorldPosition + Vector3.yAxis * 0.92, post.WorldOrientation
	guards.raise(player)
end

function guards.issueKit(player: Entity): ()
	for _, item in rules.ITEMS do
		player.attr[item.name] = 0
	end
	player.attr.pistol, player.attr.grenades = 1, 2
	player.attr.money, player.attr.kills, player.attr.headshots = STARTING_MONEY, 0, 0
	-- Both sides refill their magazines when this changes.
	player.attr.kit = (player.attr.kit or 0) + 1

	local character = player.Character :: Entity
	character.MaxHealth = rules.maxHealth(player)
	character.Health = character.MaxHealth
	guards.equip(player, "pistol")
	guards.sendToPost(player)
end

function guards.dress(player: Entity, character: Entity): ()
	character.Mesh, character.Color = "assets/guard.glb", rules.JACKETS[player.attr.seat]
	character.CollisionGroup = "Guard"
	Tags.Add(character, "Guard")
	Instance.new("Gun", character)
	Instance.new("Torch", character)
	guards.issueKit(player)
end

-- A guard who is down keeps one point of health, since a dead character would be replaced.
local function knockDown(player: Entity, character: Entity): ()
	player.attr.isDown = true
	character.Health, character.WalkSpeed, character.JumpPower, character.AutoRotate = 1, 0, 0, false
	character.IdleAnimation = "Down"
	character:PlayAnimation("Die", 0.1)
end

function guards.hurt(character: Entity, damage: number, foe: Entity): ()
	local player = Players.FromCharacter(character)
	if not player or not rules.isStanding(player) then
		return
	end

	character.attr.hurtAt = game.Time
	events.Hurt:FireClient(player, foe.Position)
	if damage < character.Health then
		character:TakeDamage(damage, foe)
	else
		knockDown(player, character)
	end
end

local function hasHelper(character: Entity): boolean
	for _, other in guards.standing() do
		if (other.Position - character.Position).Magnitude < REVIVE_REACH then
			return true
		end
	end
	return false
end

function guards.update(dt: number): ()
	for _, player in guards.onDuty() do
		local character = player.Character :: Entity
		if player.attr.isDown then
			player.attr.revival = if hasHelper(character) then player.attr.revival + dt / rules.REVIVE_SECONDS else 0
			if player.attr.revival >= 1 then
				guards.raise(player)
			end
		elseif game.Time > (character.attr.hurtAt or 0) + HEAL_DELAY then
			character.Health = math.min(character.Health + HEAL_RATE * dt, character.MaxHealth)
		end
	end
end

return guards

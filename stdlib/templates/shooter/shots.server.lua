--!strict
-- A client says only where it shot from, and which way. The server checks that, and decides what was hit.

local weapon = require("./weapon")

-- A shot starts at the shooter's head, which is a little ahead of where the server has it.
local FARTHEST_ORIGIN = 3
-- Shots that were fired evenly can arrive in a bunch, so a player may be this many seconds ahead of the gun's rate.
local BUNCHING = 0.3
local PUSH = 4

local sparks = Prefabs.Spawn("Sparks")
sparks.Parent = World

local readyAt: { [Entity]: number } = {}

local function isFair(player: Entity, character: Entity, origin: Vector, direction: Vector): boolean
	local isReady = game.Time >= (readyAt[player] or 0) - BUNCHING
	local isNear = (origin - character.Position).Magnitude < FARTHEST_ORIGIN
	local isUnit = math.abs(direction.Magnitude - 1) < 0.01

	return character.Health > 0 and isReady and isNear and isUnit
end

local function wound(foe: Entity, limb: Entity?, player: Entity): ()
	local isHeadshot = limb ~= nil and limb.Name == "Head"
	foe:TakeDamage(if isHeadshot then weapon.HEAD_DAMAGE else weapon.DAMAGE, player.Character)

	if foe.Health == 0 then
		player.attr.score = (player.attr.score or 0) + 1
	end
end

weapon.Shot.OnServerEvent:Connect(function(player: Entity, origin: Vector, direction: Vector): ()
	local character = player.Character
	if not character or not isFair(player, character, origin, direction) then
		return
	end
	readyAt[player] = math.max(readyAt[player] or 0, game.Time) + weapon.SECONDS_BETWEEN_SHOTS

	-- AsSeenBy puts moving things back where this player saw them, so nobody has to aim ahead.
	local hit = Physics.Raycast(origin, direction, weapon.RANGE, { Ignore = character, AsSeenBy = player })
	if not hit then
		return
	end

	sparks.Position = hit.Position
	assert(sparks:FindFirstChild("Emitter")):Emit(12)

	if Tags.Has(hit.Entity, "Foe") and hit.Entity.Health > 0 then
		wound(hit.Entity, hit.Limb, player)
	elseif not hit.Entity.Anchored and not hit.Limb then
		hit.Entity:ApplyImpulse(direction * PUSH, hit.Position)
	end
end)

Players.PlayerRemoving:Connect(function(player: Entity): ()
	readyAt[player] = nil
end)

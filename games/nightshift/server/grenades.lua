--!strict
-- Grenades are loose bodies, which physics bounces until the fuse is out.

local ballistics = require("../ballistics")
local events = require("../events")
local foes = require("./foes")
local rules = require("../rules")

local SPEED, LOFT = 11, 2.5
local FUSE_SECONDS = 1.7
local RADIUS, DAMAGE, SHOVE = 5.5, 320, 5

local grenades = {}

local function isSheltered(foe: Entity, centre: Vector): boolean
	local ignored = Tags.Find("Foe")
	for _, guard in Tags.Find("Guard") do
		table.insert(ignored, guard)
	end
	return Physics.Raycast(centre, ballistics.eyesAbove(foe.Position) - centre, ignored) ~= nil
end

local function explode(grenade: Entity, thrower: Entity): ()
	local centre = grenade.Position + Vector3.yAxis * 0.2
	grenade:Destroy()
	events.Blast:FireAllClients(centre)
	Sound.PlayAt("assets/sounds/blast.wav", centre, 3)
	if not thrower:IsAlive() then
		return
	end

	local _, caught = Physics.OverlapSphere(centre, RADIUS)
	for _, foe in caught do
		if Tags.Has(foe, "Foe") and not isSheltered(foe, centre) then
			local away = foe.Position - centre
			local strength = math.clamp(1.2 - away.Magnitude / RADIUS, 0.2, 1)
			foe:ApplyImpulse((away.Unit + Vector3.yAxis * 0.5) * SHOVE * strength)
			local isKill = foes.wound(foe, DAMAGE * strength * rules.damageScale(thrower), thrower, false)
			events.Struck:FireClient(thrower, false, isKill)
		end
	end
end

function grenades.throw(player: Entity, direction: Vector): ()
	local isAimed = math.abs(direction.Magnitude - 1) < 0.01
	if not isAimed or player.attr.grenades == 0 or game.Time < (player.attr.mayThrowAt or 0) then
		return
	end
	player.attr.grenades -= 1
	player.attr.mayThrowAt = game.Time + rules.GRENADE_INTERVAL

	local grenade = Instance.new("Grenade", World)
	grenade.Position = ballistics.eyesAbove((player.Character :: Entity).Position) + direction * 0.2
	grenade.Velocity = direction * SPEED + Vector3.yAxis * LOFT
	grenade.AngularVelocity = Vector3.new(400, 90, 0)
	grenade.Touched:Connect(function(other: Entity): ()
		if not Tags.Has(other, "Guard") then
			Sound.PlayAt("assets/sounds/bounce.wav", grenade.Position)
		end
	end)
	task.delay(FUSE_SECONDS, explode, grenade, player)
end

return grenades

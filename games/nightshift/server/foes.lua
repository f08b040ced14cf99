--!strict
-- A foe's life: it forms over a drain, hunts the nearest guard, and burns away when it dies.

local bestiary = require("./bestiary")
local guards = require("./guards")

local FORM_SECONDS, CORPSE_SECONDS, BURN_SECONDS = 0.8, 1.6, 0.9
local THINK_SECONDS = 0.15
-- A blow still lands on a guard who has backed off by this much, or who stands this high on a crate.
local LUNGE, REACH_UP = 0.5, 2.4
local HEADSHOT_BONUS = 25
local FLAT = Vector3.new(1, 0, 1)

local foes = {}
local hunts: { [Entity]: thread } = {}

local function nearestGuard(foe: Entity): Entity?
	local nearest, least = nil, math.huge
	for _, guard in guards.standing() do
		local distance = (guard.Position - foe.Position).Magnitude
		if distance < least then
			nearest, least = guard, distance
		end
	end
	return nearest
end

local function canReach(foe: Entity, guard: Entity, reach: number): boolean
	local way = guard.Position - foe.Position
	return (way * FLAT).Magnitude < reach and math.abs(way.Y) < REACH_UP
end

local function attack(foe: Entity, kind: bestiary.Kind, guard: Entity): ()
	Navigation.Stop(foe)
	foe:LookAt(foe.Position + (guard.Position - foe.Position) * FLAT)
	foe:PlayAnimation("Attack", 0.08)
	task.wait(kind.windUp)

	Sound.PlayAt("assets/sounds/swipe.wav", foe.Position)
	if guard:IsAlive() and canReach(foe, guard, kind.reach + LUNGE) then
		guards.hurt(guard, kind.damage, foe)
	end
	task.wait(kind.recovery)
end

local function hunt(foe: Entity, kind: bestiary.Kind): ()
	local quarry: Entity? = nil
	foe.Arrived:Connect(function(): ()
		quarry = nil
	end)
	task.wait(FORM_SECONDS)

	while true do
		local guard = nearestGuard(foe)
		if guard and canReach(foe, guard, kind.reach) then
			quarry = nil
			attack(foe, kind, guard)
		elseif guard and guard ~= quarry then
			quarry = guard
			Navigation.MoveTo(foe, guard)
		end

		if math.random() < 0.02 then
			Sound.PlayAt(`assets/sounds/{kind.voice}.wav`, foe.Position, 0.7)
		end
		task.wait(THINK_SECONDS)
	end
end

function foes.spawn(name: string, feet: Vector, toughness: number): Entity
	local kind, foe = bestiary.KINDS[name], Instance.new("Character", World)
	foe.Name, foe.Mesh, foe.DeathAnimation = name, `assets/{name}.glb`, "Die"
	foe.Size, foe.Position = kind.size, feet + Vector3.yAxis * (kind.size.Y / 2 + 0.02)
	foe.MaxHealth = kind.health * toughness
	-- Speeds differ a little, so that a pack strings out.
	foe.Health, foe.WalkSpeed = foe.MaxHealth, kind.speed * (0.9 + 0.2 * math.random())
	foe.CollisionGroup = "Foe"
	Tags.Add(foe, "Foe")

	foe.Shader, foe.attr.hurt, foe.attr.burnt = "shaders/foe.wgsl", 0, 1
	Tween.TweenProperty(foe.attr, "burnt", 0, FORM_SECONDS)
	Sound.PlayAt(`assets/sounds/{kind.voice}.wav`, feet)

	hunts[foe] = task.spawn(hunt, foe, kind)
	return foe
end

local function retire(foe: Entity): ()
	task.cancel(hunts[foe])
	hunts[foe] = nil
	Navigation.Stop(foe)
	Tags.Remove(foe, "Foe")
	-- A corpse must neither shield the foes behind it nor stand in anyone's way.
	foe.CanQuery, foe.CollisionGroup = false, "Corpse"
end

local function burnAway(foe: Entity): ()
	Tween.TweenProperty(foe.attr, "burnt", 1, BURN_SECONDS)
	task.wait(BURN_SECONDS)
	foe:Destroy()
end

-- Pays the player for a kill, and returns whether this was one.
function foes.wound(foe: Entity, damage: number, player: Entity, isHeadshot: boolean): boolean
	foe:TakeDamage(damage, player.Character)
	foe.attr.hurt = 1
	Tween.TweenProperty(foe.attr, "hurt", 0, 0.2)

	if foe.Health > 0 then
		if isHeadshot and foe.Name ~= "brute" and foe:ActiveAnimation() ~= "Attack" then
			foe:PlayAnimation("Hit", 0.05)
		end
		return false
	end

	player.attr.kills += 1
	player.attr.headshots += if isHeadshot then 1 else 0
	player.attr.money += bestiary.KINDS[foe.Name].bounty + (if isHeadshot then HEADSHOT_BONUS else 0)
	retire(foe)
	task.delay(CORPSE_SECONDS, burnAway, foe)
	return true
end

function foes.count(): number
	return #Tags.Find("Foe")
end

function foes.clear(): ()
	for _, foe in Tags.Find("Foe") do
		retire(foe)
		foe:Destroy()
	end
end

return foes

--!strict
-- Wren, who walks, swings and gets hurt.

local audio = require("../audio")
local bag = require("../rules/bag")
local controls = require("../controls")
local effects = require("./effects")
local grid = require("./grid")
local lighting = require("./lighting")
local pose = require("./pose")
local progress = require("../rules/progress")
local sheets = require("./sheets")
local stage = require("./stage")

local SPEED, STEPS_A_TILE, REACH = 4.8, 1.9, 0.8
local SWING_SECONDS, MERCY_SECONDS = 0.3, 1.1

local hero = { position = Vector2.zero, facing = Vector2.new(0, 1), Swung = Signal.new() }
local body: Entity, sprite: Entity
local stride, swingLeft, mercyLeft, recoil = 0, 0, 0, Vector2.zero

local function draw(): ()
	pose.show(sprite, "hero", hero.facing, stride)
	sprite.Transparency = if mercyLeft // 0.08 % 2 == 1 then 0.65 else 0
	lighting.carryLantern(hero.position)
end

function hero.stand(): ()
	stride, swingLeft, mercyLeft, recoil = 0, 0, 0, Vector2.zero
	draw()
end

function hero.step(by: Vector): ()
	hero.position = stage.walk(body, by)
end

function hero.spawn(position: Vector): ()
	hero.position = grid.nearestRoom(position)
	body = stage.body("Hero", hero.position)
	sprite = stage.figure(sheets.people, 0, Vector2.zero, body)
	World2D.Camera.Subject = body
	hero.stand()
end

function hero.face(target: Vector): ()
	hero.facing = pose.square(target - hero.position)
	draw()
end

function hero.swing(): ()
	if swingLeft > 0 or bag.damage() == 0 then
		return
	end

	swingLeft, stride = SWING_SECONDS, 1
	audio.play("swing")
	effects.slash(hero.position, hero.facing)
	hero.Swung:Fire(hero.position + hero.facing * REACH, bag.damage())
end

function hero.hurt(damage: number, from: Vector): ()
	if mercyLeft > 0 then
		return
	end

	mercyLeft, recoil = MERCY_SECONDS, (hero.position - from).Unit * 9
	progress.health:set(math.max(progress.health:get() - damage, 0))
	audio.play("hurt")
	stage.shake(2)
	Input.Rumble(0.5, 0.15)
end

function hero.update(dt: number): ()
	local wish = controls.direction()
	swingLeft, mercyLeft = math.max(swingLeft - dt, 0), math.max(mercyLeft - dt, 0)

	if swingLeft > 0 then
		wish *= 0.3
	elseif wish.Magnitude > 0 then
		hero.facing = pose.square(wish)
		stride += wish.Magnitude * SPEED * STEPS_A_TILE * dt
	else
		stride = 0
	end

	hero.step((wish * SPEED + recoil) * dt)
	recoil *= math.exp(-10 * dt)
	draw()
end

return hero

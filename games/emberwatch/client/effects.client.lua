--!strict
-- Shows and sounds what the server announces.

local audio = require("./audio")
local events = require("../events")
local figures = require("./figures")
local model = require("./model")
local particles = require("./particles")
local pilot = require("./pilot")
local seats = require("./seats")
local view = require("./view")

local EFFECTS: { [string]: (at: Vector, way: Vector, hero: Entity?) -> () } = {}

-- This sofa's own swings and dashes were shown as they were pressed.
function EFFECTS.swing(_: Vector, aim: Vector, hero: Entity?): ()
	if hero and not model.isMine(hero) then
		figures.swing(hero, aim)
	end
end

function EFFECTS.dash(_: Vector, _: Vector, hero: Entity?): ()
	if hero and not model.isMine(hero) then
		figures.dash(hero)
	end
end

function EFFECTS.slay(at: Vector, way: Vector): ()
	particles.burst("shadow", 16, at, way)
	particles.ring(at, 11, "#ffffff")
	audio.play("slay")
end

function EFFECTS.fell(at: Vector): ()
	particles.burst("shadow", 50, at)
	particles.burst("flames", 30, at)
	particles.ring(at, 46, "#ffffff")
	audio.play("slam", 1.3)
	view.shake(5, 0.4)
	view.hitStop(0.1)
end

function EFFECTS.burst(at: Vector, extent: Vector): ()
	particles.burst("flames", 22, at)
	particles.ring(at, extent.X, "#ff8c2e")
	audio.play("slam", 2)
end

function EFFECTS.slam(at: Vector, extent: Vector): ()
	particles.burst("smoke", 24, at)
	particles.ring(at, extent.X, "#ff90a8")
	audio.play("slam")
	view.shake(4, 0.3)
end

function EFFECTS.spit(at: Vector): ()
	particles.ring(at, 12, "#ff70b0")
	audio.play("spit")
end

function EFFECTS.bite(at: Vector): ()
	particles.burst("smoke", 14, at - Vector2.new(0, 8))
	particles.ring(at, 26, "#70c8ff")
	audio.play("bite")
	view.shake(2, 0.2)
end

function EFFECTS.hurt(at: Vector, way: Vector, hero: Entity?): ()
	particles.burst("blood", 14, at, way)
	audio.play("hurt")
	if not hero then
		return
	end

	figures.hurt(hero)
	if model.isMine(hero) then
		pilot.shove(hero, way)
		seats.rumble(hero, 0.8, 0.2)
		view.shake(5, 0.3)
		view.hitStop(0.09)
		view.redden()
	end
end

function EFFECTS.fall(at: Vector): ()
	particles.ring(at, 30, "#ff4858")
	audio.play("fall", 1)
end

function EFFECTS.revive(at: Vector): ()
	particles.burst("glitter", 26, at)
	particles.ring(at, 22, "#ffd04a")
	audio.play("revive", 1)
end

-- Each ember in hand sounds a semitone higher than the last.
function EFFECTS.pickup(at: Vector, _: Vector, hero: Entity?): ()
	particles.burst("glitter", 3, at)
	audio.play("pickup", 0.7 * 2 ^ (math.min(12, if hero then hero.attr.embers else 0) / 12))
end

function EFFECTS.feed(): ()
	particles.burst("flames", 8, model.hearth.Position - Vector2.new(0, 10))
	audio.play("feed", 0.7 + model.fuel:get() / 100)
end

events.Effect.OnClientEvent:Connect(function(kind: string, at: Vector, way: Vector, hero: Entity?): ()
	EFFECTS[kind](at, way, if hero and hero:IsAlive() then hero else nil)
end)

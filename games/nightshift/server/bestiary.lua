--!strict
-- The kinds of foe, and which of them each wave brings.

export type Kind = {
	size: Vector,
	health: number,
	speed: number,
	damage: number,
	reach: number,
	-- The seconds of the Attack clip before its blow lands, and after.
	windUp: number,
	recovery: number,
	bounty: number,
	voice: string,
}

local bestiary = {}

bestiary.KINDS = {
	shambler = {
		size = Vector3.new(0.8, 1.8, 0.8),
		health = 70,
		speed = 1.9,
		damage = 20,
		reach = 1.5,
		windUp = 0.45,
		recovery = 0.55,
		bounty = 50,
		voice = "groan1",
	},
	runner = {
		size = Vector3.new(0.8, 1.5, 0.8),
		health = 45,
		speed = 4.2,
		damage = 12,
		reach = 1.5,
		windUp = 0.28,
		recovery = 0.5,
		bounty = 60,
		voice = "groan2",
	},
	brute = {
		size = Vector3.new(1.3, 2.6, 1.3),
		health = 650,
		speed = 2.3,
		damage = 55,
		reach = 2.2,
		windUp = 0.8,
		recovery = 0.7,
		bounty = 300,
		voice = "roar",
	},
} :: { [string]: Kind }

function bestiary.toughness(wave: number): number
	return 1 + 0.12 * (wave - 1)
end

-- The names of a wave's foes, in the order that they come.
function bestiary.roster(wave: number, guardCount: number): { string }
	local roster = {}
	for index = 1, math.round((3 + 2.5 * wave) * (0.5 + 0.5 * guardCount)) do
		local isRunner = wave >= 2 and index % math.max(2, 6 - wave // 2) == 0
		roster[index] = if isRunner then "runner" else "shambler"
	end

	for index = 1, (wave - 1) // 3 do
		table.insert(roster, math.min(index * 6, #roster), "brute")
	end
	return roster
end

return bestiary

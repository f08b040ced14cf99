--!strict
-- The puzzle. A set of lanterns is a number with one bit for each, counted along the rows from 0.

local rules = {}

rules.SIDE = 5
rules.COUNT = rules.SIDE * rules.SIDE
rules.ALL = 2 ^ rules.COUNT - 1

function rules.only(lantern: number): number
	return bit32.lshift(1, lantern)
end

function rules.has(set: number, lantern: number): boolean
	return bit32.btest(set, rules.only(lantern))
end

-- The lanterns that a touch flips: that one, and those above, below and beside it.
function rules.reach(lantern: number): number
	local set = 0

	for other = 0, rules.COUNT - 1 do
		local across = math.abs(other % rules.SIDE - lantern % rules.SIDE)
		local down = math.abs(other // rules.SIDE - lantern // rules.SIDE)
		if across + down <= 1 then
			set += rules.only(other)
		end
	end

	return set
end

return rules

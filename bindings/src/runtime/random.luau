--!strict
-- `Random`: generators that give the same numbers on every system. Each is Doty-Humphrey's sfc32.

local native = require("./native")
local strict = require("./strict")

local WARM_UP = 15
local SPAN = 2 ^ 53

-- The private key under which a script's proxy keeps its four words of state.
local INNER = newproxy()

type State = { number }

local function nextWord(state: State): number
	local a, b, c, counter = state[1], state[2], state[3], state[4]
	local word = (a + b + counter) % 2 ^ 32

	state[1], state[2] = bit32.bxor(b, bit32.rshift(b, 9)), (c + bit32.lshift(c, 3)) % 2 ^ 32
	state[3], state[4] = (bit32.lrotate(c, 21) + word) % 2 ^ 32, (counter + 1) % 2 ^ 32
	return word
end

-- A whole number from 0 to SPAN - 1.
local function nextWhole(state: State): number
	return bit32.rshift(nextWord(state), 11) * 2 ^ 32 + nextWord(state)
end

-- Draws past the last whole multiple of `count` are thrown away, since they would favour low numbers.
local function below(state: State, count: number): number
	local drawn
	repeat
		drawn = nextWhole(state)
	until drawn < SPAN - math.fmod(SPAN, count)
	return math.fmod(drawn, count)
end

local function checkFinite(value: number, what: string): ()
	strict.check(value, "number", what)
	if value - value ~= 0 then
		native.raise(`{what} expects a finite number, got {value}`)
	end
end

local methods, Face = {}, nil :: any

function methods.NextNumber(face: any, min: number?, max: number?): number
	local state = strict.behind(face, INNER, "NextNumber")
	local low, high = min or 0, max or 1

	checkFinite(low, "NextNumber")
	checkFinite(high, "NextNumber")
	return low + (high - low) * (nextWhole(state) / SPAN)
end

function methods.NextInteger(face: any, min: number, max: number): number
	local state = strict.behind(face, INNER, "NextInteger")
	checkFinite(min, "NextInteger")
	checkFinite(max, "NextInteger")

	local low, high = math.ceil(min), math.floor(max)
	if low > high or high - low >= SPAN then
		native.raise(`NextInteger takes a min and then a max, up to 2^53 apart; got {min} and {max}`)
	end
	return low + below(state, high - low + 1)
end

function methods.Shuffle(face: any, list: { any }): { any }
	local state = strict.behind(face, INNER, "Shuffle")
	strict.check(list, "table", "Shuffle")
	if table.isfrozen(list) then
		native.raise("Shuffle changes its list, and this one is frozen; give it table.clone(list)")
	end

	for index = rawlen(list), 2, -1 do
		local other = below(state, index) + 1
		list[index], list[other] = list[other], list[index]
	end
	return list
end

function methods.Clone(face: any): any
	return setmetatable({ [INNER] = table.clone(strict.behind(face, INNER, "Clone")) }, Face)
end

Face = table.freeze({
	__metatable = "locked",
	__index = strict.seal("a Random", methods),
	__tostring = function(): string
		return "Random"
	end,
})

local function new(seed: number?): any
	local chosen = seed or math.random()
	checkFinite(chosen, "Random.new")

	-- -0 and 0 are one seed.
	local bytes = buffer.create(8)
	buffer.writef64(bytes, 0, if chosen == 0 then 0 else chosen)

	local state = { 0, buffer.readu32(bytes, 0), buffer.readu32(bytes, 4), 1 }
	for _ = 1, WARM_UP do
		nextWord(state)
	end
	return setmetatable({ [INNER] = state }, Face)
end

return strict.seal("Random", { new = new })

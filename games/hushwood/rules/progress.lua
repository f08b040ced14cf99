--!strict
-- All that a saved game holds, as states that the screens follow.

local storage = require("../storage")
local ui = require("@std/ui")

export type Stack = { item: string, count: number }
export type Slot = Stack | false
export type Place = { map: string, position: Vector }

local KEY = "progress"

local progress = {
	-- There are fewer kinds of item than this, so the bag is never full.
	SLOTS = 15,
	BASE_HEALTH = 6,
	HOME = { map = "village", position = Vector2.new(18.5, 11.5) } :: Place,

	health = ui.state(0),
	coins = ui.state(0),
	slots = ui.state({} :: { Slot }),
	flags = ui.state({} :: { [string]: boolean }),
	place = {} :: Place,
}

local function restore(saved: storage.Record): ()
	ui.batch(function(): ()
		progress.health:set(saved.health)
		progress.coins:set(saved.coins)
		progress.slots:set(saved.slots)
		progress.flags:set(saved.flags)
	end)
	progress.place = saved.place
end

function progress.reset(): ()
	restore({
		health = progress.BASE_HEALTH,
		coins = 10,
		slots = table.create(progress.SLOTS, false),
		flags = {},
		place = table.clone(progress.HOME),
	})
end

function progress.isSaved(): boolean
	return storage.read(KEY) ~= nil
end

function progress.load(): ()
	local saved = storage.read(KEY)

	if saved then
		restore(saved)
	else
		progress.reset()
	end
end

function progress.save(): ()
	storage.write(KEY, {
		health = progress.health:get(),
		coins = progress.coins:get(),
		slots = progress.slots:get(),
		flags = progress.flags:get(),
		place = progress.place,
	})
end

function progress.has(flag: string): boolean
	return progress.flags:get()[flag] == true
end

function progress.mark(flag: string): ()
	local flags = progress.flags:get()
	flags[flag] = true
	progress.flags:set(flags)
end

function progress.earn(coins: number): ()
	progress.coins:set(progress.coins:get() + coins)
end

progress.reset()

return progress

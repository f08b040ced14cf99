--!strict
-- What every shared store does. The server runs these: in memory, on a file and on PostgreSQL.

local suite: { [string]: () -> () } = {}

local function show(value: any): string
	if type(value) ~= "table" then
		return tostring(value)
	end
	local entries = {}
	for key, item in value do
		table.insert(entries, `{key}={show(item)}`)
	end
	table.sort(entries)
	return `({table.concat(entries, " ")})`
end

local function eq(actual: any, expected: any): ()
	if show(actual) ~= show(expected) or type(actual) ~= type(expected) then
		error(`expected {show(expected)}, got {show(actual)}`, 2)
	end
end

local function fails(text: string, callback: (...any) -> ...any, ...: any): ()
	local succeeded, problem = pcall(callback, ...)
	if succeeded or not string.find(problem, text, 1, true) then
		error(`expected an error with "{text}", got {problem}`, 2)
	end
end

local function together(count: number, work: (index: number) -> ()): ()
	local left = count
	for index = 1, count do
		task.spawn(function(): ()
			work(index)
			left -= 1
		end)
	end
	while left > 0 do
		task.wait()
	end
end

suite["values are copies, by key and by store"] = function(): ()
	local store, other = SharedStore.Open("values"), SharedStore.Open("values'; DROP TABLE marquee_values; --")
	local saved = { coins = 3, at = Vector3.new(1, 2, 3), bag = { "\0\255", false } }

	eq(store:Get("a"), nil)
	store:Set("a", saved)
	store:Set(12, false)
	other:Set("a", "other")
	eq(store:Get("a"), saved)
	eq(store:Get("12"), false)
	eq(other:Get("a"), "other")
	eq(SharedStore.OpenOrdered("values"):Get("a"), nil)

	store:Set("a", nil)
	eq(store:Keys(), { "12" })
end

suite["keys come in pages, in the order of their bytes"] = function(): ()
	local store = SharedStore.Open("keys")
	local keys = { "B", "a", "a\0", "a%", "a/1", "a/2", "a_", "a\255", "a\255\255", "b" }
	together(#keys, function(index: number): ()
		store:Set(keys[index], true)
	end)

	eq(store:Keys(), keys)
	eq(store:Keys("a/"), { "a/1", "a/2" })
	eq(store:Keys("a%"), { "a%" })
	eq(store:Keys("a\255"), { "a\255", "a\255\255" })
	eq(store:Keys("a", "a", 2), { "a\0", "a%" })
	eq(store:Keys(nil, "a\255\255"), { "b" })
	eq(store:Keys("a", "b"), {})
end

suite["an update writes what its function returns, unless that is nil or it raises"] = function(): ()
	local store = SharedStore.Open("updates")

	eq(
		store:Update("a", function(old: any): any
			return { count = (old or 4) + 1 }
		end),
		{ count = 5 }
	)
	eq(
		store:Update("a", function(old: any): any
			old.count = 99
			return nil
		end),
		{ count = 5 }
	)
	fails("no coins", store.Update, store, "a", function(): ()
		error("no coins")
	end)
	fails("cannot wait here", store.Update, store, "a", function(): ()
		task.wait()
	end)
	fails("plain data holds only", store.Update, store, "a", function(): any
		return print
	end)
	eq(store:Get("a"), { count = 5 })
end

suite["updates made at once each count once"] = function(): ()
	local store, seen = SharedStore.Open("counts"), {}

	together(500, function(): ()
		seen[store:Update("a", function(old: any): any
			return (old or 0) + 1
		end)] = true
	end)
	eq(store:Get("a"), 500)
	eq(#seen, 500)
end

suite["a leaderboard ranks its keys, and equal scores share a place"] = function(): ()
	local board = SharedStore.OpenOrdered("wins")

	board:Set("c", 5)
	board:Set("b", 5)
	board:Set("low", -0.5)
	board:Set("gone", 100)
	eq(board:Add("a", 4), 4)
	eq(board:Add("a", 6.5), 10.5)
	board:Set("gone", nil)

	eq(board:Top(3), { { Key = "a", Score = 10.5 }, { Key = "b", Score = 5 }, { Key = "c", Score = 5 } })
	eq({ board:Rank("a"), board:Rank("b"), board:Rank("c"), board:Rank("low") }, { 1, 2, 2, 4 })
	eq(board:Rank("gone"), nil)
	eq(board:Get("gone"), nil)
	eq(board:Top(0), {})

	task.defer(board.Add, board, "a", 1)
	eq(board:Rank("a"), 1)
	eq(SharedStore.OpenOrdered("none"):Top(5), {})
end

suite["messages come in order, repeats too, and only by their topic"] = function(): ()
	local heard, long = {}, string.rep("\255", 5000)
	Messaging.Subscribe("news"):Connect(function(data: any): ()
		table.insert(heard, data)
	end)

	together(3, function(): ()
		Messaging.Publish("news", "same")
	end)
	Messaging.Publish("other", 1)
	Messaging.Publish("news", { long })
	while #heard < 4 do
		task.wait()
	end
	eq(heard, { "same", "same", "same", { long } } :: { any })
end

suite["a server lists itself"] = function(): ()
	Servers.Info = { map = "Dunes" }
	local list = Servers.List()

	eq(#list, 1)
	eq(list[1].Address, Servers.Address)
	eq(
		{ list[1].Info, list[1].Players, list[1].MaxPlayers } :: { any },
		{ { map = "Dunes" }, #Players.All(), 100 } :: { any }
	)
	fails("readonly", function(): ()
		Servers.Info.map = "Docks"
	end)
end

suite["names, keys, values, scores, messages and calls have limits"] = function(): ()
	local store, board = SharedStore.Open("limits"), SharedStore.OpenOrdered("limits")

	store:Set(string.rep("k", 1024), string.rep("v", 1000000))
	eq(#store:Get(string.rep("k", 1024)), 1000000)
	fails("1 to 128 bytes", SharedStore.Open, "")
	fails("1 to 1,024 bytes", store.Get, store, string.rep("k", 1025))
	fails("limited to 1024 KiB", store.Set, store, "a", string.rep("v", 1100000))
	fails("a finite number", board.Add, board, "a", 0 / 0)
	fails("from 0 to 10,000", board.Top, board, math.huge)
	fails("limited to 5 KiB", Messaging.Publish, "a", string.rep("m", 6000))
	fails("limited to 4 KiB", function(): ()
		Servers.Info = string.rep("i", 5000)
	end)
	fails("call it with a colon", store.Get, "a")

	local refusals = 0
	together(10100, function(): ()
		local succeeded, problem = pcall(board.Get, board, "a")
		refusals += if not succeeded and string.find(problem :: any, "which is the limit") then 1 else 0
	end)
	-- The server's own announcement may be among those that wait.
	assert(refusals >= 100 and refusals <= 102, `{refusals} were refused`)
end

return suite

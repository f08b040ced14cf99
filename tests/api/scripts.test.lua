local build = require("./build")

test.case("a module is made once, may wait, and finds its neighbours", function()
	require("./modules/counter").count += 1
	test.eq(require("./modules/../modules/counter.lua"), { count = 1, neighbour = "worth the wait" })
	test.eq(require("@self/modules/counter").count, 1)
end)

test.case("require names the cause of each miss", function()
	for request, cause in
		{
			["./modules/hen"] = "modules/hen.lua -> modules/egg.lua -> modules/hen.lua",
			["./modules/Counter"] = "the game has modules/counter.lua",
			["../elsewhere"] = "outside the game",
			["/etc/passwd"] = "outside the game",
			["modules/counter"] = '"./modules/counter"',
			["./modules/server/secret"] = "stays on the server",
		}
	do
		test.fails(function()
			require(request)
		end, cause)
	end
	test.eq(test.server([[return require("./modules/server/secret")]]), "swordfish")
end)

test.case("the sandbox has no way out, and its libraries cannot be changed", function()
	local present = test.server([[
		return { io, os.execute, os.getenv, loadstring, load, getfenv, setfenv, dofile, package, test }
	]])
	test.eq(present, {})

	-- selene: allow(incorrect_standard_library_use)
	for _, shared in { math, string, task, game, Vector2, getmetatable("") } do
		test.eq(pcall(rawset, shared, "mine", true), false)
	end
end)

test.case("each script has its own globals", function()
	test.server("score = 1")
	test.eq(test.server("return score"), nil)
end)

test.case("Update runs on each tick, and game.Time stays live inside it", function()
	test.server([[
		local started = game.Time
		function Update(dt)
			screen.attr.dt, screen.attr.elapsed = dt, game.Time - started
		end
	]])
	test.step(30)
	test.eq(screen.attr.dt, 1 / 60)
	test.near(screen.attr.elapsed, 0.5, 1e-9)
end)

test.case("spawn runs now, defer next, and delays in the order due", function()
	local heard = {}
	local function note(word)
		table.insert(heard, word)
	end
	task.delay(0.2, note, "later")
	task.delay(0.1, note, "soon")
	task.cancel(task.delay(0.1, note, "cancelled"))
	task.defer(note, "deferred")
	task.spawn(note, "now")
	note("after")

	test.near(task.wait(1), 1, 1e-9)
	test.eq(heard, { "now", "after", "deferred", "soon", "later" })
end)

test.case("handlers run in the order connected, and may leave as they run", function()
	local heard, signal = {}, screen.ChildAdded
	local function note(word)
		return function()
			table.insert(heard, word)
		end
	end
	local byFunction = note("unplugged")
	local last
	signal:Once(note("once"))
	signal:Connect(byFunction)
	signal:Connect(function()
		table.insert(heard, "always")
		last:Disconnect()
	end)
	last = signal:Connect(note("never"))
	task.spawn(function()
		table.insert(heard, signal:Wait().Name)
	end)
	signal:Disconnect(byFunction)

	Instance.new("Frame", screen)
	Instance.new("Frame", screen)
	test.eq({ heard, last.Connected }, { { "once", "always", "Frame", "always" }, false })
end)

test.case("an error on every tick is logged once, with a count, and stops no other script", function()
	test.allowErrors()
	test.server([[
		local ticks = 0
		function Update()
			ticks += 1
			assert(ticks > 10, "still broken")
		end
	]])
	test.server("function Update() screen.attr.ticks = (screen.attr.ticks or 0) + 1 end")
	test.step(13)
	test.eq({ build.timesLogged("still broken"), build.timesLogged("10 times"), screen.attr.ticks }, { 1, 1, 13 })
end)

test.case("an error that goes on is counted as it goes, whatever numbers it quotes", function()
	test.allowErrors()
	test.server("function Update() error(`hp is {game.Time} in { {} }`) end")
	test.step(150)
	test.eq({ build.timesLogged("hp is"), build.timesLogged("100 times") }, { 1, 1 })
end)

test.case("an error has a file, a line and a traceback", function()
	test.allowErrors()
	local function inner()
		error({})
	end
	local line = debug.info(inner, "l") + 1
	task.spawn(function()
		inner()
	end)
	test.eq(build.timesLogged(`scripts.test.lua:{line}: table`), 1)
	test.eq(build.timesLogged(`scripts.test.lua:{line} in inner`), 1)
end)

test.case("an endless chain of defers is cut at 100", function()
	test.allowErrors()
	local depth = 0
	local function again()
		depth += 1
		task.defer(again)
	end
	task.defer(again)
	test.step()
	test.eq({ depth, build.timesLogged("limited to 100 deep") }, { 100, 1 })
end)

test.case("endless recursion is an error, even through signals", function()
	test.allowErrors()
	local function deeper()
		return 1 + deeper()
	end
	test.fails(deeper, "stack overflow")

	screen.ChildAdded:Connect(function()
		Instance.new("Folder", screen)
	end)
	Instance.new("Folder", screen)
	assert(build.timesLogged("stack overflow") > 0, test.log())
end)

test.case("an endless loop is stopped even inside pcall, and its script stays stopped", function()
	test.allowErrors()
	test.server([[
		function Update()
			screen.attr.entered = (screen.attr.entered or 0) + 1
			while true do
				pcall(function() while true do end end)
			end
		end
	]])
	test.step(3)
	test.eq({ screen.attr.entered, build.timesLogged("test.server:4: this script ran for 5 s") }, { 1, 1 })
end)

test.case("a script cannot take more than 1 GiB", function()
	test.fails(function()
		test.server([[
			local hoard = {}
			for index = 1, 5 do
				hoard[index] = buffer.create(2 ^ 28)
			end
		]])
	end, "1 GiB")
	test.fails(function()
		return buffer.create(2 ^ 30)
	end, "1 GiB")
end)

test.case("nor can it park more than that in the world", function()
	local text = string.rep("x", 2 ^ 20 - 9)

	for _, write in { "attr", "Text" } do
		local holder = Instance.new("Folder")
		test.fails(function()
			for index = 1, 1100 do
				local node = Instance.new("Part", holder);
				(if write == "attr" then node.attr else node).Text = text .. index
				if index % 4 == 0 then
					test.step()
				end
			end
		end, "1 GiB in all")
		holder:Destroy()
	end
end)

test.case("printed text cannot pass for the other side's, or command a terminal", function()
	print("one\n[server] two\27[2J")
	test.eq(test.log(), "[client] one\n[client] [server] two\u{FFFD}[2J\n")
end)

test.case("persist gives the same table again, with new defaults filled in", function()
	persist("state", { score = 0 }).score = 5
	test.eq(persist("state", { score = 0, lives = 3 }), { score = 5, lives = 3 })
end)

test.case("each check in test can fail", function()
	for _, check in
		{
			{ test.eq, { a = { 1 } }, { a = { 1, 2 } } },
			{ test.eq, screen, game.Overlay },
			{ test.near, 1, 1.02 },
			{ test.near, Vector2.one, Vector3.one },
			{ test.near, 0 / 0, 0 },
			{ test.fails, os.clock },
			{ test.fails, error, "other words" },
		}
	do
		assert(not pcall(table.unpack(check)), "a check let a wrong value through")
	end
end)

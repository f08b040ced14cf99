local build = require("./build")

test.case("a module's ... is its path, and shared is one table for each side", function()
	test.write("lib/named.lua", "shared.loads = (shared.loads or 0) + 1 return ...")

	test.eq({ require("./lib/named"), shared.loads }, { "lib/named.lua", 1 })
	test.eq(test.server("return shared.loads"), nil)
end)

test.case("a script sees what another later writes to shared", function()
	test.write("a.client.lua", "function Update() screen.attr.seen = shared.level end")
	shared.level = 3
	test.step()

	test.eq(screen.attr.seen, 3)
end)

test.case("an init file looks in its folder, and then beside it", function()
	test.write("both.lua", "return 'beside'")
	test.write("only.lua", "return 'beside'")
	test.write("pkg/both.lua", "return 'inside'")
	test.write("pkg/plain.lua", "return require('./only')")
	test.write("pkg/init.lua", "return { require('./both'), require('./only'), (require('@self/both')) }")

	test.eq(require("./pkg"), { "inside", "beside", "inside" })
	test.fails(function()
		require("./pkg/plain")
	end, "pkg/only not found")
end)

test.case("an alias comes from the nearest .luaurc that has it, in any case, and may name another", function()
	test.write(".luaurc", '\u{FEFF}{\r\n // ours\r\n "aliases": { "Lib": "./lib", "deep": "@lib/deep", },\r\n}')
	test.write("mod/.luaurc", '{ "aliases": { "lib": "../vendor/" } }')
	test.write("lib/one.lua", "return 'top'")
	test.write("lib/deep/init.lua", "return 'deep'")
	test.write("vendor/one.lua", "return 'vendor'")
	test.write("mod/use.lua", "return { require('@lib/one'), (require('@deep')) }")

	test.eq({ require("@LIB/one"), (require("./mod/use")) }, { "top", { "vendor", "deep" } })
end)

test.case("a bad alias or .luaurc is named", function()
	for source, message in
		{
			['{ "aliases": { "libs": "./lib" } }'] = "no such alias in a .luaurc; did you mean libs?",
			['{ "aliases": { "lib": "@lib/x" } }'] = "leads back to itself",
			['{ "aliases": { "lib": "../lib" } }'] = "is outside the game",
			['{\n"aliases":\u{A0}{} }'] = ".luaurc:2:",
		}
	do
		test.write(".luaurc", source)
		test.fails(function()
			require("@lib/one")
		end, message)
	end
end)

test.case("saving .luaurc reloads what required by an alias, and nothing else", function()
	test.write("old/x.lua", "return 'old'")
	test.write("new/x.lua", "return 'new'")
	test.write(".luaurc", '{ "aliases": { "lib": "old" } }')
	test.write("a.client.lua", "print(require('@lib/x'))")
	test.write("b.client.lua", "print('plain', type(require('@std/ui')))")
	test.write(".luaurc", '{ "aliases": { "lib": "new" } }')

	test.eq(test.log(), "[client] old\n[client] plain table\n[client] new\n")
end)

test.case("a connection's unknown key is nil", function()
	test.eq(screen.ChildAdded:Connect(print).Destroy, nil)
end)

test.case("persisted objects get the new version of their class, wherever the module keeps it", function()
	local function classes(version)
		return `local Hero, Pet = \{}, \{} Hero.__index, Pet.__index, Hero.Pet = Hero, Pet, Pet `
			.. `function Hero.v() return {version} end Pet.v = Hero.v return Hero`
	end
	test.write("hero.lua", classes(1))
	test.write(
		"a.client.lua",
		[[local Hero = require("./hero")
		local s = persist("s", { party = { setmetatable({}, Hero), setmetatable({}, Hero.Pet), setmetatable({}, { __index = Hero }) } })
		print(s.party[1].v(), s.party[2].v(), s.party[3].v())]]
	)
	test.write("hero.lua", classes(2))

	test.allowErrors()
	test.write("hero.lua", "error('not yet')")
	test.write("hero.lua", classes(3))
	test.eq({ build.timesLogged("1 1 1"), build.timesLogged("2 2 2"), build.timesLogged("3 3 3") }, { 1, 1, 1 })
end)

test.case("an error names the invisible character that caused it, in any kind of file", function()
	test.allowErrors()
	test.write("game.toml", 'name =\u{A0}"Quay"')
	test.write("scenes/main.ron", '(Name:\u{200B} "A")')
	test.write("a.client.lua", "local\u{FEFF} x = 1")

	for _, name in { "a no-break space (U+00A0)", "a zero-width space (U+200B)", "a byte order mark (U+FEFF)" } do
		test.eq(build.timesLogged(name), 1)
	end
	build.refuses(screen, "Na\u{AD}me", "x", "a soft hyphen (U+00AD)")
end)

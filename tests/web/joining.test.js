import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { afterEach, test } from "node:test";
import { hide, LAN_HOST, sleep, Tab, until } from "./browser.js";
import { host, newProfile } from "./fixture.js";
import { game, newFolder, start, TOP } from "./player.js";

const ROOM = {
	"events.lua":
		'return { Say = game.EventTable("Say", game.EventTable.ToServer, { { "Text", game.EventTable.String } }) }',
	"server/secret.lua": "return 'swordfish'",
	"main.server.lua": `
		local events = require("./events")
		local cart = Instance.new("Part", World)
		cart.Name = "Cart"
		Players.PlayerAdded:Connect(function(player) print("in", player.Name, player.UserId) end)
		Players.PlayerRemoving:Connect(function(player) print("out", player.Name) end)
		function Update(dt)
			cart.Position += vector.create(dt, 0, 0)
			for row = 1, events.Say.count do World.attr.said = events.Say.Text[row] end
		end`,
	"main.client.lua": `
		local events = require("./events")
		print("secret", (pcall(require, "./server/secret")))
		events.Say:Push("hello from " .. game.Platform)
		Input.InputBegan:Connect(function(key) events.Say:Push("key " .. key) end)
		local said, whole
		function Update()
			if World.attr.said ~= said then said = World.attr.said print("said", said, #Players.All()) end
			local cart = World:FindFirstChild("Cart")
			if cart.Position.X // 1 ~= whole then whole = cart.Position.X // 1 print("cart", whole) end
		end`,
};

const running = [];
afterEach(() => Promise.all(running.splice(0).map((process) => process.stop())));

function launch(words, environment) {
	running.push(start(words, environment));
	return running.at(-1);
}

async function serve(files, environment, command = (folder) => ["serve", folder, "--listen"]) {
	const folder = game(files);
	const server = launch([...command(folder), "127.0.0.1:0", "--web", "127.0.0.1:0"], environment);
	const address = (await server.lines.next("listening on ")).split(" ").at(-1);
	const port = (await server.lines.next("web page at http://127.0.0.1:")).split(":").at(-1);

	return {
		...server,
		folder,
		address,
		port,
		url: `http://${LAN_HOST}:${port}/`,
	};
}

test("a page and a native client meet on one server, and both follow a reload", async () => {
	const server = await serve(ROOM);
	const tab = await Tab.play(await newProfile(), `${server.url}?name=Ada`);
	const ada = await server.lines.next("in Ada");
	await tab.lines.next("secret false");
	await tab.lines.next("said hello from Web 1");

	const native = launch(["join", server.address, "--headless", "--name", "Bo"]);
	await tab.lines.next("said hello from Linux 2");
	await tab.page.keyboard.press("k");
	await native.lines.next("said key K 2");
	await tab.lines.next("cart");

	game(
		{
			"late.client.lua": 'print("reloaded")',
			"assets/big.bin": Buffer.alloc(5 << 20, "data"),
		},
		server.folder,
	);
	await Promise.all([tab.lines.next("reloaded"), native.lines.next("reloaded")]);
	assert.deepEqual(tab.complaints, []);

	await tab.page.reload();
	await server.lines.next("out Ada");
	assert.equal(await server.lines.next("in Ada"), ada);

	await server.stop();
	assert.equal(await tab.ending(), "The server has shut down");
});

test("a page is asked for the password, and refused when the server is full", async () => {
	const server = await serve(
		{ ...ROOM, "game.toml": "[server]\nmax_players = 1" },
		{ MARQUEE_PASSWORD: "open sesame" },
	);
	async function answer(tab, password) {
		await tab.page.locator(".field[type=password]").waitFor();
		await tab.page.keyboard.type(password);
		await tab.page.keyboard.press("Enter");
	}

	const tab = await Tab.play(await newProfile(), server.url);
	await answer(tab, "open barley");
	await tab.page.getByText("the password is wrong").waitFor({ state: "attached" });
	await answer(tab, "open sesame");
	await tab.lines.next("said hello from Web");

	const late = await Tab.play(await newProfile(), server.url);
	await answer(late, "open sesame");
	assert.match(await late.ending(), /the server is full/);
});

test("a hidden tab keeps its server past the time-out, and is up to date when it shows", async () => {
	const server = await serve(ROOM);
	const tab = await Tab.play(await newProfile(), server.url);
	await tab.lines.next("cart");

	const show = await hide(tab);
	await sleep(13_000);
	const whileHidden = Number(tab.lines.with("cart").at(-1).split(" ").at(-1));
	await show();

	await tab.page.keyboard.press("k");
	await tab.lines.next("said key K");
	assert.ok(whileHidden >= 12, `${whileHidden}`);
	assert.deepEqual(server.lines.with("out"), []);
});

test("a packed site joins a hosting player by its page's address, and returns to its own game", async () => {
	const server = await serve(ROOM, {}, (folder) => [folder, "--headless", "--host"]);
	const lobby = `
		Session.Disconnected:Connect(print)
		print("lobby")
		Input.InputBegan:Connect(function(key) Session.Join(if key == "J" then "${LAN_HOST}:${server.port}" else "${LAN_HOST}:${server.port}/wrong") end)`;
	const tab = await Tab.play(await newProfile(), host.pack(game({ "main.client.lua": lobby })).url);

	await tab.page.keyboard.press("w");
	await tab.lines.next("[client] no answer from");
	await tab.page.keyboard.press("j");
	await tab.lines.next("said hello from Web 2");
	await server.stop();
	await tab.lines.next("lobby");
});

test("a page joins through the manual's Caddyfile, over TLS and under a path", async () => {
	const server = await serve(ROOM);
	const spare = net.createServer().listen(0, "127.0.0.1");
	await once(spare, "listening");
	const { port } = spare.address();
	spare.close();

	const manual = /```caddyfile\n(.*?)```/s.exec(fs.readFileSync(path.join(TOP, "docs/web.md"), "utf8"))[1];
	const [folder, local] = [
		newFolder(),
		"{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n",
	];
	fs.writeFileSync(
		path.join(folder, "Caddyfile"),
		local + manual.replace("play.example.com", `${LAN_HOST}:${port}`).replaceAll("8080", server.port),
	);

	const options = {
		cwd: folder,
		env: { ...process.env, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder },
		stdio: "ignore",
	};
	execFileSync("caddy", ["validate", "--adapter", "caddyfile", "--config", "Caddyfile"], options);
	const caddy = spawn("caddy", ["run"], options);
	running.push({ stop: () => caddy.kill() && once(caddy, "exit") });

	const tab = new Tab(await (await newProfile({ ignoreHTTPSErrors: true })).newPage());
	await until(
		() => tab.page.goto(`https://${LAN_HOST}:${port}/chat/`).catch(() => sleep(200)),
		() => "Caddy",
	);
	await tab.lines.next("said hello from Web");
});

test("a page follows a transfer as the same player", async () => {
	const key = path.join(newFolder(), "fleet.key");
	const withKey = (folder) => ["serve", folder, "--key", key, "--listen"];
	const greeting = 'Players.PlayerAdded:Connect(function(player) print("in", player.UserId, player.TransferData)';

	const arena = await serve({ "a.server.lua": `${greeting} end)`, "a.client.lua": 'print("arrived")' }, {}, withKey);
	const onward = `if player:Transfer("${LAN_HOST}:${arena.port}", "red") then print("moved") end`;
	const lobby = await serve({ "a.server.lua": `${greeting} ${onward} end)` }, {}, withKey);
	const tab = await Tab.play(await newProfile(), lobby.url);

	const first = await lobby.lines.next("[server] in");
	assert.equal(await arena.lines.next("[server] in"), first.replace("nil", "red"));
	await lobby.lines.next("[server] moved");
	await tab.lines.next("arrived");
});

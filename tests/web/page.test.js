import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { difference, hide, SIZE, sleep, Tab, until } from "./browser.js";
import { host, newProfile, play } from "./fixture.js";
import { game, nativePicture, TOP } from "./player.js";

const RED_PANEL = `
	local panel = Instance.new("Frame", screen)
	panel.Size, panel.BackgroundColor3 = UDim2.fromScale(1, 1), "#ff0000"`;

const site = (source) => host.pack(game({ "main.client.lua": source }));

test("a page knows its platform, its player's name and their language", async () => {
	const { url } = host.pack(
		game({
			"game.toml": 'name = "<script>__player__ & co"',
			"locales.csv": "key,en,de\nhello,Hello,Hallo",
			"main.server.lua": 'Players.PlayerAdded:Connect(function(player) print("joined", player.Name) end)',
			"main.client.lua": "print(game.Platform, Locale.Get(), pcall(Session.Host))",
		}),
	);
	const tab = await Tab.play(await newProfile({ locale: "de-AT" }), `${url}?name=Zo%C3%AB`);

	await tab.lines.next("[server] joined Zoë");
	assert.match(await tab.lines.next("[client] Web de"), /false.*cannot/);
	assert.equal(await tab.page.locator("h1").textContent(), "<script>__player__ & co");
	assert.equal(await tab.page.evaluate(() => isSecureContext), false);
});

test("it fills a frame at the device's pixel ratio, and follows its size", async () => {
	const { url, site: folder } = site(`${RED_PANEL} function Update() print("size", screen.AbsoluteSize.X) end`);
	fs.writeFileSync(
		path.join(folder, "outer.html"),
		'<body style="margin: 0"><iframe src="." style="border: 0; width: 400px; height: 300px">',
	);
	const tab = await Tab.open(await newProfile({ deviceScaleFactor: 2 }), `${url}outer.html`);

	await tab.lines.next("size 400");
	await tab.page.locator("iframe").evaluate((frame) => frame.style.setProperty("width", "500px"));
	await tab.lines.next("size 500");
	await tab.frames(2);
	assert.equal(await tab.page.frameLocator("iframe").locator("canvas").getAttribute("width"), "1000");
	assert.deepEqual(
		[await tab.colorAt(999, 599), await tab.colorAt(1001, 599)],
		[
			[255, 0, 0],
			[255, 255, 255],
		],
	);
});

test("the progress bar rises while the player downloads", async () => {
	const tab = new Tab(await (await newProfile()).newPage());

	await tab.devtools("Network.emulateNetworkConditions", {
		offline: false,
		latency: 0,
		downloadThroughput: 4e6,
		uploadThroughput: -1,
	});
	await tab.page.goto(site(RED_PANEL).url);
	await tab.page.waitForFunction(() => Math.abs(document.querySelector("progress").position - 0.5) < 0.3);
	await tab.started();
});

test("it says why it cannot start", async () => {
	const { url, site: folder } = site(RED_PANEL);
	const noWebGL = await newProfile();
	await noWebGL.addInitScript(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
	assert.match(await (await Tab.open(noWebGL, url)).ending(), /no WebGL 2/);

	const fromFile = await Tab.open(await newProfile(), pathToFileURL(path.join(folder, "index.html")).href);
	await fromFile.page.getByText("serve its folder over HTTP").waitFor();

	fs.writeFileSync(path.join(folder, "game.zip"), "not a zip");
	assert.match(await (await Tab.open(await newProfile(), url)).ending(), /game\.zip is not/);
	fs.rmSync(path.join(folder, "game.zip"));
	assert.match(await (await Tab.open(await newProfile(), url)).ending(), /game\.zip could not be downloaded \(404\)/);
});

test("a game that quits can be played again", async () => {
	const tab = await play('print("begun") Input.InputBegan:Connect(game.Quit)');

	await tab.lines.next("begun");
	await tab.page.keyboard.press("q");
	assert.equal(await tab.ending(), "The game has ended.");
	await tab.page.getByRole("button", { name: "Play again" }).click();
	await tab.lines.next("begun");
});

test("a lost context comes back with the same picture, and the game runs meanwhile", async () => {
	const tab = await play(`
		local label = Instance.new("TextLabel", screen)
		label.Text, label.TextSize = "Still here", 90
		Instance.new("Part", World).Position = vector.create(0, 0, -5)
		Input.InputBegan:Connect(print)`);
	await tab.frames(5);
	const before = await tab.picture();

	for (const key of ["A", "B"]) {
		await tab.page.evaluate(() => {
			window.loss = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
			window.loss.loseContext();
		});
		await tab.page.keyboard.press(key);
		await tab.lines.next(`[client] ${key}`);
		assert.ok(difference(before, await tab.picture()) > 0.005);

		await tab.page.evaluate(() => window.loss.restoreContext());
		await until(
			async () => difference(before, await tab.picture()) === 0,
			() => `the picture: ${tab.complaints}`,
		);
	}
});

test("a runaway script is stopped, and deep recursion is an error", async () => {
	const tab = await play({
		"a.server.lua": "while true do pcall(function() while true do end end) end",
		"b.client.lua": `
			local function dive() return (string.gsub("x", ".", dive)) end
			print("dived", (pcall(dive)), (pcall(loadstring or error, string.rep("(", 1e5))))
			function Update() print("alive") end`,
	});

	await tab.lines.next("a.server.lua:1: this script ran for 5 s");
	await tab.lines.next("dived false");
	await tab.lines.next("alive");
});

test("a game stands still in a hidden tab, and does not hurry afterwards", async () => {
	const tab = await play({
		"main.server.lua": "function Update() print('tick') end",
		"main.client.lua": "function Update(dt) print('frame', dt) end",
	});

	await tab.frames(10);
	const show = await hide(tab);
	const count = tab.lines.all.length;
	await sleep(1500);
	assert.equal(tab.lines.all.length, count);

	await show();
	await tab.frames(2);
	const first = tab.lines.all.slice(count).findIndex((line) => line.includes("frame"));
	assert.ok(
		first <= 1 && Number(tab.lines.all[count + first].split(" ").at(-1)) < 0.02,
		tab.lines.all.slice(count).join("\n"),
	);
});

test("sound starts at the first gesture, without a gap, and long music streams", async () => {
	const samples = Int16Array.from({ length: 8000 * 12 }, (_, at) => 16384 * Math.sin((2 * Math.PI * 200 * at) / 8000));
	const header = Buffer.from(
		"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\0\0\0\0",
		"latin1",
	);
	header.writeUInt32LE(36 + samples.byteLength, 4);
	header.writeUInt32LE(samples.byteLength, 40);

	const context = await newProfile();
	await context.addInitScript(() => {
		const { start } = AudioBufferSourceNode.prototype;

		window.played = [];
		AudioBufferSourceNode.prototype.start = function (when) {
			window.played.push({ when, samples: [...this.buffer.getChannelData(0)] });
			start.call(this, when);
		};
	});
	const files = {
		"hum.wav": Buffer.concat([header, Buffer.from(samples.buffer)]),
		"main.client.lua": 'Sound.Play("hum.wav", { Loop = true }) function Update() print("frame") end',
	};
	const tab = await Tab.open(context, host.pack(game(files)).url);

	// Playwright's own scripts count as gestures, so none is run until the first check.
	for (let frame = 0; frame < 20; frame++) await tab.lines.next("frame");
	assert.equal(await tab.page.evaluate(() => window.played.length), 0);
	await tab.page.mouse.click(5, 5);
	await tab.page.waitForFunction(() => window.played.length > 40);

	const played = await tab.page.evaluate(() => window.played);
	const joined = played.filter(
		({ when }, at) => at > 0 && Math.abs(when - played[at - 1].when - played[at - 1].samples.length / 48000) < 1e-6,
	);
	const heard = played.flatMap((block) => block.samples).slice(0, 12_000);
	const rises = heard.filter((level, at) => level >= 0 && heard[at - 1] < 0).length;
	assert.ok(joined.length > played.length / 2, `${joined.length} of ${played.length}`);
	assert.ok(Math.abs(rises - 50) <= 1 && Math.abs(Math.max(...heard) - 0.5) < 0.02, `${rises} ${Math.max(...heard)}`);
});

test("Thai breaks as it does natively, by a dictionary that only such a game fetches", async () => {
	await play(RED_PANEL);
	assert.deepEqual(
		host.requests.filter((name) => name.endsWith(".bin")),
		[],
	);

	// With one font and the same widths, the count of lines shows where they may break.
	const source = `
		local label = Instance.new("TextLabel", screen)
		label.Text, label.TextWrapped, label.SizeModeX, label.SizeModeY = string.rep("ภาษา", 6), true, "Fixed", "Fit"
		local word = Instance.new("TextLabel", screen)
		word.Text = "ภาษา"
		function Update()
			label.Size = UDim2.fromOffset(word.TextBounds.X * 1.8, 0)
			print("lines", label.LineCount)
		end`;
	const tab = await play(source);

	await tab.lines.next("lines 6");
	assert.deepEqual(
		host.requests.filter((name) => name.endsWith(".bin")),
		["thaidict.bin"],
	);
});

test("characters that the game has no font for are drawn in the system's, as they are natively", async () => {
	const folder = game({
		"main.client.lua": `
			local label = Instance.new("TextLabel", screen)
			label.Text, label.TextSize, label.TextColor3 = "日本語 한글", 120, "#40ff40"`,
	});
	const native = nativePicture(folder, SIZE);
	const tab = await Tab.play(await newProfile(), host.pack(folder).url);

	await until(
		async () => difference(native, await tab.picture()) < 0.012,
		() => "the same glyphs",
	);
	assert.ok(difference(native, nativePicture(path.join(TOP, "examples/hello"), SIZE)) > 0.02);
});

test("a root with SafeArea keeps clear of a phone's notch", async () => {
	const tab = await play({
		"main.client.lua": `
			local corner = Instance.new("Frame", screen)
			Input.Action("Mind", { "M" }).Began:Connect(function()
				screen.SafeArea = true
				task.wait(0.5)
				print("corner", corner.AbsolutePosition.X, corner.AbsolutePosition.Y)
			end)`,
	});

	await tab.devtools("Emulation.setSafeAreaInsetsOverride", { insets: { left: 44, top: 7 } });
	await tab.page.keyboard.press("m");
	assert.match(await tab.lines.next("corner"), /corner\s44\s7/);
});

test("a screen reader finds a table's rows, headers and cells, and follows a link", async () => {
	const tab = await play({
		"main.client.lua": `
			local rows = {}
			for index = 1, 100000 do rows[index] = { Name = "Row " .. index, Score = -index } end
			require("@std/widgets").Table({ Parent = screen, Size = Vector2.new(400, 200), Columns = { "Name", "Score" }, Rows = rows })

			local label = Instance.new("TextLabel", screen)
			label.Position, label.Text = Vector2.new(0, 300), "the shop"
			label:SetTextSpans({ { len = 4 }, { len = 4, link = "store" } })
			label.LinkActivated:Connect(function(link) print("followed", link) end)`,
	});
	const table = tab.page.getByRole("table");
	const secondRow = table.locator("[aria-rowindex='2']");

	await secondRow.getByRole("cell", { name: "Row 1", exact: true }).waitFor({ state: "attached" });
	assert.equal(await table.getAttribute("aria-rowcount"), "100001");
	await table.getByRole("columnheader", { name: "Score" }).getByRole("button").dispatchEvent("click");
	await secondRow.getByRole("cell", { name: "Row 100000" }).waitFor({ state: "attached" });

	await tab.page.getByRole("link", { name: "shop" }).dispatchEvent("click");
	assert.match(await tab.lines.next("followed"), /store/);
});

test("groups and blurs are drawn as they are natively", async () => {
	const files = {
		"main.client.lua": `
			local function box(parent, x, color)
				local node = Instance.new("Frame", parent)
				node.Position, node.Size, node.BackgroundColor3 = Vector2.new(x, x / 2), Vector2.new(300, 200), color
				return node
			end
			local group = box(screen, 50, "#ff0000")
			local glass = box(screen, 200, "#000000")
			box(group, 100, "#00ff00").CornerRadii = Rect.new(0, 80, 0, 40)
			group.GroupOpacity, glass.BackdropBlur, glass.BackgroundTransparency = 0.6, 20, 1`,
	};
	const tab = await play(files);

	assert.ok(difference(nativePicture(game(files), SIZE), await tab.picture()) < 0.001);
});

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { sleep, Tab } from "./browser.js";
import { host, newProfile } from "./fixture.js";
import { game } from "./player.js";

const COUNT = `
	local visits = (Store.Get("visits") or 0) + 1
	Store.Set("visits", visits)
	print("visit", visits)`;
const VISITS = {
	"main.server.lua": COUNT,
	"main.client.lua": `${COUNT} print("user", Players.LocalPlayer.UserId)`,
};

const userOf = (tab) => tab.lines.next("user");

test("both sides' stores and the player's key outlast a reload, apart for each game", async () => {
	const [context, one, other] = [await newProfile(), host.pack(game(VISITS)), host.pack(game(VISITS))];
	const tab = await Tab.play(context, one.url);
	const user = await userOf(tab);

	await tab.page.goto(`${one.url}index.html?name=Ada`);
	await tab.lines.next("[server] visit 2");
	await tab.lines.next("[client] visit 2");
	assert.equal(await userOf(tab), user);

	await tab.page.goto(other.url);
	await tab.lines.next("[server] visit 1");
	assert.notEqual(await userOf(tab), user);
});

test("a game with an id keeps its saves when it moves, and only its newest tab saves", async () => {
	const [context, files] = [await newProfile(), { ...VISITS, "game.toml": 'id = "mine"' }];
	const first = await Tab.play(context, host.pack(game(files)).url);
	const second = await Tab.play(context, host.pack(game(files)).url);

	await second.lines.next("[client] visit 2");
	await first.page.getByText("opened in another tab").waitFor();
});

test("a tab that dies loses less than its last second", async () => {
	const source = `
		print("kept", Store.Get("frame"))
		local frame = 0
		function Update() frame += 1 Store.Set("frame", frame) print("frame", frame) end`;
	const [context, { url }] = [await newProfile(), host.pack(game({ "main.client.lua": source }))];
	const tab = await Tab.play(context, url);

	await sleep(1500);
	const written = tab.lines.with("frame ").length;
	await sleep(1000);
	await Promise.all([tab.page.waitForEvent("crash"), tab.page.goto("chrome://kill").catch(() => {})]);

	const kept = await (await Tab.play(context, url)).lines.next("kept");
	assert.ok(written > 0 && Number(kept.split(" ").at(-1)) >= written, `${kept} of ${written}`);
});

test("game.Closing fires as the page goes, and the core menu's settings last", async () => {
	const source = `
		print("closed", Store.Get("closed"), Window.UIScale)
		game.Closing:Connect(function() Store.Set("closed", true) end)`;
	const tab = await Tab.play(await newProfile(), host.pack(game({ "main.client.lua": source })).url);

	for (const key of ["Escape", "Tab", "Tab", "Enter", "ArrowDown", "Enter"]) await tab.page.keyboard.press(key);
	await tab.page.getByRole("combobox").getByText("125%").waitFor({ state: "attached" });
	await tab.page.reload();
	await tab.lines.next("closed true 1.25");
});

test("with storage refused, the game runs and says so", async () => {
	const context = await newProfile();
	await context.addInitScript(() => {
		IDBFactory.prototype.open = () => {
			throw new DOMException("denied", "SecurityError");
		};
	});
	const tab = await Tab.play(context, host.pack(game(VISITS)).url);

	await tab.lines.next("[client] visit 1");
	await tab.page.getByText("cannot be saved, because the browser refused storage").waitFor();
	await tab.page.getByRole("button", { name: "OK" }).click();
	await tab.page.getByText("cannot be saved").waitFor({ state: "hidden" });
});

test("a database of format 1 opens, with its saves and its key", async () => {
	const { user, entries } = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "format-1.json")));
	const { url, site } = host.pack(game({ ...VISITS, "game.toml": 'id = "old"' }));
	fs.writeFileSync(path.join(site, "blank.html"), "");
	const tab = await Tab.open(await newProfile(), `${url}blank.html`);

	await tab.page.evaluate(async (saved) => {
		const request = indexedDB.open("marquee old", 1);
		request.onupgradeneeded = () => {
			const store = request.result.createObjectStore("entries", {
				keyPath: ["file", "key"],
			});
			for (const entry of saved) store.put(entry);
		};
		await new Promise((resolve) => request.addEventListener("success", resolve));
	}, entries);
	await tab.page.goto(url);

	await tab.lines.next("[server] visit 2");
	await tab.lines.next("[client] visit 2");
	await tab.lines.next(`user ${user}`);
});

test("a page's shared store outlasts a reload", async () => {
	const source = `
		local visits = SharedStore.Open("a"):Update("visits", function(old) return (old or 0) + 1 end)
		print(\`visit {visits} {SharedStore.OpenOrdered("a"):Add("ada", 5)}\`)`;
	const [context, { url }] = [await newProfile(), host.pack(game({ "main.server.lua": source }))];
	const tab = await Tab.play(context, url);

	await tab.lines.next("[server] visit 1 5");
	await tab.page.goto(`${url}index.html?name=Ada`);
	await tab.lines.next("[server] visit 2 10");
});

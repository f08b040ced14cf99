import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { difference, SIZE, Tab, until } from "./browser.js";
import { host, newProfile } from "./fixture.js";
import { game, nativePicture, newFolder, TOP } from "./player.js";

/** The share of a first screen's pixels that may differ from the native picture's. */
const TOLERANCE = 0.003;
/** Its robot sets off once a job has found the path, which is on no fixed frame. */
const LOOSER = { world3d: 0.008 };
const FRAMES = 40;
const SEEDS = { "!.client.lua": "math.randomseed(1)", "!.server.lua": "math.randomseed(1)" };

/** Runs in the page: its first frames each take 1/60 s, as a native screenshot's do, and time then stands still. */
function holdTime(count) {
	const request = window.requestAnimationFrame;
	let [frames, offset] = [0, undefined];

	window.requestAnimationFrame = (callback) =>
		request((now) => {
			const held = (Math.min(++frames, count) * 1000) / 60;

			if (window.isReleased) offset ??= now - held;
			callback(offset === undefined ? held : now - offset);
		});
}

const sees = (tab, role, name) => tab.page.getByRole(role, { name }).first().waitFor({ state: "attached" });
const reads = (tab, text) => tab.page.locator("#access").getByText(text).first().waitFor({ state: "attached" });

async function press(tab, ...keys) {
	for (const key of keys) await tab.page.keyboard.press(key, { delay: 30 });
}

/** A control may still be sliding into place, so it is clicked until `outcome` shows. */
function clickFor(tab, name, outcome) {
	const click = async () => {
		const box = await tab.page
			.getByRole("button", { name })
			.first()
			.boundingBox({ timeout: 500 })
			.catch(() => null);
		if (box) await tab.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
		return outcome
			.first()
			.waitFor({ state: "attached", timeout: 2000 })
			.then(
				() => true,
				() => false,
			);
	};
	return until(click, () => `a click on ${name} to work`);
}

const text = (tab, words) => tab.page.locator("#access").getByText(words, { exact: true });

const PLAYS = {
	async lanterns(tab) {
		await tab.click("button", "Row 3, column 3");
		await press(tab, "ArrowRight", "ArrowRight", "Enter");
		await text(tab, "2").first().waitFor({ state: "attached" });
	},

	async jetsam(tab) {
		await clickFor(tab, "Play", tab.page.getByRole("button", { name: "Deal" }));
		await clickFor(tab, "Deal", text(tab, "Round 1"));
		await press(tab, "t");
		await tab.page.locator(".field:focus").waitFor();
		await tab.page.keyboard.type("Fair winds");
		await press(tab, "Enter");
		await reads(tab, "Fair winds");
	},

	async hushwood(tab) {
		await clickFor(tab, "New game", tab.page.getByRole("button", { name: "Nine in the morning" }));
		await until(
			async () => {
				await press(tab, "Enter");
				return (await tab.page.locator("#access [role=button]").count()) === 0;
			},
			() => "the conversation to end",
		);

		const before = await tab.picture();
		await tab.page.keyboard.down("s");
		await until(
			async () => difference(before, await tab.picture()) > 0.2,
			() => "the hero to walk",
		);
	},

	async skyfall(tab) {
		await clickFor(tab, /^Play$/, text(tab, "Ready to fall?"));
		await press(tab, "w", "Space");
		await clickFor(tab, "Start match", tab.page.locator("#access").getByText(/^Round /));

		await press(tab, "m");
		await sees(tab, "button", "Title screen");
	},

	async emberwatch(tab) {
		await clickFor(tab, /^Play$/, text(tab, "P1"));

		// The first hero starts due south of the fire, and the night begins once they stand by it.
		await tab.page.keyboard.down("w");
		await reads(tab, "Hour 1 of 6");
		await tab.page.keyboard.up("w");

		await press(tab, "j", "Space", "Escape");
		await sees(tab, "button", "Resume");
	},

	async nightshift(tab) {
		await clickFor(tab, /^Play$/, text(tab, "Wave 1"));
		await press(tab, "w", "v", "g");
		await reads(tab, "Grenades 1");

		await press(tab, "m");
		await sees(tab, "button", "Resume");
	},
};

/** Clicks the first controls, and presses keys that most games use. */
async function poke(tab) {
	for (const button of (await tab.page.locator("#access [role=button]:not([aria-label=Quit])").all()).slice(0, 3)) {
		const box = await button.boundingBox({ timeout: 500 }).catch(() => null);
		if (box) await tab.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
	}
	for (const key of ["Tab", "ArrowDown", "Enter", "w", "Space"]) await tab.page.keyboard.press(key, { delay: 30 });
	await tab.frames(5);
}

for (const shelf of ["games", "examples"]) {
	for (const name of fs.readdirSync(path.join(TOP, shelf))) {
		test(`${shelf}/${name} looks as it does natively, and plays`, async () => {
			const folder = newFolder();
			fs.cpSync(path.join(TOP, shelf, name), folder, { recursive: true });
			game(SEEDS, folder);

			// What a game shows only on the web must be in the native picture too.
			for (const file of fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".lua"))) {
				const script = path.join(folder, file);
				fs.writeFileSync(script, fs.readFileSync(script, "utf8").replaceAll("game.Platform", '("Web")'));
			}

			const [native, profile] = [nativePicture(folder, SIZE, "--frames", `${FRAMES}`), await newProfile()];
			await profile.addInitScript(holdTime, FRAMES);
			const tab = await Tab.play(profile, host.pack(folder).url);

			let least = 1;
			const isAlike = async () => {
				least = Math.min(least, difference(native, await tab.picture()));
				return least <= (LOOSER[name] ?? TOLERANCE);
			};
			await until(isAlike, () => `the native picture, which is ${least} different`);

			await tab.page.evaluate(() => {
				window.isReleased = true;
			});
			await (shelf === "games" ? PLAYS[name] : poke)(tab);
			assert.deepEqual(tab.complaints, []);
			assert.equal(await tab.page.locator("#card").isVisible(), false);
		});
	}
}

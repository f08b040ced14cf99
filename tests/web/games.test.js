import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { difference, SIZE, Tab, until } from "./browser.js";
import { host, newProfile } from "./fixture.js";
import { nativePicture, TOP } from "./player.js";

/** The share of a first screen's pixels that may differ from the native picture's. */
const STILL = 0.002;
/** The games whose first screen moves or is random, and how much that can change it. */
const MOVING = {};

const sees = (tab, role, name) =>
	tab.page.getByRole(role, { name }).first().waitFor({ state: "attached" });
const reads = (tab, text) =>
	tab.page
		.locator("#access")
		.getByText(text)
		.first()
		.waitFor({ state: "attached" });

const PLAYS = {};

/** Clicks the first controls, and presses keys that most games use. */
async function poke(tab) {
	for (const button of (
		await tab.page.locator("#access [role=button]").all()
	).slice(0, 3)) {
		const box = await button.boundingBox({ timeout: 500 }).catch(() => null);
		if (box)
			await tab.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
	}
	for (const key of ["Tab", "ArrowDown", "Enter", "w", "Space"])
		await tab.page.keyboard.press(key, { delay: 30 });
	await tab.frames(5);
}

for (const shelf of ["games", "examples"]) {
	for (const name of fs.readdirSync(path.join(TOP, shelf))) {
		test(`${shelf}/${name} looks as it does natively, and plays`, async () => {
			const folder = path.join(TOP, shelf, name);
			const native = nativePicture(folder, SIZE, "--frames", "60");
			const tab = await Tab.play(await newProfile(), host.pack(folder).url);

			let least = 1;
			const isAlike = async () => {
				least = Math.min(least, difference(native, await tab.picture()));
				return least <= (MOVING[name] ?? STILL);
			};
			await until(
				isAlike,
				() => `the native picture, which is ${least} different`,
			);

			await (shelf === "games" ? PLAYS[name] : poke)(tab);
			assert.deepEqual(tab.complaints, []);
			assert.equal(await tab.page.locator("#card").isVisible(), false);
		});
	}
}

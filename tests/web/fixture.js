// What each file of tests starts with: a browser, a host, and a fresh profile for each test.

import { after, afterEach } from "node:test";
import { launch, SIZE, Tab } from "./browser.js";
import { game, staticHost } from "./player.js";

export const browser = await launch();
export const host = await staticHost();

after(() => browser.close());
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

export const newProfile = (options = {}) => browser.newContext({ viewport: SIZE, locale: "en-US", ...options });

/** Packs a game of one client script, or of these files, and plays it in a new profile. */
export async function play(files, options) {
	const folder = game(typeof files === "string" ? { "main.client.lua": files } : files);

	return Tab.play(await newProfile(options), host.pack(folder).url);
}

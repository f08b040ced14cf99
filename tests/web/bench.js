// The web player's half of `make bench`. Its arguments are a game to launch, and games to time a step of.
// It prints the player's gzipped bytes, the launch's milliseconds, and each step's.

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { launch, Tab } from "./browser.js";
import { staticHost } from "./player.js";

const [launched, ...stepped] = process.argv.slice(2);
const [browser, host] = [await launch(), await staticHost()];
const viewport = { width: 1280, height: 720 };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Each launch has an empty cache, and counts until the first picture's pixels can be read. */
async function timeLaunch(url) {
	const context = await browser.newContext({ viewport });
	await context.addInitScript(() => {
		const observer = new MutationObserver(() => {
			if (!document.getElementById("card")?.hidden) return;

			const gl = document.querySelector("canvas").getContext("webgl2");
			gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
			console.log("drawn", performance.now());
			observer.disconnect();
		});
		observer.observe(document, { attributeFilter: ["hidden"], subtree: true });
	});

	const line = await (await Tab.open(context, url)).lines.next("drawn");
	await context.close();
	return Number(line.split(" ")[1]);
}

async function timeStep(folder) {
	const { url, site } = host.pack(folder);
	const player = /marquee\/\w+/.exec(fs.readFileSync(path.join(site, "index.html"), "utf8"))[0];
	fs.writeFileSync(
		path.join(site, "bare.html"),
		'<html data-bytes="1"><canvas id="canvas"></canvas><progress id="progress"></progress><p id="access">',
	);
	const tab = await Tab.open(await browser.newContext(), `${url}bare.html`);

	const times = await tab.page.evaluate(
		async ([script, size]) => {
			const ask = await (await import(script)).loadEngine();
			const game = new Uint8Array(await (await fetch("game.zip")).arrayBuffer());
			const step = (events) => ask({ type: "frame", seconds: 1 / 60, events, draws: false }, new Uint8Array());

			ask({ type: "start", server: null, name: null, languages: [], saved: [], size: { ...size, scale: 1 } }, game);
			step([{ type: "mouse", x: size.width / 2, y: size.height / 2, buttons: 0, isLocked: false }]);

			// A page's clock is coarse, so steps are timed 20 at a time. The first rounds let the compiler warm up.
			const rounds = [];
			while (rounds.length < 45) {
				await new Promise((resolve) => setTimeout(resolve, 20));
				const began = performance.now();
				for (let count = 0; count < 20; count++) if (!step([]).frame) throw new Error("the game has ended");
				rounds.push((performance.now() - began) / 20);
			}
			return rounds.slice(15);
		},
		[`./${player}/engine.js`, viewport],
	);
	await tab.page.context().close();
	return median(times);
}

const { url, site } = host.pack(launched);
const launches = [];
while (launches.length < 7) launches.push(await timeLaunch(url));

const fetched = fs
	.readdirSync(site, { recursive: true })
	.filter((file) => host.requests.includes(path.basename(file)) && file !== "game.zip");
const figures = [
	fetched.reduce((sum, file) => sum + gzipSync(fs.readFileSync(path.join(site, file))).length, 0),
	median(launches),
];
for (const folder of stepped) figures.push(await timeStep(folder));

console.log(figures.join(" "));
await browser.close();

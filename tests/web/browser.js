// Chromium, and a tab of it that is playing.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const SIZE = { width: 960, height: 540 };
/** A name for this machine that, like an address on a LAN, is not a secure context. */
export const LAN_HOST = "lan.test";
const TIMEOUT = Number(process.env.MARQUEE_TIMEOUT ?? 60_000);

export function launch() {
	return chromium.launch({
		executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
		args: [
			"--use-angle=swiftshader",
			"--enable-unsafe-swiftshader",
			"--autoplay-policy=document-user-activation-required",
			"--no-proxy-server",
			`--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
		],
	});
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function until(check, describe) {
	for (const began = Date.now(); Date.now() - began < TIMEOUT; await sleep(25)) {
		const value = await check();
		if (value) return value;
	}
	assert.fail(`gave up waiting for ${describe()}`);
}

/** The lines that a page or a process has printed. */
export class Lines {
	all = [];
	#read = 0;

	/** Waits for the next line that has `text` in it. */
	async next(text) {
		const index = () => this.all.findIndex((line, at) => at >= this.#read && line.includes(text)) + 1;

		this.#read = await until(index, () => `"${text}" after line ${this.#read} of:\n${this.all.join("\n")}`);
		return this.all[this.#read - 1];
	}

	with(text) {
		return this.all.filter((line) => line.includes(text));
	}
}

export class Tab {
	lines = new Lines();
	/** Warnings and errors, the page's and the game's. */
	complaints = [];

	constructor(page) {
		this.page = page;
		page.setDefaultTimeout(TIMEOUT);
		page.on("pageerror", (error) => this.complaints.push(String(error.stack)));
		page.on("console", (message) => {
			const text = message.text();

			this.lines.all.push(text);
			if (["warning", "error"].includes(message.type()) && !/GPU stall|^\[client\] joined /.test(text))
				this.complaints.push(text);
		});
	}

	static async open(context, url) {
		const tab = new Tab(await context.newPage());

		await tab.page.goto(url);
		return tab;
	}

	static async play(context, url) {
		const tab = await Tab.open(context, url);

		await tab.started();
		return tab;
	}

	async started() {
		await this.page.locator("#progress").waitFor({ state: "hidden" });
		assert.equal(
			await this.page
				.locator("#message")
				.textContent()
				.then((text) => text.replace(/^This game needs.*/, "")),
			"",
		);
	}

	/** What the card says once the game has ended, or failed to start. */
	async ending() {
		await this.page.locator("#again").waitFor();
		return this.page.locator("#message").textContent();
	}

	frames(count) {
		return this.page.evaluate(async (left) => {
			for (; left > 0; left--) await new Promise(requestAnimationFrame);
		}, count);
	}

	/** The middle of the control that a screen reader knows by this role and name. */
	async centre(role, name) {
		const box = await this.page.getByRole(role, { name }).first().boundingBox();
		return [box.x + box.width / 2, box.y + box.height / 2];
	}

	async click(role, name) {
		await this.page.mouse.click(...(await this.centre(role, name)));
	}

	async picture() {
		return PNG.sync.read(await this.page.screenshot());
	}

	async colorAt(x, y) {
		const { data, width } = await this.picture();
		return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
	}

	async devtools(method, parameters) {
		this.session ??= await this.page.context().newCDPSession(this.page);
		return this.session.send(method, parameters);
	}

	/** Sends a touch event. `fingers` maps each finger's number to its place. */
	async touch(type, fingers) {
		const touchPoints = Object.entries(fingers).map(([id, [x, y]]) => ({
			id: Number(id),
			x,
			y,
		}));

		await this.devtools("Input.dispatchTouchEvent", { type, touchPoints });
		await this.frames(2);
	}
}

/** The share of pixels that differ by more than rounding and antialiasing would make them. */
export function difference(a, b) {
	assert.deepEqual([a.width, a.height], [b.width, b.height]);

	let count = 0;
	for (let at = 0; at < a.data.length; at += 4) {
		count += [0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 24);
	}
	return count / (a.width * a.height);
}

/**
 * Hides a tab as a browser does: it gets no frames, and its timers come once a minute. Headless Chromium has no
 * tabs to switch between. Resolves to a function that shows it again.
 */
export async function hide(tab) {
	const setHidden = (hidden) =>
		tab.page.evaluate(async (isHidden) => {
			window.held ??= { frames: [], request: window.requestAnimationFrame };
			const { held } = window;

			window.requestAnimationFrame = isHidden ? (callback) => held.frames.push(callback) : held.request;
			if (isHidden) await new Promise((resolve) => held.request.call(window, resolve));
			for (let timer = 1; isHidden && timer < 100; timer++) clearInterval(timer);

			Object.defineProperty(document, "hidden", {
				value: isHidden,
				configurable: true,
			});
			document.dispatchEvent(new Event("visibilitychange"));
			if (!isHidden) held.frames.splice(0).forEach(requestAnimationFrame);
		}, hidden);

	await setHidden(true);
	return () => setHidden(false);
}

// The native player, and a static host for the sites that it packs.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { PNG } from "pngjs";
import { LAN_HOST, Lines } from "./browser.js";

export const TOP = path.resolve(import.meta.dirname, "../..");
const PLAYER = process.env.MARQUEE_PLAYER;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "marquee-web-"));
const children = new Set();

process.on("exit", () => {
	for (const child of children) child.kill("SIGKILL");
	fs.rmSync(scratch, { recursive: true });
});

export const newFolder = () => fs.mkdtempSync(path.join(scratch, "x"));

/** Writes a game's files, by path, in a folder that is named `game`. */
export function game(files, folder = path.join(newFolder(), "game")) {
	for (const [name, text] of Object.entries(files)) {
		fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
		fs.writeFileSync(path.join(folder, name), text);
	}
	return folder;
}

export const run = (...words) => execFileSync(PLAYER, words, { encoding: "utf8", stdio: "pipe" });

export function start(words, environment = {}) {
	const child = spawn(PLAYER, [...words, "--data", newFolder()], {
		env: { ...process.env, ...environment },
	});
	const lines = new Lines();

	for (const input of [child.stdout, child.stderr])
		readline.createInterface({ input }).on("line", (line) => lines.all.push(line));
	children.add(child);
	return {
		lines,
		async stop() {
			if (child.kill()) await once(child, "exit");
		},
	};
}

export function nativePicture(folder, { width, height }, ...flags) {
	const file = path.join(newFolder(), "native.png");

	run("screenshot", folder, file, "--size", `${width}x${height}`, ...flags);
	return PNG.sync.read(fs.readFileSync(file));
}

/** Serves files as the plainest host would: under a path, with no compression, and knowing few types. */
export async function staticHost() {
	const root = newFolder();
	const requests = [];
	const types = {
		".html": "text/html",
		".js": "text/javascript",
		".css": "text/css",
	};

	const server = http.createServer((request, response) => {
		const file = path.join(root, new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html"));

		requests.push(path.basename(file));
		fs.readFile(file, (error, bytes) => {
			response.writeHead(error ? 404 : 200, {
				"Content-Type": types[path.extname(file)] ?? "application/octet-stream",
			});
			response.end(bytes);
		});
	});
	await once(server.listen(0, "127.0.0.1").unref(), "listening");
	server.on("connection", (socket) => socket.unref());

	let count = 0;
	return {
		requests,
		/** Packs a game. Returns its site's address and folder. */
		pack(folder) {
			const place = `some/where/${++count}`;

			run("pack", folder, "--web", "-o", path.join(root, place));
			return {
				url: `http://${LAN_HOST}:${server.address().port}/${place}/`,
				site: path.join(root, place),
			};
		},
	};
}

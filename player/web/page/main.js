// Starting the game, and its loop.

import { showAccess } from "./access.js";
import { download, loadEngine } from "./engine.js";
import { listenForInput, pollPads, rumble } from "./input.js";
import { canvas, events, showEnding, showGame } from "./page.js";
import { fitCanvas, followScreen, listenToScreen, measure } from "./screen.js";
import { serveSockets } from "./sockets.js";
import { playSound } from "./sound.js";
import { flush, loadSaves, save } from "./storage.js";
import { supply } from "./supplies.js";
import { followField } from "./text.js";

/** In milliseconds: the longest that an online game waits for the browser to ask for a frame. */
const LONGEST_ONLINE_WAIT = 200;

/** @type {Awaited<ReturnType<typeof loadEngine>> | undefined} */
let engine;
/** @type {number | undefined} */
let lastFrame;
let lastFrameEnded = 0;
let isOnline = false;
let hasEnded = false;
let hasDrawn = false;

/** @param {string | null} failure */
function end(failure) {
	if (!hasEnded) {
		hasEnded = true;
		flush();
		followField(null);
		showEnding(
			failure ? failure.replace(/^./, (first) => first.toUpperCase()) : "The game has ended.",
			failure ? "Try again" : "Play again",
		);
	}
}

/** @type {import("./protocol.js").Ask} */
function ask(request, attachment = new Uint8Array()) {
	let reply;
	try {
		reply = engine?.(request, attachment);
	} catch (error) {
		engine = undefined;
		console.error(error);
		end(`The player has crashed: ${error}`);
	}

	if (reply) {
		save(reply.saves);
		serveSockets(reply, ask, keepUp);
		if (reply.ending) end(reply.ending.failure);
	}
	return reply;
}

/** @param {number} now @param {boolean} isShown */
function runFrame(now, isShown) {
	// A browser's clock is coarse, and scripts tell one frame from the next by its time.
	const seconds = Math.max(0.1, now - (lastFrame ?? now - 1000 / 60)) / 1000;
	// Asking before the first picture would make the context, which is the player's to make.
	const draws = isShown && !(hasDrawn && canvas.getContext("webgl2")?.isContextLost());

	lastFrame = Math.max(now, lastFrame ?? now);
	if (draws) fitCanvas();
	pollPads();
	const frame = ask({
		type: "frame",
		seconds,
		events: events.splice(0),
		draws,
	})?.frame;
	if (!frame) return;

	if (draws && !hasDrawn) {
		hasDrawn = true;
		showGame();
		performance.mark("first frame");
	}
	if (frame.title && frame.title !== document.title) document.title = frame.title;
	if (frame.access) showAccess(frame.access);
	if (frame.cursor) canvas.style.cursor = frame.cursor;
	for (const order of frame.rumbles) rumble(...order);
	if (frame.hasSound) playSound(seconds, ask);
	followField(frame.field);
	followScreen(frame);
	supply(frame, ask);
	isOnline = frame.isOnline;
	lastFrameEnded = performance.now();
}

/** A hidden tab gets no frames and few timers, but it still gets its server's messages. */
function keepUp() {
	if (isOnline && performance.now() - lastFrameEnded > LONGEST_ONLINE_WAIT) runFrame(performance.now(), false);
}

/** @param {number} now */
function animate(now) {
	if (!hasEnded) {
		requestAnimationFrame(animate);
		runFrame(now, true);
	}
}

async function start() {
	const { game } = document.documentElement.dataset;
	if (typeof WebAssembly === "undefined") throw new Error("this browser has no WebAssembly, or it is turned off");

	const zip = game ? download(new URL(game, location.href)).then((file) => file.arrayBuffer()) : new ArrayBuffer(0);
	const loading = Promise.all([loadEngine(), zip]);
	const hasWebGL = async () => {
		if (!document.createElement("canvas").getContext("webgl2")) {
			throw new Error("this browser has no WebGL 2; turn on graphics acceleration in its settings");
		}
	};

	const [[loaded, bytes]] = await Promise.all([loading, hasWebGL()]);
	const saved = await loadSaves();
	const [server, name] = [
		game ? null : new URL(".", location.href).href,
		new URLSearchParams(location.search).get("name"),
	];

	engine = loaded;
	ask(
		{
			type: "start",
			server,
			name,
			languages: navigator.languages,
			saved,
			size: measure(),
		},
		new Uint8Array(bytes),
	);
	listenForInput(() => runFrame(performance.now(), false));
	listenToScreen();
	setInterval(keepUp, LONGEST_ONLINE_WAIT);
	requestAnimationFrame(animate);
}

canvas.addEventListener("webglcontextlost", (event) => {
	event.preventDefault();
	ask({ type: "contextLost" });
});
document.addEventListener("visibilitychange", () => {
	// A game of one's own stands still while it is hidden.
	if (!isOnline) lastFrame = undefined;
	flush();
});
addEventListener("pagehide", () => ask({ type: "close" }));
addEventListener("pageshow", (event) => event.persisted && location.reload());

start().catch((error) => {
	console.error(error);
	end(`The game cannot start: ${error.message}`);
});

// Downloading the player, and calling it.

import { canvas, showProgress } from "./page.js";
import load from "./player.js";

const totalBytes = Number(document.documentElement.dataset.bytes);
let loadedBytes = 0;

/** Fetches a file, and counts it towards the progress bar. @param {URL} url @param {string} type */
export async function download(url, type = "application/octet-stream") {
	const name = url.pathname.split("/").pop();
	const response = await fetch(url).catch(() => undefined);
	if (!response?.ok || !response.body) {
		throw new Error(`${name} could not be downloaded (${response?.status ?? "no connection"})`);
	}

	const counter = new TransformStream({
		transform(chunk, stream) {
			loadedBytes += chunk.length;
			showProgress(loadedBytes / totalBytes);
			stream.enqueue(chunk);
		},
	});
	// The type is given here, since not every host knows WebAssembly's.
	return new Response(response.body.pipeThrough(counter), {
		headers: { "Content-Type": type },
	});
}

/** Resolves to a function that sends the player a request, and returns its reply. */
export async function loadEngine() {
	const code = await WebAssembly.compileStreaming(
		download(new URL("player.wasm", import.meta.url), "application/wasm"),
	).catch((error) => {
		throw error instanceof WebAssembly.CompileError
			? new Error("player.wasm is damaged, or this browser is too old for it", { cause: error })
			: error;
	});
	/** @type {import("./player.js").Player} */
	const player = await new Promise((resolve, reject) => {
		load({
			canvas,
			printErr: (line) => console.warn(line),
			instantiateWasm: (imports, done) => WebAssembly.instantiate(code, imports).then(done, reject),
		}).then(resolve, reject);
	});
	const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

	/**
	 * @param {import("./protocol.js").Request} request
	 * @param {Uint8Array} attachment
	 * @returns {import("./protocol.js").Reply}
	 */
	return (request, attachment) => {
		// Half of a surrogate pair is not text, and JSON would keep it as an escape.
		const wellFormed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
			typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
		const json = encoder.encode(JSON.stringify(request, wellFormed));

		const inbox = player._marquee_request(json.length + attachment.length);
		player.HEAPU8.set(json, inbox);
		player.HEAPU8.set(attachment, inbox + json.length);

		const outbox = player._marquee_answer(json.length);
		const lengths = new DataView(player.HEAPU8.buffer, outbox);
		const middle = outbox + 8 + lengths.getUint32(0, true);
		return {
			...JSON.parse(decoder.decode(player.HEAPU8.subarray(outbox + 8, middle))),
			attachment: player.HEAPU8.slice(middle, middle + lengths.getUint32(4, true)),
		};
	};
}

// Sound, queued a little ahead on each frame. An AudioWorklet would need a second thread, and HTTPS.

const RATE = 48000;
/** In seconds. The queue is kept longer than the longest recent frame, within these bounds. */
const [SHORTEST_QUEUE, LONGEST_QUEUE] = [0.05, 0.5];

/** @type {AudioContext | undefined} */
let context;
/** The sample at which the queue ends, by the context's clock. */
let queuedUntil = 0;
let longestFrame = 0;

// A browser allows sound only once the player has done something.
for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) {
	addEventListener(gesture, () => {
		if (navigator.userActivation?.hasBeenActive === false) return;
		context ??= new AudioContext({ sampleRate: RATE });
		if (context.state !== "running") context.resume();
	});
}

/** @param {number} seconds The time since the last frame. @param {import("./protocol.js").Ask} ask */
export function playSound(seconds, ask) {
	if (context?.state !== "running" || document.hidden) {
		// Sounds play on unheard, so that none comes late.
		ask({
			type: "mix",
			frames: Math.round(Math.min(seconds, LONGEST_QUEUE) * RATE),
		});
		return;
	}

	longestFrame = Math.max(seconds, longestFrame * 0.5 ** seconds);
	const lead = Math.min(LONGEST_QUEUE, SHORTEST_QUEUE + 1.5 * longestFrame);
	const now = Math.ceil((context.currentTime + context.baseLatency) * RATE);

	queuedUntil = Math.max(queuedUntil, now);
	const frames = Math.floor(now + lead * RATE - queuedUntil);
	const mixed = frames > 0 && ask({ type: "mix", frames });
	if (!mixed) return;

	const samples = new Float32Array(mixed.attachment.buffer, 0, 2 * frames);
	const buffer = context.createBuffer(2, frames, RATE);
	for (const channel of [0, 1]) {
		const plane = buffer.getChannelData(channel);
		for (let frame = 0; frame < frames; frame++) plane[frame] = samples[2 * frame + channel] ?? 0;
	}

	const source = new AudioBufferSourceNode(context, { buffer });
	source.connect(context.destination);
	source.start(queuedUntil / RATE);
	queuedUntil += frames;
}

// What the player asks for once some text needs it: dictionaries, and characters in the system's fonts.

/** As `src/glyphs` expects. */
const FONT = "96px sans-serif";
const CHARACTERS_A_FRAME = 32;

/** @type {string[]} */
const wanted = [];
/** @type {CanvasRenderingContext2D | null | undefined} */
let context;

/** @param {CanvasRenderingContext2D} pen @param {string} character @returns {import("./protocol.js").Glyph} */
function draw(pen, character) {
	// A skin tone is nothing without its emoji, and some systems draw a lone emoji in outline unless asked not to.
	const text = character.replace(/\p{Emoji_Modifier}/u, "").replace(/\p{Emoji_Presentation}/u, "$&\ufe0f");

	pen.font = FONT;
	const metrics = pen.measureText(text);
	const [left, top] = [-Math.ceil(metrics.actualBoundingBoxLeft) - 1, Math.ceil(metrics.actualBoundingBoxAscent) + 1];

	pen.canvas.width = Math.max(1, Math.ceil(metrics.actualBoundingBoxRight) + 1 - left);
	pen.canvas.height = Math.max(1, Math.ceil(metrics.actualBoundingBoxDescent) + 1 + top);
	// Resizing has reset it.
	pen.font = FONT;
	pen.fillText(text, -left, top);
	return {
		character,
		advance: metrics.width,
		left,
		top,
		png: pen.canvas.toDataURL().split(",")[1] ?? "",
	};
}

/** @param {import("./protocol.js").Frame} frame @param {import("./protocol.js").Ask} ask */
export function supply({ dictionaries, characters }, ask) {
	for (const name of dictionaries) {
		fetch(new URL(`${name}.bin`, import.meta.url))
			.then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(response.status)))
			.then((bytes) => ask({ type: "dictionary", name }, new Uint8Array(bytes)))
			.catch((error) =>
				console.warn(`${name}.bin could not be downloaded (${error}), so lines may break inside words`),
			);
	}

	wanted.push(...characters);
	if (wanted.length === 0) return;

	context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
	const pen = context;
	if (pen)
		ask({
			type: "glyphs",
			glyphs: wanted.splice(0, CHARACTERS_A_FRAME).map((character) => draw(pen, character)),
		});
}

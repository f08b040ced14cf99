// The page's own elements: the canvas, the card that covers it while no game runs, and a warning.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));

/** The input events since the last frame. @type {import("./protocol.js").Input[]} */
export const events = [];

/** @param {HTMLElement} target @param {import("./protocol.js").Place} place */
export function move(target, [left, top, width, height]) {
	Object.assign(target.style, {
		left: `${left}px`,
		top: `${top}px`,
		width: `${width}px`,
		height: `${height}px`,
	});
}

/** @param {number} share */
export function showProgress(share) {
	element("progress").setAttribute("value", String(share));
}

export const isPlaying = () => element("card").hidden;

export function showGame() {
	element("card").hidden = true;
}

/** @param {string} message @param {string} action */
export function showEnding(message, action) {
	const button = element("again");

	document.exitPointerLock?.();
	element("access").replaceChildren();
	element("card").hidden = button.hidden = false;
	element("progress").hidden = element("warning").hidden = true;
	element("message").textContent = message;
	button.textContent = action;
	button.onclick = () => location.reload();
	if (document.hasFocus()) button.focus();
}

/** @param {string} message */
export function warn(message) {
	const warning = element("warning");

	console.warn(message);
	warning.firstElementChild?.replaceChildren(message);
	warning.hidden = false;
	warning.onclick = () => {
		warning.hidden = true;
	};
}

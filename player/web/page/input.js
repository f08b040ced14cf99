// The keyboard, mouse, fingers and pads.

import { canvas, element, events, isPlaying } from "./page.js";
import { commitComposition, focusField, isTyping } from "./text.js";

const BROWSERS_KEYS = ["F5", "F11", "F12"];
/** The pixels in a line and a page, by a wheel event's `deltaMode`. */
const WHEEL_UNITS = [1, 16, 400];
/** The `keyCode` of a key that an input method has taken. */
const TAKEN = 229;

let hadPads = false;
let lastKey = "";

/** @param {KeyboardEvent} event */
function onKey(event) {
	const { code, key } = event;
	const isDown = event.type === "keydown";
	const isChord = event.metaKey || (event.ctrlKey && !event.altKey);
	const isCharacter = [...(key ?? "")].length === 1 || key === "Dead";
	const isClipboard = isChord
		? /^[cvx]$/.test(/^[a-z]$/i.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase())
		: key === "Insert" || (key === "Delete" && event.shiftKey);

	if (!isPlaying() || !key || BROWSERS_KEYS.includes(key) || element("warning").contains(document.activeElement))
		return;
	if (isDown && (event.isComposing || event.keyCode === TAKEN || (isTyping() && isClipboard))) return;

	// The game has Tab, so Escape and then Tab is the keyboard's way out of a frame.
	const leavesFrame = isDown && key === "Tab" && lastKey === "Escape" && window.parent !== window;
	if (isDown && key !== "Shift") lastKey = key;
	if (leavesFrame) return;

	const text = isDown && isCharacter && key !== "Dead" && !isChord && !isTyping() ? key : undefined;
	events.push({
		type: "key",
		code,
		key,
		isDown,
		isShifted: event.shiftKey || event.altKey,
		text,
	});

	// The browser keeps its shortcuts, and a text box's field gets the characters that are typed.
	const isForText = isTyping() && (isChord ? !isCharacter || /^[ayz]$/i.test(key) : !isCharacter);
	if (isForText || document.pointerLockElement || (!isChord && !isTyping())) event.preventDefault();
}

/** @param {PointerEvent} event */
function onPointer(event) {
	const { clientX: x, clientY: y, buttons } = event;

	if (event.type === "pointerdown") {
		commitComposition();
		if (!focusField()) canvas.focus();
		if (!document.pointerLockElement && event.isTrusted) canvas.setPointerCapture(event.pointerId);
	}

	if (event.pointerType !== "mouse") {
		events.push({
			type: "touch",
			finger: event.pointerId,
			phase: event.type,
			x,
			y,
		});
	} else if (document.pointerLockElement) {
		events.push({
			type: "mouse",
			x: event.movementX,
			y: event.movementY,
			buttons,
			isLocked: true,
		});
	} else {
		events.push({ type: "mouse", x, y, buttons, isLocked: false });
	}
}

/** @param {() => void} runFrame */
export function listenForInput(runFrame) {
	addEventListener("keydown", onKey);
	addEventListener("keyup", onKey);
	addEventListener("blur", () => events.push({ type: "blurred" }));

	for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
		canvas.addEventListener(type, onPointer);
	}
	canvas.addEventListener(
		"pointerleave",
		(event) => event.pointerType === "mouse" && events.push({ type: "mouseLeft" }),
	);
	for (const type of ["mousedown", "contextmenu"]) canvas.addEventListener(type, (event) => event.preventDefault());

	// A phone shows its keyboard only for a field that is focused during a tap, so the tap cannot wait for a frame.
	canvas.addEventListener("touchend", (event) => {
		if (event.touches.length === 0) runFrame();
		focusField(true);
	});

	/** @param {WheelEvent} event */
	function onWheel(event) {
		const unit = WHEEL_UNITS[event.deltaMode] ?? 1;

		if (event.ctrlKey) return;
		event.preventDefault();
		events.push({
			type: "wheel",
			x: event.deltaX * unit,
			y: event.deltaY * unit,
		});
	}
	canvas.addEventListener("wheel", onWheel, { passive: false });
}

/** A frame that its parent has not allowed pads throws. */
function connectedPads() {
	try {
		return navigator.getGamepads().filter((pad) => pad !== null);
	} catch {
		return [];
	}
}

export function pollPads() {
	const pads = connectedPads().map(({ index, id, buttons, axes }) => ({
		index,
		id,
		axes,
		buttons: buttons.map((button) => button.pressed),
		triggers: [buttons[6]?.value ?? 0, buttons[7]?.value ?? 0],
	}));

	if (hadPads || pads.length > 0) events.push({ type: "pads", pads });
	hadPads = pads.length > 0;
}

/** @param {number | null} index @param {number} strength @param {number} seconds */
export function rumble(index, strength, seconds) {
	const effect = {
		duration: seconds * 1000,
		strongMagnitude: strength,
		weakMagnitude: strength,
	};

	for (const pad of connectedPads()) {
		if (pad.index === (index ?? pad.index)) pad.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
	}
}

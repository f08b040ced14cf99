// The canvas's size, fullscreen and pointer lock. A browser grants the last two only soon after a gesture.

import { canvas, events } from "./page.js";

let wantsFullscreen = false;
let wantsLock = false;
let coversNotches = false;
let size = { width: 1, height: 1, scale: 1 };

/** The size that gives the canvas a pixel for each of the screen's. @param {ResizeObserverSize} [exact] */
export function measure(exact) {
	const [box, scale] = [canvas.getBoundingClientRect(), devicePixelRatio];
	// The exact size knows how the box was snapped to pixels, but under emulation it leaves out the ratio.
	const length = (/** @type {number} */ css, snapped = 0) =>
		Math.max(1, Math.abs(snapped - css * scale) <= 1 ? snapped : Math.round(css * scale));

	size = {
		width: length(box.width, exact?.inlineSize),
		height: length(box.height, exact?.blockSize),
		scale,
	};
	return size;
}

/** Resizing clears the canvas, so call it just before a picture. */
export function fitCanvas() {
	if (canvas.width !== size.width || canvas.height !== size.height)
		[canvas.width, canvas.height] = [size.width, size.height];
}

/** @param {Promise<void> | undefined} request */
const ignoreRefusal = (request) => request?.catch(() => {});

function askForWhatIsWanted() {
	if (navigator.userActivation?.isActive === false) return;

	if (wantsLock && !document.pointerLockElement) ignoreRefusal(canvas.requestPointerLock?.());
	if (wantsFullscreen && !document.fullscreenElement) ignoreRefusal(document.documentElement.requestFullscreen?.());
}

/** Until this is called, a browser keeps the whole page clear of them. */
function coverNotches() {
	const viewport = document.querySelector("meta[name=viewport]");

	coversNotches = true;
	viewport?.setAttribute("content", `${viewport.getAttribute("content")}, viewport-fit=cover`);
	reportNotches();
}

/** Only a style sheet can ask for their depths, so it leaves them in a property that does nothing here. */
function reportNotches() {
	const style = getComputedStyle(canvas);
	const depthOf = (/** @type {string} */ side) =>
		Number.parseFloat(style.getPropertyValue(`scroll-padding-${side}`)) || 0;

	if (coversNotches) events.push({ type: "notched", depths: ["left", "top", "right", "bottom"].map(depthOf) });
}

/** @param {import("./protocol.js").Frame} frame */
export function followScreen({ isFullscreen, locksPointer, mindsNotches }) {
	if (mindsNotches && !coversNotches) coverNotches();

	const hasNewWish = (isFullscreen && !wantsFullscreen) || (locksPointer && !wantsLock);

	if (wantsFullscreen && !isFullscreen && document.fullscreenElement) ignoreRefusal(document.exitFullscreen());
	if (isFullscreen && !document.fullscreenEnabled) events.push({ type: "fullscreen", isOn: false });
	if (!locksPointer && document.pointerLockElement) document.exitPointerLock();

	[wantsFullscreen, wantsLock] = [isFullscreen, locksPointer];
	if (hasNewWish) askForWhatIsWanted();
}

export function listenToScreen() {
	/** @param {ResizeObserverSize} [exact] */
	function resize(exact) {
		// A frame that is hidden has no size, and laying out to that would lose scroll positions.
		if (canvas.clientWidth > 0 && canvas.clientHeight > 0) events.push({ type: "resized", ...measure(exact) });
		reportNotches();
	}
	function watchRatio() {
		resize();
		matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
	}

	watchRatio();
	new ResizeObserver(([entry]) => resize(entry?.devicePixelContentBoxSize?.[0])).observe(canvas);

	canvas.addEventListener("click", askForWhatIsWanted);
	addEventListener("keydown", (event) => event.key === "Escape" || event.repeat || askForWhatIsWanted());
	document.addEventListener("fullscreenchange", () => {
		events.push({
			type: "fullscreen",
			isOn: Boolean(document.fullscreenElement),
		});
	});
	document.addEventListener("pointerlockchange", () => {
		// The browser keeps the Escape that ends a lock, which the game needs for its menu.
		if (wantsLock && !document.pointerLockElement && document.hasFocus()) {
			for (const isDown of [true, false])
				events.push({
					type: "key",
					code: "Escape",
					key: "Escape",
					isDown,
					isShifted: false,
				});
		}
	});
}

// Unseen elements over the canvas, by which a screen reader reads and drives the UI.

import { canvas, element, events, move } from "./page.js";
import { isTyping, nameField } from "./text.js";

const ROOT = "0";
const container = element("access");

/** @type {Map<string, HTMLElement>} */
const elements = new Map();
/** The field that holds each text run, which is the field's text. @type {Map<string, HTMLElement>} */
const fields = new Map();
let focused = ROOT;

/** @param {HTMLElement} target @returns {target is HTMLInputElement} */
const hasValue = (target) => "value" in target;

/** @param {import("./protocol.js").AccessNode} node */
function describe({ id, tag, attributes, text, place }) {
	let target = elements.get(id);
	if (target?.localName !== tag) {
		const made = document.createElement(tag);
		target?.replaceWith(made);
		target = made;
		elements.set(id, target);
	}

	for (const name of target.getAttributeNames())
		if (!(name in attributes) && name !== "style") target.removeAttribute(name);
	for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
	target.dataset.id = id;
	if (place) move(target, place);

	if (attributes.type === "range" && hasValue(target)) {
		target.value = target.dataset.value = text;
	} else if (!hasValue(target)) {
		if (!(target.firstChild instanceof Text)) target.prepend("");
		if (target.firstChild && target.firstChild.nodeValue !== text) target.firstChild.nodeValue = text;
	}
}

/** Elements that are already in place stay, since moving one loses a screen reader's place. @param {import("./protocol.js").AccessNode} node */
function arrange({ id, children }) {
	const parent = /** @type {HTMLElement} */ (elements.get(id));
	if (hasValue(parent)) {
		for (const run of children) fields.set(run, parent);
		return;
	}

	const wanted = new Set(children.flatMap((child) => elements.get(child) ?? []));
	for (const child of [...parent.children]) if (!wanted.has(/** @type {HTMLElement} */ (child))) child.remove();

	let next = parent.firstElementChild;
	for (const child of wanted) {
		if (child === next) next = child.nextElementSibling;
		else parent.insertBefore(child, next);
	}
}

/** @param {import("./protocol.js").AccessUpdate} update */
export function showAccess({ nodes, focus }) {
	nodes.forEach(describe);
	// Children that have moved are taken out first, so that no element is ever put inside itself.
	for (const { id, children } of nodes) {
		for (const child of children)
			if (elements.get(child)?.parentElement !== elements.get(id)) elements.get(child)?.remove();
	}
	nodes.forEach(arrange);
	if (!container.firstChild) container.append(elements.get(ROOT) ?? "");

	for (const { id, text } of nodes) Object.assign(fields.get(id) ?? {}, { value: text });
	for (const [id, target] of elements) {
		if (!(fields.get(id) ?? target).isConnected) for (const map of [elements, fields]) map.delete(id);
	}

	const target = (focus !== ROOT && elements.get(focus)) || canvas;
	const hasMoved = focused !== focus || document.activeElement === document.body;

	focused = focus;
	nameField(target.ariaLabel ?? target.getAttribute("placeholder") ?? "");
	if (hasMoved && !isTyping() && document.hasFocus()) target.focus({ preventScroll: true });
}

/** @param {Event} event @param {import("./protocol.js").AccessAction} action @param {string} [value] */
function act({ target }, action, value) {
	const id = /** @type {HTMLElement} */ (target).dataset.id;

	if (id && !(action === "focus" && id === focused)) events.push({ type: "access", id, action, value });
}

container.addEventListener("click", (event) => act(event, "click"));
container.addEventListener("focusin", (event) => act(event, "focus"));
container.addEventListener("input", (event) => {
	const { type, value, dataset } = /** @type {HTMLInputElement} */ (event.target);
	if (type !== "range") return act(event, "setValue", value);

	const steps = Number(value) - Number(dataset.value);
	dataset.value = value;
	for (let step = 0; step < Math.abs(steps); step++) act(event, steps > 0 ? "increment" : "decrement");
});

// The unseen field that stands in for the text box with focus, for input methods, phones and the clipboard.

import { canvas, events, move } from "./page.js";

/** @type {HTMLInputElement | HTMLTextAreaElement | undefined} */
let field;
let isComposing = false;
let label = "";

export const isTyping = () => field !== undefined;

/** Returns whether there is a field. @param {boolean} [isAfterTap] */
export function focusField(isAfterTap = false) {
	// A field that already has focus does not bring the keyboard up.
	if (isAfterTap && field?.dataset.wasTapped === undefined) field?.blur();
	if (isAfterTap && field) field.dataset.wasTapped = "";
	field?.focus();
	return isTyping();
}

/** A phone's keyboard is composing nearly all the time, and its word must count before a button is pressed. */
export function commitComposition() {
	if (isComposing) field?.blur();
}

/** @param {string} name What a screen reader calls the box. */
export function nameField(name) {
	label = name;
	field?.setAttribute("aria-label", label);
}

function noteSelection() {
	if (field && !isComposing)
		events.push({
			type: "textSelected",
			start: field.selectionStart ?? 0,
			end: field.selectionEnd ?? 0,
		});
}

function noteEdit() {
	if (field)
		events.push({
			type: "textEdited",
			text: field.value,
			caret: field.selectionEnd ?? 0,
			isComposing,
		});
}

/** @param {import("./protocol.js").Field["kind"]} kind */
function newField(kind) {
	const made = document.createElement(kind === "lines" ? "textarea" : "input");

	Object.assign(made, {
		className: "field",
		autocomplete: "off",
		autocapitalize: "off",
		ariaLabel: label,
	});
	made.dataset.kind = kind;
	if (kind === "password") made.setAttribute("type", kind);

	made.addEventListener("beforeinput", noteSelection);
	made.addEventListener("selectionchange", noteSelection);
	made.addEventListener("input", noteEdit);
	made.addEventListener("compositionstart", () => {
		noteSelection();
		isComposing = true;
	});
	made.addEventListener("compositionend", () => {
		isComposing = false;
		noteEdit();
	});
	return document.body.appendChild(made);
}

/** @param {import("./protocol.js").Field | null} wanted */
export function followField(wanted) {
	if (field?.dataset.kind !== wanted?.kind) {
		const old = field;

		field = wanted ? newField(wanted.kind) : undefined;
		// A frame must not take the keyboard from the page round it.
		if (document.hasFocus()) (field ?? canvas).focus({ preventScroll: true });
		old?.remove();
	}
	if (!field || !wanted) return;

	move(field, wanted.caret);
	if (wanted.contents) {
		const [text, start, end] = wanted.contents;

		isComposing = false;
		field.value = text;
		field.setSelectionRange(start, end);
	}
}

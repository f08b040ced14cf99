// Saves, in one IndexedDB database for each game.

import { warn } from "./page.js";

/** @typedef {import("./protocol.js").Entry} Entry */

const FORMAT = 1;
/** In milliseconds. */
const [BETWEEN_WRITES, LONGEST_OPENING] = [250, 10_000];

// A site may hold many games. One with no ID is known by its name and its place.
const name = `marquee ${document.documentElement.dataset.id || `${document.title} at ${new URL(".", location.href).pathname}`}`;

/** @type {IDBDatabase | undefined} */
let database;
/** @type {Map<string, Entry>} */
let unsaved = new Map();
let isWriting = false;
let hasWarned = false;
let isSuperseded = false;

// Two tabs that saved in turn would mix their games, so only the newest does.
const otherTabs = new BroadcastChannel(name);
const openedAt = Date.now() + Math.random();
otherTabs.postMessage(openedAt);
otherTabs.onmessage = ({ data }) => {
	// A tab that loads at the same time may not have been listening yet.
	if (data < openedAt) otherTabs.postMessage(openedAt);
	else stopSaving();
};

function stopSaving() {
	isSuperseded = true;
	flush();
	database?.close();
	if (database) warn("This game has been opened in another tab, so this one no longer saves.");
	database = undefined;
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcome(request) {
	return new Promise((resolve, reject) => {
		request.onsuccess = () => resolve(request.result);
		request.onerror = () => reject(request.error);
		setTimeout(() => reject(new Error("it did not answer")), LONGEST_OPENING);
	});
}

/** @param {unknown} error */
function refuse(error) {
	if (!hasWarned) {
		warn("Your progress cannot be saved, because the browser refused storage.");
		console.info(error);
	}
	hasWarned = true;
}

/** @returns {Promise<Entry[]>} */
export async function loadSaves() {
	try {
		const request = indexedDB.open(name, FORMAT);
		request.onupgradeneeded = () => request.result.createObjectStore("entries", { keyPath: ["file", "key"] });

		const opened = await outcome(request);
		const entries = await outcome(opened.transaction("entries").objectStore("entries").getAll());
		database = opened;
		if (isSuperseded) stopSaving();
		setInterval(() => isWriting || flush(), BETWEEN_WRITES);
		return entries;
	} catch (error) {
		refuse(error);
		return [];
	}
}

/** @param {Entry[]} entries */
export function save(entries) {
	if (database) for (const entry of entries) unsaved.set(`${entry.key} ${entry.file}`, entry);
}

/** Writes in one transaction, so that a tick's writes are saved together or not at all. */
export function flush() {
	if (!database || unsaved.size === 0) return;

	const batch = unsaved;
	/** @param {unknown} error */
	const keepForLater = (error) => {
		unsaved = new Map([...batch, ...unsaved]);
		isWriting = false;
		refuse(error);
	};

	unsaved = new Map();
	try {
		const transaction = database.transaction("entries", "readwrite");
		const entries = transaction.objectStore("entries");

		isWriting = true;
		transaction.onabort = () => keepForLater(transaction.error);
		transaction.oncomplete = () => {
			isWriting = hasWarned = false;
		};
		for (const entry of batch.values())
			entry.value === null ? entries.delete([entry.file, entry.key]) : entries.put(entry);
		transaction.commit();
	} catch (error) {
		keepForLater(error);
	}
}

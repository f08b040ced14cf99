// The WebSockets that the player asks for.

/** Each socket, and what is waiting for it to open. @type {Map<number, {socket: WebSocket, waiting: Uint8Array<ArrayBuffer>[]}>} */
const sockets = new Map();

/** An address is a server's page, whose scheme is this page's unless it has one. @param {string} address */
function socketUrl(address) {
	const url = new URL(address.includes("://") ? address : `${location.protocol}//${address}`);

	url.pathname = url.pathname.replace(/\/?$/, "/socket");
	url.hash = "";
	return url.href.replace(/^http/, "ws");
}

/** @param {number} id @param {string} address @param {import("./protocol.js").Ask} ask @param {() => void} keepUp */
function open(id, address, ask, keepUp) {
	let wasOpen = false;
	const lose = () => {
		sockets.delete(id);
		ask({ type: "lost", socket: id, wasOpen });
	};

	try {
		const socket = new WebSocket(socketUrl(address));
		/** @type {Uint8Array<ArrayBuffer>[]} */
		const waiting = [];

		sockets.set(id, { socket, waiting });
		socket.binaryType = "arraybuffer";
		socket.onclose = lose;
		socket.onopen = () => {
			wasOpen = true;
			for (const message of waiting.splice(0)) socket.send(message);
		};
		socket.onmessage = ({ data }) => {
			ask({ type: "received", socket: id }, new Uint8Array(data instanceof ArrayBuffer ? data : []));
			keepUp();
		};
	} catch (error) {
		console.warn(String(error));
		queueMicrotask(lose);
	}
}

/** @param {import("./protocol.js").Reply} reply @param {import("./protocol.js").Ask} ask @param {() => void} keepUp */
export function serveSockets({ sockets: orders, attachment }, ask, keepUp) {
	// The messages are at the attachment's end.
	let start = orders.reduce((left, order) => left - (order.type === "send" ? order.bytes : 0), attachment.length);

	for (const order of orders) {
		const known = sockets.get(order.socket);

		if (order.type === "open") {
			open(order.socket, order.address, ask, keepUp);
		} else if (order.type === "close") {
			known?.socket.close();
		} else {
			const message = attachment.subarray(start, start + order.bytes);

			start += order.bytes;
			if (known?.socket.readyState === WebSocket.OPEN) known.socket.send(message);
			else known?.waiting.push(message);
		}
	}
}

// What the page and the player say to each other. `src/protocol.rs` says what each field means.

export type Size = { width: number; height: number; scale: number };
export type Place = [left: number, top: number, width: number, height: number];
export type Entry = { file: string; key: string; value: string | null };
export type Pad = {
	index: number;
	id: string;
	buttons: boolean[];
	triggers: number[];
	axes: readonly number[];
};
export type Glyph = {
	character: string;
	advance: number;
	left: number;
	top: number;
	png: string;
};

export type Request =
	| {
			type: "start";
			server: string | null;
			name: string | null;
			languages: readonly string[];
			saved: Entry[];
			size: Size;
	  }
	| { type: "frame"; seconds: number; events: Input[]; draws: boolean }
	| { type: "received"; socket: number }
	| { type: "lost"; socket: number; wasOpen: boolean }
	| { type: "mix"; frames: number }
	| { type: "dictionary"; name: string }
	| { type: "glyphs"; glyphs: Glyph[] }
	| { type: "contextLost" | "close" };

export type AccessAction = "click" | "focus" | "increment" | "decrement" | "setValue";

export type Input =
	| ({ type: "resized" } & Size)
	| { type: "mouse"; x: number; y: number; buttons: number; isLocked: boolean }
	| { type: "mouseLeft" | "blurred" }
	| { type: "notched"; depths: number[] }
	| { type: "wheel"; x: number; y: number }
	| { type: "touch"; finger: number; phase: string; x: number; y: number }
	| {
			type: "key";
			code: string;
			key: string;
			isDown: boolean;
			isShifted: boolean;
			text?: string;
	  }
	| { type: "fullscreen"; isOn: boolean }
	| { type: "pads"; pads: Pad[] }
	| { type: "textSelected"; start: number; end: number }
	| { type: "textEdited"; text: string; caret: number; isComposing: boolean }
	| { type: "access"; id: string; action: AccessAction; value?: string };

export type SocketOrder =
	| { type: "open"; socket: number; address: string }
	| { type: "send"; socket: number; bytes: number }
	| { type: "close"; socket: number };

export type Field = {
	kind: "text" | "password" | "lines";
	caret: Place;
	contents: [text: string, start: number, end: number] | null;
};

export type AccessNode = {
	id: string;
	tag: string;
	attributes: Record<string, string>;
	text: string;
	place: Place | null;
	children: string[];
};

export type AccessUpdate = { nodes: AccessNode[]; focus: string };

export type Frame = {
	title: string;
	isFullscreen: boolean;
	locksPointer: boolean;
	mindsNotches: boolean;
	isOnline: boolean;
	hasSound: boolean;
	cursor: string | null;
	rumbles: [pad: number | null, strength: number, seconds: number][];
	field: Field | null;
	access: AccessUpdate | null;
	dictionaries: string[];
	characters: string[];
};

export type Reply = {
	sockets: SocketOrder[];
	saves: Entry[];
	frame: Frame | null;
	ending: { failure: string | null } | null;
	attachment: Uint8Array<ArrayBuffer>;
};

/** Sends a request, and deals with its reply's sockets, saves and ending. There is none after a crash. */
export type Ask = (request: Request, attachment?: Uint8Array) => Reply | undefined;

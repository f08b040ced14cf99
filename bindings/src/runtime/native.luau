--!strict
-- The types of what `mod.rs` puts in `native`. Only the type checker reads this file. Each group, such as
-- `native.sound`, is known only to the Luau beside the Rust that declares it.

type Line = (text: string) -> ()

type Native = {
	isServer: boolean,
	isShell: boolean,
	isTesting: boolean,
	randomSeed: number,
	standardGlobals: { string },

	raise: (message: string) -> never,
	suggest: (typed: unknown, known: any) -> string,
	timed: (work: any, ...any) -> (string?, ...any),
	isQuitting: () -> boolean,
	owner: (thread: thread?) -> number,
	setOwner: (thread: thread, owner: number, category: number?) -> (),
	bytesIn: (category: number) -> number,
	time: () -> number,
	realTime: () -> number,
	log: {
		print: Line,
		printWarning: Line,
		warn: Line,
		error: Line,
		mend: Line,
		show: (gist: string, text: string) -> (),
	},

	[string]: any,
}

return {} :: Native

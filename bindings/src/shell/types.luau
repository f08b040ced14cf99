--!strict
-- The types of `@shell`, whose functions are in the Rust files beside this. Only the type checker reads it.

export type Description = {
	Name: string,
	Prefab: string?,
	Kind: string?,
	IsServers: boolean,
	TakesFocus: boolean,
	Components: { [string]: boolean },
	Tags: { string },
	Attributes: { [string]: any },
}
export type Geometry = { Position: Vector, Size: Vector, Content: Rect, IsArranged: boolean, Clips: boolean }
-- A point (x, y) of a space is at Origin + x * X + y * Y in the window.
export type Space = { Origin: Vector, X: Vector, Y: Vector }
export type SpriteGeometry = { Extent: Rect, Own: Space, Parent: Space }
export type Space3 = { Origin: Vector, X: Vector, Y: Vector, Z: Vector }
export type PartGeometry = { Min: Vector, Max: Vector, Own: Space3, Parent: Space3 }
export type Property = {
	Name: string,
	Component: string,
	Doc: string,
	IsReadOnly: boolean,
	Kind: string?,
	Asset: string?,
	Type: string,
	Choices: { string }?,
}
export type ScriptCost = { Side: string, Path: string, Ms: number, Bytes: number }
export type Problem = { Line: number, Cause: string }
export type Raised = { Side: string, Message: string, Trace: string }
export type Notice = { Heading: string, Text: string, Progress: number?, AsksPassword: boolean }
export type Field = { Before: string, After: string, IsMultiLine: boolean, Height: number }

type Shell = {
	Changed: Signal<()>,
	QuitRequested: Signal<()>,

	Showing: string?,
	Title: string,
	IsPaused: boolean,
	IsInspecting: boolean,
	IsFrozen: boolean,
	MayPause: boolean,
	MayNetwork: boolean,
	TakesDrops: boolean,
	FilesRevision: number,
	Volume: number,
	UIScale: number,
	IsFullscreen: boolean,
	Field: Field?,
	Notice: Notice?,
	Errors: { Raised },
	Problems: { string },
	Games: { string },

	Close: () -> (),
	Quit: () -> (),
	Dismiss: () -> (),
	DismissErrors: () -> (),
	Play: (game: string) -> (),
	GivePassword: (password: string) -> (),
	Type: (text: string) -> (),
	Erase: () -> (),
	MoveCaret: (forwards: boolean) -> (),
	Submit: () -> (),
	SetVolume: (volume: number) -> (),
	SetUIScale: (scale: number) -> (),
	SetFullscreen: (isOn: boolean) -> (),
	SetLanguage: (tag: string) -> (),

	StopInspecting: () -> (),
	Freeze: (isOn: boolean) -> (),
	Step: () -> (),
	Run: (isOnServer: boolean, source: string) -> (),
	Tops: () -> { number },
	Children: (id: number) -> { number }?,
	Parent: (id: number) -> number?,
	Describe: (id: number) -> Description?,
	Get: (id: number, property: string) -> any,
	Set: (id: number, property: string, value: any) -> (),
	Source: (id: number, property: string) -> string?,
	Geometry: (id: number) -> Geometry?,
	ToWindow: (id: number, point: Vector) -> Vector?,
	ToLocal: (id: number, point: Vector) -> Vector?,
	NodesAt: (point: Vector) -> { number },
	SpritesAt: (point: Vector) -> { number },
	SpriteGeometry: (id: number) -> SpriteGeometry?,
	Colliders: () -> { { Entity: number, Points: { Vector } } },
	PartsAt: (point: Vector) -> { number },
	PartGeometry: (id: number) -> PartGeometry?,
	SurfaceAt: (point: Vector) -> (Vector?, Vector?),
	PlaceCamera: (position: Vector, orientation: Vector) -> (),
	Project: (point: Vector) -> Vector?,
	Ray: (point: Vector) -> (Vector, Vector),
	NodesInOrder: () -> { number },
	Costs: () -> { TickMs: number, LongestTickMs: number, TickRate: number, Scripts: { ScriptCost } },
	Properties: () -> { Property },
	Styles: () -> { string },
	Profile: () -> { [string]: number },
	Log: () -> { string },
	Files: () -> { string },

	Edited: () -> (string, string, Vector),
	Read: (path: string) -> (string, string?, Problem?),
	Save: (path: string, text: string, stamp: string?) -> string?,
	Preview: (path: string, text: string) -> ({ number }?, Problem?),
	Patch: (path: string, id: number, text: string) -> boolean,
	Check: (path: string, text: string) -> string?,
	CommonPrefix: (old: string, new: string) -> number,
	Copy: (text: string) -> (),
	Paste: () -> string?,
	Frame: (size: Vector, corner: Vector, zoom: number) -> (),
	SetTitle: (title: string) -> (),
}

return {} :: Shell

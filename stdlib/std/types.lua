--!strict
-- The standard library. Each `Std…` type is what `require` gives for the module that it names.

-- A value that things can be bound to.
export type Readable<T> = { get: (self: any) -> T }
export type State<T> = Readable<T> & { set: (self: any, value: T) -> (), update: (self: any, change: (T) -> T) -> () }
-- A function stands for `ui.computed` of it.
export type Bindable<T> = T | Readable<T> | (() -> T)

-- Properties and handlers by name, and children by place.
export type Props = { [any]: any }
export type Builder = (props: Props?) -> Entity
-- What `ui.each` and `ui.show` give, to be put among a builder's children.
export type Children = {}
export type Anchor =
	"TopLeft"
	| "Top"
	| "TopRight"
	| "Left"
	| "Center"
	| "Right"
	| "BottomLeft"
	| "Bottom"
	| "BottomRight"
	| "Fill"

-- require("@std/ui")
export type StdUi = {
	-- A value that can be set.
	state: <T>(value: T) -> State<T>,
	-- A value that is worked out from the states that the function reads.
	computed: <T>(compute: () -> T) -> Readable<T>,
	-- Calls back now and after each change, and returns what stops it.
	watch: <T>(source: Bindable<T>, callback: (T) -> (), endsWith: Entity?) -> () -> (),
	-- Makes several writes one change.
	batch: (work: () -> ()) -> (),
	-- Follows a property.
	property: (entity: Entity, name: string) -> Readable<any>,
	-- Follows an attribute.
	attribute: (entity: Entity, name: string) -> Readable<any>,
	-- A child for each item, which stays with its key.
	each: <T>(
		items: Bindable<{ T }>,
		build: (item: Readable<T>, index: Readable<number>) -> Entity,
		keyOf: ((T) -> any)?
	) -> Children,
	-- One child or the other.
	show: (condition: Bindable<any>, whenTrue: () -> Entity, whenFalse: (() -> Entity)?) -> Children,
	-- What a builder does, to an entity that exists.
	apply: (entity: Entity, props: Props?) -> Entity,
	-- A builder of one of the game's prefabs.
	prefab: (name: string, defaults: Props?) -> Builder,
	-- The properties that pin a node to that place in its parent.
	anchor: (place: Anchor, margin: number?) -> Props,
	-- Lists with no plate, which fit their children.
	Column: Builder,
	Row: Builder,
	-- The built-in prefabs.
	Part: Builder,
	Folder: Builder,
	ScreenGui: Builder,
	Frame: Builder,
	ScrollingFrame: Builder,
	TextLabel: Builder,
	ImageLabel: Builder,
	TextButton: Builder,
	ImageButton: Builder,
	TextBox: Builder,
	Toggle: Builder,
	Checkbox: Builder,
	Slider: Builder,
	Dropdown: Builder,
	ProgressBar: Builder,
	SurfaceGui: Builder,
	BillboardGui: Builder,
	Character: Builder,
	SpawnLocation: Builder,
}

-- `Over` is a node whose theme and design size it takes; by default, `screen`.
export type ToastOptions = { Seconds: number?, Action: string?, OnAction: (() -> ())?, Over: Entity? }
export type Question = { Title: string?, Text: string?, Buttons: { string }, Default: number?, Over: Entity? }
export type Confirmation = { Title: string?, Text: string?, Confirm: string?, Cancel: string?, Over: Entity? }
export type MenuItem = { Text: string, OnActivated: (() -> ())?, Disabled: boolean?, Hint: string? }
export type DragOptions = { Payload: any, Input: (string | { string })?, OnEnded: ((target: Entity?) -> ())? }
export type DropOptions = { OnDrop: (payload: any, point: Vector?) -> (), Accepts: ((payload: any) -> boolean)? }

-- require("@std/widgets")
export type StdWidgets = {
	-- Takes Value and OnChanged.
	ColorPicker: Builder,
	-- Takes Value, Min, Max, Step, Whole and OnChanged.
	NumberField: Builder,
	-- Takes Options and Selected.
	RadioGroup: Builder,
	-- Takes Titles, Selected, and a child for each title.
	Tabs: Builder,
	-- Takes OnExport.
	ThemeEditor: Builder,
	-- Takes Items, Selected, Expanded, ChildrenOf, TextOf, IsSelected, OnActivated and OnRow.
	TreeView: Builder,
	-- Takes Count, Row, RowHeight and Cursor.
	VirtualList: Builder,
	-- Takes Title, Open, Closable, Resizable, TextSize, Content, and children.
	Window: Builder,
	-- Waits, and returns the number of the button, or nil for Cancel.
	ask: (question: Question) -> number?,
	-- Waits, and returns whether the player agreed.
	confirm: (question: Confirmation | string) -> boolean,
	-- Gives a node a menu.
	contextMenu: (target: Entity, items: { MenuItem | "-" } | () -> { MenuItem | "-" }) -> Entity,
	-- Opens one now.
	openMenu: (target: Entity, items: { MenuItem | "-" }, point: Vector?) -> (),
	-- Lets a node be picked up.
	draggable: (source: Entity, options: DragOptions?) -> Entity,
	-- Lets things be put down on a node.
	dropTarget: (target: Entity, options: DropOptions) -> Entity,
	-- The payload that is being carried, or nil.
	Dragged: Readable<any>,
	-- Shows a notice, and returns what dismisses it.
	toast: (text: Bindable<string>, options: ToastOptions?) -> () -> (),
	-- Gives a node a tip.
	tooltip: (target: Entity, text: Bindable<string>, delay: number?) -> Entity,
}

-- require("@std/shapes"). Each also takes Width, Color and Transparency.
export type StdShapes = {
	-- Takes From and To.
	Line: Builder,
	-- Takes Points.
	Polyline: Builder,
	-- Takes Center and Radius. With a Width it is a ring.
	Circle: Builder,
	-- Takes Center, Radius, and From and To in degrees clockwise from the top.
	Arc: Builder,
}

-- `{seconds, value, curve?, ease?}`. The curve is the one that leads to it.
export type Key = { any }
export type Clip = { Length: number }
export type SpriteOptions = { From: number?, To: number?, Cells: { number }?, Fps: number? }
export type PlayOptions = { Loops: number?, Speed: number? }
export type Playback = {
	Time: number,
	Speed: number,
	IsPlaying: boolean,
	Finished: Signal<()>,
	stop: (self: any) -> (),
	seek: (self: any, seconds: number) -> (),
	wait: (self: any) -> (),
}

-- require("@std/animation")
export type StdAnimation = {
	-- Keyframes of one property.
	track: (entity: Entity, property: string, keys: { Key }) -> Clip,
	-- Cells of a sprite sheet; by default all of them, ten a second.
	sprite: (entity: Entity, options: SpriteOptions?) -> Clip,
	wait: (seconds: number) -> Clip,
	call: (callback: () -> ()) -> Clip,
	sequence: (clips: { Clip }) -> Clip,
	parallel: (clips: { Clip }) -> Clip,
	-- Starts it. Loops = 0 is for ever.
	play: (clip: Clip, options: PlayOptions?) -> Playback,
}

export type Voice = { Sound: string, Pitch: number?, Volume: number? }
export type Speaker = { Name: string?, Color: (Vector | string)?, Portrait: string?, Voice: Voice? }
export type DialogueSpan = {
	Text: string,
	Color: (Vector | string)?,
	Motion: ("Wave" | "Shake" | (time: number, index: number) -> Vector)?,
}
-- What stands at a {name}: text, a span, a pause or an event.
export type DialogueValue = string | number | DialogueSpan | { Pause: number } | () -> ()
export type DialogueLine = {
	Text: string,
	Speaker: (Speaker | string)?,
	Values: { [string]: DialogueValue }?,
	Choices: { string }?,
	Speed: number?,
}
export type DialogueBox = {
	Box: Entity,
	IsOpen: Readable<boolean>,
	Advance: Action,
	Skip: Action,
	-- Waits for the player, and returns the number of their choice, if there were any.
	say: (self: any, line: DialogueLine | string) -> number?,
	-- Hurries on to the next choice, or the end.
	skip: (self: any) -> (),
}

-- require("@std/dialogue")
export type StdDialogue = {
	-- Takes Speed, in characters a second, and any property of the box.
	new: (props: Props?) -> DialogueBox,
}

export type WindowOptions = {
	id: any,
	position: Vector?,
	size: Vector?,
	closable: boolean?,
	resizable: boolean?,
	parent: Entity?,
}

-- require("@std/imui"). A control returns its value, and whether the player has just changed it.
export type StdImui = {
	-- Returns false on the frame when the player closes it.
	begin_window: (title: string, options: WindowOptions?) -> boolean,
	end_window: () -> (),
	-- Every measure follows it.
	set_text_size: (pixels: number) -> (),
	-- These five are for the next widget. A width of up to 1 is a share of the row.
	same_line: () -> (),
	set_width: (width: number) -> (),
	full_width: () -> (),
	set_height: (pixels: number) -> (),
	set_rect: (rect: Rect) -> (),
	-- A label, and the rest of its row for the next widget.
	field: (text: string, width: number?) -> (),
	space: (pixels: number?) -> (),
	indent: () -> (),
	unindent: () -> (),
	begin_columns: (count: number) -> (),
	end_columns: () -> (),
	push_id: (id: any) -> (),
	pop_id: () -> (),
	-- Calls back for only the rows in view, each under its own ID.
	rows: (count: number, describe: (index: number) -> ()) -> (),
	label: (text: string | number) -> (),
	heading: (text: string) -> (),
	separator: () -> (),
	image: (path: string) -> (),
	progress: (share: number) -> (),
	button: (text: string) -> boolean,
	checkbox: (text: string, isOn: boolean) -> (boolean, boolean),
	slider: (value: number, min: number, max: number, step: number?) -> (number, boolean),
	number: (value: number, min: number?, max: number?, step: number?) -> (number, boolean),
	input: (text: string) -> (string, boolean),
	combo: (index: number, options: { string }) -> (number, boolean),
	color_picker: (color: Vector) -> (Vector, boolean),
	theme_picker: () -> (),
	-- Call end_tree only when it returns true.
	begin_tree: (text: string) -> boolean,
	end_tree: () -> (),
}

return nil

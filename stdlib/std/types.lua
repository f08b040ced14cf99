--!strict
-- The standard library. Each `Std…` type is what `require` gives for the module that it names.

-- A value that things can be bound to.
export type Readable<T> = { get: (self: any) -> T }
export type State<T> = Readable<T> & { set: (self: any, value: T) -> (), update: (self: any, change: (T) -> T) -> () }
-- A plain value, a Readable, or a function, which is treated as `ui.computed` of that function.
-- The plain value comes last, or Luau would infer `T` to be the Readable or the function itself.
export type Bindable<T> = Readable<T> | (() -> T) | T

-- Properties and handlers under their names, and children in the array part.
export type Props = { [any]: any }
-- Luau checks a literal that mixes kinds of item only against a parameter that is exactly a table. So here, and for
-- menus, a second overload takes the rest: nothing, an optional table or a function.
export type Builder = ((props: Props) -> Entity) & (<T...>(T...) -> Entity)
-- The result of `ui.each` or `ui.show`, to be put among a builder's children.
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
	-- Makes a value that can be set and bound to.
	state: <T>(value: T) -> State<T>,
	-- Makes a value that is computed from the states that the function reads.
	computed: <T>(compute: () -> T) -> Readable<T>,
	-- Calls back now and after each change. Returns a function that stops watching.
	watch: <T>(source: Bindable<T>, callback: (T) -> (), endsWith: Entity?) -> () -> (),
	-- Runs a function, and notifies watchers of its writes once, at the end.
	batch: (work: () -> ()) -> (),
	-- Makes a Readable that tracks an entity's property.
	property: (entity: Entity, name: string) -> Readable<any>,
	-- Makes a Readable that tracks an entity's attribute.
	attribute: (entity: Entity, name: string) -> Readable<any>,
	-- Builds a child for each item of an array. A child is reused for as long as its key is present.
	each: <T>(
		items: Bindable<{ T }>,
		build: (item: Readable<T>, index: Readable<number>) -> Entity,
		keyOf: ((T) -> any)?
	) -> Children,
	-- Builds one child while the condition is true, and optionally another while it is false.
	show: (condition: Bindable<any>, whenTrue: () -> Entity, whenFalse: (() -> Entity)?) -> Children,
	-- Applies properties, handlers and children to an existing entity, as a builder does.
	apply: ((entity: Entity, props: Props) -> Entity) & (<T...>(entity: Entity, T...) -> Entity),
	-- Returns a builder for one of the game's prefabs.
	prefab: (name: string, defaults: Props?) -> Builder,
	-- Returns the properties that pin a node to a place in its parent.
	anchor: (place: Anchor, margin: number?) -> Props,
	-- Vertical and horizontal lists with no background, which fit their children.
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
	Sprite: Builder,
	TileMap: Builder,
	ParticleEmitter: Builder,
	Camera2D: Builder,
	Viewport: Builder,
	Group: Builder,
	Camera: Builder,
	PointLight: Builder,
	SpotLight: Builder,
	Weld: Builder,
	Hinge: Builder,
	SliderJoint: Builder,
	BallJoint: Builder,
	Rope: Builder,
}

-- `Over` is the node whose theme and design size the popup uses; by default, `screen`.
export type ToastOptions = { Seconds: number?, Action: string?, OnAction: (() -> ())?, Over: Entity? }
export type Question = { Title: string?, Text: string?, Buttons: { string }, Default: number?, Over: Entity? }
export type Confirmation = { Title: string?, Text: string?, Confirm: string?, Cancel: string?, Over: Entity? }
export type MenuItem = { Text: string, OnActivated: (() -> ())?, Disabled: boolean?, Hint: string? }
export type DragOptions = { Payload: any, Input: (string | { string })?, OnEnded: ((target: Entity?) -> ())? }
export type DropOptions = { OnDrop: (payload: any, point: Vector?) -> (), Accepts: ((payload: any) -> boolean)? }
export type TableColumn = {
	Title: string?,
	-- The field of a row that the column shows. By default it is the Title, or else the column's number.
	Key: (string | number)?,
	-- Gives a row's value, in place of Key. The column sorts by it.
	Value: ((row: any) -> unknown)?,
	-- Gives the text that a value is shown as.
	Format: ((value: any, row: any) -> string)?,
	-- Builds a cell's content, in place of its text. The state changes as the cell is used again for other rows.
	Cell: ((row: Readable<any>) -> Entity)?,
	Width: number?,
	MinWidth: number?,
	Align: ("Start" | "Center" | "End")?,
	Sortable: boolean?,
}
export type PlotSeries = { Values: Bindable<{ number }>, Name: string?, Color: Bindable<Vector | string>? }

-- require("@std/widgets")
export type StdWidgets = {
	-- A colour picker. Takes Value and OnChanged.
	ColorPicker: Builder,
	-- A number that can be typed or stepped. Takes Value, Min, Max, Step, Whole and OnChanged.
	NumberField: Builder,
	-- Lines or bars of numbers. Takes Values or Series, Kind, Min, Max, Format and LineWidth.
	Plot: Builder,
	-- A group of radio buttons. Takes Options and Selected.
	RadioGroup: Builder,
	-- Rows under headers that sort them. Takes Columns, Rows, Selected, SortColumn, Descending, Widths, Resizable,
	-- RowHeight, Cursor, OnActivated and OnRow.
	Table: Builder,
	-- Tabbed pages. Takes Titles, Selected, and a child for each title.
	Tabs: Builder,
	-- A live editor for the current theme. Takes OnExport.
	ThemeEditor: Builder,
	-- A button for a finger, which holds an action. Takes Action and Visible.
	TouchButton: Builder,
	-- A stick for a finger, which drives an action each way. Takes Up, Down, Left, Right and Visible.
	TouchStick: Builder,
	-- A tree. Takes Items, Selected, Expanded, ChildrenOf, TextOf, IsSelected, OnActivated and OnRow.
	TreeView: Builder,
	-- A list that builds only the rows in view. Takes Count, Row, RowHeight and Cursor.
	VirtualList: Builder,
	-- A movable panel. Takes Title, Open, Closable, Resizable, TextSize, Content, and children.
	Window: Builder,
	-- Shows a dialog and waits. Returns the number of the button pressed, or nil for Cancel.
	ask: (question: Question) -> number?,
	-- Shows a confirmation dialog and waits. Returns whether the player agreed.
	confirm: (question: Confirmation | string) -> boolean,
	-- Gives a node a context menu.
	contextMenu: ((target: Entity, items: { MenuItem | "-" }) -> Entity) & (<T...>(target: Entity, T...) -> Entity),
	-- Opens a context menu for a node now.
	openMenu: (target: Entity, items: { MenuItem | "-" }, point: Vector?) -> (),
	-- Makes a node a source for drag and drop.
	draggable: (source: Entity, options: DragOptions?) -> Entity,
	-- Makes a node a target for drag and drop.
	dropTarget: (target: Entity, options: DropOptions) -> Entity,
	-- The payload that is being dragged, or nil.
	Dragged: Readable<any>,
	-- Shows a brief notice. Returns a function that dismisses it.
	toast: (text: Bindable<string>, options: ToastOptions?) -> () -> (),
	-- Gives a node a tooltip.
	tooltip: (target: Entity, text: Bindable<string>, delay: number?) -> Entity,
}

-- require("@std/shapes"). Every shape also takes Width, Color and Transparency.
export type StdShapes = {
	-- A straight line. Takes From and To.
	Line: Builder,
	-- A line through several points. Takes Points.
	Polyline: Builder,
	-- A disc, or a ring if it has a Width. Takes Center and Radius.
	Circle: Builder,
	-- Part of a circle. Takes Center, Radius, and From and To in degrees clockwise from the top.
	Arc: Builder,
}

-- A keyframe, `{seconds, value, curve?, ease?}`. The curve applies on the way to this key.
export type Key = { any }
export type Clip = { Length: number }
export type SpriteOptions = { From: number?, To: number?, Cells: { number }?, Fps: number? }
export type PlayOptions = { Loops: number?, Speed: number?, RealTime: boolean? }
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
	-- Makes a clip that animates one property through keyframes.
	track: (entity: Entity, property: string, keys: { Key }) -> Clip,
	-- Makes a clip that steps through a sprite sheet's cells; by default all of them, ten a second.
	sprite: (entity: Entity, options: SpriteOptions?) -> Clip,
	wait: (seconds: number) -> Clip,
	call: (callback: () -> ()) -> Clip,
	sequence: (clips: { Clip }) -> Clip,
	parallel: (clips: { Clip }) -> Clip,
	-- Starts playing a clip. Loops = 0 repeats it for ever, and RealTime ignores game.TimeScale.
	play: (clip: Clip, options: PlayOptions?) -> Playback,
}

export type Voice = { Sound: string, Pitch: number?, Volume: number? }
export type Speaker = { Name: string?, Color: (Vector | string)?, Portrait: string?, Voice: Voice? }
export type DialogueSpan = {
	Text: string,
	Color: (Vector | string)?,
	Motion: ("Wave" | "Shake" | (time: number, index: number) -> Vector)?,
}
-- The value that replaces a {name} in a line: text, a span, a pause or an event.
export type DialogueValue = string | number | DialogueSpan | { Pause: number } | () -> ()
export type DialogueLine = {
	Text: string,
	Speaker: (Speaker | string)?,
	-- Each is a DialogueValue.
	Values: { [string]: any }?,
	Choices: { string }?,
	Speed: number?,
}
export type DialogueBox = {
	Box: Entity,
	IsOpen: Readable<boolean>,
	Advance: Action,
	Skip: Action,
	-- Shows a line and waits for the player. Returns the number of their choice, if the line has choices.
	say: (self: any, line: DialogueLine | string) -> number?,
	-- Skips ahead to the next choice, or to the end of the conversation.
	skip: (self: any) -> (),
}

-- require("@std/dialogue")
export type StdDialogue = {
	-- Makes a dialogue box. Takes Speed, in characters a second, and any property of the box.
	new: (props: Props?) -> DialogueBox,
}

export type WindowOptions = {
	id: any,
	position: Vector?,
	size: Vector?,
	closable: boolean?,
	resizable: boolean?,
	parent: Entity?,
	-- How much of what is behind shows through the plate and the title bar, from 0 to 1.
	transparency: number?,
	-- Whether the wheel glides the window's content, and does not move it at once.
	smooth_scrolling: boolean?,
}

-- require("@std/imui"). A control returns its value, and whether the player has just changed it.
export type StdImui = {
	-- Begins a window. Returns false on the frame when the player closes it.
	begin_window: (title: string, options: WindowOptions?) -> boolean,
	end_window: () -> (),
	-- Sets the text size, which also scales the widgets and their spacing.
	set_text_size: (pixels: number) -> (),
	-- These five apply to the next widget. A width of up to 1 is a fraction of the row.
	same_line: () -> (),
	set_width: (width: number) -> (),
	full_width: () -> (),
	set_height: (pixels: number) -> (),
	set_rect: (rect: Rect) -> (),
	-- Shows a label, and leaves the rest of its row for the next widget.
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
	-- A side of `size` that is 0 or less is left as it would be.
	button: (text: string, size: Vector?) -> boolean,
	checkbox: (text: string, isOn: boolean) -> (boolean, boolean),
	slider: (value: number, min: number, max: number, step: number?) -> (number, boolean),
	number: (value: number, min: number?, max: number?, step: number?) -> (number, boolean),
	input: (text: string) -> (string, boolean),
	combo: (index: number, options: { string }) -> (number, boolean),
	color_picker: (color: Vector) -> (Vector, boolean),
	theme_picker: () -> (),
	-- Shows a tree node, and returns whether it is open. Call end_tree only if it is.
	begin_tree: (text: string) -> boolean,
	end_tree: () -> (),
}

-- require("@std/json")
export type StdJson = {
	-- Writes a value as JSON, with keys in order. With `indent`, each item has a line of its own.
	encode: (value: any, indent: string?) -> string,
	-- Reads JSON. A null is nil.
	decode: (text: string) -> any,
}

return nil

//! The part of the API that belongs to no service: lone globals, constructors, `task`, `test` and the
//! types of values.

use super::{Class, Member, declared};

#[rustfmt::skip]
pub(super) const GLOBALS: &[Member] = &[
    declared("screen", "Entity", "The UI root that the server owns and every client has."),
    declared("World", "Entity", "Holds the 3D world, and has its Camera, sky and gravity."),
    declared("self", "Entity", "The entity that this script is attached to, or else nil."),
    declared("persist", "<T>(name: string, defaults: T) -> T",
        "This file's table of that name, which survives a reload."),
    declared("shared", "{ [any]: any }", "One table for all the scripts of this side. It survives a reload."),
    declared("warn", "(...any) -> ()", "Writes a line to the log, as `print` does."),
];

/// The global tables that are not services.
#[rustfmt::skip]
pub(super) const TABLES: &[Class] = &[
    Class { name: "Instance", doc: "Makes entities.", members: &[
        declared("new", "(prefab: string?, parent: Entity?) -> Entity",
            "Makes an entity from a prefab, or a bare `Part` if none is named."),
    ] },
    Class { name: "Signal", doc: "Makes a script's own signals.", members: &[
        declared("new", "() -> Signal<...any> & { Fire: (any, ...any) -> () }",
            "Makes a signal. Its `:Fire(…)` runs each handler now, as part of the script that connected it."),
    ] },
    Class { name: "task", doc: "Threads, on game time.", members: &[
        declared("spawn", "(work: any, ...any) -> thread", "Runs a function or thread now."),
        declared("defer", "(work: any, ...any) -> thread",
            "Runs a function or thread once the current code has finished."),
        declared("delay", "(seconds: number?, work: any, ...any) -> thread",
            "Runs a function or thread after some seconds."),
        declared("wait", "(seconds: number?) -> number", "Pauses this thread, and returns for how long."),
        declared("cancel", "(thread: thread) -> ()", "Ends a thread."),
    ] },
    Class { name: "Vector2", doc: "Makes vectors with z = 0.", members: &[
        declared("new", "(x: number?, y: number?) -> Vector", "Makes a vector from x and y."),
        declared("zero", "Vector", "0, 0."),
        declared("one", "Vector", "1, 1."),
    ] },
    Class { name: "Vector3", doc: "Makes vectors.", members: &[
        declared("new", "(x: number?, y: number?, z: number?) -> Vector", "Makes a vector from x, y and z."),
        declared("zero", "Vector", "0, 0, 0."),
        declared("one", "Vector", "1, 1, 1."),
    ] },
    Class { name: "Color3", doc: "Makes colours, which are vectors.", members: &[
        declared("new", "(r: number?, g: number?, b: number?) -> Vector",
            "Makes a colour from red, green and blue, each from 0 to 1."),
        declared("fromRGB", "(r: number?, g: number?, b: number?) -> Vector",
            "Makes a colour from red, green and blue, each from 0 to 255."),
        declared("fromHSV", "(h: number, s: number, v: number) -> Vector",
            "Makes a colour from hue, saturation and value, each from 0 to 1."),
        declared("fromHex", "(hex: string) -> Vector", "Makes a colour from \"#rrggbb\" or \"#rgb\"."),
    ] },
    Class { name: "UDim", doc: "Makes lengths.", members: &[
        declared("new", "(scale: number?, offset: number?) -> UDim", "A share of the parent, plus pixels."),
    ] },
    Class { name: "UDim2", doc: "Makes positions and sizes.", members: &[
        declared("new", "((sx: number?, ox: number?, sy: number?, oy: number?) -> UDim2) & ((x: UDim, y: UDim) -> UDim2)",
            "A length on each axis."),
        declared("fromScale", "(x: number, y: number) -> UDim2",
            "Makes a UDim2 from shares of the parent alone."),
        declared("fromOffset", "(x: number, y: number) -> UDim2", "Makes a UDim2 from pixels alone."),
    ] },
    Class { name: "Rect", doc: "Makes rectangles, and padding.", members: &[
        declared("new", "((left: number?, top: number?, right: number?, bottom: number?) -> Rect) & ((min: Vector, max: Vector) -> Rect)",
            "Makes a rectangle from its edges or its corners."),
    ] },
    Class { name: "test", doc: "Only in *.test.lua files.", members: &[
        declared("case", "(name: string, body: () -> ()) -> ()", "Declares a case."),
        declared("eq", "(actual: any, expected: any) -> ()", "Compares deeply."),
        declared("near", "(actual: any, expected: any, tolerance: number?) -> ()",
            "Compares numbers or vectors."),
        declared("fails", "(body: () -> ...any, text: string?) -> ()",
            "Checks that a function raises an error, with this text if it is given."),
        declared("step", "(steps: number?) -> ()", "Takes steps of 1/60 s."),
        declared("resize", "(width: number, height: number, scale: number?) -> ()", "Resizes the window."),
        declared("find", "(name: string) -> any", "The first entity of that name, or nil."),
        declared("move", "(x: number, y: number) -> ()", "Moves the pointer."),
        declared("down", "(button: string?) -> ()", "Presses a mouse button."),
        declared("up", "(button: string?) -> ()", "Releases a mouse button."),
        declared("click", "(nodeOrX: Entity | number, y: number?) -> ()", "Moves, presses and releases."),
        declared("wheel", "(pixels: number) -> ()", "Turns the wheel."),
        declared("look", "(dx: number, dy: number) -> ()", "Moves the mouse as a locked pointer does, by so many pixels."),
        declared("touchDown", "(x: number, y: number, finger: number?) -> ()", "Puts a finger down: number 1, unless another is given."),
        declared("touchMove", "(x: number, y: number, finger: number?) -> ()", "Moves a finger."),
        declared("touchUp", "(finger: number?) -> ()", "Lifts a finger."),
        declared("key", "(chord: string) -> ()", "Presses and releases keys or pad buttons."),
        declared("keyDown", "(chord: string) -> ()", "Presses keys or pad buttons."),
        declared("keyUp", "(chord: string) -> ()", "Releases keys or pad buttons."),
        declared("type", "(text: string) -> ()", "Types text."),
        declared("compose", "(text: string) -> ()", "Shows an input method's unfinished text."),
        declared("stick", "(x: number, y: number) -> ()", "Pushes the left stick."),
        declared("rightStick", "(x: number, y: number) -> ()", "Pushes the right stick."),
        declared("leaveWindow", "() -> ()", "Switches to another program."),
        declared("pixel", "(x: number, y: number) -> Vector", "The colour drawn at a window point."),
        declared("snapshot", "(name: string) -> ()", "Compares the window with a kept picture."),
        declared("log", "() -> string", "All that has been printed or logged."),
        declared("allowErrors", "() -> ()", "Lets the case pass though a script raises."),
        declared("server", "(source: string, ...any) -> ...any", "Runs Luau on the server."),
        declared("join", "(link: { Latency: number?, Loss: number? }?) -> TestClient",
            "Adds a client. With a `link`, each way is delayed by `Latency` seconds and loses a `Loss` share of packets."),
        declared("write", "(path: string, content: string?) -> ()",
            "Replaces or deletes a file in memory, and reloads."),
    ] },
];

/// The types that `Entity` refers to. luau-lsp needs each declared before any that refers to it.
#[rustfmt::skip]
pub(super) const CLASSES: &[Class] = &[
    Class { name: "Vector", doc: "Luau's own vector, which is also a colour.", members: &[
        declared("X", "number", "The first component."),
        declared("Y", "number", "The second component."),
        declared("Z", "number", "The third component."),
        declared("R", "number", "A colour's red, which is X."),
        declared("G", "number", "A colour's green, which is Y."),
        declared("B", "number", "A colour's blue, which is Z."),
        declared("Magnitude", "number", "The vector's length."),
        declared("Unit", "Vector", "The vector of length 1 in this direction, or zero."),
        declared("Dot", "(self: Vector, other: Vector) -> number", "The dot product."),
        declared("Cross", "(self: Vector, other: Vector) -> Vector", "The cross product."),
        declared("Lerp", "(self: Vector, goal: Vector, alpha: number) -> Vector",
            "The vector `alpha` of the way to the goal."),
        declared("__add", "(Vector, Vector) -> Vector", "a + b"),
        declared("__sub", "(Vector, Vector) -> Vector", "a - b"),
        declared("__mul", "(Vector, Vector | number) -> Vector", "a * b"),
        declared("__div", "(Vector, Vector | number) -> Vector", "a / b"),
        declared("__unm", "(Vector) -> Vector", "-a"),
    ] },
    Class { name: "UDim", doc: "A length.", members: &[
        declared("Scale", "number", "The share of the parent."),
        declared("Offset", "number", "The pixels."),
        declared("__add", "(UDim, UDim) -> UDim", "a + b"),
        declared("__sub", "(UDim, UDim) -> UDim", "a - b"),
    ] },
    Class { name: "UDim2", doc: "A position or a size.", members: &[
        declared("X", "UDim", "Across."),
        declared("Y", "UDim", "Down."),
        declared("Lerp", "(self: UDim2, goal: UDim2, alpha: number) -> UDim2",
            "The value `alpha` of the way to the goal."),
        declared("__add", "(UDim2, UDim2) -> UDim2", "a + b"),
        declared("__sub", "(UDim2, UDim2) -> UDim2", "a - b"),
    ] },
    Class { name: "Rect", doc: "Four edges.", members: &[
        declared("Min", "Vector", "The left and top."),
        declared("Max", "Vector", "The right and bottom."),
        declared("Width", "number", "From left to right."),
        declared("Height", "number", "From top to bottom."),
    ] },
    Class { name: "Connection", doc: "What Connect returns.", members: &[
        declared("Connected", "boolean", "Whether the handler is still connected."),
        declared("Disconnect", "(self: Connection) -> ()", "Stops calling the handler."),
    ] },
    Class { name: "Signal", doc: "Handlers run in the order connected.", members: &[
        declared("Connect", "(self: Signal<T...>, handler: (T...) -> ...any) -> Connection",
            "Calls a handler on each firing."),
        declared("Once", "(self: Signal<T...>, handler: (T...) -> ...any) -> Connection",
            "Calls a handler on the next firing only."),
        declared("Wait", "(self: Signal<T...>) -> T...", "Pauses this thread until the next firing."),
        declared("Disconnect", "(self: Signal<T...>, handler: (T...) -> ...any) -> ()",
            "Stops calling a handler."),
    ] },
    Class { name: "TestClient", doc: "What test.join returns.", members: &[
        declared("run", "(self: TestClient, source: string, ...any) -> ...any", "Runs Luau on that client."),
        declared("key", "(self: TestClient, chord: string) -> ()", "Presses and releases keys or pad buttons."),
        declared("keyDown", "(self: TestClient, chord: string) -> ()", "Presses keys or pad buttons."),
        declared("keyUp", "(self: TestClient, chord: string) -> ()", "Releases keys or pad buttons."),
        declared("stick", "(self: TestClient, x: number, y: number) -> ()", "Pushes the left stick."),
        declared("click", "(self: TestClient, nodeOrX: any, y: number?) -> ()",
            "Clicks a window point, a node of the server's, or the node that has a name."),
        declared("leave", "(self: TestClient) -> ()", "Disconnects the client."),
        declared("rejoin", "(self: TestClient) -> ()", "Joins again as the same player, over the same kind of link."),
    ] },
];

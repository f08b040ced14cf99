--!strict
-- Immediate mode's windows: their entities, and which of them is between its begin and its end.

local check = require("../check")
local identity = require("./identity")
local ui = require("../ui")
local widgets = require("../widgets")

local CASCADE = 28
-- Windows have the ZIndex values above this.
local UNDER_WINDOWS = 100
-- A window whose title changes on every frame is a new one each time, so not all can be remembered.
local MOST_REMEMBERED = 256
local OPTIONS = {
	id = "any",
	position = "vector?",
	size = "vector?",
	closable = "boolean?",
	resizable = "boolean?",
	parent = "Entity?",
	transparency = "number?",
	smooth_scrolling = "boolean?",
}

export type Window = {
	frame: Entity,
	content: Entity,
	title: any,
	isOpen: any,
	scope: identity.Scope,
	widgets: { any },
	-- The scopes of the tree nodes that are open.
	unfolded: { [identity.Scope]: boolean },
	begunAt: number,
	height: number,
	isSmooth: boolean?,
	-- The y positions of the last control above the view, and of the focused one.
	yAbove: number?,
	yOfFocus: number?,
}

local windows = {}

windows.textSize = ui.state(15)

local byId: { [any]: Window } = {}
local opened = 0

-- Forgets the closed windows but for the latest.
local function forgetOldest(): ()
	local closed = {}
	for id, window in byId do
		if window.frame and not window.frame:IsAlive() then
			table.insert(closed, id)
		end
	end

	table.sort(closed, function(a: any, b: any): boolean
		return byId[a].begunAt > byId[b].begunAt
	end)
	for index = MOST_REMEMBERED + 1, #closed do
		byId[closed[index]] = nil
	end
end

local function forgetWidgets(window: Window): ()
	for _, widget in window.widgets do
		identity.remove(widget)
	end
	window.widgets, window.height = {}, -1
end

-- Destroys a window's entities at the end of the first frame that does not describe it.
local function keepWhileDescribed(window: any, onFrameEnd: (Window) -> ()): ()
	local frame = window.frame

	-- Tasks run after every Update, so this sees the whole frame.
	task.spawn(function(): ()
		while frame:IsAlive() do
			window.position, window.size = frame.Position, frame.Size
			task.wait()
			onFrameEnd(window)

			if window.begunAt ~= game.RealTime then
				frame:Destroy()
			end
		end
	end)
end

-- Fades a node's own plate from what its style gives it, and leaves its text and children as they are.
local function fade(node: any, transparency: number): ()
	local layers = { "BackgroundTransparency" }
	if node:HasComponent("UIShadow") then
		table.insert(layers, "ShadowTransparency")
	end
	if node:HasComponent("UIImage") then
		table.insert(layers, "ImageTransparency")
	end

	for _, name in layers do
		node[name] = nil
		if transparency > 0 then
			node[name] = 1 - (1 - node[name]) * (1 - transparency)
		end
	end
end

-- Writes the options that need no rebuilding, when they change.
local function restyle(window: any, options: any): ()
	local transparency, isSmooth = math.clamp(options.transparency or 0, 0, 1), options.smooth_scrolling == true

	if window.transparency ~= transparency or transparency > 0 and window.fadedIn ~= Styles.Theme then
		window.transparency, window.fadedIn = transparency, Styles.Theme
		fade(window.frame, transparency)
		fade(window.frame:FindFirstChild("TitleBar"), transparency)
	end
	if window.isSmooth ~= isSmooth then
		window.isSmooth, window.content.SmoothScrolling = isSmooth, isSmooth
	end
end

-- Creates a window's entities. A reopened window keeps its position, size and expanded tree nodes.
local function open(window: any, options: any, onFrameEnd: (Window) -> ()): ()
	opened += 1
	window.closable, window.resizable = options.closable == true, options.resizable ~= false
	window.parent = options.parent
	local corner = options.position or Vector2.one * (24 + CASCADE * ((opened - 1) % 8))

	forgetWidgets(window)
	window.title, window.isOpen, window.transparency, window.isSmooth = ui.state(""), ui.state(true), 0, false

	window.frame = widgets.Window({
		Parent = options.parent or screen,
		Title = window.title,
		TextSize = windows.textSize,
		Open = window.isOpen,
		Closable = options.closable,
		Resizable = options.resizable,
		Position = window.position or corner,
		Size = window.size or options.size or Vector2.new(340, 400),
		Content = {},
	})
	window.content = window.frame:FindFirstChild("Content")
	keepWhileDescribed(window, onFrameEnd)
end

function windows.begin(title: string, given: any, onFrameEnd: (Window) -> ()): Window
	check.type(title, "string", "begin_window")
	local options = check.type(given, "table?", "begin_window") or {}
	check.known(options, OPTIONS, "begin_window")
	check.types(options, OPTIONS, "begin_window")
	local id = options.id or title

	local window: any = byId[id] or { scope = identity.newScope(), widgets = {}, unfolded = {} }
	if window.begunAt == game.RealTime and window.frame:IsAlive() then
		check.fail(`a window "{id}" has already been begun on this frame; give one of them another title, or an id`)
	end

	byId[id], window.begunAt = window, game.RealTime

	-- These options decide what is built, so a change to one builds the window again, where it was.
	local isAsBuilt = window.closable == (options.closable == true)
		and window.resizable == (options.resizable ~= false)
		and window.parent == options.parent
	if window.frame and window.frame:IsAlive() and not isAsBuilt then
		window.position, window.size = window.frame.Position, window.frame.Size
		window.frame:Destroy()
	end

	if not (window.frame and window.frame:IsAlive()) then
		open(window, options, onFrameEnd)
		if opened % MOST_REMEMBERED == 0 then
			forgetOldest()
		end
	end

	window.title:set(title)
	restyle(window, options)
	return window
end

local bare: any = { scope = identity.newScope(), widgets = {}, unfolded = {} }

-- Begins what holds the widgets outside any window: a node that covers the screen, and lets the pointer through.
function windows.beginScreen(onFrameEnd: (Window) -> ()): Window
	bare.begunAt = game.RealTime

	if not (bare.frame and bare.frame:IsAlive()) then
		forgetWidgets(bare)
		bare.frame = ui.Part({ ui.anchor("Fill"), Name = "Immediate", Parent = screen, ZIndex = UNDER_WINDOWS })
		bare.content = bare.frame
		keepWhileDescribed(bare, onFrameEnd)
	end

	-- Scripts share the screen, and a reload destroys the widgets of only one.
	for index = #bare.widgets, 1, -1 do
		if not bare.widgets[index].entity:IsAlive() then
			identity.remove(table.remove(bare.widgets, index))
		end
	end
	return bare
end

return windows

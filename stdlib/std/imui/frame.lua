--!strict
-- The window that is being described: a cursor that places each widget, and the entities of those in view.
--
-- Its state is in this module's locals, which are the quickest thing for a thousand calls a frame to reach.

local check = require("../check")
local identity = require("./identity")
local kinds = require("./kinds")
local ui = require("../ui")
local windows = require("./windows")

-- These lengths are multiples of the text size.
local PADDING, GAP, INDENT, VIEW_MARGIN, LONG_RUN = 0.8, 0.4, 1.4, 4, 16

local frame = {}

local function unpackAll(packed: { [number]: any, n: number }): ...any
	return table.unpack(packed, 1, packed.n)
end

local window: windows.Window, thread: thread? = nil :: any, nil
-- False while `window` is the screen, or nothing.
local isInWindow = false
-- `count` tells this description of a window from every other, of which there have been `begun`.
local begun, count, textSize, gap, language = 0, 0, 0, 0, ""
-- The window's width while it is mirrored.
local mirrorWidth: number? = nil
local viewTop, viewBottom, seen, hasOneBelow, yAbove = 0, 0, 0, false, nil :: number?
local lastControl: any = nil

-- The layout cursor: the content's left and right edges, the row's top, and the row's far corner so far.
local left, right, rowTop, x, bottom = 0, 0, 0, 0, 0
local columns, column = 0, 0
-- The bottom of the lowest explicit rectangle.
local lowest = 0
local isSameLine, nextWidth, nextHeight, nextRect = false, nil :: number?, nil :: number?, nil :: Rect?

-- The stack of begin calls not yet ended, outermost first.
-- Scopes are computed only when a widget needs one.
local depth, openers, ids, sources, lines, scopes = 0, {}, {}, {}, {}, {}

local CLOSERS = {
	begin_window = "end_window",
	push_id = "pop_id",
	begin_tree = "end_tree",
	begin_columns = "end_columns",
	indent = "unindent",
}

-- The screen's cursor while a window interrupts it: functions that put it back, and that end its frame.
local parked: { resume: () -> (), finish: () -> () }? = nil
local screenBegunAt = -1

local function refuse(opener: string, source: string, line: number): never
	return check.fail(`this {opener} has no {CLOSERS[opener]}`, `{source}:{line}`)
end

local function refuseUnended(): never
	local level = depth
	window, isInWindow, depth = nil :: any, false, 0
	return refuse(openers[level], sources[level], lines[level])
end

-- A thread that died of an error still has a stack, and that error has already been reported.
local function hasFailed(owner: thread): boolean
	return coroutine.status(owner) == "dead" and debug.info(owner, 0, "l") ~= nil
end

-- Destroys the widgets that a description left out.
local function sweep(ended: windows.Window, description: number, described: number): ()
	if described < #ended.widgets then
		local all = ended.widgets
		ended.widgets = {}

		for _, widget in all do
			if widget.seenAt == description then
				table.insert(ended.widgets, widget)
			else
				identity.remove(widget)
				widget.entity:Destroy()
			end
		end
	end
end

-- Puts the cursor at the top of a window.
local function start(started: windows.Window, scrolled: number): ()
	begun += 1
	window, thread, count = started, coroutine.running(), begun
	depth, scopes[1] = 1, window.scope

	textSize, language = windows.textSize:get(), Locale.Get() .. Styles.Theme
	gap = math.round(textSize * GAP)

	local size, padding = window.content.AbsoluteSize, math.round(textSize * PADDING)
	-- A glide goes on after the widgets are placed, and must not uncover a gap.
	local margin = textSize * VIEW_MARGIN + if window.isSmooth then size.Y / 2 else 0

	viewTop, viewBottom = scrolled - margin, scrolled + size.Y + margin
	left, right, rowTop, x, bottom = padding, size.X - padding, padding, padding - gap, padding - gap
	seen, hasOneBelow, yAbove, columns, lowest = 0, false, nil, 0, 0
	lastControl, mirrorWidth = nil, if window.content.IsMirrored then size.X else nil

	local focused = Focus.Current
	while focused and focused.Parent ~= window.content do
		focused = focused.Parent
	end
	window.yOfFocus = focused and focused.Position.Y.Offset
end

-- Sets the screen's cursor aside, if it is the one in use.
local function park(): ()
	if not window or isInWindow then
		return
	end

	local owner = table.pack(window, thread, count, seen, textSize, gap, mirrorWidth)
	local view = table.pack(viewTop, viewBottom, hasOneBelow, yAbove, lastControl)
	local cursor = table.pack(left, right, rowTop, x, bottom, columns, column, lowest)
	local stack = table.pack(depth, openers, ids, sources, lines, scopes)
	local bare, description, described, caller = window, count, seen, thread
	local opener, source, line = if depth > 1 then openers[depth] else nil, sources[depth], lines[depth]

	parked = {
		resume = function(): ()
			window, thread, count, seen, textSize, gap, mirrorWidth = unpackAll(owner)
			viewTop, viewBottom, hasOneBelow, yAbove, lastControl = unpackAll(view)
			left, right, rowTop, x, bottom, columns, column, lowest = unpackAll(cursor)
			depth, openers, ids, sources, lines, scopes = unpackAll(stack)
		end,
		finish = function(): ()
			sweep(bare, description, described)
			if opener and not hasFailed(caller :: thread) then
				task.spawn(refuse, opener, source, line)
			end
		end,
	}
	window, depth, openers, ids, sources, lines, scopes = nil :: any, 0, {}, {}, {}, {}, {}
end

local function finishScreen(): ()
	park()
	local ended = parked
	parked = nil

	if ended then
		ended.finish()
	end
end

-- Makes the screen the window, for a call outside any other. Its rows go on from script to script for the frame.
local function useScreen(): ()
	if screenBegunAt ~= game.RealTime or not (window or parked) then
		finishScreen()
		screenBegunAt, openers[1] = game.RealTime, "screen"
		start(windows.beginScreen(finishScreen), 0)
	elseif parked then
		parked.resume()
		parked = nil
	end

	if depth == 1 then
		thread = coroutine.running()
	end
end

-- Pushes a begin call on the stack. An `id` of nil leaves the ID scope unchanged.
function frame.push(opener: string, id: any, source: string, line: number): ()
	if not isInWindow then
		useScreen()
	end

	depth += 1
	openers[depth], ids[depth], sources[depth], lines[depth], scopes[depth] = opener, id, source, line, nil
end

function frame.pop(opener: string): ()
	if parked and not isInWindow then
		useScreen()
	end

	if openers[depth] == opener and window then
		depth -= 1
	elseif window and (table.find(openers, opener) or math.huge) < depth then
		refuseUnended()
	else
		check.fail(`this {CLOSERS[opener]} has no {opener}`)
	end
end

local function scopeAt(level: number): identity.Scope
	local scope = scopes[level]
	if not scope then
		local outer, id = scopeAt(level - 1), ids[level]
		scope = if id == nil then outer else identity.enter(outer, id)
		scopes[level] = scope
	end
	return scope
end

-- Handles a window left unended.
local function abandon(): ()
	if hasFailed(thread :: thread) then
		window, isInWindow, depth = nil :: any, false, 0
	else
		task.spawn(refuseUnended)
	end
end

local function onFrameEnd(ended: windows.Window): ()
	if window == ended then
		abandon()
	end
end

-- Begins a window. Returns false on the frame when the player closes it.
function frame.begin(title: string, options: any, source: string, line: number): boolean
	-- A window that another thread left open, perhaps after an error, is not this caller's fault.
	if isInWindow and thread ~= coroutine.running() then
		abandon()
	elseif isInWindow then
		refuseUnended()
	end

	local opened = windows.begin(title, options, onFrameEnd)
	park()
	start(opened, opened.content.CanvasPosition.Y)
	isInWindow, openers[1], sources[1], lines[1] = true, "begin_window", source, line
	isSameLine, nextWidth, nextHeight, nextRect = false, nil, nil, nil

	local wasOpen = window.isOpen:get()
	window.isOpen:set(true)
	return wasOpen
end

function frame.finish(): ()
	frame.pop("begin_window")
	local ended, height = window, math.max(bottom, lowest) + math.round(textSize * PADDING)
	window, isInWindow, ended.yAbove = nil :: any, false, yAbove
	isSameLine, nextWidth, nextHeight, nextRect = false, nil, nil, nil

	if ended.height ~= height then
		ended.height, ended.content.CanvasSize = height, UDim2.new(1, 0, 0, height)
	end
	sweep(ended, count, seen)
end

local function newWidget(kind: kinds.Kind, text: string, value: any): any
	local widget: any = { kind = kind, text = ui.state(text), shownText = text, state = ui.state(value), value = value }
	widget.entity = kind.make(widget, windows.textSize)
	widget.entity.Size, widget.entity.Parent = UDim2.new(), window.content

	-- `control` is the node that takes focus: the first focusable one, in a widget of several nodes.
	widget.control = widget.entity
	for _, part in widget.entity:GetDescendants() do
		widget.control = if part.Focusable and not widget.control.Focusable then part else widget.control
	end

	table.insert(window.widgets, widget)
	return widget
end

-- Measures a widget's natural width. It is made huge first, since truncated text would measure too small.
local function measure(widget: any): number
	widget.width, widget.entity.Size = nil, UDim2.fromOffset(1e5, 1e5)
	widget.measuredAt, widget.measuredIn = textSize, language
	widget.natural = math.ceil(widget.entity.TextBounds.X + widget.kind.spare * textSize)
	return widget.natural
end

-- Moves the cursor on to the next widget's corner, and returns the right edge of its room.
local function startCell(): number
	if columns == 0 then
		if isSameLine then
			x += gap
		else
			x, rowTop = left, bottom + gap
		end
		return right
	end

	local pitch = (right - left + gap) / columns
	if isSameLine and column > 0 then
		x += gap
	else
		column = column % columns + 1
		x, rowTop = left + (column - 1) * pitch, if column == 1 then bottom + gap else rowTop
	end
	return left + column * pitch - gap
end

-- Whether a widget needs an entity. Those out of view are culled, except the focused one and the nearest
-- control on each side, so that focus can always move on.
local function isWanted(kind: kinds.Kind, top: number, height: number): boolean
	if top > viewBottom then
		if kind.takesInput and not hasOneBelow then
			hasOneBelow = true
			return true
		end
	elseif top + height >= viewTop then
		return true
	elseif kind.takesInput then
		yAbove = top
	end
	return kind.takesInput and (top == window.yAbove or top == window.yOfFocus)
end

-- Links focus between controls across a long run of labels, where the title bar or
-- another window might otherwise be nearer.
local function bridge(widget: any): ()
	local above = if lastControl and widget.y - lastControl.y > textSize * LONG_RUN then lastControl else nil
	lastControl = widget

	if widget.above ~= above then
		if widget.above and widget.above.entity:IsAlive() then
			widget.above.control.NextDown = nil
		end
		if above then
			above.control.NextDown = widget.control
		end
		widget.above, widget.control.NextUp = above, above and above.control
	end
end

-- Places one widget, and returns it unless it is out of view. Call it directly from the public API
-- function, since the line that called that function is the widget's ID.
function frame.place(kind: kinds.Kind, text: string, value: any, ownHeight: number?): any
	if not isInWindow then
		useScreen()
	end

	local rect, width = nextRect, nextWidth
	local height = nextHeight or ownHeight or math.max(math.round(kind.height * textSize), 1)
	local cellX, top, edge

	if rect then
		cellX, top, width, height, edge = rect.Min.X, rect.Min.Y, rect.Width, rect.Height, rect.Max.X
		lowest = math.max(lowest, rect.Max.Y)
	else
		edge = startCell()
		cellX, top, bottom = x, rowTop, math.max(bottom, rowTop + height)

		if width == math.huge or not width and not kind.spare then
			width = math.max(edge - x, 0)
		elseif width and width <= 1 then
			width *= if columns == 0 then right - left else (right - left + gap) / columns - gap
		end
	end
	isSameLine, nextWidth, nextHeight, nextRect = false, nil, nil, nil

	if not isWanted(kind, top, height) then
		-- A taller widget later in the row may still be in view, and must not move left.
		if width and not rect then
			x += width
		end
		return nil
	end

	local site = identity.siteOf(scopes[depth] or scopeAt(depth), debug.info(3, "sl"))
	local widget, key = identity.find(site, if kind.takesInput then text else nil, count)

	if not widget or widget.kind ~= kind then
		if widget then
			identity.remove(widget)
		end
		widget = newWidget(kind, text, value)
		identity.add(site, key, widget)
	elseif widget.shownText ~= text then
		widget.shownText, widget.measuredAt = text, nil
		widget.text:set(text)
	end
	seen, widget.seenAt = seen + 1, count

	if not width then
		local isMeasured = widget.measuredAt == textSize and widget.measuredIn == language
		width = math.min(if isMeasured then widget.natural else measure(widget), math.max(edge - cellX, textSize))
	end
	if not rect then
		x += width :: number
		cellX = if mirrorWidth then mirrorWidth - cellX - width :: number else cellX
	end
	if widget.mirrorWidth ~= mirrorWidth then
		widget.mirrorWidth = mirrorWidth
		if kind.mirror then
			kind.mirror(widget, mirrorWidth ~= nil)
		end
	end

	if widget.x ~= cellX or widget.y ~= top then
		widget.x, widget.y, widget.entity.Position = cellX, top, UDim2.fromOffset(cellX, top)
	end
	if widget.width ~= width or widget.height ~= height then
		widget.width, widget.height, widget.entity.Size = width, height, UDim2.fromOffset(width :: number, height)
	end
	if widget.order ~= seen then
		widget.order, widget.entity.LayoutOrder = seen, math.min(seen, 32767)
	end
	if kind.takesInput then
		bridge(widget)
	end
	return widget
end

-- Calls back for only the rows that may be in view, each of which must be one line of the usual height.
function frame.rows(total: number, describe: (index: number) -> (), source: string, line: number): ()
	frame.push("push_id", source .. line, source, line)
	local pitch, from = math.round(kinds.button.height * textSize) + gap, bottom

	local function show(index: number): ()
		if index >= 1 and index <= total then
			bottom = from + (index - 1) * pitch
			frame.push("push_id", index, source, line)
			describe(index)
			frame.pop("push_id")
		end
	end

	-- Always keep the row nearest the view, so that focus can enter, and the focused row.
	local first, last = math.max((viewTop - from) // pitch, 1), math.min((viewBottom - from) // pitch + 1, total)
	local focused = if window.yOfFocus then (window.yOfFocus - from) // pitch + 1 else first
	first = math.min(first, total)
	last = math.max(last, first)

	if focused < first then
		show(focused)
	end
	for index = first, last do
		show(index)
	end
	if focused > last then
		show(focused)
	end

	bottom = from + total * pitch
	frame.pop("push_id")
end

-- Returns a tree node's scope, and the set of scopes that are expanded.
function frame.treeNode(label: string): (identity.Scope, { [identity.Scope]: boolean })
	if not isInWindow then
		useScreen()
	end
	return identity.enter(scopeAt(depth), label), window.unfolded
end

function frame.shift(steps: number): ()
	left += steps * math.round(textSize * INDENT)
end

function frame.setColumns(wanted: number): ()
	if not isInWindow then
		useScreen()
	end

	if wanted > 0 and columns > 0 then
		check.fail("columns cannot be inside columns")
	end
	columns, column = wanted, 0
end

function frame.skip(pixels: number?): ()
	if not isInWindow then
		useScreen()
	end
	bottom += pixels or gap * 2
end

function frame.sameLine(): ()
	isSameLine = true
end

function frame.setWidth(width: number): ()
	nextWidth = width
end

function frame.getWidth(): number?
	return nextWidth
end

function frame.setHeight(height: number): ()
	nextHeight = height
end

function frame.setRect(rect: Rect): ()
	nextRect = rect
end

return frame

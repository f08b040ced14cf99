--!strict
-- The inspector: a window over the running game. Destroying its root ends all that it does.

local shell = require("@shell")
local kit = require("./kit")
local newColliderLines = require("./collider_lines")
local newConsole = require("@self/console")
local newControls = require("@self/controls")
local newLog = require("@self/log")
local newPicker = require("@self/picker")
local newScripts = require("@self/scripts")
local newTimes = require("@self/times")
local overlays = require("@self/overlays")
local properties = require("./properties")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local WIDTH, SECONDS_BETWEEN_READS, TITLE_LENGTH = 400, 0.1, 40

-- This state persists while the inspector is closed.
local selected, expanded = ui.state(nil :: number?), ui.state({} :: { [number]: boolean })
local page, shows = ui.state(1), {}
local showsColliders = ui.state(false)
local place: { position: UDim2?, size: UDim2? } = {}

for _, kind in overlays.KINDS do
	shows[kind] = ui.state(false)
end

local function reveal(id: number): ()
	local open, parent = table.clone(expanded:get()), shell.Parent(id)
	while parent do
		open[parent], parent = true, shell.Parent(parent)
	end

	expanded:set(open)
	selected:set(id)
end

local function newSubject(tick: State<number>): any
	local function read(what: (number, string) -> any, name: string): any
		tick:get()
		return selected:get() and what(selected:get() :: number, name)
	end

	return {
		ownSource = "Script",
		get = function(name: string): any
			return read(shell.Get, name)
		end,
		source = function(name: string): string
			return read(shell.Source, name) or "Default"
		end,
		set = function(name: string, value: unknown): ()
			shell.Set(selected:get() :: number, name, value)
			tick:set(tick:get() + 1)
		end,
	}
end

local function summarise(id: number?): string
	local description = id and shell.Describe(id)
	if not description then
		return if id then "It has been destroyed." else "Pick a node, or choose one in the tree."
	end

	local attributes = {}
	for name, value in description.Attributes do
		table.insert(attributes, `{name} = {value}`)
	end
	for _, tag in description.Tags do
		table.insert(attributes, `#{tag}`)
	end
	table.sort(attributes)

	local maker = if description.IsServers then "the server's" else "this client's"
	return `{description.Prefab}, {maker}{if #attributes > 0 then "; " else ""}{table.concat(attributes, ", ")}`
end

-- A node's title in the tree. It includes the start of its text, since most have only
-- their prefab's name.
local function titleOf(id: number): string
	local name, text = shell.Get(id, "Name") or "", not shell.Get(id, "Password") and shell.Get(id, "Text") or ""
	local start = string.sub(text, 1, (utf8.offset(text, TITLE_LENGTH + 1) or #text + 1) - 1)
	return if start == "" then name else `{name}  “{start}”`
end

local function newNodesPage(tick: State<number>): Entity
	local tree = widgets.TreeView({
		Items = shell.Tops(),
		NoTranslate = true,
		Selected = selected,
		Expanded = expanded,
		RowHeight = 22,
		Size = UDim2.fromScale(0, 0.36),
		SizeModeX = "Grow",
		ChildrenOf = function(id: number): { number }?
			tick:get()
			return shell.Children(id)
		end,
		TextOf = function(id: number): string
			tick:get()
			return titleOf(id)
		end,
	})

	local function describe(): shell.Description?
		local id = selected:get()
		return id and shell.Describe(id)
	end

	return ui.Column({
		SizeModeX = "Grow",
		SizeModeY = "Grow",
		Spacing = 6,
		tree,
		kit.text("Caption", function(): string
			tick:get()
			return summarise(selected:get())
		end, { Name = "Summary", SizeModeX = "Grow", TextWrapped = true, MaxLines = 2 }),
		properties.panel(newSubject(tick), selected, describe, {
			Visible = function(): boolean
				return selected:get() ~= nil
			end,
		}),
	})
end

return function(): Entity
	local tick, frame = ui.state(0), ui.state(0)
	local isOpen, isPicking, pointed = ui.state(true), ui.state(false), ui.state(nil :: number?)
	local marks, redraw = overlays.ofKinds(shows)

	local switches = {}
	for index, kind in overlays.KINDS do
		switches[index] =
			ui.Checkbox({ Name = kind, Text = kind, NoTranslate = true, On = shows[kind], Changed = redraw })
	end

	table.insert(
		switches,
		ui.Checkbox({ Name = "Colliders", Text = "Colliders", NoTranslate = true, On = showsColliders })
	)

	-- Sprites and the camera move on every frame, and outlines that lagged would mislead.
	local colliders = newColliderLines(function(): boolean
		return showsColliders:get() and frame:get() >= 0
	end)

	local root = kit.root({
		Name = "Inspector",
		marks,
		colliders,
		overlays.ofNode("Pointed", pointed, frame, kit.WARNING),
		overlays.ofNode("Chosen", selected, frame, kit.ACCENT),
		newPicker(isPicking, pointed, function(id: number): ()
			page:set(1)
			reveal(id)
		end),
	})

	local window = widgets.Window({
		Parent = root,
		Title = "Inspector",
		TextSize = 13,
		Closable = true,
		Open = isOpen,
		Position = place.position or UDim2.new(1, -WIDTH - 8, 0, 8),
		Size = place.size or UDim2.new(0, WIDTH, 1, -16),
		MinSize = Vector2.new(340, 240),
		Content = { Axis = "Vertical", Padding = 8, Spacing = 8 },
		newControls(isPicking, frame),
		ui.Row({ SizeModeX = "Grow", Wrap = true, Spacing = 8, switches }),
		widgets.Tabs({
			Titles = { "Nodes", "Times", "Scripts", "Log" },
			Selected = page,
			SizeModeX = "Grow",
			SizeModeY = "Grow",
			Spacing = 6,
			newNodesPage(tick),
			newTimes(tick),
			newScripts(tick),
			ui.Column({ SizeModeX = "Grow", SizeModeY = "Grow", Spacing = 6, newLog(tick), newConsole() }),
		}),
	})

	ui.watch(isOpen, function(stays: boolean): ()
		if not stays then
			shell.StopInspecting()
		end
	end, root)

	kit.every(0, root, function(): ()
		frame:set(frame:get() + 1)
	end)
	kit.every(SECONDS_BETWEEN_READS, root, function(): ()
		place.position, place.size = window.Position, window.Size
		tick:set(tick:get() + 1)
		redraw()
	end)
	return root
end

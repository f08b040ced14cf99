--!strict
-- Identifies a widget from one frame to the next, by its call site and the ID stack.

local check = require("../check")

-- The call sites and inner scopes under one ID stack. An unused scope is garbage collected.
export type Scope = {
	parent: Scope?,
	inner: { [any]: Scope },
	sites: { [string]: { [number]: Site } },
}

-- A call site: one line of one file, in one scope.
export type Site = { scope: Scope, widgets: { [any]: any }, size: number, newest: any, calls: number, calledAt: number }

local WEAK_VALUES = { __mode = "v" }

local identity = {}

function identity.newScope(parent: Scope?): Scope
	return { parent = parent, inner = setmetatable({}, WEAK_VALUES) :: any, sites = {} }
end

function identity.enter(scope: Scope, id: any): Scope
	local inner = scope.inner[id]
	if not inner then
		inner = identity.newScope(scope)
		scope.inner[id] = inner
	end
	return inner
end

function identity.siteOf(scope: Scope, source: string, line: number): Site
	local lines = scope.sites[source]
	if not lines then
		lines = {}
		scope.sites[source] = lines
	end

	local site = lines[line]
	if not site then
		site = { scope = scope, widgets = {}, size = 0, newest = nil, calls = 0, calledAt = -1 }
		lines[line] = site
	end
	return site
end

function identity.add(site: Site, key: any, widget: any): ()
	widget.site, widget.key = site, key
	site.widgets[key], site.size, site.newest = widget, site.size + 1, widget
end

function identity.remove(widget: any): ()
	local site = widget.site

	if site.widgets[widget.key] == widget then
		site.widgets[widget.key], site.size = nil, site.size - 1
		site.newest = select(2, next(site.widgets))
	end
end

-- Returns the widget that this call had on the last frame, if any, and its key. A call with no label
-- takes no input, and is keyed by its order among the site's calls.
function identity.find(site: Site, label: string?, frame: number): (any, any)
	site.calls = if site.calledAt == frame then site.calls + 1 else 1
	site.calledAt = frame

	local key = label or site.calls
	local widget = site.widgets[key]

	if widget and widget.seenAt == frame then
		local named = if label == "" then "a widget" else `"{label}"`
		check.fail(`this line has already made {named} on this frame; in a loop, use push_id and pop_id`)
	end

	-- A call site's only widget keeps its identity when its label changes, as a counter's does.
	if not widget and label and site.size == 1 and site.calls == 1 then
		widget = site.newest
		identity.remove(widget)
		identity.add(site, key, widget)
	end
	return widget, key
end

return identity

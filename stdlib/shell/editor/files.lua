--!strict
-- Opening and saving. No work is dropped, the editor's or another program's, without asking.

local document = require("./document")
local shell = require("@shell")
local kit = require("../kit")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local NEW_SCENE = '(Name: "Screen", UIRoot: true, DesignSize: (1280, 720), Children: [\n])\n'
local NEW_PREFAB = '(Prefab: "Frame", Style: "Panel", Size: (0, 240, 0, 160))\n'

type Draft = { text: string, stamp: string }

local firstPath, folder = shell.Edited()

-- The file as it was last read or written. It has no text if it has never been saved.
local saved = ui.state({ text = nil :: string?, stamp = "" })
local blank, isAsking = nil, false

local files = {
	-- What dialogs and notices go over.
	root = nil :: Entity?,
	-- Another program has changed the file, and the editor has changes of its own.
	hasConflict = ui.state(false),
	-- What was unsaved each time that the editor was stopped without being able to ask, the latest first.
	recovered = ui.state({} :: { Draft }),
}

files.isDirty = ui.computed(function(): boolean
	return document.text:get() ~= (saved:get().text or blank)
end)

function files.isTyping(): boolean
	return Focus.Current ~= nil and Focus.Current:HasComponent("UITextInput")
end

function files.say(text: string): ()
	widgets.toast(kit.cause(text), { Over = files.root, Seconds = 2 + #text / 25 })
end

local function ask(title: string, text: string, buttons: { string }): string?
	isAsking = true
	local answer = widgets.ask({ Title = title, Text = text, Buttons = buttons, Over = files.root })
	isAsking = false
	return buttons[answer :: number]
end

local function draftKey(): string
	return string.sub(`{folder}/{document.path:get()}`, -1000)
end

local kept: { text: string?, recovered: { Draft }? } = {}

-- It is kept apart from the game, for a crash or a kill.
function files.keepDraft(): ()
	local text, recovered = if files.isDirty:get() then document.text:get() else nil, files.recovered:get()

	if text ~= kept.text or recovered ~= kept.recovered then
		kept = { text = text, recovered = recovered }
		local drafts = table.clone(recovered)
		if text then
			table.insert(drafts, 1, { text = text, stamp = saved:get().stamp })
		end

		if not pcall(Store.Set, draftKey(), if #drafts > 0 then { version = 1, drafts = drafts } else nil) then
			files.say("Unsaved work cannot be kept for after a crash, so save often")
		end
	end
end

function files.takeDraft(): Draft
	local drafts = table.clone(files.recovered:get())
	local latest = table.remove(drafts, 1) :: Draft

	files.recovered:set(drafts)
	return latest
end

function files.restore(): ()
	local draft = files.takeDraft()

	-- If the file has moved on since, saving must ask.
	saved:set({ text = saved:get().text, stamp = draft.stamp })
	document.replace(draft.text)
end

local function firstWithRect(node: document.Node): document.Node?
	return if shell.Describe(node.id).Components.UIRect and not document.isRoot(node) then node else nil
end

function files.open(path: string?): ()
	local opened = path or firstPath
	local stamp, text, problem = shell.Read(opened)
	blank = if problem then "[]" elseif string.find(opened, "^prefabs/") then NEW_PREFAB else NEW_SCENE

	saved:set({ text = text, stamp = stamp })
	files.hasConflict:set(false)
	document.open(opened, text or blank, problem)

	local first = document.find(firstWithRect)
	document.select(first and first.path)

	local isKept, record = pcall(Store.Get, draftKey())
	local drafts = {}
	for _, draft in if isKept and record then record.drafts else {} do
		table.insert(drafts, if draft.text ~= text then draft else nil)
	end

	files.recovered:set(drafts)
	kept = { recovered = if isKept and record then nil else drafts }
end

-- It is a step like any other, so what it replaces can be had back.
function files.revert(): ()
	local stamp, text, problem = shell.Read(document.path:get())
	blank = if problem then "[]" else blank

	saved:set({ text = text, stamp = stamp })
	files.hasConflict:set(false)
	document.replace(text or blank, problem)
end

-- A file that cannot even be read keeps that problem, which its stand-in text would not show.
function files.refresh(): ()
	if saved:get().text or not document.problem:get() then
		document.refresh()
	end
end

-- A file that has been deleted stays open, as unsaved work.
function files.followDisk(): ()
	local stamp, text, problem = shell.Read(document.path:get())

	if stamp == saved:get().stamp or isAsking then
		files.hasConflict:set(stamp ~= saved:get().stamp)
	elseif text == document.text:get() or not (text or problem) then
		saved:set({ text = text, stamp = stamp })
		files.hasConflict:set(false)
	elseif files.isDirty:get() or files.isTyping() then
		files.hasConflict:set(true)
	else
		files.revert()
	end
end

-- Returns whether the file now holds what is shown.
function files.save(): boolean
	Focus.Current = nil
	files.followDisk()

	local path, text = document.path:get(), document.text:get()
	if not files.isDirty:get() and (saved:get().text or document.problem:get()) then
		return true
	end

	local succeeded, stamp = pcall(shell.Save, path, text, saved:get().stamp)
	if succeeded and not stamp then
		local answer = ask(
			`{path} has changed elsewhere`,
			"Saving would overwrite those changes.",
			{ "Cancel", "Load that version", "Overwrite" }
		)

		if answer == "Load that version" then
			files.revert()
		end
		if answer ~= "Overwrite" then
			return false
		end
		succeeded, stamp = pcall(shell.Save, path, text, nil)
	end

	if not succeeded then
		ask("It has not been saved", kit.cause(stamp), { "OK" })
		return false
	end

	saved:set({ text = text, stamp = stamp })
	files.hasConflict:set(false)
	files.keepDraft()
	return true
end

-- Returns whether the editor may go on to something else.
function files.mayLeave(): boolean
	if isAsking then
		return false
	end

	Focus.Current = nil
	if files.isDirty:get() then
		local answer =
			ask(`Save {document.path:get()}?`, "It has changes that are not saved.", { "Cancel", "Discard", "Save" })

		if answer == "Discard" then
			saved:set({ text = document.text:get(), stamp = saved:get().stamp })
		elseif answer ~= "Save" or not files.save() then
			return false
		end
	end

	files.keepDraft()
	return true
end

return files

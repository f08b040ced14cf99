--!strict
-- Opening and saving. Neither the editor's changes nor another program's are discarded without asking.

local document = require("./document")
local shell = require("@shell")
local kit = require("../kit")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local NEW_SCENE = '(Name: "Screen", UIRoot: true, DesignSize: (1280, 720), Children: [\n])\n'
local NEW_PREFAB = '(Prefab: "Frame", Style: "Panel", Size: (0, 240, 0, 160))\n'

type Draft = { text: string, stamp: string }

local firstPath, folder = shell.Edited()

-- The file as last read or written. `text` is nil if it has never been saved.
local saved = ui.state({ text = nil :: string?, stamp = "" })
local blank, isAsking = nil, false

local files = {
	-- The node that dialogs and notices are shown over.
	root = nil :: Entity?,
	-- Whether another program has changed the file while the editor has unsaved changes.
	hasConflict = ui.state(false),
	-- The unsaved drafts recovered from crashes or kills of the editor, latest first.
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

-- Autosaves unsaved work outside the game's folder, for recovery after a crash or a kill.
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

	-- Restore the draft's stamp, so that saving asks first if the file has changed since.
	saved:set({ text = saved:get().text, stamp = draft.stamp })
	document.replace(draft.text)
end

local function firstWithRect(node: document.Node): document.Node?
	return if document.componentsOf(node).UIRect and not document.isRoot(node) then node else nil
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

-- Reloads the file from disk, as a step that can be undone.
function files.revert(): ()
	local stamp, text, problem = shell.Read(document.path:get())
	blank = if problem then "[]" else blank

	saved:set({ text = text, stamp = stamp })
	files.hasConflict:set(false)
	document.replace(text or blank, problem)
end

-- Refreshes the preview, unless the file is unreadable: its placeholder text would clear the problem.
function files.refresh(): ()
	if saved:get().text or not document.problem:get() then
		document.refresh()
	end
end

-- Picks up changes to the file on disk. A deleted file stays open, as unsaved work.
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

-- Saves the file. Returns whether it now matches the editor's text.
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
		ask("It has not been saved", kit.cause(stamp :: string), { "OK" })
		return false
	end

	saved:set({ text = text, stamp = stamp :: string })
	files.hasConflict:set(false)
	files.keepDraft()
	return true
end

-- Asks about any unsaved work. Returns whether the editor may close this file.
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

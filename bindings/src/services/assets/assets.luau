--!strict
-- `game.Assets`: waiting for files, and noting who has read which.

local native = require("../../runtime/native")
local reading = require("../../runtime/reading")
local scheduler = require("../../runtime/scheduler")
local services = require("../../runtime/services")
local strict = require("../../runtime/strict")

local members = services.drafts.Assets.members

-- A file is noted before it is read, so that a script which has missed it runs again when it comes.
for _, name in { "Read", "Size" } do
	local read = members[name]

	members[name] = function(path: string): any
		strict.check(path, "string", `Assets.{name}`)
		reading.noteFile(native.assets.pathOf(path))
		return read(path)
	end
end

local list = members.List

function members.List(folder: string?, isRecursive: boolean?): { string }
	local paths = list(folder, isRecursive)
	local listed = table.concat(paths, "\0")

	reading.noteListing(`{isRecursive} {folder}`, function(): boolean
		local isListed, now = pcall(list, folder, isRecursive)
		return isListed and table.concat(now, "\0") == listed
	end)
	return paths
end

function members.Preload(given: { string } | string): ()
	local paths: { string } = if type(given) == "string" then { given } else given
	strict.check(paths, "table", "Assets.Preload")

	local function startAll(): boolean
		local areReady = true
		for _, path in paths do
			strict.check(path, "string", "each path of Assets.Preload")
			areReady = native.assets.preload(path) and areReady
		end
		return areReady
	end

	while not startAll() do
		scheduler.task.wait()
	end
end

return {}

--!strict
-- The files and folders that each script has read, so that saving one runs it again.

local native = require("./native")
local scheduler = require("./scheduler")

-- Each listing is a function that says whether the folder still has the same files.
type Record = { files: { [string]: boolean }, listings: { [string]: () -> boolean } }

local DEEPEST_CALLER = 16

local reading = {}

local records: { [scheduler.Owner]: Record } = {}

-- The owner of each module's latest run, by its path.
reading.moduleOwners = {} :: { [string]: scheduler.Owner }

local function recordOf(owner: scheduler.Owner): Record
	local record = records[owner]

	if not record then
		record = { files = {}, listings = {} }
		records[owner] = record
		scheduler.own(owner, record, function(): ()
			records[owner] = nil
		end)
	end
	return record
end

-- The running script's record, and those of the modules that it is calling, since they may keep what is read.
local function readersRecords(): { Record }
	local found = { recordOf(native.owner()) }

	for level = 2, DEEPEST_CALLER do
		local owner = reading.moduleOwners[debug.info(level, "s") or ""]
		if owner then
			table.insert(found, recordOf(owner))
		end
	end
	return found
end

function reading.noteFile(path: string): ()
	for _, record in readersRecords() do
		record.files[path] = true
	end
end

function reading.noteListing(key: string, isSame: () -> boolean): ()
	for _, record in readersRecords() do
		record.listings[key] = isSame
	end
end

function reading.isStale(owner: scheduler.Owner, changed: { [string]: boolean }): boolean
	local record = records[owner]
	if not record then
		return false
	end

	for path in changed do
		if record.files[path] then
			return true
		end
	end
	for _, isSame in record.listings do
		if not isSame() then
			return true
		end
	end
	return false
end

return reading

--!strict
-- The files and folders that each script has read, so that saving one runs it again.

local native = require("./native")
local scheduler = require("./scheduler")

-- Each listing is a function that says whether the folder still has the same files.
type Record = { files: { [string]: boolean }, listings: { [string]: () -> boolean } }

local reading = {}

local records: { [scheduler.Owner]: Record } = {}

local function ownRecord(): Record
	local owner = native.owner()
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

function reading.noteFile(path: string): ()
	ownRecord().files[path] = true
end

function reading.noteListing(key: string, isSame: () -> boolean): ()
	ownRecord().listings[key] = isSame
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

-- What the cases of the 2D world share.
local make = {}

make.RED, make.GREEN, make.BLUE = Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1)
make.WHITE = Color3.new(1, 1, 1)

function make.new(prefab, properties, parent)
	local made = Instance.new(prefab, parent or World2D)
	for name, value in properties or {} do
		made[name] = value
	end
	return made
end

-- A rectangle, by its centre and its size.
function make.box(x, y, width, height, properties, parent)
	local box = make.new("Sprite", properties, parent)
	box.Position, box.Size = Vector2.new(x, y), Vector2.new(width, height)
	return box
end

function make.solid(x, y, width, height, properties, parent)
	local box = make.box(x, y, width, height, properties, parent)
	box.Collider = if box.Collider == "None" then "Box" else box.Collider
	return box
end

-- A map of 16 px cells, in which each # of the rows is solid.
function make.level(rows, properties)
	local map = make.new("TileMap", properties)
	map.SolidCells = { 0 }

	for y, row in rows do
		for x in string.gmatch(row, "()#") do
			map:SetCell(x - 1, y - 1, 0)
		end
	end
	return map
end

-- Returns a list that gains the first argument of each firing.
function make.record(signal)
	local calls = {}
	signal:Connect(function(first)
		table.insert(calls, first or true)
	end)
	return calls
end

local function chunk(kind, body)
	return string.pack("<I4I2", 6 + #body, kind) .. body
end

-- An Aseprite file, by its published format, of 4 × 4 frames that are each { color, milliseconds }. A tag is
-- { name, first, last, direction, repeats }.
function make.aseprite(frames, tags)
	local list = string.pack("<I2xxxxxxxx", #tags)
	for _, tag in tags do
		list ..= string.pack("<I2I2BI2xxxxxxxxxxs2", tag[2], tag[3], tag[4] or 0, tag[5] or 0, tag[1])
	end

	local body = ""
	for index, frame in frames do
		local color = frame[1] * 255
		local pixels = string.rep(string.char(color.X, color.Y, color.Z, 255), 16)
		local chunks = { chunk(0x2005, string.pack("<I2i2i2BI2i2xxxxxI2I2", 0, 0, 0, 255, 0, 0, 4, 4) .. pixels) }

		if index == 1 then
			table.insert(chunks, 1, chunk(0x2004, string.pack("<I2I2I2I2I2I2Bxxxs2", 1, 0, 0, 0, 0, 0, 255, "Layer")))
			table.insert(chunks, chunk(0x2018, list))
		end

		local inside = table.concat(chunks)
		body ..= string.pack("<I4I2I2I2xxI4", 16 + #inside, 0xF1FA, #chunks, frame[2], #chunks) .. inside
	end

	local header = string.pack("<I4I2I2I2I2I2I4I2", 128 + #body, 0xA5E0, #frames, 4, 4, 32, 1, 100)
	return header .. string.rep("\0", 128 - #header) .. body
end

return make

--!strict
-- Choosing one of the game's files, or one cell of a sheet. Images are shown by their pictures.

local shell = require("@shell")
local kit = require("../kit")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local ENDINGS: { [string]: { string } } = {
	Image = { "png", "jpg", "jpeg", "webp", "aseprite", "ase" },
	Mesh = { "gltf", "glb" },
	Shader = { "wgsl" },
	Map = { "tmj", "tmx", "ldtk" },
}
local WIDTH, MOST_CELLS = 272, 1024

local pickers = {}

-- The files of a kind that have `search` in their paths, after "0", which stands for none.
local function findFiles(asset: string, search: string): { string }
	local found, files, exists = { "0" }, shell.Files(), {}
	for _, path in files do
		exists[path] = true
	end

	for _, path in files do
		local lowered = string.lower(path)
		local ending = string.match(lowered, "%.(%w+)$") or ""

		-- Aseprite exports a sheet's JSON beside its PNG.
		local isExport = asset == "Image" and ending == "json" and exists[string.sub(path, 1, -5) .. "png"]
		local isPublic = not string.find("/" .. lowered, "/server/") and not string.find(path, "^tests/")

		if
			(table.find(ENDINGS[asset], ending) or isExport)
			and isPublic
			and string.find(lowered, string.lower(search), 1, true)
		then
			table.insert(found, path)
		end
	end
	return found
end

function pickers.canList(asset: string): boolean
	return ENDINGS[asset] ~= nil
end

-- Opens a list of the files of one kind of asset. `onPicked` is given nil for none.
function pickers.file(anchor: Entity, asset: string, onPicked: (path: string?) -> ()): ()
	local search, close = ui.state(""), nil
	local isImage, noun = asset == "Image", string.lower(asset)
	local files = ui.computed(function(): { string }
		return findFiles(asset, search:get())
	end)

	local function newRow(index: Readable<number>): Entity
		local function path(): string
			return files:get()[index:get()] or "0"
		end

		return ui.Row({
			Size = UDim2.new(),
			Style = "ListRow",
			UIClickable = true,
			Padding = 4,
			Spacing = 8,
			Activated = function(): ()
				local picked = path()
				close()
				onPicked(if picked == "0" then nil else picked)
			end,
			isImage and ui.ImageLabel({ Image = path, ScaleType = "Fit", Size = UDim2.fromOffset(40, 40) }),
			kit.text("RowText", function(): string
				return if path() == "0" then `No {noun}` else path()
			end, { SizeModeX = "Grow" }),
		})
	end

	close = kit.popover(
		anchor,
		ui.Column({
			Spacing = 6,
			ui.TextBox({
				Text = search,
				PlaceholderText = `Search the game's {noun}s`,
				Size = UDim2.fromOffset(WIDTH, kit.ROW),
			}),
			widgets.VirtualList({
				Size = UDim2.fromOffset(WIDTH, 300),
				RowHeight = if isImage then 48 else 28,
				Row = newRow,
				Count = function(): number
					return #files:get()
				end,
			}),
		})
	)
end

-- A grid for picking a sprite sheet's cell. `sheet` is the number of columns and rows.
function pickers.cells(image: string, sheet: Vector, chosen: Readable<number>, onPicked: (cell: number) -> ()): Entity
	local columns, cells = math.max(sheet.X // 1, 1), {}
	local side = math.clamp(WIDTH // columns - 2, 14, 48)

	for cell = 0, math.min(columns * math.max(sheet.Y // 1, 1), MOST_CELLS) - 1 do
		cells[cell + 1] = ui.Frame({
			Name = `Cell {cell}`,
			AccessibleName = `Cell {cell}`,
			UIClickable = true,
			Style = function(): string
				return if chosen:get() == cell then "SelectedRow" else "ListRow"
			end,
			Activated = function(): ()
				onPicked(cell)
			end,
			ui.ImageLabel({
				ui.anchor("Fill", 2),
				Image = image,
				SheetSize = sheet,
				Cell = cell,
				ScaleType = "Fit",
				ResampleMode = "Pixelated",
			}),
		})
	end

	return ui.ScrollingFrame({
		Name = "Cells",
		Style = "Well",
		SizeModeX = "Grow",
		SizeModeY = "Fit",
		MaxSize = UDim2.fromOffset(0, 150),
		Padding = 2,
		Columns = columns,
		CellSize = Vector2.one * side,
		CellPadding = 2,
		cells,
	})
end

return pickers

--!strict
-- Choosing an image, or one cell of a sheet, by its picture.

local shell = require("@shell")
local kit = require("../kit")
local ui = require("@std/ui")
local widgets = require("@std/widgets")

local IMAGE_ENDINGS = { png = true, jpg = true, jpeg = true, webp = true }
local WIDTH, MOST_CELLS = 272, 1024

local pickers = {}

-- The images that a client can load and that have `search` in their paths.
local function findImages(search: string): { string }
	local images = { "0" }

	for _, path in shell.Files() do
		local lowered = string.lower(path)
		local isPublic = not string.find("/" .. lowered, "/server/") and not string.find(path, "^tests/")

		if
			IMAGE_ENDINGS[string.match(lowered, "%.(%w+)$") or ""]
			and isPublic
			and string.find(lowered, string.lower(search), 1, true)
		then
			table.insert(images, path)
		end
	end
	return images
end

function pickers.image(anchor: Entity, onPicked: (path: string) -> ()): ()
	local search, close = ui.state(""), nil
	local images = ui.computed(function(): { string }
		return findImages(search:get())
	end)

	local function newRow(index: Readable<number>): Entity
		local function path(): string
			return images:get()[index:get()] or "0"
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
				onPicked(picked)
			end,
			ui.ImageLabel({ Image = path, ScaleType = "Fit", Size = UDim2.fromOffset(40, 40) }),
			kit.text("RowText", function(): string
				return if path() == "0" then "No image" else path()
			end, { SizeModeX = "Grow" }),
		})
	end

	close = kit.popover(
		anchor,
		ui.Column({
			Spacing = 6,
			ui.TextBox({
				Text = search,
				PlaceholderText = "Search the game's images",
				Size = UDim2.fromOffset(WIDTH, kit.ROW),
			}),
			widgets.VirtualList({
				Size = UDim2.fromOffset(WIDTH, 300),
				RowHeight = 48,
				Row = newRow,
				Count = function(): number
					return #images:get()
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

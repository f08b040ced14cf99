--!strict
-- The bar along the top: the file, undo, and the preview.

local bar = require("./world3d/bar")
local colliders = require("./colliders")
local document = require("./document")
local files = require("./files")
local shell = require("@shell")
local kit = require("../kit")
local ui = require("@std/ui")
local view = require("./view")
local widgets = require("@std/widgets")
local world = require("./world")

local function newFileChooser(revision: Readable<number>): Entity
	local paths = ui.computed(function(): { string }
		local found = {}
		revision:get()

		for _, path in shell.Files() do
			if string.find(path, "^scenes/.*%.ron$") or string.find(path, "^prefabs/.*%.ron$") then
				table.insert(found, path)
			end
		end
		if not table.find(found, document.path:get()) then
			table.insert(found, document.path:get())
		end
		return found
	end)

	local function place(): number
		return table.find(paths:get(), document.path:get()) or 0
	end

	local chooser = ui.Dropdown({
		Name = "File",
		Size = UDim2.fromOffset(224, kit.ROW),
		NoTranslate = true,
		Options = paths,
		SelectedIndex = place,
	})
	chooser.Changed:Connect(function(): ()
		local wanted = paths:get()[chooser.SelectedIndex]
		chooser.SelectedIndex = place()
		task.wait()

		if files.mayLeave() then
			files.open(wanted)
		end
	end)
	return chooser
end

local function newCommand(text: string, chord: string, run: () -> ...any, props: Props): Entity
	return widgets.tooltip(kit.button(text, run, props), chord)
end

local function isFlat(): boolean
	return not view.is3D:get()
end

local function isZero(count: Readable<number>): () -> boolean
	return function(): boolean
		return count:get() == 0
	end
end

-- `revision` changes with the game's files.
return function(revision: Readable<number>): Entity
	return ui.Row({
		Style = "Bar",
		SizeModeX = "Grow",
		Spacing = 6,
		newFileChooser(revision),
		newCommand("Save", "Ctrl+S", files.save, {
			OuterMargin = Rect.new(10, 0, 0, 0),
			Style = function(): string
				return if files.isDirty:get() then "Primary" else ""
			end,
		}),
		newCommand("Undo", "Ctrl+Z", document.undo, { Disabled = isZero(document.undoCount) }),
		newCommand("Redo", "Ctrl+Shift+Z", document.redo, { Disabled = isZero(document.redoCount) }),
		bar.newViews(),
		kit.text("Caption", function(): string
			revision:get()
			for _, problem in shell.Problems do
				if string.sub(problem, 1, #document.path:get() + 1) ~= document.path:get() .. ":" then
					return problem
				end
			end
			return ""
		end, { SizeModeX = "Grow", TextColor3 = "#ff9aa7" }),
		bar.newTools(),
		ui.Checkbox({
			Name = "Colliders",
			Text = "Colliders",
			NoTranslate = true,
			On = colliders.areShown,
			Visible = function(): boolean
				return isFlat() and world.hasSprites:get()
			end,
		}),
		ui.Dropdown({
			Name = "Preview",
			Visible = isFlat,
			Size = UDim2.fromOffset(180, kit.ROW),
			NoTranslate = true,
			Options = view.NAMES,
			SelectedIndex = view.chosen,
		}),
		newCommand("Fit", "Ctrl+0. The wheel zooms, and the middle button or Space pans.", view.fit, {
			Visible = isFlat,
			MinSize = Vector2.new(88, kit.ROW),
			Text = function(): string
				return `Fit · {math.round(view.zoom:get() * 100)}%`
			end,
		}),
	})
end

--!strict
-- The visual editor: its panels, put together round the canvas.

local document = require("@self/document")
local files = require("@self/files")
local followViews = require("@self/world3d/switching")
local framing = require("@self/framing")
local gestures = require("@self/gestures")
local shell = require("@shell")
local kit = require("./kit")
local listenForKeys = require("@self/keys")
local newCanvas = require("@self/canvas")
local newDetails = require("@self/details")
local newHierarchy = require("@self/hierarchy")
local newPalette = require("@self/palette")
local newToolbar = require("@self/toolbar")
local notices = require("@self/notices")
local ui = require("@std/ui")

local SECONDS_BETWEEN_LOOKS = 0.5

local function newSide(width: number, children: { Entity }): Entity
	return ui.Column({
		Style = "Bar",
		Size = UDim2.fromOffset(width, 0),
		MaxSize = UDim2.fromScale(0.33, 0),
		SizeModeY = "Grow",
		Spacing = 8,
		children,
	})
end

return function(): ()
	local revision, filesRevision = ui.state(0), shell.FilesRevision
	local root = kit.root({ Name = "Editor", Axis = "Vertical" })

	files.root = root
	files.open(nil)

	ui.apply(root, {
		newToolbar(revision),
		ui.Row({
			SizeModeX = "Grow",
			SizeModeY = "Grow",
			newSide(240, { newHierarchy(), newPalette(revision) }),
			ui.apply(newCanvas(), { notices.problem(), notices.banners() }),
			newSide(330, { newDetails(revision) }),
		}),
	})
	listenForKeys()
	framing.followOpenFile()
	followViews()

	ui.watch(function(): string
		return `{if files.isDirty:get() then "• " else ""}{document.path:get()} – Marquee editor`
	end, shell.SetTitle)

	-- Picks up changed files, except during a drag, which works from the text that it began with.
	local function followFiles(): ()
		if gestures.isUnderWay() then
			return
		end

		if filesRevision ~= shell.FilesRevision then
			filesRevision = shell.FilesRevision
			files.refresh()
			revision:set(revision:get() + 1)
		end
		files.followDisk()
		files.keepDraft()
	end

	kit.every(SECONDS_BETWEEN_LOOKS, root, followFiles)
	shell.Changed:Connect(function(): ()
		if filesRevision ~= shell.FilesRevision then
			followFiles()
		end
	end)

	game.Closing:Connect(function(): ()
		Focus.Current = nil
		files.keepDraft()
	end)
	shell.QuitRequested:Connect(function(): ()
		if files.mayLeave() then
			shell.Quit()
		end
	end)
end

--!strict
-- `game`, its services, and the other globals that reach the world.

local native = require("./native")
local services = require("./services")
local signal = require("./signal")
local strict = require("./strict")

local screen, overlay, world, _, world2d = native.fixtures()
local closing = signal.new("Closing")

local members = services.drafts.game.members
local globals: { [string]: any } = {}

for name in services.drafts do
	if name ~= "game" then
		globals[name] = services.seal(name)
		members[name] = globals[name]
	end
end

members.IsServer, members.IsClient = native.isServer, not native.isServer
members.Overlay, members.World, members.World2D, members.Closing = overlay, world, world2d, closing.face

-- Roblox's names for what is here under another.
local COUSINS: { [string]: string } = {
	CollectionService = "Tags",
	DataStoreService = "Store",
	HttpService = 'require("@std/json"), for its JSON',
	LocalizationService = "Locale",
	ReplicatedStorage = 'require("./path"), for modules',
	SoundService = "Sound",
	TweenService = "Tween",
	UserInputService = "Input",
}

function members.GetService(name: string): any
	strict.check(name, "string", "game:GetService")

	if name == "Workspace" then
		return world
	elseif name == "game" or not services.drafts[name] then
		local cure = if COUSINS[name] then `; use {COUSINS[name]}` else native.suggest(name, services.drafts)
		native.raise(`no service {name}{cure}`)
	end
	return globals[name]
end

services.resetOnReload("game", "TimeScale", 1)

globals.game = services.seal("game")
globals.screen, globals.World, globals.World2D = screen, world, world2d
globals.Signal = strict.seal("Signal", { new = signal.newOwn })
globals.Instance = strict.seal("Instance", native.Instance)

return { globals = globals, closing = closing }

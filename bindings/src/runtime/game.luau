--!strict
-- `game`, and its services.

local eventTable = require("./event_table")
local input = require("./input")
local locale = require("./locale")
local native = require("./native")
local notices = require("./notices")
local physics = require("./physics")
local signal = require("./signal")
local sound = require("./sound")
local strict = require("./strict")
local tween = require("./tween")

local screen, overlay, world, roster = native.fixtures()
local closing = signal.new("Closing")

local function newPlayers(): any
	local members = native.Players

	function members.All(): { any }
		return roster:GetChildren()
	end

	-- Players are the roster's children, so its signals are theirs.
	return strict.service("Players", members, {
		LocalPlayer = native.localPlayer,
		PlayerAdded = function(): any
			return roster.ChildAdded
		end,
		PlayerRemoving = function(): any
			return roster.ChildRemoved
		end,
	})
end

local focus = strict.seal(
	"Focus",
	{ Changed = notices.declare("Focus.Changed") },
	{ Current = native.focused },
	native.Focus
)

native.Session.Disconnected = notices.declare("Session.Disconnected", native.hearDisconnection)

local services = {
	Session = strict.service("Session", native.Session, native.session),
	Store = strict.service("Store", native.Store),
	Focus = strict.forClients("Focus", focus),
	Styles = strict.service("Styles", native.Styles, { Theme = native.theme }, { Theme = native.setTheme }),
	EventTable = eventTable.service,
	Input = input.service,
	Locale = locale,
	Sound = sound.service,
	Tween = tween.service,
	Physics = physics,
	Players = newPlayers(),
	Prefabs = strict.service("Prefabs", native.Prefabs),
	Profiler = strict.service("Profiler", native.Profiler),
	Scenes = strict.service("Scenes", native.Scenes),
	Tags = strict.service("Tags", native.Tags),
	Window = strict.forClients("Window", strict.seal("Window", {}, native.window, native.Window)),
	World = world,
}

local members: any = table.clone(services)
members.IsServer, members.IsClient = native.isServer, not native.isServer
members.Overlay, members.Closing, members.Quit = overlay, closing.face, native.game.Quit

local globals: any = table.clone(services)
globals.game = strict.service("game", members, { Time = native.time, ServerTime = native.serverTime })
globals.screen = screen
globals.Signal = strict.seal("Signal", { new = signal.newOwn })
globals.Instance = strict.seal("Instance", native.Instance)

return { globals = globals, closing = closing }

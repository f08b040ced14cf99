--!strict
-- The services' signals that Rust fires by name.

local signal = require("./signal")

local notices = {}

local signals: { [string]: signal.Signal } = {}

function notices.declare(name: string, onListened: ((boolean) -> ())?): any
	signals[name] = signal.new(name, onListened)
	return signals[name].face
end

function notices.fire(name: string, ...: any): ()
	signal.fire(signals[name], ...)
end

return notices

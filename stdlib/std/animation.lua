--!strict
-- `@std/animation`: keyframes, sprite sheets and sequences. A clip is a plain description, which
-- can be played any number of times.

local check = require("./check")
local types = require("./types")

-- Game time is a sum of steps, so it can fall just short of a key that it should have reached.
local TOLERANCE = 1e-6

-- The properties that take only whole numbers.
-- stylua: ignore
local WHOLE = {
	Cell = true, ZIndex = true, LayoutOrder = true, VisibleCharacters = true, MaxLines = true,
	MaxLength = true, Columns = true, Steps = true, SelectedIndex = true,
}

-- One element of a clip, beginning at `start`. A `cue` is a callback with no length, which seeking skips.
type Part = { start: number, length: number, entity: Entity?, show: ((time: number) -> ())?, cue: (() -> ())? }

local animation = {}

local Clip = {}

local function newClip(length: number, parts: { Part }): types.Clip
	return setmetatable({ Length = length, parts = parts }, Clip) :: any
end

local function takeClip(clip: unknown, what: string): any
	if getmetatable(clip :: any) ~= Clip then
		check.fail(`{what} expects a clip, such as animation.track gives, got {typeof(clip)}`)
	end
	return clip
end

-- Interpolates two values. A type that cannot be interpolated, such as a string,
-- holds until the next key.
local function mix(from: any, to: any, share: number): any
	local kind = typeof(from)

	if kind ~= typeof(to) then
		return from
	elseif kind == "number" or kind == "vector" then
		return from + (to - from) * share
	elseif kind == "UDim2" then
		return from:Lerp(to, share)
	elseif kind == "Rect" then
		return Rect.new(from.Min:Lerp(to.Min, share), from.Max:Lerp(to.Max, share))
	end
	return from
end

-- Writes each key's value to a scratch node and reads it back. That validates it and converts it to its
-- stored form, so "#fff" can be mixed with a Color3.
local function normalise(entity: Entity, property: string, keys: { types.Key }): { types.Key }
	local trial: any = Instance.new(if entity:HasComponent("UIRect") then "Frame" else "Part")
	local stored, last = {}, 0

	local succeeded, problem = pcall(function(): ...any
		for index, key: any in keys do
			local time = type(key) == "table" and key[1]
			if type(time) ~= "number" or not (time >= last and time < math.huge) or key[2] == nil then
				check.fail(`key {index} of {property} must be \{seconds, value}, and no earlier than the one before`)
			end

			Tween.Ease(0, key[3] or "Linear", key[4])
			trial[property] = key[2]
			last, stored[index] =
				time, {
					time,
					if type(key[2]) == "number" and type(trial[property]) == "number" then key[2] else trial[property],
					key[3],
					key[4],
				}
		end
	end)

	trial:Destroy()
	if not succeeded then
		error(problem, 0)
	end
	return stored
end

function animation.track(entity: Entity, property: string, keys: { types.Key }): types.Clip
	check.type(entity, "Entity", "animation.track")
	check.type(property, "string", "the property of animation.track")
	if #check.type(keys, "table", "the keys of animation.track") == 0 then
		check.fail(`the track of {property} has no keys`)
	end

	local node: any, stored: { any } = entity, normalise(entity, property, keys)
	local length = stored[#stored][1]

	local function show(time: number): ()
		local low, high = 1, #stored
		while low < high do
			local middle = (low + high + 1) // 2
			if stored[middle][1] <= time + TOLERANCE then
				low = middle
			else
				high = middle - 1
			end
		end

		local from, to = stored[low], stored[low + 1]
		if not to or time <= from[1] then
			node[property] = from[2]
			return
		end

		local share = Tween.Ease((time - from[1]) / (to[1] - from[1]), to[3] or "Linear", to[4])
		local value = mix(from[2], to[2], share)

		-- If a curve overshoots the property's range, the value is clamped to the key's.
		local function write(mixed: any): ()
			node[property] = if WHOLE[property] then math.floor(mixed + TOLERANCE) else mixed
		end
		if not pcall(write, value) then
			write(mix(from[2], to[2], math.clamp(share, 0, 1)))
		end
	end

	return newClip(length, { { start = 0, length = length, entity = entity, show = show } })
end

function animation.sprite(entity: Entity, options: types.SpriteOptions?): types.Clip
	check.type(entity, "Entity", "animation.sprite")
	local given = check.fields(
		options,
		{ From = "number?", To = "number?", Cells = "table?", Fps = "number?" },
		"animation.sprite"
	)
	local fps, cells = check.positive(given.Fps or 10, "Fps"), table.clone(given.Cells or {})

	if given.Cells then
		check.unused(given, { "From", "To" }, "animation.sprite", "Cells lists the cells")
	elseif not given.To and entity.SheetSize == Vector2.zero then
		-- A script cannot read a size that comes from [sheets] in game.toml.
		check.warn("animation.sprite cannot count the cells, so it shows only one; give it To, or set SheetSize")
	end

	local from, sheet = given.From or 0, entity.SheetSize
	local to = given.To or math.max(sheet.X * sheet.Y - 1, from)
	for cell = from, if given.Cells then from - 1 else to, if given.Cells or to >= from then 1 else -1 do
		table.insert(cells, cell)
	end

	local keys: { types.Key } = {}
	for index, cell in cells do
		keys[index] = { (index - 1) / fps, cell, "Step" }
	end

	-- The last cell is shown for as long as the others.
	return animation.sequence({ animation.track(entity, "Cell", keys), animation.wait(1 / fps) })
end

function animation.wait(seconds: number): types.Clip
	if check.type(seconds, "number", "animation.wait") < 0 or seconds == math.huge then
		check.fail(`animation.wait takes a number of seconds, 0 or more, got {seconds}`)
	end
	return newClip(seconds, {})
end

function animation.call(callback: () -> ()): types.Clip
	return newClip(0, { { start = 0, length = 0, cue = check.type(callback, "function", "animation.call") } })
end

local function combine(clips: { types.Clip }, what: string, isInTurn: boolean): types.Clip
	local parts, places, length = {}, {}, 0

	for _, given in check.type(clips, "table", what) do
		local clip, start = takeClip(given, what), if isInTurn then length else 0

		for _, part: Part in clip.parts do
			local moved = table.clone(part)
			moved.start += start
			table.insert(parts, moved)
			places[moved] = #parts
		end
		length = math.max(length, start + clip.Length)
	end

	table.sort(parts, function(a: Part, b: Part): boolean
		return if a.start == b.start then places[a] < places[b] else a.start < b.start
	end)
	return newClip(length, parts)
end

function animation.sequence(clips: { types.Clip }): types.Clip
	return combine(clips, "animation.sequence", true)
end

function animation.parallel(clips: { types.Clip }): types.Clip
	return combine(clips, "animation.parallel", false)
end

-- Applies each part that plays after `from` and up to `to`, so that a long frame skips none. Returns
-- false once every entity that the clip animates has been destroyed.
local function advance(parts: { Part }, from: number, to: number, isLive: () -> boolean): boolean
	local hasEntities, hasLiveOne = false, false

	for _, part in parts do
		local isAlive = not part.entity or part.entity:IsAlive()
		local isDue = part.start <= to + TOLERANCE and part.start + part.length > from + TOLERANCE
		hasEntities, hasLiveOne = hasEntities or part.entity ~= nil, hasLiveOne or part.entity ~= nil and isAlive

		if isAlive and isDue and isLive() then
			if part.show then
				part.show(to - part.start)
			else
				task.spawn(part.cue)
			end
		end
	end
	return hasLiveOne or not hasEntities
end

function animation.play(given: types.Clip, options: types.PlayOptions?): types.Playback
	local clip = takeClip(given, "animation.play")
	local settings =
		check.fields(options, { Loops = "number?", Speed = "number?", RealTime = "boolean?" }, "animation.play")
	local playsLeft = if settings.Loops == 0 then math.huge else check.positive(settings.Loops or 1, "Loops")
	local ended, shownUntil = Signal.new(), -1

	if settings.Speed and settings.Speed < 0 then
		check.warn("animation.play cannot run backwards, so a Speed below 0 pauses it; reverse the keys")
	end

	local self = { Time = 0, Speed = settings.Speed or 1, IsPlaying = true, Finished = Signal.new() }

	local function isLive(): boolean
		return self.IsPlaying
	end

	function self.stop(): ()
		self.IsPlaying = false
		ended:Fire()
	end

	function self.wait(): ()
		if self.IsPlaying then
			ended:Wait()
		end
	end

	-- Resets the parts that start later to their first key, and then applies those
	-- that have started, in order.
	function self.seek(_: unknown, time: number): ()
		self.Time = math.clamp(check.type(time, "number", "seek"), 0, clip.Length)
		shownUntil = self.Time

		for step = -#clip.parts, #clip.parts do
			local part = clip.parts[math.abs(step)]
			local isLater = part and part.start > self.Time

			if part and part.show and part.entity:IsAlive() and isLater == (step < 0) then
				part.show(self.Time - part.start)
			end
		end
	end

	local function step(dt: number): ()
		self.Time += dt * math.max(self.Speed, 0)

		while self.IsPlaying do
			local from, isAtEnd = shownUntil, self.Time >= clip.Length - TOLERANCE
			shownUntil = math.min(self.Time, clip.Length)

			if not advance(clip.parts, from, shownUntil, isLive) then
				self.stop()
			elseif not isAtEnd or not self.IsPlaying then
				return
			elseif playsLeft <= 1 or clip.Length == 0 then
				self.Time, self.IsPlaying = clip.Length, false
				self.Finished:Fire()
				ended:Fire()
			else
				-- Whole loops that one long frame skips are counted, but not shown.
				local plays = math.clamp((self.Time + TOLERANCE) // clip.Length, 1, math.max(playsLeft - 1, 1))
				self.Time, playsLeft, shownUntil = math.max(self.Time - plays * clip.Length, 0), playsLeft - plays, -1
			end
		end
	end

	-- Even a clip of no length ends a frame from now, so that there is time to connect to Finished.
	advance(clip.parts, -1, 0, isLive)
	shownUntil = 0
	task.spawn(function(): ()
		while self.IsPlaying do
			step(if settings.RealTime then task.waitReal() else task.wait())
		end
	end)
	return self
end

return table.freeze(animation) :: types.StdAnimation

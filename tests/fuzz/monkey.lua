--!strict
-- Uses the API at random, also from inside its own handlers. A refusal is fine; an error from within the engine is not.

local catalogue = require("./catalogue")
local values = require("./values")

local pick = values.pick

-- These would end the game that is being tested.
local FATAL = { Quit = true, Kick = true }
local MOST_ENTITIES = 400

local GLOBALS: { [string]: any } = {
	game = game,
	Instance = Instance,
	Signal = Signal,
	task = task,
	Vector2 = Vector2,
	Vector3 = Vector3,
	Color3 = Color3,
	UDim = UDim,
	UDim2 = UDim2,
	Rect = Rect,
}

local monkey = { successes = 0, faults = {} :: { string } }

local globalNames, actsLeft = {}, 0
for name in catalogue.globals do
	table.insert(globalNames, name)
end
table.sort(globalNames)

-- The runtime's own classes are told apart by the type that gave them.
local function keep(member: catalogue.Member, result: any): ()
	local class = if typeof(result) == "Entity" or type(result) == "thread"
		then typeof(result)
		else ({ Connect = "Connection", Action = "Action", TweenProperty = "RunningTween", Play = "PlayingSound" })[member.name]
			or (string.find(member.type, "^Signal") or member.name == "GetPropertyChangedSignal") and "Signal"

	if class and result then
		values.keep(class, result)
	end
	if class == "Signal" and result and math.random() < 0.5 then
		result:Connect(values.handler)
	end
end

local function use(owner: any, member: catalogue.Member): ()
	if FATAL[member.name] then
		return
	elseif member.parameters then
		local arguments = {}
		for index, parameter in member.parameters do
			arguments[index] = if parameter.name == "self" then owner else values.of(parameter.type, parameter.name)
		end
		keep(member, (owner[member.name](table.unpack(arguments, 1, #member.parameters))))
	elseif string.find(member.type, "^Signal") or math.random() < 0.25 then
		keep(member, owner[member.name])
	elseif member.name == "Map" or member.name == "Level" then
		-- A map that cannot be loaded is tried again at each save, and logged as an error.
		if not pcall(function()
			owner[member.name] = values.of(member.type)
		end) then
			owner.Map, owner.Level = nil, nil
		end
	else
		owner[member.name] = values.of(member.type)
	end
end

local function useGlobal(): ()
	local name = pick(globalNames)
	use(GLOBALS[name] or game[name], pick(catalogue.globals[name]))
end

local function useEntity(): ()
	use(pick(values.kept.Entity), pick(catalogue.classes.Entity))
end

local function useObject(): ()
	local class =
		pick({ "Signal", "Connection", "Action", "RunningTween", "PlayingSound", "SharedValues", "SharedScores" })
	if values.kept[class] then
		use(pick(values.kept[class]), pick(catalogue.classes[class]))
	end
end

-- Something that input can reach, and that answers it.
local function addNode(): ()
	local node = Instance.new(pick(Prefabs.BuiltIn()), if math.random() < 0.5 then screen else values.of("Entity"))
	values.keep("Entity", node)
	node.Size, node.Position =
		UDim2.fromScale(math.random(), math.random()), UDim2.fromScale(math.random() / 2, math.random() / 2)

	for _, signal in
		{ "Activated", "Pressed", "Hovered", "DragMoved", "Changed", "FocusLost", "ChildRemoved", "Destroying" }
	do
		if game.IsClient and math.random() < 0.4 then
			node[signal]:Connect(values.handler)
		end
	end
end

local function addPart(): ()
	local part = Instance.new(pick({ "Part", "Part", "Part", "SpawnLocation", "Character" }), World)
	values.keep("Entity", part)
	part.Position, part.Anchored = values.of("Vector") / 50, math.random() < 0.5
	part.Touched:Connect(values.handler)
end

local function addGroup(): ()
	local group = Instance.new(pick({ "Group", "Group", "Character" }), pick({ World, values.of("Entity") }))
	values.keep("Entity", group)
	group.Position, group.Mesh = values.of("Vector") / 50, pick({ "", "robot.glb" })

	local part = Instance.new("Part", group)
	local extras = { "PointLight", "SpotLight", "ParticleEmitter", "Hinge", "Weld", "SliderJoint", "BallJoint", "Rope" }
	values.keep("Entity", part)
	values.keep("Entity", Instance.new(pick(extras), pick({ group, part })))
	part.Bone, group.Anchored = pick({ "", "Head" }), math.random() < 0.5
	group:PlayAnimation(pick(group:GetAnimations()))
	Navigation.MoveTo(group, values.of("Entity"))
end

local function useSharedStore(): ()
	values.keep("SharedValues", SharedStore.Open("values"))
	values.keep("SharedScores", SharedStore.OpenOrdered("scores"))
end

local function addSprite(): ()
	local sprite = Instance.new(pick({ "Sprite", "Sprite", "Sprite", "TileMap" }), World2D)
	values.keep("Entity", sprite)
	sprite.Position, sprite.Size = values.of("Vector") / 5, values.of("Vector") / 5
	sprite.Collider, sprite.Anchored = pick({ "Box", "Circle", "Capsule" }), math.random() < 0.5
	sprite.Touched:Connect(values.handler)
	sprite:Move(values.of("Vector"))
	values.keep("Entity", Instance.new(pick({ "ParticleEmitter", "Hinge", "Weld", "BillboardGui" }), sprite))
end

local function rearrange(): ()
	local node = pick(values.kept.Entity)
	if math.random() < 0.4 then
		node:Destroy()
	else
		node.Parent = values.of("Entity")
	end
end

local function adopt(): ()
	local all = pick({ screen, World, World2D }):GetDescendants()
	for index = MOST_ENTITIES, #all do
		pcall(all[index].Destroy, all[index])
	end
	values.keep("Entity", all[math.random(#all + 1)] or Players.All()[1] or screen)
end

local function useTable(): ()
	local direction = pick({ "ToServer", "ToClients" })
	local field = pick({ "U8", "I32", "F32", "Bool", "String", "Vec3", "Color", "Entity", "Player", "Data" })
	local rows = EventTable(direction .. field, EventTable[direction], { { "value", EventTable[field] } })
	rows.Received:Once(values.handler)
	rows:Push(values.of("any"))
end

local function useAttribute(): ()
	pick(values.kept.Entity).attr[values.of("string")] = values.of("any")
end

-- stylua: ignore
local ACTS = {
	useEntity, useEntity, useEntity, useEntity, useEntity, useEntity, useEntity, useEntity, useGlobal, useGlobal, useGlobal,
	useObject, useObject, addNode, addPart, addGroup, useSharedStore, addSprite, rearrange, adopt, useTable, useAttribute,
}

local function act(): ()
	local succeeded, problem = pcall(pick(ACTS))
	monkey.successes += if succeeded then 1 else 0

	-- Luau's own wording, which here can only come from a slip in the runtime.
	local slip = not succeeded and (string.find(problem, "attempt to") or string.find(problem, "invalid argument"))
	if slip and not string.find(problem, "^monkey.lua") and not string.find(problem, "^values.lua") then
		table.insert(monkey.faults, problem)
	end
end

function values.handler(): ()
	if actsLeft > 0 then
		actsLeft -= 1
		act()
	end
end

-- Each act has a thread of its own, since some wait. As many again may come from handlers.
function monkey.play(count: number): ()
	actsLeft = count
	for _ = 1, count do
		task.spawn(act)
	end
end

return monkey

--!strict
-- Giving an entity what a table describes: properties, bindings, handlers and children.

local check = require("../check")
local each = require("./each")
local reactive = require("./reactive")
local types = require("../types")

-- The properties that a player can change, each with the component that makes it editable.
local TWO_WAY: { [string]: string } =
	{ Text = "UITextInput", On = "UIToggle", Value = "UISlider", SelectedIndex = "UIDropdown" }

local build = {}

-- The text properties. A node does not inherit them, so a widget passes them on to each piece that shows text.
-- stylua: ignore
build.TEXT = {
	"Font", "TextSize", "TextColor3", "TextTransparency", "TextStrokeColor3", "TextStrokeWidth",
	"TextStrokeTransparency", "Bold", "Italic", "Underline", "Strikethrough", "LineHeight", "NoTranslate",
	"TextXAlignment", "TextYAlignment", "TextWrapped", "TextOverflow", "MaxLines", "TextScaled", "MinTextSize",
	"LetterSpacing", "TextShadowColor3", "TextShadowOffset", "TextShadowTransparency",
}

local function write(target: any, name: string, value: unknown): ...any
	target[name] = value
end

-- Writes a value, or binds a Readable or function. `target` is the entity or its attributes.
local function assign(entity: Entity, target: any, name: string, value: any): ()
	if not reactive.isReadable(value) and type(value) ~= "function" then
		return write(target, name, value)
	end

	-- Later writes have no game code on the stack, so their errors report this call site.
	local site = check.site()
	reactive.watch(value, function(latest: unknown): ()
		local succeeded, problem = pcall(write, target, name, latest)
		if not succeeded then
			check.fail((string.gsub(problem, "^[^\n]-:%d+: ", "")), site)
		end
	end, entity)
end

local function followPlayer(entity: Entity, name: string, state: types.State<any>): ()
	entity.Changed:Connect(function(changed: string, value: unknown): ()
		if changed == name then
			state:set(value)
		end
	end)
end

-- Splits props into named values and children. A plain table among the children is merged in, and the
-- outer table's values win.
local function flatten(props: types.Props, named: types.Props, children: { any }): ()
	for index = 1, table.maxn(props) do
		local child = props[index]

		if typeof(child) == "Entity" or each.isList(child) then
			table.insert(children, child)
		elseif type(child) == "table" and getmetatable(child) == nil then
			flatten(child, named, children)
		elseif child then
			local got = if reactive.isReadable(child) then "a state; use ui.each or ui.show" else typeof(child)
			check.fail(`child {index} must be an entity, a table of them or ui.each, got {got}`)
		end
	end

	for name, value in props do
		if type(name) ~= "number" then
			named[name] = value
		end
	end
end

-- Returns the named values, and the children.
function build.separate(props: types.Props?, what: string): (types.Props, { any })
	local named, children = {}, {}
	flatten(check.type(props, "table?", what) or {}, named, children)
	return named, children
end

-- Returns the text properties among `named`, for a widget's labels. The second table has only those that suit a
-- symbol such as "+", which stays centred on its button.
function build.textOf(named: types.Props): (types.Props, types.Props)
	local text = {}
	for _, name in build.TEXT do
		text[name] = named[name]
	end

	local symbol = table.clone(text)
	symbol.TextXAlignment, symbol.TextYAlignment, symbol.TextWrapped, symbol.TextOverflow = nil, nil, nil, nil
	return text, symbol
end

function build.apply(entity: Entity, props: types.Props?): Entity
	check.type(entity, "Entity", "ui.apply")
	local node: any, named, children = entity, build.separate(props, "a builder")
	local handlers, parent = {}, named.Parent

	for name, value in named do
		if name == "attr" then
			for attribute, inner in check.type(value, "table", "attr") do
				assign(entity, node.attr, attribute, inner)
			end
		elseif name == "Tags" then
			for _, tag in check.type(value, "table", "Tags") do
				Tags.Add(entity, tag)
			end
		elseif type(value) == "function" and type(node[name]) == "table" and getmetatable(node[name]) then
			handlers[name] = value
		elseif name ~= "Parent" then
			assign(entity, entity, name, value)
		end
	end

	-- Connect two-way bindings first, so that the game's own handlers see the updated state.
	for name, row in TWO_WAY do
		if game.IsClient and reactive.isState(named[name]) and node:HasComponent(row) then
			followPlayer(entity, name, named[name])
		end
	end
	for name, handler in handlers do
		node[name]:Connect(handler)
	end

	each.adopt(entity, children)
	if parent then
		assign(entity, entity, "Parent", parent)
	end
	return entity
end

-- Returns a builder for a prefab. Each call's props override `defaults`.
function build.builder(prefab: string, defaults: types.Props?): (props: types.Props?) -> Entity
	return function(props: types.Props?): Entity
		check.type(props, "table?", `ui.{prefab}`)
		return build.apply(Instance.new(prefab), { defaults, props })
	end
end

return build

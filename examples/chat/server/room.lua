--!strict
-- The room's UI. It replicates, so a late joiner sees what everyone else does.

export type Message = { user: number, name: string, text: string }

local function make(prefab: string, parent: Entity, properties: { [string]: any }): Entity
	local node = Instance.new(prefab, parent)
	for name, value in properties do
		(node :: any)[name] = value
	end
	return node
end

local FILL = UDim2.fromScale(1, 1)

local root = make("Frame", screen, { Style = "Backdrop", Size = FILL, Axis = "Horizontal", Padding = 20, Spacing = 16 })
local side = make("Frame", root, { Style = "Panel", Size = UDim2.new(0, 220, 1, 0), Spacing = 14 })
local main = make("Frame", root, { Style = "Panel", Size = FILL, SizeModeX = "Grow", Spacing = 10 })

make("TextLabel", side, { Text = "In the room", Style = "Heading" })
local people = make("ScrollingFrame", side, { Name = "People", Size = FILL, SizeModeY = "Grow", Spacing = 10 })
local log = make("ScrollingFrame", main, { Name = "Log", Size = FILL, SizeModeY = "Grow", Spacing = 16 })
people.BackgroundTransparency, log.BackgroundTransparency = 1, 1

-- NoTranslate shows a player's words as written, even if they happen to be a locale key.
local function addCard(list: Entity, user: number, name: string, text: string?): Entity
	local color = Color3.fromHSV(user % 360 * 47 % 360 / 360, 0.5, 1)
	local card = make("Part", list, { SizeModeX = "Grow", SizeModeY = "Fit", Axis = "Horizontal", Spacing = 12 })
	make("Frame", card, { Size = Vector2.new(20, 20), CornerRadius = 10, BackgroundColor3 = color })

	local lines = make("Part", card, { SizeModeX = "Grow", SizeModeY = "Fit", Spacing = 4 })
	make("TextLabel", lines, { Text = name, NoTranslate = true, Bold = true, TextSize = 16, TextColor3 = color })
	if text then
		local words = make("TextLabel", lines, { Name = "Words", Text = text, NoTranslate = true, TextSize = 16 })
		words.SizeModeX, words.TextWrapped = "Grow", true
	end
	return card
end

return {
	addPerson = function(player: Player): Entity
		return addCard(people, player.UserId, player.Name)
	end,
	addMessage = function(message: Message): Entity
		return addCard(log, message.user, message.name, message.text)
	end,
}

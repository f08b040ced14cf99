--!strict

local nearby = require("../nearby")
local rules = require("../rules")

local shop = {}

local function sell(player: Entity, item: rules.Item): ()
	player.attr.money -= item.price
	player.attr[item.name] += 1

	local character = player.Character :: Entity
	character.MaxHealth = rules.maxHealth(player)
	Sound.PlayAt("assets/sounds/buy.wav", character.Position)
end

function shop.buy(player: Entity, name: string): ()
	local kiosk = nearby(player, "Kiosk", 1)
	for _, item in rules.ITEMS do
		local isOffered = item.name == name and kiosk ~= nil and rules.isSoldAt(item, kiosk)
		if isOffered and player.attr.money >= item.price and rules.owned(player, name) < item.most then
			sell(player, item)
		end
	end
end

return shop

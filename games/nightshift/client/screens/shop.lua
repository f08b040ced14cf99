--!strict
-- A kiosk's stock. What other kiosks sell is listed too, as a reason to open their gates.

local events = require("../../events")
local look = require("../look")
local model = require("../model")
local parts = require("../parts")
local rules = require("../../rules")
local ui = require("@std/ui")

local function Offer(item: rules.Item, isHere: boolean): Entity
	local owned = ui.attribute(Players.LocalPlayer, item.name)

	local function canBuy(): boolean
		return isHere and owned:get() < item.most and model.money:get() >= item.price
	end

	local function title(): string
		return if item.most > 1 then `{item.title}  {owned:get()}/{item.most}` else item.title
	end

	local function price(): string
		if owned:get() >= item.most then
			return if item.most > 1 then "Full" else "Owned"
		end
		return if isHere then `${item.price}` else `${item.price} in the {item.yard}`
	end

	-- It is never Disabled, which would throw a pad's focus elsewhere after a purchase.
	return ui.TextButton({
		Name = item.title,
		Text = "",
		AccessibleName = item.title,
		Size = Vector2.new(0, 62),
		SizeModeX = "Grow",
		SizeModeY = "Fixed",
		Padding = Rect.new(16, 6, 16, 6),
		Opacity = function(): number
			return if canBuy() then 1 else 0.55
		end,
		Activated = function(): ()
			if canBuy() then
				events.Buy:FireServer(item.name)
			else
				Sound.Play("assets/sounds/refuse.wav")
			end
		end,
		parts.Label("Body", title, { ui.anchor("TopLeft"), Bold = true }),
		parts.Label("Caption", item.detail, { ui.anchor("BottomLeft") }),
		parts.Label("Body", price, { ui.anchor("Right"), TextColor3 = look.AMBER }),
	})
end

return function(): Entity
	local kiosk = model.kiosk:get()
	local here, elsewhere = {}, {}
	for _, item in rules.ITEMS do
		local isHere = kiosk ~= nil and rules.isSoldAt(item, kiosk)
		table.insert(if isHere then here else elsewhere, Offer(item, isHere))
	end

	return parts.Dialog("Supplies", 620, {
		Name = "Shop",
		parts.Label("Body", function(): string
			return `You have ${model.money:get()}`
		end),
		here,
		elsewhere,
		parts.Button("Back", parts.closeDialog),
	}, parts.closeDialog)
end

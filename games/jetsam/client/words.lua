--!strict
-- Texts that have values in them. A binding that calls these is made again when the language changes.

local cards = require("../cards")
local look = require("./look")
local settings = require("./settings")

local RANK_NAMES = {
	[cards.ANCHOR] = "rank.anchor",
	[cards.TIDE] = "rank.tide",
	[cards.CRAB] = "rank.crab",
	[cards.COMPASS] = "rank.compass",
}

local words = {}

function words.say(key: string, values: { [string]: any }?): string
	settings.language:get()
	return Locale.Translate(key, values)
end

function words.player(seat: number, name: string?): string
	return if name and name ~= "" then name else words.say(`computer.{seat}`)
end

function words.rank(rank: number): string
	return if RANK_NAMES[rank] then words.say(RANK_NAMES[rank]) else tostring(rank)
end

function words.card(card: number): string
	local suit, rank = cards.suit(card), words.rank(cards.rank(card))
	return if suit then `{words.say(look.SUITS[suit].name)}: {rank}` else rank
end

return words

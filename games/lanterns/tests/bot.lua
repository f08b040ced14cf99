--!strict
-- Plays by the hints.

local bot = {}

function bot.state(): { [string]: any }
	return test.find("Puzzle").attr
end

-- A click takes one step, and the server's answer another.
function bot.click(name: string): ()
	test.click(test.find(name))
	test.step()
end

-- Returns the lanterns that it touched.
function bot.followHints(): { number }
	local touched = {}

	while not bot.state().stars do
		bot.click("Hint")
		table.insert(touched, bot.state().hint)
		bot.click(`Lantern{bot.state().hint}`)
	end

	return touched
end

function bot.playOnce(): ()
	bot.followHints()
	task.wait(5)
	bot.click("Next night")
end

return bot

local SAY = [[for _ = 1, select(2, ...) do require("./events").Say:Push((...)) end]]

test.case("a late joiner sees who is here and what was said", function()
	test.type("Hello")
	test.key("Enter")
	test.step()

	local seen = test.join():run([[
		local messages = screen:FindFirstChild("Log", true):GetChildren()
		return { #screen:FindFirstChild("People", true):GetChildren(), messages[#messages]:FindFirstChild("Words", true).Text }
	]])
	test.eq(seen, { 2, "Hello" })
end)

test.case("the server refuses a long message and a flood, and keeps the last 50", function()
	local friend, log = test.join(), test.find("Log")
	local before = #log:GetChildren()

	friend:run(SAY, string.rep("a", 201), 1)
	friend:run(SAY, "Spam", 20)
	test.step(2)
	test.eq(#log:GetChildren(), before + 3)

	for number = 1, 50 do
		test.step(61)
		friend:run(SAY, `{number}`, 1)
	end
	test.step(2)
	test.eq(#log:GetChildren(), 50)
	test.near(log.CanvasPosition.Y + log.AbsoluteSize.Y, log.AbsoluteCanvasSize.Y)
	test.eq(test.server([[return Store.Get("history")[1].text]]), "1")
end)

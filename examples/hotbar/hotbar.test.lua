test.case("a click uses one for everybody, and the hover is this player's alone", function()
	local slot, friend = test.find("Slot3"), test.join()
	test.click(slot)
	test.step()

	test.eq({ slot.Text, slot.BackgroundTransparency }, { "4", 0.1 })
	local seen = friend:run([[
		local slot = screen:FindFirstChild("Slot3", true)
		return { slot.Text, slot.BackgroundTransparency }
	]])
	test.eq(seen, { "4", 0.4 })
end)

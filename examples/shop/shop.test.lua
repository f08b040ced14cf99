test.case("a click on the wall buys a hat, and so does a pad", function()
	local me = Players.LocalPlayer
	test.click(test.find("Top hat"))
	test.step()
	test.eq({ me.attr.coins, me.Character:FindFirstChild("Hat").Shape }, { 70, "Cylinder" })

	test.key("PadDown")
	test.key("PadSouth")
	test.step()
	test.eq({ me.attr.coins, test.find("Tag").Text }, { 50, me.Name })
end)

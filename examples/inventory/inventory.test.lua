test.case("a tile that is dropped on another takes its place", function()
	local dragged, other = test.find("Tile1"), test.find("Tile10")
	local from, to = dragged.AbsolutePosition, other.AbsolutePosition

	test.move(from.X + 9, from.Y + 9)
	test.down()
	test.move(to.X + 9, to.Y + 9)
	test.up()
	test.eq({ dragged.AbsolutePosition, other.AbsolutePosition }, { to, from })
end)

--# selene: allow(undefined_variable)

love.graphics.setNewFont(48)

function love.draw()
	love.graphics.print("Hello, world", 30, 30)
end

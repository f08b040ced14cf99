--# selene: allow(undefined_variable)

-- Its other modules stay on, as they are for a game that changes nothing.
function love.conf(settings)
	settings.window.width, settings.window.height = 1280, 720
end

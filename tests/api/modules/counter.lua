--!strict

return { count = 0, neighbour = require("./slow") }

--!strict

require("./scene")

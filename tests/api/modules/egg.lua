--!strict

return require("./hen")

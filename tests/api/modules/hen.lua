--!strict

return require("./egg")

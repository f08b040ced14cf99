--!strict

return "swordfish"

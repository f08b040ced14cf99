--!strict

type Hat = { name: string, price: number, shape: "Box" | "Sphere" | "Cylinder", color: string }

return {
	Buy = EventTable("Buy", EventTable.ToServer, { { "hat", EventTable.U8 } }),
	hats = {
		{ name = "Top hat", price = 30, shape = "Cylinder", color = "#2b2b35" },
		{ name = "Red bobble", price = 20, shape = "Sphere", color = "#e5484d" },
		{ name = "Gold block", price = 90, shape = "Box", color = "#ffc53d" },
	} :: { Hat },
}

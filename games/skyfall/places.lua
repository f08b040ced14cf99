--!strict
-- The middle of each island's top, and its width. The arena lies between them, at the origin.

return {
	LOBBY = Vector3.new(0, 0, 34),
	LOBBY_WIDTH = 17,
	GALLERY = Vector3.new(0, 0, -23),
	GALLERY_WIDTH = 15,
}

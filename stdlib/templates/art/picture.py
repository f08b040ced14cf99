"""Pixel pictures, in which each letter is a colour of the palette and a dot is clear."""

import struct
import zlib

PALETTE = {
    "k": "2b2140", "w": "fffaf0", "c": "d9f0f5", "f": "ffd2a6",
    "l": "a8dc5e", "g": "6cbf50", "G": "459a50", "H": "2f6e52",
    "t": "dca56a", "d": "a86d4b", "D": "80503f",
    "y": "ffe066", "o": "f59b3d", "r": "e8524f", "R": "a8385a", "p": "f590c0",
    "a": "7fd8f0", "b": "4c94e0", "B": "3c5cb0", "v": "a874e0", "V": "7450b8",
    "s": "c2c4d6", "S": "8d8fb0", "T": "62638a", "m": "a5d8e6", "M": "86c9b8",
}  # fmt: skip


class Picture:
    def __init__(self, width: int = 16, height: int = 16, shade=lambda x, y: "."):
        self.width, self.height = width, height
        self.rows = [[shade(x, y) for x in range(width)] for y in range(height)]

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "."

    def stamp(self, art: "str | Picture", left: int = 0, top: int = 0) -> "Picture":
        """A copy with `art` drawn over it. In a string, spaces part the rows."""
        copy = Picture(self.width, self.height, self.at)

        for y, row in enumerate(art.split() if isinstance(art, str) else art.rows, top):
            for x, letter in enumerate(row, left):
                if letter != "." and 0 <= x < self.width and 0 <= y < self.height:
                    copy.rows[y][x] = letter
        return copy

    def outlined(self) -> "Picture":
        def shade(x: int, y: int) -> str:
            neighbours = {self.at(x - 1, y), self.at(x + 1, y), self.at(x, y - 1), self.at(x, y + 1)}
            return "k" if self.at(x, y) == "." and neighbours != {"."} else self.at(x, y)

        return Picture(self.width, self.height, shade)

    def mirrored(self) -> "Picture":
        return Picture(self.width, self.height, lambda x, y: self.at(self.width - 1 - x, y))

    def rgba(self) -> list[bytes]:
        texels = {letter: bytes.fromhex(color + "ff") for letter, color in PALETTE.items()} | {".": bytes(4)}
        return [b"".join(texels[letter] for letter in row) for row in self.rows]

    def png(self) -> bytes:
        def chunk(kind: bytes, data: bytes) -> bytes:
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

        letters = "." + "".join(PALETTE)
        lines = b"".join(b"\0" + bytes(map(letters.index, row)) for row in self.rows)

        return (
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0))
            + chunk(b"PLTE", bytes.fromhex("000000" + "".join(PALETTE.values())))
            + chunk(b"tRNS", b"\0")
            + chunk(b"IDAT", zlib.compress(lines, 9))
            + chunk(b"IEND", b"")
        )


def figure(art: str, left: int, top: int) -> Picture:
    return Picture().stamp(art, left, top).outlined()


def ball(width: int, height: int, shades: str) -> Picture:
    """An ellipse that is lit from the top left, in a light, a middle and a dark shade."""

    def shade(x: int, y: int) -> str:
        across, down = (2 * x + 1) / width - 1, (2 * y + 1) / height - 1
        from_light = (across + 0.3) ** 2 + (down + 0.45) ** 2
        return "." if across**2 + down**2 > 1 else shades[(from_light > 0.16) + (from_light > 1.1)]

    return Picture(width, height, shade)

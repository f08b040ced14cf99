#!/usr/bin/env python3
"""Draws the controls' images into assets/skins. game.toml has their nine-slice borders."""

import struct
import zlib
from pathlib import Path

INK = "1c1430"

# o is the outline; l, f and s are the lit edge, the face and the shaded edge.
PLATE = """
.ooo.
olllo
offfo
ossso
.ooo.
"""
KNOB = """
.oooooo.
ollllllo
olffffso
olfssfso
olfssfso
olffffso
osssssso
.oooooo.
"""
ARROW = """
......
......
ffffff
sffffs
.sffs.
..ss..
"""
TICK = """
...........
...........
...........
........f..
.......ff..
..f...ff...
..ff.ff....
...fff.....
....f......
...........
...........
"""

PAPER = ("ffffff", "fff4dc", "bcb0d8")
GOLD = ("ffe9a0", "ffc84a", "c8862c")
IMAGES = {
    "arrow": (ARROW, GOLD),
    "button": (PLATE, ("64548c", "4a3c6c", "382e52")),
    "button-lit": (PLATE, ("9078c4", "6c549c", "4a3c6c")),
    "fill": (PLATE, GOLD),
    "groove": (PLATE, ("120c20", "201834", "4a3c6c")),
    "knob": (KNOB, PAPER),
    "tick": (TICK, GOLD),
}


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(art: str, shades: tuple[str, str, str]) -> bytes:
    rows = art.split()
    texels = {letter: bytes.fromhex(color + "ff") for letter, color in zip("olfs", (INK, *shades))}
    lines = b"".join(b"\0" + b"".join(texels.get(letter, bytes(4)) for letter in row) for row in rows)
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b"")


for name, image in IMAGES.items():
    (Path(__file__).parent.parent / "assets" / "skins" / f"{name}.png").write_bytes(png(*image))

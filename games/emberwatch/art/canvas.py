"""A small paint box, which saves PNG and Aseprite files.

shaders/night.wgsl leaves a colour lit if any of its channels is above e8, so only what glows may have one.
"""

import math
import struct
import zlib
from pathlib import Path

GAME = Path(__file__).parent.parent
INK = "140f24"
FLAME = ("f0482c", "ff8c2e", "ffd04a", "fff6c8")


class Canvas:
    def __init__(self, width, height):
        self.width, self.height, self.texels = width, height, {}

    def dot(self, x, y, color):
        x, y = math.floor(x), math.floor(y)
        if color and 0 <= x < self.width and 0 <= y < self.height:
            self.texels[x, y] = color

    def paint(self, color_at):
        for y in range(self.height):
            for x in range(self.width):
                self.dot(x, y, color_at(x + 0.5, y + 0.5))
        return self

    def ball(self, cx, cy, rx, ry, *shades):
        """An ellipse that is lit from the top left. The shades go from dark to light."""

        def color_at(x, y):
            u, v = (x - cx) / rx, (y - cy) / ry
            if u * u + v * v > 1:
                return None
            light = 1 - math.hypot(u + 0.3, v + 0.55) / 1.65
            return shades[max(0, min(len(shades) - 1, int(light * len(shades))))]

        return self.paint(color_at)

    def line(self, x1, y1, x2, y2, color, width=1):
        steps = max(1, round(math.hypot(x2 - x1, y2 - y1) * 2))
        for step in range(steps + 1):
            x, y = x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps
            for index in range(width * width):
                self.dot(x + index % width, y + index // width, color)
        return self

    def stamp(self, art, left, top, colors):
        for y, row in enumerate(art.split()):
            for x, letter in enumerate(row):
                self.dot(left + x, top + y, colors.get(letter))
        return self

    def paste(self, other, left=0, top=0):
        for (x, y), color in other.texels.items():
            self.dot(left + x, top + y, color)
        return self

    def mirror(self):
        """Copies the left half onto the right."""
        for (x, y), color in list(self.texels.items()):
            if x < self.width / 2:
                self.dot(self.width - 1 - x, y, color)
        return self

    def outline(self, color=INK):
        for x, y in list(self.texels):
            for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if beside not in self.texels:
                    self.dot(*beside, color)
        return self

    def on_shadow(self, y, radius):
        shadow = Canvas(self.width, self.height).ball(self.width / 2, y, radius, radius * 0.4, INK + "60")
        return shadow.paste(self)

    def rows(self):
        def texel(x, y):
            return bytes.fromhex(self.texels.get((x, y), "00000000").ljust(8, "f"))

        return [b"".join(texel(x, y) for x in range(self.width)) for y in range(self.height)]


def save_png(name, cells, columns):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    width, height = cells[0].width, cells[0].height
    sheet = Canvas(width * columns, height * math.ceil(len(cells) / columns))
    for index, cell in enumerate(cells):
        sheet.paste(cell, index % columns * width, index // columns * height)

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", sheet.width, sheet.height, 8, 6, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in sheet.rows())))
    (GAME / "assets" / f"{name}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b""))


def save_aseprite(name, tags, once=()):
    """`tags` maps each name to (milliseconds a frame, frames). Those named in `once` do not loop."""

    def chunk(kind, data):
        return struct.pack("<IH", 6 + len(data), kind) + data

    def string(text):
        return struct.pack("<H", len(text)) + text.encode()

    frames, tag_list = [], struct.pack("<H8x", len(tags))
    for tag, (milliseconds, cells) in tags.items():
        tag_list += struct.pack("<HHBH10x", len(frames), len(frames) + len(cells) - 1, 0, tag in once) + string(tag)
        frames += [(milliseconds, cell) for cell in cells]

    body = b""
    for milliseconds, cell in frames:
        place = struct.pack("<HhhBHh5xHH", 0, 0, 0, 255, 2, 0, cell.width, cell.height)
        chunks = [chunk(0x2005, place + zlib.compress(b"".join(cell.rows())))]
        if not body:
            layer = struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + string("Art")
            chunks = [chunk(0x2004, layer), chunk(0x2018, tag_list), *chunks]

        inside = b"".join(chunks)
        body += struct.pack("<IHHH2xI", 16 + len(inside), 0xF1FA, len(chunks), milliseconds, len(chunks)) + inside

    header = struct.pack("<I5HIH", 128 + len(body), 0xA5E0, len(frames), cell.width, cell.height, 32, 1, 100)
    (GAME / "assets" / f"{name}.aseprite").write_bytes(header.ljust(128, b"\0") + body)

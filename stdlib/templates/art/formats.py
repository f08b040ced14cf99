"""Writes Aseprite's and Tiled's files."""

import struct
import zlib
from pathlib import Path

from picture import PALETTE, Picture

TILE, COLUMNS = 16, 8


def aseprite(tags: dict[str, tuple[int, list[Picture]]], repeats: int = 0) -> bytes:
    """Each tag is its frames' milliseconds, and its frames. With no `repeats`, it loops."""

    def chunk(kind: int, body: bytes) -> bytes:
        return struct.pack("<IH", 6 + len(body), kind) + body

    def text(words: str) -> bytes:
        return struct.pack("<H", len(words)) + words.encode()

    frames, listed = [], struct.pack("<H8x", len(tags))
    for name, (milliseconds, pictures) in tags.items():
        listed += struct.pack("<HHBH10x", len(frames), len(frames) + len(pictures) - 1, 0, repeats) + text(name)
        frames += [(milliseconds, picture) for picture in pictures]

    colors = b"".join(bytes.fromhex(f"0000{color}ff") for color in PALETTE.values())
    opening = [
        chunk(0x2019, struct.pack("<III8x", len(PALETTE), 0, len(PALETTE) - 1) + colors),
        chunk(0x2004, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, 255) + text("Layer 1")),
        chunk(0x2018, listed),
    ]

    body = b""
    for milliseconds, picture in frames:
        cel = struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 2, picture.width, picture.height)
        chunks = ([] if body else opening) + [chunk(0x2005, cel + zlib.compress(b"".join(picture.rgba()), 9))]
        inside = b"".join(chunks)
        body += struct.pack("<IHHH2xI", 16 + len(inside), 0xF1FA, len(chunks), milliseconds, len(chunks)) + inside

    size = (picture.width, picture.height)
    header = struct.pack("<I5HIH12xHBB", 128 + len(body), 0xA5E0, len(frames), *size, 32, 1, 100, len(PALETTE), 1, 1)
    return header.ljust(128, b"\0") + body


class Map:
    """A map and its one tileset. `rows` has a letter for each place."""

    def __init__(self, rows: str, tiles: dict[str, Picture]):
        self.rows, self.tiles, self.ids = rows.split(), tiles, list(tiles)
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self.layers, self.last_object = [], 0

    def at(self, x: int, y: int) -> str:
        return self.rows[min(max(y, 0), self.height - 1)][min(max(x, 0), self.width - 1)]

    def add_layer(self, kind: str, name: str, inside: str, attributes: str = "", flag: str = "") -> None:
        if flag:
            inside = f'  <properties><property name="{flag}" type="bool" value="true"/></properties>\n{inside}'
        self.layers.append(f' <{kind} id="{len(self.layers) + 1}" name="{name}"{attributes}>\n{inside}\n </{kind}>\n')

    def add_tiles(self, name: str, pick, flag: str = "") -> None:
        """`pick(x, y)` names the tile at a place, or is None."""
        gids = {tile: str(index + 1) for index, tile in enumerate(self.ids)} | {None: "0"}
        cells = ",\n".join(",".join(gids[pick(x, y)] for x in range(self.width)) for y in range(self.height))
        size = f' width="{self.width}" height="{self.height}"'

        self.add_layer("layer", name, f'  <data encoding="csv">\n{cells}\n</data>', size, flag)

    def object(self, attributes: str) -> str:
        self.last_object += 1
        return f'  <object id="{self.last_object}" {attributes}/>'

    def add_things(self, classes: dict[str, str], sizes: dict[str, tuple[int, int]]) -> None:
        """Each thing is an object of the tile that is named as its class."""
        things = []
        for y, row in enumerate(self.rows):
            for x, letter in enumerate(row):
                if name := classes.get(letter):
                    width, height = sizes.get(name, (TILE, TILE))
                    box = f'x="{x * TILE + (TILE - width) // 2}" y="{(y + 1) * TILE}" width="{width}" height="{height}"'
                    things.append(self.object(f'gid="{self.ids.index(name) + 1}" {box}'))

        self.add_layer("objectgroup", "Things", "\n".join(things))

    def write(self, folder: Path, details: dict[str, str]) -> None:
        """`details` has more XML for some tiles. A tile with a capital letter has its name as its class."""
        sheet, described = Picture(COLUMNS * TILE, -(-len(self.ids) // COLUMNS) * TILE), ""
        for index, (name, tile) in enumerate(self.tiles.items()):
            sheet = sheet.stamp(tile, index % COLUMNS * TILE, index // COLUMNS * TILE)
            kind = f' type="{name}"' if name[0].isupper() else ""
            if kind or name in details:
                described += f'  <tile id="{index}"{kind}>{details.get(name, "")}</tile>\n'

        tile_size, count = f'tilewidth="{TILE}" tileheight="{TILE}"', sheet.height // TILE * COLUMNS
        (folder / "assets/tiles.png").write_bytes(sheet.png())
        (folder / "maps/level.tmx").write_text(
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{self.width}" '
            f'height="{self.height}" {tile_size} infinite="0" nextlayerid="{len(self.layers) + 1}" '
            f'nextobjectid="{self.last_object + 1}">\n'
            f' <tileset firstgid="1" name="tiles" {tile_size} tilecount="{count}" columns="{COLUMNS}">\n'
            f'  <image source="../assets/tiles.png" width="{sheet.width}" height="{sheet.height}"/>\n'
            f'{described} </tileset>\n{"".join(self.layers)}</map>\n'
        )

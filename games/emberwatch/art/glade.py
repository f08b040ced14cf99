#!/usr/bin/env python3
"""Draws the tiles and the props, and lays out maps/glade.tmj. It overwrites what was changed in Tiled."""

import json
import math
import random

from canvas import GAME, Canvas, save_png

COLUMNS, ROWS, TILE = 40, 25, 16
CENTRE_X, CENTRE_Y = 320, 200
# The first tile of each row of the sheet. A terrain's row has a tile for each set of corners that it covers.
GRASS, DIRT, THICKET, WATER = 0, 16, 32, 48
DECOR, SHROOM, WATER_FRAMES = 4, 9, 3
TILE_COUNT = WATER + 16 * WATER_FRAMES
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
PINE, FIR, BOULDER, TENT, LOG = range(5)

chance = random.Random(7)


def grass():
    tile = Canvas(TILE, TILE).paint(lambda x, y: "4c7c50")
    for _ in range(3):
        blade = chance.choice(("l.l .l.", "d.d .d.", "l.. l.l", "dd"))
        tile.stamp(blade, chance.randrange(13), chance.randrange(14), {"l": "609458", "d": "406c4c"})
    return tile


def decor(art, glow="70f0f4"):
    colors = {"w": "d8d4e0", "y": "dcbc50", "g": "78a860", "d": "345844", "s": "8c8c9c", "p": "c878b4", "e": glow}
    return Canvas(TILE, TILE).stamp(art, 4, 5, colors)


def terrain(mask, color_at):
    def shade(x, y):
        u, v = x / TILE, y / TILE
        weights = [(u if cx else 1 - u) * (v if cy else 1 - v) for cx, cy in CORNERS]
        cover = sum(weight for bit, weight in enumerate(weights) if mask >> bit & 1)
        cover += 0.05 * math.sin(u * math.tau * 2) + 0.05 * math.sin(v * math.tau * 3)
        return color_at(int(x), int(y), cover) if cover > 0.42 else None

    return Canvas(TILE, TILE).paint(shade)


def dirt(x, y, cover):
    if cover < 0.54:
        return "5c6c4c" if (x + y) % 2 else "685850"
    return chance.choice(("746458",) * 30 + ("64544c", "887464"))


def thicket(x, y, cover):
    return "3c6448" if cover < 0.55 else chance.choice(("28483c",) * 8 + ("345844", "203c38"))


def water(frame):
    def color_at(x, y, cover):
        if cover < 0.52:
            return "5c5444"
        if cover < 0.6 + 0.04 * frame:
            return "9cc8dc"
        return "78acd8" if y % 8 == 3 and (x + y - frame * 2) % 16 < 4 else "3c68b0"

    return color_at


def tree(shades):
    body = Canvas(32, 48).line(14, 36, 14, 42, "54382c", 4)
    for tip, height, reach in ((19, 21, 14.5), (10, 20, 11.5), (2, 17, 8)):

        def color_at(x, y):
            fall = (y - tip + 1.5 * math.sin(x * 1.6)) / height
            if not 0 < fall < 1 or abs(x - 16) > reach * fall:
                return None
            return shades[0 if fall > 0.88 else 1 if x - 16 > math.sin(y * 1.7) * 2 else 2 if fall < 0.7 else 3]

        body.paint(color_at)
    return body.outline().on_shadow(43, 11)


def props():
    stone = ("484860", "686c84", "8c90a4", "b0b4c0")
    boulder = (
        Canvas(32, 48).ball(15, 23, 9, 8, *stone).ball(22, 28, 4, 3, *stone).ball(13, 17, 5, 2, "50844c", "70a45c")
    )

    def canvas_at(x, y):
        if not 11 < y < 34 or abs(x - 16) > (y - 10) * 0.62:
            return None
        return "241820" if abs(x - 16) < (y - 19) * 0.32 else "c8b088" if x < 16 else "9c8064"

    tent = Canvas(32, 48).paint(canvas_at).line(13, 8, 17, 13, "7c4c30").line(18, 8, 14, 13, "7c4c30")
    log = Canvas(32, 48).line(6, 21, 20, 21, "6c442c", 6).line(7, 22, 20, 22, "94643c").ball(25, 24, 2.5, 3, "c8a068")
    return [
        tree(("1c3c3c", "28584c", "38745c", "54946c")),
        tree(("203450", "2c4c64", "3c6878", "5c8c90")),
        boulder.outline().on_shadow(30, 12),
        tent.outline().on_shadow(34, 16),
        log.outline().on_shadow(28, 12),
    ]


def draw_tiles():
    shroom = ".eee.... eeeee... ..w..ee. ..w.eeee .dwd.w.."
    tiles = [grass() for _ in range(4)]
    tiles += [decor(art) for art in (".w.... wyw... .w..w. .g.wyw ....w.", ".p. pyp .p. .g.", "g..g.g .g.gg. .dggd.")]
    tiles += [decor(".ss... ssss.s dddd.d"), decor("..g.. g.g.g .ggg. .ddd."), decor(shroom), decor(shroom, "48b4f0")]
    tiles += [Canvas(TILE, TILE)] * (DIRT - len(tiles))
    for color_at in (dirt, thicket, *map(water, range(WATER_FRAMES))):
        tiles += [terrain(mask, color_at) for mask in range(16)]
    save_png("tiles", tiles, 16)


def wildness(x, y):
    """Above 1 is forest."""
    return (abs((x - CENTRE_X) / 222) ** 3.2 + abs((y - CENTRE_Y - 2) / 112) ** 3.2) ** (1 / 3.2)


def is_pond(x, y):
    return math.hypot((x - 472) / 44, (y - 272) / 22) < 1 or math.hypot((x - 160) / 36, (y - 128) / 20) < 1


def is_trodden(x, y):
    dx, dy = x - CENTRE_X, y - CENTRE_Y
    return math.hypot(dx / 66, dy / 50) < 1 or abs(dy - 22 * math.sin(dx / 60)) < 11


def terrain_tile(first, covers):
    def tile_at(x, y):
        mask = sum(covers(x + cx * TILE, y + cy * TILE) << bit for bit, (cx, cy) in enumerate(CORNERS))
        return first + mask if mask else None

    return tile_at


def decor_tile(x, y):
    if any(is_pond(x + cx * TILE, y + cy * TILE) or is_trodden(x + cx * TILE, y + cy * TILE) for cx, cy in CORNERS):
        return None
    if wildness(x + 8, y + 8) > 0.8 and chance.random() < 0.1:
        return SHROOM
    return DECOR + chance.randrange(5) if chance.random() < 0.24 else None


def collision(mask):
    """The covered corners, and the middle of each edge where the cover ends: a smooth shore to slide along."""
    points = []
    for bit, (x, y) in enumerate(CORNERS):
        after = (bit + 1) % 4
        if mask >> bit & 1:
            points.append({"x": x * TILE, "y": y * TILE})
        if mask >> bit & 1 != mask >> after & 1:
            points.append({"x": (x + CORNERS[after][0]) * 8, "y": (y + CORNERS[after][1]) * 8})
    shape = {"id": 1, "name": "", "x": 0, "y": 0, "rotation": 0, "visible": True, "polygon": points}
    return layer("objectgroup", "", draworder="index", objects=[shape])


def layer(kind, name, **more):
    return {"type": kind, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": True, **more}


def tile_layer(name, tile_at):
    tiles = [tile_at(index % COLUMNS * TILE, index // COLUMNS * TILE) for index in range(COLUMNS * ROWS)]
    return layer("tilelayer", name, width=COLUMNS, height=ROWS, data=[0 if t is None else t + 1 for t in tiles])


def tileset(name, first, width, height, columns, count, **more):
    sheet = {"image": f"../assets/{name}.png", "imagewidth": width * columns, "imageheight": height * count // columns}
    grid = {"tilewidth": width, "tileheight": height, "columns": columns, "tilecount": count, "margin": 0, "spacing": 0}
    return {"name": name, "firstgid": first, **sheet, **grid, **more}


def special_tiles():
    def frames(ids, milliseconds):
        return [{"tileid": tile, "duration": milliseconds} for tile in ids]

    tiles = [{"id": SHROOM, "animation": frames((SHROOM, SHROOM + 1), 900)}]
    tiles += [{"id": THICKET + mask, "objectgroup": collision(mask)} for mask in range(1, 16)]
    for mask in range(1, 16):
        ripple = frames([WATER + mask + 16 * frame for frame in (0, 1, 2, 1)], 400)
        tiles.append({"id": WATER + mask, "objectgroup": collision(mask), "animation": ripple})
    return tiles


def objects():
    placed = []

    def add(kind, name, **place):
        placed.append({"id": len(placed) + 1, "type": kind, "name": name, "rotation": 0, "visible": True, **place})

    def box(kind, name, x, y, width=16, height=16):
        add(kind, name, x=x - width // 2, y=y - height // 2, width=width, height=height)

    def prop(kind, cell, x, y):
        add(kind, kind, gid=TILE_COUNT + 1 + cell, x=x - 16, y=y + 24, width=32, height=48)

    box("Hearth", "Hearth", CENTRE_X, CENTRE_Y, 36, 28)
    for slot, (x, y) in enumerate(((0, 62), (-30, 58), (30, 58), (-58, 44)), 1):
        box("Start", f"Start{slot}", CENTRE_X + x, CENTRE_Y + y)
    for slot, (x, y) in enumerate(((-104, -4), (0, -52), (104, -4)), 1):
        box("Altar", f"Altar{slot}", CENTRE_X + x, CENTRE_Y + y)
    for x, y in ((76, 214), (564, 184), (250, 66), (420, 66), (200, 336), (360, 340), (540, 100), (96, 300)):
        box("Gate", "Gate", x, y)

    for x, y in ((196, 262), (452, 140), (236, 124), (388, 288)):
        prop("Boulder", BOULDER, x, y)
    prop("Boulder", TENT, 384, 112)
    prop("Boulder", LOG, 146, 268)
    for row in range(21):
        for column in range(28):
            x, y = column * 24 + row % 2 * 12 + chance.randint(-5, 5), row * 20 + chance.randint(-4, 4)
            # The southern trees stand back, so that their tops hide nobody.
            if wildness(x, y + 16) > 1.04 and wildness(x, y - 14) > 1:
                prop("Tree", chance.choice((PINE, PINE, FIR)), x, y)
    return placed


def main():
    draw_tiles()
    save_png("props", props(), 5)

    things = objects()
    layers = [
        tile_layer("Grass", lambda x, y: GRASS + chance.randrange(4)),
        tile_layer("Paths", terrain_tile(DIRT, is_trodden)),
        tile_layer("Water", terrain_tile(WATER, is_pond)),
        tile_layer("Thicket", terrain_tile(THICKET, lambda x, y: wildness(x, y) > 1)),
        tile_layer("Flowers", decor_tile),
        layer("objectgroup", "Things", draworder="topdown", objects=things),
    ]
    level = {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": COLUMNS,
        "height": ROWS,
        "tilewidth": TILE,
        "tileheight": TILE,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(things) + 1,
        "tilesets": [
            tileset("tiles", 1, TILE, TILE, 16, TILE_COUNT, tiles=special_tiles()),
            tileset("props", TILE_COUNT + 1, 32, 48, 5, 5),
        ],
        "layers": [{"id": number, **each} for number, each in enumerate(layers, 1)],
    }
    (GAME / "maps" / "glade.tmj").write_text(json.dumps(level, separators=(",", ":")) + "\n")


main()

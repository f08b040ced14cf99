#!/usr/bin/env -S python3 -B
"""Draws the top-down template's assets, and writes its map."""

import math
from pathlib import Path

from formats import Map, aseprite
from picture import Picture, ball, figure

FOLDER = Path(__file__).parent.parent / "topdown"

# The walls are #, ~ is water, and : is paving. THINGS has the rest.
LEVEL = """
##############################
#...........#.......#........#
#.T......T..#.*...T.#.T..E..T#
#......*....#.......#...:::..#
#...........#...s...#...:::..#
#...H:::::..#.......#....:...#
#.......::..###..####..s.:...#
#.T.....::...............:..T#
#.......::::::::::::::::::...#
#..~~~~.::.T....:...T........#
#..~~~~.::......:.....###..###
#..~~~~.....s...:.....#......#
#......T......~~:~~...#.s....#
###..####.....~~:~~...#....T.#
#.......#.T...~~*~~...#......#
#.*..s..#.....~~~~~.T.#.T..*.#
#.......#.............#......#
##############################
"""
THINGS = {"H": "Hero", "*": "Gem", "s": "Slime", "T": "Tree", "E": "Exit"}

HOOD = "..rrrr.. .rrrrrr. rrrrrrrr "
BODIES = {
    "down": HOOD + "rRDDDDRr rfkffkfr rfkffkfr .RffffR. .rryyrr. frrwwrrf .RRwwRR.",
    "up": HOOD + "rrrrrrrr rrrrrrrr RrrrrrrR .RRrrRR. .rrRRrr. frrrrrrf .RRRRRR.",
    "side": HOOD + "rrrRDDDr rrrffkf. Rrrffkf. .RRffff. .rrrry.. rrrfrw.. RRRRRw..",
}
STANDING, LEFT_STEP, RIGHT_STEP = "DD..DD DD..DD", "DD..DD DD....", "DD..DD ....DD"


def hero(side: str, legs: str, sag: int = 0) -> Picture:
    return Picture().stamp(legs, 5, 13).stamp(BODIES[side], 4, 3 + sag).outlined()


def slime(width: int, height: int) -> Picture:
    body = Picture().stamp(ball(width, height, "pvV"), 8 - width // 2, 15 - height)
    return body.stamp("wk..wk kk..kk", 5, 14 - height // 2).outlined()


def slash(start: float, end: float) -> Picture:
    def shade(x: int, y: int) -> str:
        angle, radius = math.atan2(y - 23.5, x - 23.5), math.hypot(x - 23.5, y - 23.5)
        is_swept = start < angle < end and 21 - 7 * math.cos(angle) < radius < 22
        return "." if not is_swept else "w" if radius > 18 else "a"

    return Picture(48, 48, shade)


def bricks(x: int, y: int) -> str:
    return "T" if y % 4 == 3 or (x + y // 4 * 4) % 8 == 0 else "S"


grass = Picture(shade=lambda x, y: "g")
paving = Picture(shade=lambda x, y: "d" if y % 8 == 7 and x % 8 > 1 or (x + y // 8 * 4) % 8 == 7 and y % 8 > 2 else "t")
water = Picture(shade=lambda x, y: "b").stamp("aaa", 2, 8).stamp(".aa. a..a", 10, 12)
coping = Picture(shade=lambda x, y: "S" if x == 15 or y == 15 else "s").stamp("ww w.", 1, 1).stamp("S. .S", 9, 5)
gems = [figure(".awaa. awaabb aaabbb .abbB. ..bB..", 5, top) for top in (6, 5, 4, 5)]
roots = Picture().stamp(ball(16, 7, "GGG"), 0, 9)
tree = Picture(32, 32).stamp(".ddD. " * 9 + "dddDD", 14, 20)
for left, top, width in ((2, 9, 15), (15, 9, 15), (6, 1, 20)):
    tree = tree.stamp(ball(width, width - 1, "lgG" if top == 1 else "gGH"), left, top)
tree = tree.outlined()

level = Map(LEVEL, {
    "grass": grass,
    "tuft": grass.stamp("G.G .G.", 3, 4).stamp("l.l.l .l.l.", 9, 11),
    "flowers": grass.stamp(".w. wyw .w. .G.", 2, 3).stamp(".p. pyp .p. .G.", 10, 9),
    "shade": grass.stamp(("G" * 16 + " ") * 3),
    "paving": paving,
    "water": water,
    "bank": water.stamp(" ".join(letter * 16 for letter in "HdDBB")),
    "roots": roots,
    "coping": coping,
    "wall": coping.stamp(Picture(16, 8, bricks), 0, 8).stamp("w" * 16, 0, 7),
    "Hero": hero("down", STANDING), "Slime": slime(12, 9), "Gem": gems[0],
    "Tree": Picture(shade=lambda x, y: tree.at(2 * x, 2 * y)),
    "Exit": figure("ssssssssssssss " + "sSSSSSSSSSSSSs " * 2 + "sTTTTTTTTTTTTs sSSSSSSSSSSSSs " + "sTTTTTTTTTTTTs " * 2
                   + "skkkkkkkkkkkks sTTTTTTTTTTTTs " + "skkkkkkkkkkkks " * 4 + "ssssssssssssss", 1, 1),
})  # fmt: skip


def floor(x: int, y: int) -> str:
    if level.at(x, y) == ":":
        return "paving"
    if level.at(x, y - 1) == "#":
        return "shade"
    return {0: "flowers", 1: "tuft", 2: "tuft", 3: "tuft"}.get((x * x * 7 + y * y * 13 + x * y * 5) % 101 % 13, "grass")


def walls(x: int, y: int) -> str | None:
    return {
        "#": "coping" if level.at(x, y + 1) == "#" else "wall",
        "~": "water" if level.at(x, y - 1) == "~" else "bank",
        "T": "roots",
    }.get(level.at(x, y))


level.add_tiles("Floor", floor)
level.add_tiles("Walls", walls, "solid")
level.add_things(THINGS, {"Tree": (32, 32)})
level.write(FOLDER, {})

poses = {}
for side in BODIES:
    poses[f"idle-{side}"] = (450, [hero(side, STANDING), hero(side, STANDING, 1)])
    poses[f"walk-{side}"] = (140, [hero(side, LEFT_STEP, -1), hero(side, RIGHT_STEP)])

FILES = {
    "hero.aseprite": aseprite(poses),
    "slime.aseprite": aseprite({"wobble": (150, [slime(12, 9), slime(14, 8), slime(12, 9), slime(10, 11)])}),
    "gem.aseprite": aseprite({"float": (180, gems)}),
    "slash.aseprite": aseprite({"swing": (50, [slash(-1.3, 0), slash(-1.1, 1.1), slash(0.2, 1.3)])}, repeats=1),
    "tree.png": tree.png(),
}
for name, contents in FILES.items():
    (FOLDER / "assets" / name).write_bytes(contents)

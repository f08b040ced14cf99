#!/usr/bin/env -S python3 -B
"""Draws the platformer template's assets, and writes its map."""

import math
from pathlib import Path

from formats import Map, aseprite
from picture import Picture, ball, figure

FOLDER = Path(__file__).parent.parent / "platformer"

# u and n are slopes up and down, = is a ledge, and b and f are bushes and flowers. THINGS has the rest.
LEVEL = """
................................................................
................................................................
................................................................
................................................................
................................................................
.....................ooo........................................
.....................===..................................fF.b..
......................................................f.u#######
.................===.............................o...u##########
............o.......................o.o........===..u###########
..........f.b.f.......o..........................f.u############
......o..u#####n...........o.b.................#################
.b.H.f..u#######n.f..^^..f.####.L.........f.^.b#################
###############################..........#######################
###############################..........#######################
###############################..........#######################
"""
THINGS = {"H": "Hero", "o": "Coin", "^": "Spikes", "L": "Lift", "F": "Flag"}

FOX = """
.o.....o..
.oo...oo..
.ofooooof.
.oooooooo.
.oookookoo
.wwokookww
..wwwwwwwk
..bbbbbb..
..oowwwo..
..oowwwo..
"""
TAIL, RAISED_TAIL = "ww.. wooo .ooo", "ww.. wo.. ooo. .ooo"


def fox(legs: str, sag: int = 0, tail: str = TAIL) -> Picture:
    body = Picture().stamp(legs, 5, 13).stamp(tail, 1, 12 - len(tail.split()) + sag)
    return body.stamp(FOX, 3, 3 + sag).outlined()


def earth(depth) -> Picture:
    """Soil, under turf as far as `depth(x, y)` is small."""

    def shade(x: int, y: int) -> str:
        down, fringe = depth(x, y), 4 + (x % 4 in (1, 2))
        if down < 0:
            return "."
        return "H" if down == fringe + 1 else "Hllggg"[down] if down <= fringe else soil.at(x, y)

    return Picture(shade=shade)


def hills(color: str, top: int, waves: tuple[int, int]) -> Picture:
    def skyline(x: int) -> float:
        return top + 16 * math.sin(x / waves[0]) + 7 * math.sin(x / waves[1] + 1)

    return Picture(1024, 256, lambda x, y: color if y > skyline(x) else ".")


def flag(wave: int) -> Picture:
    cloth = Picture(9, 8, lambda x, y: "r" if x / 3 <= y - ((x + wave) // 3 % 2) < 7 - x / 3 else ".")
    return Picture().stamp("y s s s s s s s s s s s s s S", 4, 1).stamp(cloth, 5, 2).outlined()


soil = Picture(shade=lambda x, y: "d").stamp("tt DD", 3, 9).stamp("D", 12, 13).stamp(".t DD", 10, 3).stamp("D", 1, 2)
turf, slope, shoulder = earth(lambda x, y: y), earth(lambda x, y: x + y - 15), earth(lambda x, y: x + y + 1)
edge = "H " * 6 + "D " * 10
plank = "kkkkkkkkkkkkkkkk tttttttttttttttd dddddddddddddddD kkkkkkkkkkkkkkkk ..kDk......kDk.. ...k........k..."
girder = "kkkkkkkkkkkkkkkk ssssssssssssssss SySSSSSSSSSSSSyS TTTTTTTTTTTTTTTT kkkkkkkkkkkkkkkk"
coins = [Picture().stamp(ball(width, 8, "wyo"), 8 - width // 2, 4).outlined() for width in (8, 6, 2, 6)]
standing = fox("oo..oo DD..DD")

level = Map(LEVEL, {
    "turf": turf, "turf left": turf.stamp(edge), "turf right": turf.stamp(edge, 15),
    "soil": soil, "soil left": soil.stamp("D " * 16), "soil right": soil.stamp("D " * 16, 15),
    "u": slope, "n": slope.mirrored(), "under u": shoulder, "under n": shoulder.mirrored(),
    "=": Picture().stamp(plank),
    "b": Picture().stamp(ball(10, 14, "gGH"), 6, 8).stamp(ball(11, 16, "lgG"), 0, 6),
    "f": Picture().stamp(".p....... pyp....w. .p....wyw .G.....w. .GG....G. .G....GG.", 3, 10),
    "Hero": standing, "Coin": coins[0], "Flag": flag(0), "Lift": Picture().stamp(girder),
    "Spikes": figure(".w....ww....w. .w....ws....w. wsS..wssS..wsS wsS..wssS..wsS wsSS.wssS.wssS", 1, 11),
})  # fmt: skip


def ground(x: int, y: int) -> str | None:
    here, above = level.at(x, y), level.at(x, y - 1)
    if here != "#":
        return here if here in "un" else None
    if above in "un":
        return f"under {above}"

    side = " left" if level.at(x - 1, y) not in "#u" else " right" if level.at(x + 1, y) not in "#n" else ""
    return ("soil" if above == "#" else "turf") + side


far = hills("m", 130, (47, 19))
for index in range(9):
    cloud = Picture(44, 13).stamp(ball(20, 16, "www"), 0, 5).stamp(ball(20, 14, "www"), 24, 6)
    far = far.stamp(cloud.stamp(ball(22, 24, "www"), 11), index * 115, 55 + index * 17 % 40)

for name, picture, parallax in (("Far", far, 0.2), ("Near", hills("M", 172, (33, 14)), 0.5)):
    (FOLDER / f"assets/{name.lower()}.png").write_bytes(picture.png())
    image = f'  <image source="../assets/{name.lower()}.png" width="1024" height="256"/>'
    level.add_layer("imagelayer", name, image, f' offsetx="-256" offsety="0" parallaxx="{parallax}"')

level.add_tiles("Plants", lambda x, y: level.at(x, y) if level.at(x, y) in "bf" else None)
level.add_tiles("Ground", ground, "solid")
level.add_tiles("Ledges", lambda x, y: "=" if level.at(x, y) == "=" else None, "oneway")
ends = [level.object(f'x="{x}" y="0" width="16" height="256"') for x in (-16, level.width * 16)]
level.add_layer("objectgroup", "Ends", "\n".join(ends), flag="solid")
level.add_things(THINGS, {"Lift": (32, 16)})

RAMP = '<objectgroup><object id="1" x="0" y="0"><polygon points="0,16 {},0 16,16"/></object></objectgroup>'
TRAVEL = '<properties><property name="travel" type="float" value="112"/></properties>'
level.write(FOLDER, {"u": RAMP.format(16), "n": RAMP.format(0), "Lift": TRAVEL})

strides = [fox("Do..oD D....D", -1), fox(".oooo. .DDDD."), fox(".o..oD .D....", -1, RAISED_TAIL), fox("oo.oo. DD.DD.")]
SHEETS = {
    "hero": {
        "idle": (450, [standing, fox("oo..oo DD..DD", 1)]),
        "run": (90, strides),
        "jump": (100, [fox("oo..oD D.....", -1)]),
        "fall": (100, [fox("Do..oo .....D", 0, RAISED_TAIL)]),
    },
    "coin": {"spin": (130, coins)},
    "flag": {"wave": (140, [flag(wave) for wave in (4, 2, 0)])},
}
for name, tags in SHEETS.items():
    (FOLDER / f"assets/{name}.aseprite").write_bytes(aseprite(tags))

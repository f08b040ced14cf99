#!/usr/bin/env python3
"""Draws the heroes, the foes, the fire and the icons into assets."""

import math

from canvas import FLAME, INK, Canvas, save_aseprite, save_png

CLOAKS = (
    ("8c2438", "d04444", "e6806a"),
    ("28509c", "4488dc", "88c4e6"),
    ("a06420", "dca830", "e6dc84"),
    ("803088", "c85cc0", "e6a0dc"),
)
DUSK = ("2c2050", "483680", "6c58b0", "9480d4")
STONE = ("3c3c58", "5c6078", "848aa0", "acb0c0")
WOOD = ("4c2c24", "7c4c30", "a87444")
BONE, ICE, RED = "dcd8cc", "a0f8ff", "ff4870"

HERO = """
..lll.......
.lcclllc....
.c.lllcccc..
..llcccccccc
..lccddddddc
..lcdssksskd
..ccdssksskd
..dccdprssp.
...ddwwwwww.
..wwlcccccd.
.w.lccccccd.
...lcbbgbbd.
..dddcccddd.
"""
LEGS = ("....bb.bb...", "...bb...bb..", ".....bbb....", "..bb.....bb.")
HOUND = """
............c..c....
l..........clccl....
cl....lllllcllllc...
.clllllccccclceccll.
..cccccccccccccccccl
..dccccccccccdwdwdw.
..dcccddddcccddddd..
..dcdd....dcd.......
"""
SKULL = """
.wwwww.
wwwwwww
wekwekw
wkkwkkw
.wwkww.
.w.w.w.
"""
ICONS = (
    ".......ww ......wwl .....wwl. ....wwl.. .y.wwl... .yywl.... ..yy..... .o.yy.... o........",
    "..yyyy... ....oyyy. ......oyy .......yw .......yw .......yw ......oyy ....oyyy. ..yyyy...",
    "....wwy.. ...wwy... ..wwy.... .wwyyyyy. .yyyywy.. ....wy... ...yy.... ..yo..... ..o......",
    ".rrr.rrr. rwwrrrrrr rwrrrrrrr rrrrrrrrr rrrrrrrrr .rrrrrrr. ..rrrrr.. ...rrr... ....r....",
    "....llll. ww..lwwl. ....lwwl. www.lwwl. ....lwwl. .ww.lwwll ...lwwwwl ...llllll .........",
    "r..o..... .r..oy... ...ooyy.. rrooyywy. .ooyywwwy rrooyywy. ...ooyy.. .r..oy... r..o.....",
    "r..r..... .rror.... .royooo.. rooyyyyo. .royywwyo ..oywwwyo ..oywwwyo ...oyyyo. ....ooo..",
    "r...o...r .o..y..o. ..yyyyy.. ..ywwwy.. oyywwwyyo ..ywwwy.. ..yyyyy.. .o..y..o. r...o...r",
    "....r.... ...ro..y. y..roo... ..rooor.. .rooyoor. .royyyor. .roywyor. ..oywyo.. .lllllll.",
    ".ddd.ddd. ddddddddd ddddddddd ddddddddd ddddddddd .ddddddd. ..ddddd.. ...ddd... ....d....",
)


def hero(cloak, bob=0, legs=0, is_down=False):
    colors = dict(zip("dcl", cloak), s="e4b890", p="dc8878", r="e4b890", k=INK, w=BONE, b=WOOD[0], g="dcb040")
    body = Canvas(20, 22).stamp(LEGS[legs], 3, 17, colors).stamp(LEGS[legs], 3, 16 + bob, colors)
    body.stamp(HERO, 3, 3 + bob, colors)
    if is_down:
        body.texels = {(y - 1, 22 - x): color for (x, y), color in body.texels.items()}
    return body.outline().on_shadow(18, 7)


def gloom(squash, eyes=ICE):
    body, top = Canvas(24, 22), 6 + squash * 2
    body.line(8, top + 2, 6, top - 3, DUSK[2], 2).line(14, top + 2, 16, top - 3, DUSK[1], 2)
    body.ball(12, 12 + squash, 6.5 + squash, 6 - squash, *DUSK)
    body.stamp("ee..ee ee..ee ...... .kkkk. .wkkw.", 10, top + 4, {"e": eyes, "k": INK, "w": BONE})
    return body.outline().on_shadow(18, 7)


def hound(stride, crouch=0, eyes=ICE):
    body = Canvas(28, 20)
    for hip, way in ((7, 1), (9, -1), (15, -1), (17, 1)):
        body.line(hip, 11, hip + stride * way, 16, "485880")
    body.stamp(HOUND, 4, 5 + crouch, {"d": "384468", "c": "5c70a0", "l": "98acd4", "e": eyes, "w": BONE})
    body.dot(19, 8 + crouch, eyes)
    return body.outline().on_shadow(16, 9)


def flame(canvas, cx, base, width, height, phase, shades):
    def color_at(x, y):
        rise = (base - y) / height
        if not 0 <= rise <= 1:
            return None
        sway = math.sin(rise * 7 - phase) * width * 0.3 * rise
        reach = width * min(1, 0.55 + rise * 2.6) * (1 - rise) ** 0.75 + 0.01
        heat = 1 - abs(x - cx - sway) / reach + 0.25 * math.sin(x * 1.3 + rise * 9 - phase * 2) * rise
        return shades[max(0, min(3, int((heat - rise * 0.55) * 4.4)))] if heat > 0 else None

    return canvas.paint(color_at)


def wisp(phase, eyes=ICE):
    body = flame(Canvas(20, 26), 10, 19, 7, 18, phase, ("2c6c90", "3ca0b4", "68dcf0", "b0f4f4"))
    return body.stamp(SKULL, 7, 11, {"w": BONE, "k": INK, "e": eyes}).outline().on_shadow(23, 5)


def brute(step, fists, eyes=ICE):
    body = Canvas(44, 44).ball(17, 34 - step, 3.5, 4, *DUSK[:2]).ball(27, 34 + step, 3.5, 4, *DUSK[:2])
    body.ball(22, 23, 12, 11, *DUSK).ball(23, 20, 6, 6, *STONE[2:], BONE)
    for side in (-1, 1):
        body.line(22 + side * 5, 15, 22 + side * 9, 11, BONE, 2).line(22 + side * 9, 11, 22 + side * 8, 6, BONE)
        body.line(21 + side * 10, 21, 21 + side * 14, fists, DUSK[1], 3)
        body.ball(22 + side * 14, fists + step * side, 5, 5, *STONE)
    body.stamp("kkk..kkk kee..eek .ee..ee. ........ ..kkkk.. ..k..k..", 19, 18, {"k": INK, "e": eyes})
    return body.outline().on_shadow(37, 14)


def moth(spread, eyes=ICE):
    body, lift = Canvas(88, 68), (1 - spread) * 9
    for x, y, rx, ry in ((14, 39, 12, 10), (21, 22, 19, 13)):
        cx, cy = 43 - x * spread, y - lift
        body.ball(cx, cy, rx * spread + 1, ry + 1, INK).ball(cx, cy, rx * spread, ry, "b8a8dc")
        body.ball(cx + 1, cy, rx * spread - 2, ry - 2, *DUSK)
        body.line(42, 30, cx - rx * spread * 0.6, cy + ry * 0.5, DUSK[0])
        for share, color in ((0.45, INK), (0.33, eyes), (0.15, INK)):
            body.ball(cx - 3 * spread, cy - 1, ry * share * spread, ry * share, color)
    body.line(41, 18, 35, 5, BONE)
    for barb in range(4):
        body.line(39 - barb * 1.3, 13 - barb * 2.6, 35 - barb * 1.3, 14 - barb * 2.6, "b8a8dc")
    body.mirror().ball(44, 39, 5, 12, *DUSK)
    for y in (38, 42, 46):
        body.line(41, y, 46, y, "b8a8dc")
    body.ball(44, 28, 8, 7, *STONE[2:], BONE).ball(44, 21, 6, 5, *DUSK[:3])
    body.stamp("ee....ee eee..eee .ee..ee.", 40, 20, {"e": eyes})
    return body.outline().on_shadow(60, 17)


def hearth():
    body = Canvas(36, 28).ball(18, 15, 13, 8, "241820")
    body.line(10, 17, 24, 11, WOOD[1], 3).line(10, 11, 24, 17, WOOD[2], 3).ball(18, 15, 4, 2, *FLAME[:2])
    for turn in sorted((index * math.tau / 11 for index in range(11)), key=math.sin):
        body.paste(Canvas(36, 28).ball(18 + 13 * math.cos(turn), 15 + 8 * math.sin(turn), 3.4, 2.8, *STONE).outline())
    return body


def slash(age):
    def color_at(x, y):
        distance, turn = math.hypot(x - 32, y - 32), math.atan2(y - 32, x - 32)
        tail, head = -1.35 + age * 0.55, min(1.35, 0.5 + age * 0.6)
        if not tail < turn < head:
            return None
        depth = (13 - age * 3) * math.sin(((turn - tail) / (head - tail)) ** 1.5 * math.pi) + 0.5
        inward = (31 - distance) / depth
        return FLAME[3 - int(inward * 4)] if 0 <= inward < 1 else None

    return Canvas(64, 64).paint(color_at)


def ring():
    def color_at(x, y):
        distance = math.hypot(x - 40, y - 40)
        return "ffffff" if 38.5 < distance < 40 else "ffffff30" if distance < 40 else None

    return Canvas(80, 80).paint(color_at)


def lane():
    def color_at(x, y):
        inside = min(x, 8 - abs(y - 8), (64 - x - abs(y - 8)) * 0.7)
        return None if inside < 0 else "ffffff" if inside < 1.4 else "ffffff50"

    return Canvas(64, 16).paint(color_at)


def main():
    for slot, cloak in enumerate(CLOAKS, 1):
        run = [hero(cloak, *pose) for pose in ((-1, 1), (0, 0), (-1, 3), (0, 2))]
        idle = [hero(cloak), hero(cloak, 1)]
        save_aseprite(
            f"hero{slot}", {"idle": (420, idle), "run": (85, run), "down": (500, [hero(cloak, is_down=True)])}
        )

    phases = [index * math.tau / 6 for index in range(6)]
    foes = {
        "gloom": ([gloom(s) for s in (0, 1, 0, -1)], [gloom(2, RED), gloom(1.5, RED)], [gloom(-1.5, RED)]),
        "hound": (
            [hound(s, -abs(s) // 3) for s in (3, 0, -3, 0)],
            [hound(2, 2, RED), hound(2, 3, RED)],
            [hound(-4, -1, RED)],
        ),
        "wisp": ([wisp(p) for p in phases], [wisp(p, RED) for p in phases[::2]], [wisp(0, RED)]),
        "brute": (
            [brute(s, 29) for s in (1, 1, 0, -1, -1, 0)],
            [brute(0, 9, RED), brute(0, 8, RED)],
            [brute(0, 35, RED)],
        ),
        "moth": ([moth(s) for s in (1, 0.85, 0.6, 0.85)], [moth(1, RED), moth(0.92, RED)], [moth(0.55, RED)]),
    }
    for name, (move, windup, strike) in foes.items():
        save_aseprite(name, {"move": (110, move), "windup": (60, windup), "strike": (200, strike)})

    save_aseprite("flame", {"burn": (120, [flame(Canvas(28, 36), 14, 36, 11, 35, p, FLAME) for p in phases])})
    save_aseprite("ember", {"burn": (90, [flame(Canvas(8, 10), 4, 10, 3.6, 10, p, FLAME) for p in phases])})
    save_aseprite("slash", {"swing": (40, [slash(age) for age in range(4)])}, once=["swing"])
    orbs = [Canvas(12, 12).ball(6, 6, r, r, "f02888", "ff70b0", "ffffff").outline() for r in (3.6, 4.4)]
    save_aseprite("orb", {"burn": (90, orbs)})

    colors = {"r": "ff4858", "o": FLAME[1], "y": FLAME[2], "w": "ffffff", "l": "90a8f0", "d": "403858"}
    save_png("icons", [Canvas(11, 11).stamp(icon, 1, 1, colors).outline() for icon in ICONS], len(ICONS))
    colors.update(b=WOOD[1], g="dcb040")
    save_png(
        "brand", [Canvas(18, 7).stamp("...g............ bbbgoyyywwwwwww. ...grooooyyyyy..", 1, 2, colors).outline()], 1
    )
    save_png("hearth", [hearth()], 1)
    save_png("lane", [lane()], 1)
    save_png("ring", [ring()], 1)
    save_png("icon", [flame(Canvas(32, 32).ball(16, 16, 16, 16, INK), 16, 28, 10, 26, 1, FLAME)], 1)


main()

"""The yard's props. Each stands on the origin, with its front towards +Z."""

from gltf import encode_prop
from mesh import SQUARE, Material, Mesh, Ring, Vertex, polygon
from vectors import Vec

PAINT = Material("Paint", metallic=0.15, roughness=0.6)
STEEL = Material("Steel", metallic=0.8, roughness=0.45)
WOOD = Material("Wood", roughness=0.9)
IRON, ZINC, DARK, HAZARD, RUST = "4c5664", "a4acb8", "2c2c34", "e8b830", "8c5030"

LETTERS = {
    "A": ".#. #.# ### #.# #.#",
    "R": "##. #.# ##. #.# #.#",
    "M": "#...# ##.## #.#.# #...# #...#",
    "S": ".## #.. .#. ..# ##.",
}


def lamp() -> bytes:
    mesh = Mesh(PAINT)
    profile = (
        (0, 0.42, IRON),
        (0.12, 0.42, ""),
        (0.18, 0.3, HAZARD),
        (0.7, 0.28, IRON),
        (0.85, 0.18, ""),
        (4.1, 0.12, ""),
    )
    mesh.loft([Ring(y, width, width, color) for y, width, color in profile], outline=polygon(8))
    mesh.box((0, 1.35, 0.1), (0.18, 0.3, 0.12), ZINC)
    mesh.tube((0, 4.05, -0.01), (0, 4.41, 0.34), 0.06, IRON)
    mesh.tube((0, 4.39, 0.29), (0, 4.43, 0.75), 0.055, IRON)
    mesh.tube((0, 3.6, 0), (0, 4.4, 0.6), 0.025, IRON, 4)
    mesh.loft((Ring(4.3, 0.48, 0.8, IRON), Ring(4.37, 0.48, 0.8), Ring(4.5, 0.24, 0.56, z=-0.05)), (0, 0, 1))

    with mesh.using(Material("Bulb", roughness=0.3, emission="ffd890")):
        mesh.loft((Ring(4.18, 0.22, 0.42, "fff0c8"), Ring(4.3, 0.38, 0.66)), (0, 0, 1))
    return encode_prop("Lamp", mesh, {"Light": (0, 4.1, 1)})


def crate() -> bytes:
    mesh, frame = Mesh(WOOD), "8c6038"
    shades = ("c09058", "b08050", "c89c64", "b48450")
    mesh.box((0, 0.5, 0), (0.86, 0.9, 0.86), "483020")

    for index, shade in enumerate(shades):
        across = (index - 1.5) * 0.2
        mesh.box((0, 0.5 + across, 0), (0.92, 0.185, 0.92), shade)
        mesh.box((across, 0.5, 0), (0.185, 0.94, 0.8), shade)

    for sign in (-1, 1):
        mesh.box((0, 0.5, sign * 0.47), (1.1, 0.11, 0.03), frame, (0, 0, sign * 45))
        mesh.box((sign * 0.47, 0.5, 0), (0.03, 0.11, 1.1), frame, (sign * 45, 0, 0))

    for first, second in SQUARE:
        mesh.box((first * 0.44, 0.5, second * 0.44), (0.12, 1, 0.12), "7c5430")
        mesh.box((0, 0.5 + first * 0.44, second * 0.44), (0.76, 0.12, 0.12), frame)
        mesh.box((second * 0.44, 0.5 + first * 0.44, 0), (0.12, 0.12, 0.76), frame)
    return encode_prop("Crate", mesh)


def barrel() -> bytes:
    mesh, red = Mesh(Material("Drum", metallic=0.35, roughness=0.5)), "c04030"
    rings = [Ring(0, 0.66, 0.66, IRON), Ring(0.04, 0.66, 0.66, RUST), Ring(0.06, 0.62, 0.62, red)]
    for y, above in ((0.32, "e4dcc8"), (0.64, red)):
        rings += [Ring(y - 0.03, 0.62, 0.62, "983028"), Ring(y, 0.67, 0.67), Ring(y + 0.03, 0.62, 0.62, above)]
    rings += [Ring(0.9, 0.62, 0.62, IRON), Ring(0.92, 0.66, 0.66), Ring(0.95, 0.66, 0.66), Ring(0.95, 0.6, 0.6)]
    mesh.loft([*rings, Ring(0.91, 0.59, 0.59, red), Ring(0.91, 0, 0)], outline=polygon(10))
    mesh.tube((0.16, 0.9, 0.06), (0.16, 0.94, 0.06), 0.045, ZINC)

    for sign, yaw in ((1, 0), (-1, 180)):
        mesh.decal((0, 0.48, sign * 0.298), 0.13, 0.13, DARK, (0, yaw, 45))
        mesh.decal((0, 0.48, sign * 0.301), 0.09, 0.09, HAZARD, (0, yaw, 45))
    return encode_prop("Barrel", mesh)


def container() -> bytes:
    """Six metres long on Z, with its doors in front. It is pale, so that a tint gives each one a colour."""
    mesh, panel, groove, frame = Mesh(PAINT), "dcdcd8", "b0b0b0", "94949c"
    mesh.box((0, 1.3, 0), (2.22, 2.44, 5.8), groove)

    for index in range(14):
        z = (index - 6.5) * 0.4
        mesh.box((0, 2.53, z), (2.1, 0.04, 0.26), panel, taper=0.9)
        for sign in (-1, 1):
            mesh.box((sign * 1.14, 1.3, z), (2.5, 0.07, 0.27), panel, (0, 0, sign * -90), taper=0.88)
    for index in range(5):
        mesh.box(((index - 2) * 0.4, 1.3, -2.93), (0.27, 0.07, 2.5), panel, (-90, 0, 0), taper=0.88)

    for first, second in SQUARE:
        y = 1.3 + second * 1.2
        mesh.box((first * 1.11, 1.3, second * 2.91), (0.15, 2.3, 0.15), frame)
        mesh.box((first * 1.11, y, 0), (0.15, 0.16, 5.7), frame)
        mesh.box((0, y, first * 2.91), (2.1, 0.16, 0.15), frame)
        for end in (-1, 1):
            mesh.box((first * 1.1, y, end * 2.9), (0.2, 0.2, 0.2), "6c6460")

    for sign in (-1, 1):
        mesh.box((sign * 0.52, 1.3, 2.91), (1, 2.22, 0.06), panel)
        mesh.decal((sign * 0.52, 1.95, 2.944), 0.3, 0.22, HAZARD if sign > 0 else DARK)
        with mesh.using(STEEL):
            for x in (sign * 0.22, sign * 0.8):
                mesh.tube((x, 0.15, 2.97), (x, 2.45, 2.97), 0.028, IRON, 4)
                mesh.box((x - sign * 0.08, 1, 2.97), (0.2, 0.05, 0.05), IRON)
    return encode_prop("Container", mesh)


def kiosk() -> bytes:
    """A booth with a lit weapon rack. Its Panel node is the middle of a blank 1.9 by 0.6 m board, for prices."""
    mesh, teal, cream = Mesh(PAINT), "348078", "e4dcc8"
    mesh.box((0, 0.05, 0), (2.4, 0.1, 1.6), DARK)
    mesh.box((0, 0.55, 0), (2.3, 0.9, 1.5), teal)
    mesh.box((0, 0.55, 0.75), (1.9, 0.6, 0.04), DARK)
    mesh.box((0, 1.04, 0.12), (2.4, 0.08, 1.7), "b08050")
    mesh.box((0, 1.69, -0.38), (2.14, 1.22, 0.74), teal)
    mesh.box((0, 2.36, 0), (2.5, 0.12, 1.7), IRON)
    mesh.box((0, 2.71, 0.62), (1.9, 0.58, 0.16), DARK)

    for sign in (-1, 1):
        mesh.box((sign * 1.11, 1.69, 0), (0.08, 1.22, 1.5), teal)
    for index in range(8):
        x, color = (index - 3.5) * 0.31, cream if index % 2 else "c04030"
        mesh.box((x, 2.27, 1.06), (0.31, 0.03, 0.52), color, (22, 0, 0))
        mesh.box((x, 2.12, 1.3), (0.31, 0.12, 0.02), color, (0, 0, 180), taper=0.75)
    for x, height in ((-0.82, 0.2), (-0.5, 0.14), (0.8, 0.16)):
        mesh.box((x, 1.08 + height / 2, 0.6), (0.26, height, 0.2), "687848", (0, x * 14, 0))

    for x, y, length in ((-0.45, 1.85, 0.85), (-0.45, 1.5, 0.75), (0.55, 1.85, 0.34), (0.55, 1.5, 0.42)):
        mesh.box((x, y, 0.04), (length, 0.07, 0.05), DARK)
        mesh.box((x - length * 0.22 - 0.04, y - 0.08, 0.04), (0.07, 0.17, 0.04), RUST, (0, 0, -15))
        if length > 0.5:
            mesh.box((x - length / 2, y - 0.025, 0.04), (0.13, 0.2, 0.06), RUST, (0, 0, -90), taper=0.6)

    with mesh.using(Material("Rack", emission="c8a868")):
        mesh.decal((0, 1.65, 0), 2, 0.9, "806840")
    with mesh.using(Material("Neon", roughness=0.3, emission="50ffc0")):
        add_sign(mesh, "ARMS", Vec(0, 2.71, 0.706), 0.088, "50c8a0")
    return encode_prop("Kiosk", mesh, {"Light": (0, 2, 1), "Panel": (0, 0.55, 0.78)})


def add_sign(mesh: Mesh, text: str, centre: Vec, cell: float, color: str) -> None:
    rows = [".".join(parts) for parts in zip(*(LETTERS[letter].split() for letter in text), strict=True)]
    for down, row in enumerate(rows):
        for across, mark in enumerate(row):
            if mark == "#":
                x, y = (across - (len(row) - 1) / 2) * cell, ((len(rows) - 1) / 2 - down) * cell
                mesh.decal((centre.x + x, centre.y + y, centre.z), cell, cell, color)


def gate() -> bytes:
    """One barred leaf, 4 m wide and 3 m high, to slide or lift out of a gap in a wall. Its two faces match."""
    mesh = Mesh(STEEL)
    for index in range(11):
        x = (index - 5) * 0.32
        mesh.tube((x, 0.8, 0), (x, 2.78, 0), 0.04, ZINC, 4)
        mesh.box((x, 2.89, 0), (0.11, 0.22, 0.11), ZINC, taper=0)

    with mesh.using(PAINT):
        mesh.box((0, 0.45, 0), (3.7, 0.7, 0.08), DARK)
        mesh.box((0, 1.45, 0), (0.5, 0.56, 0.2), "c04030")
        for y in (0.06, 0.84, 2.5):
            mesh.box((0, y, 0), (3.64, 0.12, 0.14), IRON)

        for sign in (-1, 1):
            mesh.box((sign * 1.91, 1.4, 0), (0.18, 2.8, 0.2), IRON)
            mesh.box((sign * 1.02, 1.98, 0), (1.92, 0.09, 0.1), IRON, (0, 0, sign * 30))
            mesh.box((0, 1.36, sign * 0.1), (0.1, 0.18, 0.02), DARK, taper=0.4)
            for index in range(6):
                left = index * 0.58 - 1.82
                corners = ((left, 0.12), (left + 0.3, 0.12), (left + 0.74, 0.78), (left + 0.44, 0.78))
                mesh.face([Vertex(Vec(sign * x, y, sign * 0.046), HAZARD) for x, y in corners])

    with mesh.using(Material("Warning", roughness=0.3, emission="ff4028")):
        mesh.box((0, 1.6, 0), (0.16, 0.09, 0.24), "ff6048")
        for sign in (-1, 1):
            mesh.box((sign * 1.91, 2.88, 0), (0.14, 0.16, 0.14), "ff6048", taper=0.6)
    return encode_prop("Gate", mesh)

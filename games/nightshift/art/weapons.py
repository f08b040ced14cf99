"""The weapons. A gun has its grip at the origin, its barrel along -Z, and a Muzzle node at the barrel's end."""

from gltf import encode_prop
from mesh import Material, Mesh, Ring, polygon

STEEL = Material("Steel", metallic=0.8, roughness=0.42)
FURNITURE = Material("Furniture", roughness=0.7)
SIGHTS = Material("Sights", roughness=0.3, emission="60ff90")
BRIGHT, BLUED, BORE, RUBBER, WOOD, OLIVE = "b8c0cc", "6c7484", "141418", "3c3a44", "9c5c30", "687848"


def gripped(color: str) -> Mesh:
    """A grip, trigger and trigger guard, to which a gun adds the rest."""
    mesh = Mesh(STEEL)
    mesh.box((0, 0.004, -0.062), (0.014, 0.008, 0.075), BLUED)
    mesh.box((0, 0.028, -0.098), (0.014, 0.055, 0.008), BLUED)
    mesh.box((0, 0.036, -0.056), (0.008, 0.035, 0.01), BRIGHT, (20, 0, 0))
    with mesh.using(FURNITURE):
        mesh.block((0, -0.005, 0.003), (0.044, 0.15, 0.064), color, (-14, 0, 0))
    return mesh


def add_barrel(mesh: Mesh, y: float, start: float, end: float, radius: float, color: str) -> None:
    mesh.tube((0, y, start), (0, y, end), radius, color, 8)
    mesh.tube((0, y, end + 0.002), (0, y, end - 0.001), radius * 0.62, BORE, 8)


def add_sights(mesh: Mesh, y: float, rear: float, front: float) -> None:
    for x, z in ((-0.013, rear), (0.013, rear), (0, front)):
        mesh.box((x, y, z), (0.01, 0.018, 0.014), BLUED)
        with mesh.using(SIGHTS):
            mesh.decal((x, y + 0.003, z + 0.0076), 0.006, 0.006, "60ff90")


def pistol() -> bytes:
    mesh = gripped(WOOD)
    mesh.box((0, 0.06, -0.065), (0.042, 0.028, 0.21), BLUED)
    mesh.box((0, 0.096, -0.072), (0.052, 0.048, 0.245), BRIGHT, taper=0.88)
    mesh.box((0, -0.08, 0.022), (0.048, 0.014, 0.07), BLUED, (-14, 0, 0))
    mesh.box((0, 0.1, 0.054), (0.012, 0.032, 0.014), BLUED, (35, 0, 0))
    mesh.box((0.012, 0.111, -0.07), (0.028, 0.021, 0.045), BORE)
    for z in (-0.005, 0.01, 0.025):
        mesh.box((0, 0.095, z), (0.054, 0.034, 0.006), BLUED, taper=0.92)

    add_barrel(mesh, 0.096, -0.18, -0.21, 0.016, BLUED)
    add_sights(mesh, 0.127, 0.025, -0.168)
    return encode_prop("Pistol", mesh, {"Muzzle": (0, 0.096, -0.21)})


def rifle() -> bytes:
    mesh = gripped(RUBBER)
    mesh.box((0, 0.092, -0.07), (0.06, 0.085, 0.3), BLUED)
    mesh.box((0, 0.142, -0.16), (0.03, 0.016, 0.46), BRIGHT)
    mesh.box((0.03, 0.105, -0.08), (0.006, 0.026, 0.08), BORE)
    mesh.box((0, 0.005, -0.165), (0.036, 0.11, 0.075), BLUED, (8, 0, 0))
    mesh.box((0, -0.08, -0.19), (0.035, 0.095, 0.075), BLUED, (26, 0, 0))
    mesh.tube((0, 0.1, 0.07), (0, 0.1, 0.17), 0.021, BLUED)
    mesh.tube((0, 0.1, -0.42), (0, 0.1, -0.56), 0.014, BRIGHT)
    add_barrel(mesh, 0.1, -0.54, -0.61, 0.023, BLUED)
    add_sights(mesh, 0.158, 0.05, -0.375)

    with mesh.using(FURNITURE):
        mesh.box((0, 0.094, -0.325), (0.076, 0.08, 0.21), OLIVE, taper=0.85)
        for z in (-0.27, -0.32, -0.37):
            mesh.box((0, 0.1, z), (0.075, 0.02, 0.028), RUBBER)
        mesh.box((0, 0.075, 0.205), (0.05, 0.13, 0.14), OLIVE, (-90, 0, 0), taper=0.5)
        mesh.box((0, 0.075, 0.28), (0.055, 0.15, 0.022), RUBBER)
    return encode_prop("Rifle", mesh, {"Muzzle": (0, 0.1, -0.61)})


def shotgun() -> bytes:
    mesh = gripped(WOOD)
    mesh.box((0, 0.09, -0.06), (0.064, 0.09, 0.24), BRIGHT, taper=0.9)
    mesh.tube((0, 0.064, -0.17), (0, 0.064, -0.55), 0.019, BLUED)
    mesh.box((0, 0.088, -0.51), (0.054, 0.09, 0.022), BRIGHT)
    add_barrel(mesh, 0.11, -0.16, -0.62, 0.026, BLUED)
    add_sights(mesh, 0.142, 0.02, -0.595)

    with mesh.using(FURNITURE):
        mesh.tube((0, 0.06, -0.21), (0, 0.06, -0.41), 0.04, WOOD, 8)
        for z in (-0.25, -0.3, -0.35):
            mesh.tube((0, 0.06, z), (0, 0.06, z - 0.014), 0.043, "683c20", 8)
        mesh.box((0, 0.065, 0.16), (0.058, 0.24, 0.14), WOOD, (-80, 0, 0), taper=0.5)
        mesh.box((0, 0.043, 0.285), (0.062, 0.15, 0.022), RUBBER, (10, 0, 0))
        for z in (-0.03, -0.06, -0.09):
            mesh.tube((-0.04, 0.07, z), (-0.04, 0.125, z), 0.013, "c83830")
            mesh.tube((-0.04, 0.055, z), (-0.04, 0.07, z), 0.014, "e0b030")
    return encode_prop("Shotgun", mesh, {"Muzzle": (0, 0.11, -0.62)})


def grenade() -> bytes:
    """Centred on its body, so that it tumbles well."""
    mesh = Mesh(Material("Casing", metallic=0.2, roughness=0.6))
    rings = (
        Ring(-0.07, 0.05, 0.05, OLIVE),
        Ring(-0.045, 0.105, 0.105),
        Ring(-0.01, 0.125, 0.125, "e0b030"),
        Ring(0.01, 0.125, 0.125, OLIVE),
        Ring(0.045, 0.105, 0.105),
        Ring(0.07, 0.05, 0.05),
    )
    mesh.loft(rings, outline=polygon(8))

    with mesh.using(STEEL):
        mesh.tube((0, 0.065, 0), (0, 0.098, 0), 0.021, BLUED)
        mesh.box((0.018, 0.094, 0), (0.065, 0.008, 0.022), BRIGHT, (0, 0, -14))
        mesh.box((0.061, 0.04, 0), (0.007, 0.1, 0.022), BRIGHT, (0, 0, 14))
    with mesh.using(Material("Fuse", roughness=0.3, emission="ff3020")):
        mesh.tube((-0.004, 0.098, 0), (-0.004, 0.116, 0), 0.012, "ff5040", taper=0.6)
    return encode_prop("Grenade", mesh)

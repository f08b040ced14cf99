"""Body parts that several characters share."""

from mesh import CHAMFERED, Mesh, Ring, polygon
from rig import Rig

Profile = tuple[float, float, float]
"""A limb's thickness at its top, middle joint and end."""


def add_leg(mesh: Mesh, rig: Rig, sign: int, side: str, widths: Profile, cloth: str, shin: str, hem: float) -> None:
    """The leg has the colour `cloth` above the height `hem`, which is below the knee, and `shin` under it."""
    top, knee, ankle = widths
    upper, lower = f"{side}Leg", f"{side}Shin"
    rings = (
        Ring(rig.ankle - 0.02, ankle, ankle, shin, joints=lower),
        Ring(hem + 0.01, ankle * 1.1, ankle * 1.1, cloth, joints=lower),
        Ring(hem, knee * 1.05, knee * 1.1, joints=lower),
        Ring(rig.knee, knee, knee * 1.2, z=0.01, joints=f"{upper} {lower}"),
        Ring(rig.hip - 0.12, top, top * 1.15, joints=upper),
        Ring(rig.hip + 0.05, top * 0.8, top * 0.9, joints=f"Hips {upper}"),
    )
    mesh.loft(rings, (sign * rig.leg_x, 0, 0), polygon(6))


def add_foot(mesh: Mesh, rig: Rig, sign: int, side: str, width: float, color: str, sole: str) -> None:
    heel = width * 0.55
    length, middle = rig.toe_z + heel, (rig.toe_z - heel) / 2
    rings = (
        Ring(0, width, length, sole, middle),
        Ring(rig.ankle * 0.3, width, length, color, middle),
        Ring(rig.ankle * 0.85, width * 0.92, length * 0.92, z=middle),
        Ring(rig.ankle * 1.3, width * 0.8, width * 0.9),
    )
    mesh.joint = f"{side}Foot"
    mesh.loft(rings, (sign * rig.leg_x, 0, 0), CHAMFERED)


def add_arm(mesh: Mesh, rig: Rig, sign: int, side: str, widths: Profile, sleeve: str, forearm: str) -> None:
    top, elbow, wrist = widths
    upper, lower = f"{side}Arm", f"{side}Forearm"
    below_elbow = rig.elbow - (rig.elbow - rig.wrist) * 0.35
    rings = (
        Ring(rig.wrist, wrist, wrist, forearm, joints=lower),
        Ring(below_elbow, max(elbow, wrist) * 1.1, max(elbow, wrist) * 1.1, joints=lower),
        Ring(rig.elbow, elbow, elbow * 1.15, sleeve, joints=f"{upper} {lower}"),
        Ring(rig.shoulder - top * 0.1, top, top, joints=upper),
        Ring(rig.shoulder + top * 0.4, top * 0.6, top * 0.65, joints=upper),
    )
    mesh.loft(rings, (sign * rig.arm_x, 0, 0), polygon(6))


def add_claw(mesh: Mesh, rig: Rig, sign: int, side: str, reach: float, skin: str, nails: str) -> None:
    """An open hand, palm to the back, with fingers `reach` long."""
    x, knuckles = sign * rig.arm_x, rig.wrist - 0.11
    mesh.joint = f"{side}Hand"
    mesh.box((x, rig.wrist - 0.05, 0), (0.14, 0.14, 0.07), skin, taper=0.7)

    for spread in (-1, 0, 1):
        mesh.tube(
            (x + spread * 0.045, knuckles, 0.005), (x + spread * 0.075, knuckles - reach, -0.06), 0.03, nails, 4, 0.3
        )
    mesh.tube((x - sign * 0.05, rig.wrist - 0.04, 0), (x - sign * 0.13, knuckles - 0.02, -0.05), 0.03, nails, 4, 0.3)


def add_teeth(mesh: Mesh, places: tuple[float, ...], y: float, z: float, length: float) -> None:
    """A tooth at each X in `places`. A negative length points down."""
    for x in places:
        mesh.tube((x, y, z), (x, y + length, z + 0.008), abs(length) * 0.42, "efe6c4", 4, 0)

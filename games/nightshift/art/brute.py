"""The brute: a top-heavy giant in scrap armour, with fists like anvils."""

from anatomy import add_arm, add_foot, add_leg, add_teeth
from foe_clips import fall_forwards, flinch
from gltf import encode_character
from mesh import Material, Mesh, Ring
from motion import Clip, Gait, keyed, loop
from rig import SIDES, Pose, Rig, both_sides, one_side
from vectors import Vec, wave

SKIN, BELLY, SHADE, MOUTH = "a87c88", "c8a09c", "74506c", "401c28"
DENIM, IRON, DARK, HAZARD, BONE = "3c5470", "7c8490", "34323c", "e0b030", "efe6c4"

RIG = Rig(
    ankle=0.16,
    knee=0.6,
    hip=1.08,
    waist=1.28,
    wrist=1.0,
    elbow=1.56,
    shoulder=2.12,
    neck=2.24,
    leg_x=0.27,
    arm_x=0.7,
    toe_z=0.34,
    jaw=Vec(0, 2.36, 0.2),
)
LOOM = Pose(spine=(14, 0, 0), head=(-12, 0, 0), jaw=(6, 0, 0)) + both_sides(arm=(-6, 0, 13), elbow=(-30, 0, -8))
STANCE = LOOM + Pose(hips=(0, -0.06, 0), left_foot=(0.08, 0, 0.08), right_foot=(-0.08, 0, -0.08))
STANCE += both_sides(ankle=(0, 15, 0))
STOMP = Gait(speed=2, seconds=1.1, contact=0.54, lift=0.22, toe_off=38, lead=0.4)


def build() -> bytes:
    mesh = Mesh(Material("Brute", roughness=0.8))
    add_torso(mesh)
    add_head(mesh)

    for sign, side in SIDES:
        add_leg(mesh, RIG, sign, side, (0.5, 0.39, 0.29), DENIM, SHADE, hem=0.36)
        add_foot(mesh, RIG, sign, side, 0.36, DARK, IRON)
        add_arm(mesh, RIG, sign, side, (0.58, 0.38, 0.33), SKIN, SKIN)

        x = sign * RIG.arm_x
        mesh.joint = f"{side}Forearm"
        mesh.tube((x, 1.02, 0), (x, 1.18, 0), 0.225, IRON)
        mesh.joint = f"{side}Hand"
        mesh.block((x, 0.83, 0.02), (0.4, 0.42, 0.46), SHADE)
        mesh.box((x - sign * 0.16, 0.86, 0.2), (0.14, 0.22, 0.15), SKIN, (0, 0, sign * -15))

    add_pauldron(mesh)

    clips = {"Idle": loop(3, 10, idle), "Walk": loop(STOMP.seconds, 24, stomp), "Attack": attack()}
    clips |= {"Hit": flinch(STANCE, 0.6), "Die": fall_forwards(RIG, STANCE, 0.4, seconds=1.7)}
    return encode_character("Brute", mesh, RIG, clips)


def add_torso(mesh: Mesh) -> None:
    mesh.joint = "Spine"
    mesh.loft(
        (
            Ring(0.92, 0.66, 0.46, DENIM, joints="Hips"),
            Ring(1.16, 0.92, 0.66, DARK, joints="Hips"),
            Ring(1.28, 0.92, 0.7, BELLY, 0.02, "Hips"),
            Ring(1.48, 1.0, 0.84, z=0.05, joints="Hips Spine"),
            Ring(1.74, 1.06, 0.76, SKIN),
            Ring(2.14, 1.32, 0.9, z=-0.06),
            Ring(2.44, 0.7, 0.52, z=-0.16),
        )
    )
    for sign, _ in SIDES:
        mesh.box((sign * 0.21, 1.95, 0.37), (0.38, 0.3, 0.13), SKIN, (4, 0, sign * 8), taper=1.1)
    for x, y, z, length in (
        (0, 2.32, -0.36, 0.28),
        (-0.26, 2.26, -0.4, 0.24),
        (0.24, 2.2, -0.44, 0.22),
        (0, 1.98, -0.44, 0.2),
    ):
        mesh.tube((x, y, z), (x * 1.5, y + length * 0.8, z - length), 0.11, BONE, 4, 0)

    mesh.joint = "Hips"
    mesh.box((0, 1.21, 0.36), (0.26, 0.18, 0.06), HAZARD)


def add_pauldron(mesh: Mesh) -> None:
    mesh.joint = "LeftArm"
    rings = (Ring(2.0, 0.64, 0.68, HAZARD), Ring(2.1, 0.66, 0.7, IRON), Ring(2.28, 0.6, 0.62), Ring(2.42, 0.32, 0.36))
    mesh.loft(rings, (0.74, 0, 0))
    for z in (-0.14, 0.14):
        mesh.tube((0.88, 2.32, z), (1.08, 2.54, z * 1.4), 0.08, DARK, 4, 0)


def add_head(mesh: Mesh) -> None:
    mesh.joint = "Head"
    mesh.loft((Ring(2.24, 0.44, 0.5, SKIN, 0.2), Ring(2.57, 0.42, 0.44, z=0.23), Ring(2.65, 0.26, 0.28, z=0.22)))
    mesh.box((0, 2.3, 0.42), (0.3, 0.14, 0.08), MOUTH)
    mesh.box((0, 2.43, 0.47), (0.1, 0.07, 0.07), SHADE, taper=0.6)

    for sign, _ in SIDES:
        mesh.box((sign * 0.095, 2.545, 0.455), (0.2, 0.06, 0.1), SHADE, (0, 0, sign * 16))
        with mesh.using(Material("Eyes", roughness=0.3, emission="ff9820")):
            mesh.box((sign * 0.1, 2.49, 0.45), (0.085, 0.055, 0.04), "ffb060", (0, 0, sign * 12))

    mesh.joint = "Jaw"
    mesh.block((0, 2.23, 0.37), (0.52, 0.2, 0.42), SHADE)
    add_teeth(mesh, (-0.16, 0.16), 2.31, 0.51, 0.15)
    add_teeth(mesh, (-0.05, 0.05), 2.32, 0.52, 0.06)


def idle(phase: float) -> Pose:
    breath, late = wave(phase), wave(phase - 0.12)
    body = Pose(hips=(0, 0.018 * breath, 0), spine=(-3.5 * breath, 0, 0), head=(3 * late, 10 * wave(phase + 0.25), 0))
    return STANCE + body + Pose(jaw=(-6 * late, 0, 0)) + both_sides(arm=(2 * late, 0, 3.5 * late))


def stomp(phase: float) -> Pose:
    """The hips drop just after each footfall, and the chest, head and jaw follow in turn."""
    sway, stride = wave(phase - 0.04), wave(phase + 0.25)
    pose = LOOM + STOMP.feet(RIG, phase)
    pose += Pose(
        hips=(0.1 * sway, -0.135 + 0.05 * wave(2 * phase - 0.38), 0),
        pelvis=(4, -11 * stride, -3 * sway),
        spine=(-4 * wave(2 * phase - 0.48), 24 * wave(phase + 0.21), -4 * sway),
        head=(-4 - 5 * wave(2 * phase - 0.58), -11 * stride, 5 * sway),
        jaw=(-6 * wave(2 * phase - 0.66), 0, 0),
    )
    for sign, side in SIDES:
        pose += one_side(side, arm=(sign * 26 * wave(phase + 0.17), 0, 3), elbow=(sign * 15 * wave(phase + 0.05), 0, 0))
    return pose


def attack() -> Clip:
    """Heaves both fists overhead, and slams them on the ground. The blow lands at 0.8 s."""
    dip = Pose(hips=(0, -0.08, 0), spine=(8, 0, 0)) + both_sides(arm=(12, 0, 6))
    raised = Pose(hips=(0, 0.04, -0.1), spine=(-30, 0, 0), head=(-6, 0, 0), jaw=(26, 0, 0))
    raised += both_sides(arm=(-145, 0, -8), elbow=(-25, 0, -14))
    slam = Pose(hips=(0, -0.3, 0.1), pelvis=(22, 0, 0), spine=(26, 0, 0), head=(-32, 0, 0), jaw=(18, 0, 0))
    slam += both_sides(arm=(-84, 0, -24), elbow=(18, 0, 0))
    recoil = slam + Pose(hips=(0, 0.04, 0), spine=(-3, 0, 0), head=(12, 0, 0))
    return keyed(STANCE, {0.15: dip, 0.5: raised, 0.64: raised * 1.06, 0.8: slam, 0.9: recoil, 1.05: slam, 1.5: Pose()})

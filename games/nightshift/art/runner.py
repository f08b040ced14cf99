"""The runner: lean, hunched and quick, with a spined back and long claws."""

from anatomy import add_arm, add_claw, add_foot, add_leg, add_teeth
from foe_clips import fall_forwards, flinch
from gltf import encode_character
from mesh import Material, Mesh, Ring
from motion import Clip, Gait, keyed, loop
from rig import SIDES, Pose, Rig, both_sides, one_side
from vectors import Vec, wave

SKIN, SHADE, MOUTH, RAGS, BONE = "b4b4d0", "747098", "401c28", "9c3040", "efe6c4"

RIG = Rig(
    ankle=0.08,
    knee=0.5,
    hip=0.92,
    waist=1.02,
    wrist=0.74,
    elbow=1.1,
    shoulder=1.44,
    neck=1.54,
    leg_x=0.1,
    arm_x=0.23,
    toe_z=0.22,
    jaw=Vec(0, 1.6, 0.06),
)
HUNCH = Pose(pelvis=(18, 0, 0), spine=(30, 0, 0), head=(-44, 0, 0), jaw=(14, 0, 0))
HUNCH += both_sides(arm=(-30, 0, 18), elbow=(-62, 0, 0), wrist=(30, 0, 0))
STANCE = HUNCH + Pose(hips=(0, -0.15, -0.12), left_foot=(0.08, 0, 0.1), right_foot=(-0.08, 0, -0.16))
STANCE += both_sides(ankle=(0, 16, 0))
SPRINT = Gait(speed=4, seconds=0.6, contact=1 / 3, lift=0.3, toe_off=55, lead=0.36)


def build() -> bytes:
    mesh = Mesh(Material("Runner", roughness=0.65))
    add_torso(mesh)
    add_head(mesh)

    for sign, side in SIDES:
        add_leg(mesh, RIG, sign, side, (0.18, 0.125, 0.075), RAGS, SKIN, hem=0.42)
        add_foot(mesh, RIG, sign, side, 0.11, SHADE, SHADE)
        add_arm(mesh, RIG, sign, side, (0.15, 0.085, 0.07), SKIN, SHADE)
        add_claw(mesh, RIG, sign, side, 0.22, SHADE, BONE)

        x = sign * RIG.arm_x
        mesh.joint = f"{side}Forearm"
        mesh.tube((x, 1.05, -0.02), (x, 1.22, -0.12), 0.035, BONE, 4, 0)

    clips = {"Idle": loop(1.6, 12, idle), "Walk": loop(SPRINT.seconds, 24, sprint), "Attack": attack()}
    clips |= {"Hit": flinch(STANCE, 1.25), "Die": fall_forwards(RIG, STANCE, 0.14, seconds=1.0)}
    return encode_character("Runner", mesh, RIG, clips)


def add_torso(mesh: Mesh) -> None:
    mesh.joint = "Spine"
    mesh.loft(
        (
            Ring(0.84, 0.24, 0.18, RAGS, joints="Hips"),
            Ring(0.98, 0.33, 0.23, SHADE, joints="Hips"),
            Ring(1.09, 0.21, 0.16, joints="Hips Spine"),
            Ring(1.2, 0.34, 0.28, SKIN, -0.01),
            Ring(1.42, 0.43, 0.34, z=-0.03),
            Ring(1.54, 0.22, 0.18, z=-0.03),
        )
    )
    for y, z, length in ((1.15, -0.1, 0.1), (1.26, -0.14, 0.15), (1.37, -0.17, 0.19), (1.47, -0.14, 0.15)):
        mesh.tube((0, y, z), (0, y - 0.02, z - length), 0.05, BONE, 4, 0)
    for y in (1.24, 1.3, 1.36):
        for sign, _ in SIDES:
            mesh.box((sign * 0.07, y, 0.13), (0.11, 0.022, 0.03), SHADE, (0, 0, sign * -16))


def add_head(mesh: Mesh) -> None:
    mesh.joint = "Head"
    mesh.tube((0, 1.5, -0.03), (0, 1.65, 0.06), 0.065, SHADE)
    mesh.loft(
        (
            Ring(1.6, 0.2, 0.3, SKIN, 0.12),
            Ring(1.66, 0.26, 0.33, z=0.09),
            Ring(1.76, 0.28, 0.35, z=0.06),
            Ring(1.83, 0.16, 0.24, z=0.02),
        )
    )
    mesh.box((0, 1.58, 0.12), (0.13, 0.06, 0.18), MOUTH)
    add_teeth(mesh, (-0.06, -0.02, 0.02, 0.06), 1.605, 0.25, -0.055)

    for sign, _ in SIDES:
        mesh.tube((sign * 0.11, 1.7, 0.05), (sign * 0.27, 1.82, -0.08), 0.055, SHADE, 4, 0)
        mesh.box((sign * 0.06, 1.735, 0.24), (0.12, 0.032, 0.05), MOUTH, (0, sign * 12, sign * 22))
        with mesh.using(Material("Eyes", roughness=0.3, emission="ff3820")):
            mesh.box((sign * 0.062, 1.697, 0.24), (0.075, 0.042, 0.04), "ff7050", (0, sign * 12, sign * 20))

    mesh.joint = "Jaw"
    mesh.box((0, 1.55, 0.145), (0.17, 0.055, 0.25), SKIN, (0, 0, 180), taper=0.65)
    add_teeth(mesh, (-0.045, 0, 0.045), 1.572, 0.255, 0.04)


def idle(phase: float) -> Pose:
    pant = wave(3 * phase)
    glance = max(-1, min(1, 3 * wave(phase)))
    body = Pose(hips=(0.02 * wave(phase), 0.012 * pant, 0), spine=(-2.5 * pant, 0, 0), jaw=(7 * pant, 0, 0))
    return STANCE + body + Pose(head=(2 * pant, 18 * glance, 14 * glance)) + both_sides(elbow=(4 * pant, 0, 0))


def sprint(phase: float) -> Pose:
    bounce, stride = wave(2 * phase - 0.58), wave(phase + 0.3)
    pose = HUNCH + SPRINT.feet(RIG, phase)
    pose += Pose(
        hips=(0.02 * wave(phase), -0.15 + 0.05 * bounce, -0.1),
        pelvis=(8, -12 * stride, 0),
        spine=(2 - 5 * bounce, 26 * stride, 0),
        head=(-10 + 5 * wave(2 * phase - 0.5), -8 * stride, 9 * stride),
        jaw=(12 - 8 * bounce, 0, 0),
    )
    for sign, side in SIDES:
        swing, late = sign * stride, sign * wave(phase + 0.16)
        pose += one_side(side, arm=(58 * swing - 6, 0, 6), elbow=(22 * late, 0, 0), wrist=(22 * late, 0, 0))
    return pose


def attack() -> Clip:
    """Coils, and springs into a slash from each hand. The blows land at 0.28 s and 0.42 s."""
    coil = Pose(hips=(0, -0.08, -0.08), spine=(-12, -32, 0), head=(8, 26, 0), right_arm=(-70, 30, 55), jaw=(22, 0, 0))
    first = Pose(hips=(0, 0.02, 0.22), spine=(-8, 30, 0), head=(4, -24, 0), jaw=(28, 0, 0), left_foot=(0, 0, 0.25))
    first += Pose(right_arm=(-85, -20, -10), right_elbow=(48, 0, 0), left_arm=(-70, 30, 55))
    second = Pose(hips=(0, -0.04, 0.26), spine=(4, -30, 0), head=(0, 24, 0), left_foot=(0, 0, 0.25))
    second += Pose(left_arm=(-80, -25, -10), left_elbow=(48, 0, 0), right_arm=(20, 0, 0))
    step = Pose(left_foot=(0, 0.1, 0))
    return keyed(
        STANCE, {0.17: coil + step, 0.28: first, 0.42: second, 0.56: second * 0.5 + step, 0.7: Pose()}, rate=22
    )

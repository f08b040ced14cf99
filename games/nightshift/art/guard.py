"""The night-watch guard. The jacket and cap are near white, so that a tint gives each player a colour."""

import math

from anatomy import add_arm, add_foot, add_leg
from gltf import encode_character
from mesh import Material, Mesh, Ring
from motion import Clip, Gait, keyed, loop
from rig import SIDES, Pose, Rig, both_sides
from vectors import wave

JACKET, FOLD, TROUSERS, LEATHER, SOLE = "f4f4f0", "c4c6cc", "3c4866", "34323c", "222028"
SKIN, NOSE, HAIR, BRASS = "f0b890", "e89c78", "5c3c2c", "f0c040"

# The hand joints are in the middle of the fists, where a weapon's grip goes.
RIG = Rig(
    ankle=0.12,
    knee=0.47,
    hip=0.84,
    waist=0.95,
    wrist=0.72,
    elbow=1.04,
    shoulder=1.32,
    neck=1.42,
    leg_x=0.125,
    arm_x=0.27,
    toe_z=0.21,
    has_arm_ik=True,
)
AIM = Pose(spine=(4, -20, 0), head=(-3, 20, 0), right_hand=(-0.13, 1.21, 0.4), left_hand=(-0.09, 1.2, 0.53))
STANCE = AIM + Pose(
    hips=(0, -0.035, 0),
    left_foot=(0.04, 0, 0.11),
    right_foot=(-0.05, 0, -0.11),
    left_ankle=(0, 5, 0),
    right_ankle=(0, 24, 0),
)
RUN = Gait(speed=5, seconds=0.6, contact=0.25, lift=0.27, toe_off=52, lead=0.4)


def build() -> bytes:
    mesh = Mesh(Material("Guard", roughness=0.8))
    add_torso(mesh)
    add_head(mesh)

    for sign, side in SIDES:
        add_leg(mesh, RIG, sign, side, (0.25, 0.2, 0.16), TROUSERS, LEATHER, hem=0.27)
        add_foot(mesh, RIG, sign, side, 0.18, LEATHER, SOLE)
        add_arm(mesh, RIG, sign, side, (0.23, 0.17, 0.13), JACKET, JACKET)

        x = sign * RIG.arm_x
        mesh.joint = f"{side}Forearm"
        mesh.tube((x, 0.77, 0), (x, 0.83, 0), 0.088, TROUSERS)
        mesh.joint = f"{side}Hand"
        mesh.block((x, RIG.wrist, 0), (0.13, 0.13, 0.15), LEATHER)

    clips = {"Idle": loop(2.4, 10, idle), "Walk": loop(RUN.seconds, 24, run)}
    clips |= {"Jump": jump(), "Shoot": shoot(), "Reload": reload(), "Die": die(), "Down": down()}
    return encode_character("Guard", mesh, RIG, clips)


def add_torso(mesh: Mesh) -> None:
    mesh.joint = "Spine"
    mesh.loft(
        (
            Ring(0.76, 0.36, 0.24, TROUSERS, joints="Hips"),
            Ring(0.88, 0.48, 0.33, LEATHER, joints="Hips"),
            Ring(0.95, 0.48, 0.34, JACKET, joints="Hips"),
            Ring(1.0, 0.51, 0.37, joints="Hips Spine"),
            Ring(1.08, 0.54, 0.38),
            Ring(1.3, 0.54, 0.38),
            Ring(1.4, 0.42, 0.28, FOLD),
            Ring(1.47, 0.36, 0.32, z=-0.03),
        )
    )
    mesh.decal((0, 1.19, 0.193), 0.022, 0.22, LEATHER)
    mesh.decal((0.095, 1.24, 0.194), 0.06, 0.06, BRASS, (0, 0, 45))
    mesh.decal((0, 1.23, -0.193), 0.3, 0.08, TROUSERS, (0, 180, 0))
    mesh.decal((0, 1.15, -0.193), 0.3, 0.025, TROUSERS, (0, 180, 0))
    mesh.box((0.095, 1.13, 0.19), (0.11, 0.1, 0.03), FOLD)
    mesh.box((-0.1, 1.25, 0.2), (0.09, 0.12, 0.06), LEATHER)

    mesh.joint = "Hips"
    mesh.box((0, 0.915, 0.17), (0.09, 0.07, 0.02), BRASS)
    mesh.box((0.25, 0.88, 0.02), (0.07, 0.15, 0.13), HAIR)
    mesh.box((-0.09, 0.9, -0.19), (0.16, 0.12, 0.07), HAIR)


def add_head(mesh: Mesh) -> None:
    mesh.joint = "Head"
    mesh.loft((Ring(1.41, 0.22, 0.22, SKIN, 0.03), Ring(1.48, 0.32, 0.3, z=0.02), Ring(1.7, 0.3, 0.3, z=0.02)))
    mesh.loft(
        (
            Ring(1.675, 0.33, 0.33, LEATHER, 0.015),
            Ring(1.72, 0.33, 0.33, JACKET, 0.015),
            Ring(1.78, 0.42, 0.42, z=0.03),
            Ring(1.825, 0.32, 0.32, z=0.03),
        )
    )
    mesh.box((0, 1.68, 0.22), (0.26, 0.022, 0.13), SOLE, (10, 0, 0))
    mesh.tube((0, 1.755, 0.19), (0, 1.755, 0.26), 0.052, BRASS)
    with mesh.using(Material("Lamp", roughness=0.3, emission="ffe9b0")):
        mesh.tube((0, 1.755, 0.25), (0, 1.755, 0.27), 0.038, "fff4d0")

    mesh.box((0, 1.61, -0.085), (0.315, 0.14, 0.12), HAIR)
    mesh.box((0, 1.565, 0.19), (0.07, 0.07, 0.07), NOSE, taper=0.7)

    for sign, _ in SIDES:
        mesh.decal((sign * 0.065, 1.605, 0.172), 0.032, 0.048, SOLE)
        mesh.decal((sign * 0.062, 1.643, 0.173), 0.07, 0.02, HAIR, (0, 0, sign * 12))
        mesh.box((sign * 0.048, 1.515, 0.18), (0.1, 0.042, 0.04), HAIR, (0, 0, sign * -14))
        mesh.box((sign * 0.165, 1.58, 0.01), (0.035, 0.075, 0.05), NOSE)


def idle(phase: float) -> Pose:
    breath, sway = wave(phase), wave(phase + 0.25)
    body = Pose(hips=(0.012 * sway, 0.008 * breath, 0), spine=(-1.5 * breath, 0, sway), head=(breath, 5 * breath, 0))
    return STANCE + body + both_sides(hand=(0.004 * sway, 0.008 * wave(phase - 0.1), 0))


def run(phase: float) -> Pose:
    bounce, stride = wave(2 * phase - 0.5), wave(phase + 0.3)
    body = Pose(
        hips=(0.02 * wave(phase + 0.1), -0.075 + 0.04 * bounce, 0),
        pelvis=(8, -11 * stride, 3 * wave(phase + 0.1)),
        spine=(2 - 2.5 * bounce, 8 * stride, -3 * wave(phase + 0.1)),
        head=(-8 - 3 * wave(2 * phase - 0.62), 3 * stride, 0),
    )
    return AIM + RUN.feet(RIG, phase) + body + both_sides(hand=(0, -0.05 + 0.018 * wave(2 * phase - 0.6), 0.05))


def jump() -> Clip:
    """Pushes off, tucks, and ends reaching for the ground: a pose to hold until landing."""
    push = Pose(hips=(0, 0.05, 0), spine=(-6, 0, 0), head=(-6, 0, 0)) + both_sides(
        ankle=(35, 0, 0), foot=(0, 0.11, -0.05)
    )
    tuck = Pose(spine=(10, 0, 0), head=(-6, 0, 0), left_foot=(0, 0.36, 0.14), right_foot=(0, 0.28, -0.16))
    tuck += Pose(left_ankle=(10, 0, 0), right_ankle=(55, 0, 0)) + both_sides(hand=(0, 0.07, 0))
    fall = Pose(head=(8, 0, 0), left_foot=(0.02, 0.13, 0.08), right_foot=(-0.02, 0.08, -0.04), right_ankle=(25, 0, 0))
    return keyed(STANCE, {0.1: push, 0.35: tuck, 0.7: fall + both_sides(hand=(0, 0.05, 0))}, rate=16)


def shoot() -> Clip:
    kick = Pose(hips=(0, 0, -0.015), spine=(-5, -3, 0), head=(2, 2, 0))
    kick += both_sides(hand=(0, 0.045, -0.09), wrist=(-13, 0, 0))
    return keyed(STANCE, {0.04: kick, 0.16: kick * -0.1, 0.24: Pose()}, rate=25)


def reload() -> Clip:
    tilted = Pose(spine=(5, 8, 0), head=(20, -10, 0), right_hand=(0.04, -0.04, -0.06), right_wrist=(-35, -25, 25))
    at_weapon = tilted + Pose(left_hand=(0.07, -0.11, -0.13))
    at_belt = tilted + Pose(left_hand=(0.42, -0.32, -0.45), spine=(3, 10, -4), hips=(0, -0.015, 0))
    below = tilted + Pose(left_hand=(0.12, -0.26, -0.16))
    slap = at_weapon + Pose(spine=(-4, 0, 0)) + both_sides(hand=(0, 0.06, 0))
    racked = tilted * 0.5 + Pose(left_hand=(0.04, 0.1, -0.17))
    keys = {0.2: at_weapon, 0.3: below, 0.55: at_belt, 0.8: below, 0.9: slap, 1.1: racked, 1.4: Pose()}
    return keyed(STANCE, keys, rate=15)


def die() -> Clip:
    struck = Pose(hips=(0, -0.02, -0.1), spine=(-20, 14, 0), head=(-22, -14, 0))
    struck += Pose(left_hand=(0.45, 0.15, -0.4), right_hand=(-0.25, 0.2, -0.25), right_wrist=(-50, 0, 0))
    buckle = Pose(hips=(0, -0.3, -0.35), pelvis=(-30, 0, 0), spine=(14, 20, 0), head=(20, -20, 0))
    buckle += Pose(left_hand=(0.55, -0.2, -0.65), right_hand=(-0.3, -0.15, -0.5), right_wrist=(-40, 30, 0))
    flat = Pose(hips=(0, -0.6, -0.55), pelvis=(-88, 0, 0), spine=(-4, 20, 0), head=(4, 15, 0))
    flat += Pose(left_hand=(0.8, -1.11, -1.35), right_hand=(-0.6, -1.12, -1.6), right_wrist=(0, 100, 90))
    flat += Pose(
        left_foot=(0.06, 0, 0.02), right_foot=(-0.05, 0, 0.1), left_ankle=(-70, 20, 0), right_ankle=(-20, 0, 0)
    )
    bounce = flat + Pose(hips=(0, 0.04, 0), spine=(7, 0, 0), head=(16, -25, 0))
    bounce += both_sides(foot=(0, 0.2, 0), hand=(0, 0.12, 0))
    return keyed(STANCE, {0.15: struck, 0.45: buckle, 0.7: flat, 0.8: bounce, 1.0: flat, 1.1: flat})


def down() -> Clip:
    """Lies where Die ends, and breathes."""
    lying = die().poses[-1]
    return loop(2.0, 8, lambda phase: lying + Pose(spine=(2 - 2 * math.cos(2 * math.pi * phase), 0, 0)))

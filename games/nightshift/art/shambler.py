"""The shambler: a dockhand in a torn work vest, who reaches ahead and drags one foot."""

from dataclasses import replace

from anatomy import add_arm, add_claw, add_foot, add_leg, add_teeth
from foe_clips import fall_backwards, flinch
from gltf import encode_character
from mesh import Material, Mesh, Ring
from motion import Clip, Gait, keyed, loop
from rig import SIDES, Pose, Rig, both_sides
from vectors import Vec, wave

SKIN, BRUISE, MOUTH, HAIR = "94b87c", "54745c", "401c28", "3c3840"
VEST, STRIPE, SHIRT, TROUSERS, BOOT = "d4702c", "dcdcc0", "647488", "54506c", "54402f"

RIG = Rig(
    ankle=0.1,
    knee=0.48,
    hip=0.87,
    waist=0.98,
    wrist=0.77,
    elbow=1.07,
    shoulder=1.37,
    neck=1.46,
    leg_x=0.115,
    arm_x=0.27,
    toe_z=0.2,
    jaw=Vec(0, 1.57, 0.02),
)
REACH = Pose(
    spine=(15, 0, 6),
    head=(-14, 0, -14),
    jaw=(12, 0, 0),
    left_arm=(-88, 0, 4),
    right_arm=(-58, 0, 6),
    left_elbow=(-12, 0, 0),
    right_elbow=(-36, 0, 0),
    left_wrist=(32, 0, 0),
    right_wrist=(50, 0, 0),
)
STANCE = REACH + Pose(
    hips=(0, -0.04, 0), left_foot=(0.04, 0, 0.08), right_foot=(-0.05, 0, -0.12), right_ankle=(0, -20, 0)
)
STEP = Gait(speed=1.6, seconds=1.0, contact=0.54, lift=0.13, toe_off=35)
DRAG = replace(STEP, contact=0.46, lift=0.01, toe_off=62, lead=0.3)


def build() -> bytes:
    mesh = Mesh(Material("Shambler", roughness=0.9))
    add_torso(mesh)
    add_head(mesh)

    for sign, side in SIDES:
        has_boot = side == "Left"
        add_leg(mesh, RIG, sign, side, (0.22, 0.17, 0.11), TROUSERS, SKIN, hem=0.2 if has_boot else 0.38)
        add_foot(
            mesh, RIG, sign, side, 0.17 if has_boot else 0.14, BOOT if has_boot else SKIN, HAIR if has_boot else BRUISE
        )
        add_arm(mesh, RIG, sign, side, (0.2, 0.125, 0.095), SKIN if has_boot else SHIRT, SKIN)
        add_claw(mesh, RIG, sign, side, 0.12, SKIN, SKIN)

    clips = {"Idle": loop(2.8, 10, idle), "Walk": loop(STEP.seconds, 24, walk), "Attack": attack()}
    clips |= {"Hit": flinch(STANCE, 1), "Die": fall_backwards(RIG, STANCE, 0.17)}
    return encode_character("Shambler", mesh, RIG, clips)


def add_torso(mesh: Mesh) -> None:
    mesh.joint = "Spine"
    mesh.loft(
        (
            Ring(0.78, 0.32, 0.22, TROUSERS, joints="Hips"),
            Ring(0.93, 0.43, 0.29, SKIN, joints="Hips"),
            Ring(1.02, 0.44, 0.34, VEST, 0.015, "Hips Spine"),
            Ring(1.12, 0.45, 0.34, STRIPE),
            Ring(1.18, 0.46, 0.34, VEST),
            Ring(1.37, 0.5, 0.36, z=-0.01),
            Ring(1.48, 0.3, 0.24, z=-0.03),
        )
    )
    mesh.box((0, 1.2, 0.165), (0.13, 0.36, 0.04), BRUISE, taper=0.8)
    for y in (1.18, 1.25, 1.32):
        mesh.box((0, y, 0.185), (0.12, 0.028, 0.02), STRIPE, (0, 0, 6))
    for x, z, length in ((-0.12, 0.18, 0.17), (0.11, 0.18, 0.11), (0.08, -0.155, 0.2), (-0.07, -0.155, 0.12)):
        mesh.box((x, 1.04 - length / 2, z), (0.12, length, 0.03), VEST, (0, 0, 180), taper=0)
    for sign, _ in SIDES:
        mesh.decal((sign * 0.09, 1.275, -0.184), 0.05, 0.19, STRIPE, (6, 180, 0))


def add_head(mesh: Mesh) -> None:
    mesh.joint = "Head"
    mesh.tube((0, 1.42, 0), (0, 1.6, 0.02), 0.08, BRUISE)
    mesh.loft(
        (
            Ring(1.56, 0.27, 0.29, SKIN, 0.055),
            Ring(1.66, 0.34, 0.32, z=0.04),
            Ring(1.77, 0.35, 0.33, z=0.035),
            Ring(1.825, 0.23, 0.22, z=0.03),
        )
    )
    mesh.box((0, 1.53, 0.07), (0.19, 0.08, 0.17), MOUTH)
    mesh.box((0, 1.75, 0.2), (0.26, 0.035, 0.05), BRUISE, (0, 0, 8))
    mesh.decal((0, 1.615, 0.203), 0.035, 0.035, MOUTH, (0, 0, 45))
    mesh.box((0.18, 1.67, 0.02), (0.04, 0.09, 0.05), SKIN, (0, 0, -20))
    add_teeth(mesh, (-0.06, -0.015, 0.06), 1.565, 0.18, -0.045)
    for x, z in ((-0.06, 0), (0.01, -0.03), (0.07, 0.02)):
        mesh.tube((x, 1.8, z), (x * 2.2, 1.86, z - 0.1), 0.045, HAIR, 4, 0)

    for x, size in ((0.065, 0.07), (-0.065, 0.045)):
        mesh.decal((x, 1.69, 0.203), size + 0.03, size + 0.03, MOUTH)
        with mesh.using(Material("Eyes", roughness=0.3, emission="e0ff60")):
            mesh.box((x, 1.69, 0.205), (size, size, 0.025), "c8d880")

    mesh.joint = "Jaw"
    mesh.box((0, 1.495, 0.085), (0.25, 0.07, 0.25), SKIN, (0, 0, 180), taper=0.8)
    add_teeth(mesh, (-0.08, 0.025), 1.525, 0.19, 0.04)


def idle(phase: float) -> Pose:
    sway, late = wave(phase), wave(phase - 0.15)
    body = Pose(
        hips=(0.04 * sway, 0, 0), spine=(3 * wave(phase + 0.25), 5 * sway, -5 * late), head=(0, 9 * late, 9 * late)
    )
    arms = Pose(left_arm=(14 + 6 * late, 0, 0), right_arm=(18 - 7 * late, 0, 0), jaw=(8 * wave(2 * phase), 0, 0))
    return STANCE + body + arms


def walk(phase: float) -> Pose:
    """The body rises over the good leg, and lurches down onto the bad one."""
    sway, lurch = wave(phase), wave(phase - 0.42)
    body = Pose(
        hips=(0.055 * sway, -0.085 + 0.03 * wave(2 * phase - 0.3) - 0.015 * lurch, 0),
        pelvis=(4, -12 * wave(phase + 0.25), -6 * sway),
        spine=(7 * lurch, 16 * wave(phase + 0.2), -2 * sway),
        head=(9 * wave(phase - 0.58), -8 * wave(phase + 0.1), 11 * wave(phase - 0.2)),
        jaw=(10 * wave(2 * phase - 0.7), 0, 0),
        left_arm=(-9 * wave(phase - 0.3), 0, 0),
        right_arm=(14 * wave(phase - 0.62), 0, 4 * sway),
    )
    feet = STEP.foot(RIG, "Left", phase) + DRAG.foot(RIG, "Right", phase + 0.5)
    return REACH + body + feet + both_sides(wrist=(14 * wave(2 * phase - 0.7), 0, 0))


def attack() -> Clip:
    """Rears back, and rakes down with both hands. The blow lands at 0.45 s."""
    rear = Pose(hips=(0, 0.01, -0.08), spine=(-26, -16, 0), head=(-4, 10, 10), jaw=(26, 0, 0))
    rear += Pose(left_arm=(-55, 0, 22), right_arm=(-95, 0, 24)) + both_sides(elbow=(-30, 0, 0), wrist=(-30, 0, 0))
    blow = Pose(hips=(0, -0.1, 0.2), pelvis=(10, 0, 0), spine=(18, 14, -6), head=(-18, -10, 10), jaw=(20, 0, 0))
    blow += Pose(left_arm=(-8, -14, 0), right_arm=(-36, -18, 0), right_elbow=(24, 0, 0), left_foot=(0, 0, 0.25))
    follow = blow + Pose(spine=(8, 6, 0), jaw=(-30, 0, 0)) + both_sides(arm=(42, 0, 0))
    step = Pose(left_foot=(0, 0.1, 0))
    return keyed(STANCE, {0.3: rear + step, 0.45: blow, 0.58: follow, 0.75: follow * 0.5 + step * 0.6, 0.9: Pose()})

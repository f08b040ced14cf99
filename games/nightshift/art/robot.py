#!/usr/bin/env python3
"""Writes robot.glb, a small skinned model with a morph target, into the given folder."""

import argparse
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from gltf import encode_character
from mesh import Material, Mesh, Ring, Vertex
from motion import Clip, Gait, keyed, loop
from rig import SIDES, Pose, Rig, both_sides, one_side
from vectors import Vec, smoothstep, wave

SHELL, TRIM, JOINT, SCREEN, GLOW = "e8ecf0", "f08c38", "566074", "1c2434", "70f0ff"

RIG = Rig(
    ankle=0.12,
    knee=0.42,
    hip=0.74,
    waist=0.84,
    wrist=0.68,
    elbow=0.92,
    shoulder=1.17,
    neck=1.28,
    leg_x=0.14,
    arm_x=0.34,
    toe_z=0.2,
)
STANCE = Pose(hips=(0, -0.02, 0)) + both_sides(arm=(4, 0, 8), elbow=(-18, 0, 0))
JOG = Gait(speed=5, seconds=0.5, contact=0.25, lift=0.22, toe_off=45)


def build() -> bytes:
    mesh = Mesh(Material("Shell", metallic=0.2, roughness=0.45), joint="Hips")
    mesh.box((0, 0.78, 0), (0.34, 0.18, 0.22), JOINT)
    mesh.joint = "Spine"
    mesh.loft((Ring(0.85, 0.4, 0.3, SHELL), Ring(1.2, 0.56, 0.38), Ring(1.27, 0.42, 0.28)))
    mesh.box((0, 1.08, 0.17), (0.2, 0.14, 0.05), TRIM, (6, 0, 0))
    add_head(mesh)

    for sign, side in SIDES:
        arm, leg = sign * RIG.arm_x, sign * RIG.leg_x
        for joint, centre, size, color in (
            ("Arm", (arm, 1.07, 0), (0.11, 0.32, 0.11), JOINT),
            ("Forearm", (arm, 0.82, 0), (0.16, 0.24, 0.16), SHELL),
            ("Hand", (arm, 0.63, 0), (0.1, 0.15, 0.14), TRIM),
            ("Leg", (leg, 0.58, 0), (0.12, 0.36, 0.13), JOINT),
            ("Shin", (leg, 0.28, 0), (0.18, 0.33, 0.19), SHELL),
            ("Foot", (leg, 0.06, 0.04), (0.2, 0.12, 0.32), TRIM),
        ):
            mesh.joint = side + joint
            mesh.box(centre, size, color)

    clips = {"Idle": loop(2, 8, idle), "Walk": loop(JOG.seconds, 16, jog), "Jump": jump(), "Wave": greet()}
    return encode_character("Robot", mesh, RIG, clips, morph="Smile")


def add_head(mesh: Mesh) -> None:
    mesh.joint = "Head"
    mesh.block((0, 1.48, 0), (0.58, 0.4, 0.42), SHELL)
    mesh.box((0, 1.48, 0.2), (0.4, 0.27, 0.05), SCREEN)
    mesh.box((0, 1.48, 0), (0.66, 0.13, 0.13), TRIM)
    mesh.box((0, 1.72, 0), (0.025, 0.1, 0.025), JOINT)

    def lip(x: float, y: float, rise: float) -> Vertex:
        return Vertex(Vec(x, y, 0.228), GLOW, ("Head",), morph=Vec(x * 0.6, rise))

    def mouth_column(across: float) -> tuple[Vertex, Vertex]:
        curve = across * across
        return lip(across * 0.07, 1.41, 0.07 * curve - 0.04), lip(across * 0.07, 1.43, 0.035 * curve - 0.015)

    with mesh.using(Material("Glow", roughness=0.3, emission=GLOW)):
        mesh.box((0, 1.79, 0), (0.06, 0.06, 0.06), GLOW)
        for sign, _ in SIDES:
            mesh.decal((sign * 0.095, 1.535, 0.228), 0.06, 0.09, GLOW)
        for left, right in pairwise(mouth_column(step / 3) for step in range(-3, 4)):
            mesh.face((left[0], right[0], right[1], left[1]))


def idle(phase: float) -> Pose:
    body = Pose(hips=(0, 0.01 * wave(phase), 0), head=(0, 8 * wave(phase), 0))
    return STANCE + body + both_sides(arm=(0, 0, 2 * wave(phase - 0.15)))


def jog(phase: float) -> Pose:
    stride = wave(phase + 0.3)
    pose = JOG.feet(RIG, phase)
    pose += Pose(
        hips=(0, -0.07 + 0.035 * wave(2 * phase - 0.5), 0), spine=(10, 10 * stride, 0), head=(-8, -8 * stride, 0)
    )
    for sign, side in SIDES:
        pose += one_side(side, arm=(sign * 48 * stride, 0, 8), elbow=(-75, 0, 0))
    return pose


def jump() -> Clip:
    tuck = Pose(head=(-12, 0, 0), left_foot=(0, 0.28, 0.16), right_foot=(0, 0.16, -0.2), right_ankle=(45, 0, 0))
    tuck += both_sides(arm=(0, 0, 115))
    return keyed(STANCE, {0.25: tuck, 0.5: tuck * 0.5}, rate=12)


def greet() -> Clip:
    raised = Pose(spine=(0, 0, -6), head=(0, 0, -9), right_arm=(-10, 0, 90), right_elbow=(18, 0, 50))
    swing = Pose(right_elbow=(0, 0, 28))
    keys = {0.3: raised + swing, 0.5: raised - swing, 0.7: raised + swing, 0.9: raised - swing, 1.1: raised + swing}
    clip = keyed(STANCE, keys | {1.5: Pose()}, rate=10)

    last = len(clip.poses) - 1
    return replace(clip, morph_weights=[smoothstep(0, 3, min(step, last - step)) for step in range(last + 1)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "robot.glb").write_bytes(build())


if __name__ == "__main__":
    main()

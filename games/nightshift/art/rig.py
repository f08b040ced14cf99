"""The humanoid skeleton, and how a pose's controls become joint rotations.

The bind pose stands upright and faces +Z, with its limbs hanging straight down, so its left is +X.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from vectors import ZERO, Quat, Triple, Vec, X, Y, Z

SIDES = ((1, "Left"), (-1, "Right"))
LIMB_CONTROLS = ("arm", "elbow", "wrist", "hand", "foot", "ankle")
CONTROLS = {"hips", "pelvis", "spine", "head", "jaw"} | {
    f"{side}_{control}" for side in ("left", "right") for control in LIMB_CONTROLS
}


class Pose:
    """Values for a rig's controls. Poses add, so a movement can be layered on a stance.

    `hips` and `*_foot` are offsets from the bind pose, and `*_hand` is a point, all in the model's space. The other
    controls are pitch, yaw and roll. A right limb's angles are mirrored, so that equal values look symmetrical.
    """

    def __init__(self, **controls: Triple | Vec) -> None:
        if unknown := controls.keys() - CONTROLS:
            raise ValueError(f"no controls named {sorted(unknown)}; a pose takes {sorted(CONTROLS)}")
        self.controls = {name: Vec(*value) for name, value in controls.items()}

    def __getitem__(self, name: str) -> Vec:
        return self.controls.get(name, ZERO)

    def __add__(self, other: Pose) -> Pose:
        return Pose(**{name: self[name] + other[name] for name in self.controls | other.controls})

    def __sub__(self, other: Pose) -> Pose:
        return self + other * -1

    def __mul__(self, factor: float) -> Pose:
        return Pose(**{name: value * factor for name, value in self.controls.items()})


def one_side(side: str, **controls: Triple | Vec) -> Pose:
    return Pose(**{f"{side.lower()}_{name}": value for name, value in controls.items()})


def both_sides(**controls: Triple | Vec) -> Pose:
    return one_side("Left", **controls) + one_side("Right", **controls)


@dataclass(frozen=True)
class Joint:
    parent: str | None
    position: Vec
    """In the model's space, in the bind pose."""


@dataclass(frozen=True)
class Transform:
    translation: Vec
    rotation: Quat


@dataclass(frozen=True)
class Rig:
    """A body's proportions: the heights of its joints, and how far its limbs are from its middle."""

    ankle: float
    knee: float
    hip: float
    waist: float
    wrist: float
    elbow: float
    shoulder: float
    neck: float
    leg_x: float
    arm_x: float
    toe_z: float
    jaw: Vec | None = None
    has_arm_ik: bool = False
    """Whether `*_hand` places the hands, with `*_wrist` in the model's space, in place of `*_arm` and `*_elbow`."""

    def joints(self) -> dict[str, Joint]:
        """Parents come before their children."""
        joints = {
            "Hips": Joint(None, Y * self.hip),
            "Spine": Joint("Hips", Y * self.waist),
            "Head": Joint("Spine", Y * self.neck),
        }
        if self.jaw:
            joints["Jaw"] = Joint("Head", self.jaw)

        for sign, side in SIDES:
            joints[f"{side}Arm"] = Joint("Spine", Vec(sign * self.arm_x, self.shoulder))
            joints[f"{side}Forearm"] = Joint(f"{side}Arm", Vec(sign * self.arm_x, self.elbow))
            joints[f"{side}Hand"] = Joint(f"{side}Forearm", Vec(sign * self.arm_x, self.wrist))
            joints[f"{side}Leg"] = Joint("Hips", Vec(sign * self.leg_x, self.hip))
            joints[f"{side}Shin"] = Joint(f"{side}Leg", Vec(sign * self.leg_x, self.knee))
            joints[f"{side}Foot"] = Joint(f"{side}Shin", Vec(sign * self.leg_x, self.ankle))
        return joints

    def solve(self, pose: Pose) -> dict[str, Transform]:
        """Each joint's transform, relative to its parent."""
        hips = Y * self.hip + pose["hips"]
        rotations = {name: Quat.euler(*pose[name.lower()]) for name in ("Spine", "Head", "Jaw")}
        rotations["Hips"] = Quat.euler(*pose["pelvis"])

        for sign, side in SIDES:
            leg = self._leg(pose, sign, side.lower(), Transform(hips, rotations["Hips"]))
            arm = self._arm(pose, sign, side.lower(), Transform(hips, rotations["Hips"]))
            rotations.update(zip((f"{side}Leg", f"{side}Shin", f"{side}Foot"), leg, strict=True))
            rotations.update(zip((f"{side}Arm", f"{side}Forearm", f"{side}Hand"), arm, strict=True))

        joints = self.joints()
        return {
            name: Transform(joint.position - joints[joint.parent].position if joint.parent else hips, rotations[name])
            for name, joint in joints.items()
        }

    def _leg(self, pose: Pose, sign: int, side: str, hips: Transform) -> tuple[Quat, Quat, Quat]:
        target = Vec(sign * self.leg_x, self.ankle) + pose[f"{side}_foot"]
        to_hips = hips.rotation.inverse()
        reach = to_hips.rotate(target - hips.translation) - X * (sign * self.leg_x)

        knee_towards = Vec(sign, 0, 0) * 0.15 + reach.unit().cross(X)
        thigh, shin = two_bone_ik(reach, self.hip - self.knee, self.knee - self.ankle, knee_towards, 1)
        return thigh, shin, (hips.rotation * thigh * shin).inverse() * mirrored(pose[f"{side}_ankle"], sign)

    def _arm(self, pose: Pose, sign: int, side: str, hips: Transform) -> tuple[Quat, Quat, Quat]:
        wrist = mirrored(pose[f"{side}_wrist"], sign)
        if not self.has_arm_ik:
            return mirrored(pose[f"{side}_arm"], sign), mirrored(pose[f"{side}_elbow"], sign), wrist

        chest = hips.rotation * Quat.euler(*pose["spine"])
        waist = hips.translation + hips.rotation.rotate(Y * (self.waist - self.hip))
        shoulder = waist + chest.rotate(Vec(sign * self.arm_x, self.shoulder - self.waist))
        reach = chest.inverse().rotate(pose[f"{side}_hand"] - shoulder)

        elbow_towards = Vec(sign * 0.7, -0.7, -0.6)
        upper, lower = two_bone_ik(reach, self.shoulder - self.elbow, self.elbow - self.wrist, elbow_towards, -1)
        return upper, lower, (chest * upper * lower).inverse() * wrist


def mirrored(angles: Vec, sign: int) -> Quat:
    return Quat.euler(angles.x, angles.y * sign, angles.z * sign)


def two_bone_ik(reach: Vec, upper: float, lower: float, pole: Vec, bend: int) -> tuple[Quat, Quat]:
    """The rotations that put a hanging limb's end at `reach`, with its middle joint towards `pole`.

    `bend` is 1 for a knee, which points along the limb's +Z, and -1 for an elbow.
    """

    def angle_opposite(side: float, first: float, second: float) -> float:
        return math.degrees(math.acos((first**2 + second**2 - side**2) / (2 * first * second)))

    distance = max(abs(upper - lower) + 0.01, min(reach.length(), (upper + lower) * 0.999))
    aim = Quat.between(Y * -1, reach.unit())
    local_pole = aim.inverse().rotate(pole * bend)
    twist = Quat.about(Y, math.degrees(math.atan2(local_pole.dot(X), local_pole.dot(Z))))

    root = aim * twist * Quat.about(X, -bend * angle_opposite(lower, upper, distance))
    return root, Quat.about(X, bend * (180 - angle_opposite(distance, upper, lower)))

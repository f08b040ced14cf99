"""The flinch and the falls that the foes share."""

from motion import Clip, keyed
from rig import Pose, Rig, both_sides


def flinch(stance: Pose, strength: float) -> Clip:
    struck = Pose(hips=(0, -0.02, -0.09), spine=(-20, 14, 5), head=(-24, -12, 0), jaw=(22, 0, 0))
    struck += both_sides(arm=(12, 0, 20), elbow=(-28, 0, 0))
    return keyed(stance, {0.06: struck * strength, 0.24: struck * (-0.2 * strength), 0.36: Pose()}, rate=17)


def fall_backwards(rig: Rig, stance: Pose, lying_height: float) -> Clip:
    """`lying_height` is how high the hips are once the body is on the ground."""
    struck = Pose(hips=(0, -0.04, -0.12), spine=(-22, 15, 0), head=(-30, 0, 10), jaw=(35, 0, 0))
    struck += both_sides(arm=(-75, 0, 35), elbow=(-40, 0, 0))
    sag = Pose(hips=(0, -rig.hip * 0.36, -0.36), pelvis=(-32, 8, 0), spine=(16, 0, 0), head=(22, 0, 0), jaw=(15, 0, 0))
    sag += both_sides(arm=(-80, 0, 30), elbow=(-25, 0, 0), wrist=(30, 0, 0))
    flat = Pose(hips=(0, lying_height - rig.hip, -0.58), pelvis=(-90, 0, 0), head=(8, 40, 0), jaw=(28, 0, 0))
    flat += Pose(left_arm=(4, 0, 115), right_arm=(6, 0, 48), left_elbow=(0, 0, 35), right_elbow=(-8, 0, 0))
    flat += Pose(left_foot=(0.12, 0, 0.2), right_foot=(-0.06, 0, 0), left_ankle=(-70, 30, 0), right_ankle=(-15, 10, 0))
    bounce = flat + Pose(hips=(0, 0.04, 0), spine=(8, 0, 0), head=(14, -25, 0))
    bounce += both_sides(foot=(0, 0.22, 0), elbow=(-35, 0, 0))

    keys = {0.15: struck, 0.48: sag, 0.75: flat, 0.86: bounce, 1.08: flat, 1.2: flat}
    return keyed(stance, {time: pose - stance for time, pose in keys.items()}, rate=16)


def fall_forwards(rig: Rig, stance: Pose, lying_height: float, seconds: float) -> Clip:
    """Rears up, drops to the knees, and lands on the face."""
    thigh, shin = rig.hip - rig.knee, rig.knee - rig.ankle
    struck = Pose(hips=(0, -0.05, -0.08), spine=(-14, -10, 0), head=(-28, 0, 0), jaw=(35, 0, 0))
    struck += both_sides(arm=(-25, 0, 50), elbow=(-55, 0, 0))
    toes_down = both_sides(foot=(0, rig.toe_z - rig.ankle, -shin * 0.75), ankle=(85, 0, 0))
    kneel = Pose(hips=(0, thigh + rig.ankle - rig.hip, 0.05), spine=(14, 6, 0), head=(15, 0, 8), jaw=(20, 0, 0))
    kneel += toes_down + both_sides(arm=(-18, 0, 32), elbow=(-35, 0, 0))
    slump = (
        kneel
        + Pose(hips=(0, -0.02, 0.12), pelvis=(22, 0, 0), head=(-10, 0, 0))
        + both_sides(arm=(0, 0, 40), elbow=(10, 0, 0))
    )
    flat = Pose(hips=(0, lying_height - rig.hip, thigh + shin * 0.24), pelvis=(84, 0, 0), spine=(2, 0, 0))
    flat += toes_down + Pose(head=(-22, 55, 0), jaw=(20, 0, 0), left_arm=(-6, 0, 135), right_arm=(-2, 0, 60))
    bounce = flat + Pose(hips=(0, 0.04, 0), spine=(-7, 0, 0), head=(-10, -10, 0)) + both_sides(foot=(0, 0.25, 0.05))
    on_toes = (struck + kneel) * 0.5 + both_sides(foot=(0, rig.toe_z * 0.3, 0))

    keys = {0.12: struck, 0.25: on_toes, 0.38: kneel, 0.54: slump, 0.72: flat, 0.81: bounce, 0.94: flat, 1: flat}
    return keyed(stance, {share * seconds: pose - stance for share, pose in keys.items()}, rate=22 / seconds)

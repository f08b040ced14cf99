"""Makes clips, from key poses or from a gait."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from rig import CONTROLS, Pose, Rig, one_side
from vectors import Quat, Vec, X, hermite, lerp, smoothstep

KEYS_PER_SECOND = 20
# Seconds by which loose parts trail the body in the middle of a keyed clip, which gives follow-through.
LAG = {"head": 0.04, "left_elbow": 0.03, "right_elbow": 0.03, "left_arm": 0.02}


@dataclass(frozen=True)
class Clip:
    seconds: float
    poses: list[Pose]
    """Evenly spaced, from the start to the end inclusive."""
    morph_weights: list[float] | None = None
    """The morph target's weight at each pose."""


def loop(seconds: float, steps: int, pose_at: Callable[[float], Pose]) -> Clip:
    """Samples `pose_at` over phases from 0 to 1, and ends exactly where it starts."""
    return Clip(seconds, [pose_at(step % steps / steps) for step in range(steps + 1)])


def keyed(stance: Pose, keys: dict[float, Pose], rate: float = KEYS_PER_SECOND) -> Clip:
    """Starts at `stance`, and passes through `keys`: offsets from the stance, by their time in seconds."""
    times, offsets = [0, *keys], [Pose(), *keys.values()]
    seconds = times[-1]
    steps = round(seconds * rate)

    def control_at(name: str, time: float) -> Vec:
        lagged = time - LAG.get(name, 0) * math.sin(math.pi * time / seconds)
        axes = zip(*(offset[name] for offset in offsets), strict=True)
        return Vec(*(spline(times, list(values), lagged) for values in axes))

    def pose_at(time: float) -> Pose:
        return stance + Pose(**{name: control_at(name, time) for name in CONTROLS})

    return Clip(seconds, [pose_at(seconds * step / steps) for step in range(steps + 1)])


def spline(times: list[float], values: list[float], time: float) -> float:
    """A monotone cubic, which flows through keys and never overshoots one."""

    def slope(index: int) -> float:
        if index in (0, len(times) - 1):
            return 0
        before = (values[index] - values[index - 1]) / (times[index] - times[index - 1])
        after = (values[index + 1] - values[index]) / (times[index + 1] - times[index])
        return 2 * before * after / (before + after) if before * after > 0 else 0

    index = max(0, min(bisect_right(times, time) - 1, len(times) - 2))
    span = times[index + 1] - times[index]
    share = (time - times[index]) / span
    return hermite(values[index], slope(index) * span, values[index + 1], slope(index + 1) * span, share)


@dataclass(frozen=True)
class Gait:
    """A foot's path. A planted foot travels back at exactly `speed`, so it does not slide under a moving body."""

    speed: float
    seconds: float
    contact: float
    """The share of the cycle for which the foot is on the ground."""
    lift: float
    toe_off: float
    """The foot's pitch as it leaves the ground."""
    lead: float = 0.42
    """The share of the planted travel that is ahead of the hips."""

    def foot(self, rig: Rig, side: str, phase: float) -> Pose:
        """The foot lands at phase 0."""
        phase %= 1
        stride = self.speed * self.seconds
        front = stride * self.contact * self.lead

        if phase < self.contact:
            place = Vec(0, 0, front - stride * phase)
            pitch = self.toe_off * max(0, phase / self.contact * 2 - 1) ** 1.5
        else:
            swing = (phase - self.contact) / (1 - self.contact)
            slope = -stride * (1 - self.contact) * 0.45
            height = self.lift * math.sin(math.pi * swing**0.85)
            place = Vec(0, height, hermite(front - stride * self.contact, slope, front, slope, swing))
            pitch = lerp(self.toe_off, 0, smoothstep(0.25, 0.9, swing))

        # The foot pivots on its toe, which lifts the ankle.
        from_toe = Vec(0, rig.ankle, -rig.toe_z)
        return one_side(side, foot=place + Quat.about(X, pitch).rotate(from_toe) - from_toe, ankle=(pitch, 0, 0))

    def feet(self, rig: Rig, phase: float) -> Pose:
        """The left foot lands at phase 0, and the right at 0.5."""
        return self.foot(rig, "Left", phase) + self.foot(rig, "Right", phase + 0.5)

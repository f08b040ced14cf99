"""Vectors and rotations. Lengths are metres, angles are degrees, and Y is up."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())


ZERO, X, Y, Z = Vec(), Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)


@dataclass(frozen=True)
class Quat:
    vector: Vec = ZERO
    scalar: float = 1

    @staticmethod
    def about(axis: Vec, degrees: float) -> Quat:
        half = math.radians(degrees) / 2
        return Quat(axis * math.sin(half), math.cos(half))

    @staticmethod
    def euler(pitch: float, yaw: float, roll: float) -> Quat:
        """Turns about Y, then its own X, then its own Z. A positive pitch tips +Y towards +Z."""
        return Quat.about(Y, yaw) * Quat.about(X, pitch) * Quat.about(Z, roll)

    @staticmethod
    def between(start: Vec, end: Vec) -> Quat:
        """The shortest turn from one unit vector to another."""
        axis = start.cross(end)
        if axis.length() < 1e-9:
            axis = start.cross(X if abs(start.x) < 0.9 else Y)
        return Quat.about(axis.unit(), math.degrees(math.acos(max(-1, min(1, start.dot(end))))))

    def __iter__(self) -> Iterator[float]:
        return iter((*self.vector, self.scalar))

    def __mul__(self, other: Quat) -> Quat:
        vector = other.vector * self.scalar + self.vector * other.scalar + self.vector.cross(other.vector)
        return Quat(vector, self.scalar * other.scalar - self.vector.dot(other.vector))

    def inverse(self) -> Quat:
        return Quat(self.vector * -1, self.scalar)

    def rotate(self, point: Vec) -> Vec:
        return (self * Quat(point, 0) * self.inverse()).vector

    def nearest_to(self, other: Quat) -> Quat:
        """The same rotation, signed so that interpolating from `other` takes the short way round."""
        is_near = self.vector.dot(other.vector) + self.scalar * other.scalar >= 0
        return self if is_near else Quat(self.vector * -1, -self.scalar)


def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def smoothstep(start: float, end: float, value: float) -> float:
    share = max(0, min(1, (value - start) / (end - start)))
    return share * share * (3 - 2 * share)


def hermite(start: float, start_slope: float, end: float, end_slope: float, share: float) -> float:
    rest = 1 - share
    return lerp(start, end, smoothstep(0, 1, share)) + share * rest * (start_slope * rest - end_slope * share)


def wave(cycles: float) -> float:
    """A sine with a period of 1."""
    return math.sin(math.tau * cycles)

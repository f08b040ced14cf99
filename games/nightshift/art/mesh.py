"""Builds flat-shaded, vertex-coloured meshes from boxes, tubes and lofts. Colours are sRGB hex strings."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise

from vectors import ZERO, Quat, Triple, Vec, Y

CHAMFERED = ((0.6, 1), (1, 0.6), (1, -0.6), (0.6, -1), (-0.6, -1), (-1, -0.6), (-1, 0.6), (-0.6, 1))
SQUARE = ((1, 1), (1, -1), (-1, -1), (-1, 1))

Outline = Sequence[tuple[float, float]]


def polygon(sides: int) -> Outline:
    angles = [math.tau * (index + 0.5) / sides for index in range(sides)]
    return [(math.sin(angle), math.cos(angle)) for angle in angles]


@dataclass(frozen=True)
class Material:
    name: str
    metallic: float = 0
    roughness: float = 0.85
    emission: str | None = None


@dataclass(frozen=True)
class Vertex:
    position: Vec
    color: str
    joints: tuple[str, ...] = ()
    """The joints that move the vertex, with equal weights."""
    morph: Vec = ZERO
    """How far the mesh's morph target moves the vertex."""


@dataclass(frozen=True)
class Ring:
    """A level cross-section of a loft."""

    y: float
    width: float
    depth: float
    color: str = ""
    """The colour from this ring to the next. Empty keeps the last colour."""
    z: float = 0
    joints: str = ""
    """Joint names, separated by spaces. Empty uses the mesh's current joint."""


@dataclass
class Mesh:
    material: Material
    joint: str = ""
    triangles: dict[Material, list[Vertex]] = field(default_factory=dict)
    """Three vertices for each triangle, anticlockwise from outside."""

    @contextmanager
    def using(self, material: Material) -> Iterator[None]:
        previous, self.material = self.material, material
        yield
        self.material = previous

    def face(self, corners: Sequence[Vertex]) -> None:
        """Adds a convex face, leaving out any triangle with no area."""
        first = corners[0]
        for second, third in pairwise(corners[1:]):
            if (second.position - first.position).cross(third.position - first.position).length() > 1e-9:
                self.triangles.setdefault(self.material, []).extend((first, second, third))

    def loft(
        self, rings: Sequence[Ring], at: Triple = (0, 0, 0), outline: Outline = CHAMFERED, turn: Quat | None = None
    ) -> None:
        """Adds a closed solid through `rings`, which go from the bottom up."""

        def corners(ring: Ring, color: str) -> list[Vertex]:
            joints = tuple((ring.joints or self.joint).split())
            points = [Vec(x * ring.width / 2, ring.y, ring.z + z * ring.depth / 2) for x, z in outline]
            return [Vertex(Vec(*at) + (turn or Quat()).rotate(point), color, joints) for point in points]

        color = rings[0].color
        self.face(corners(rings[0], color)[::-1])

        for lower, upper in pairwise(rings):
            color = lower.color or color
            below, above = corners(lower, color), corners(upper, color)
            for index in range(len(outline)):
                self.face((below[index - 1], below[index], above[index], above[index - 1]))

        self.face(corners(rings[-1], color))

    def box(self, centre: Triple, size: Triple, color: str, turn: Triple = (0, 0, 0), taper: float = 1) -> None:
        """`taper` scales the top face, so 0 makes a pyramid."""
        width, height, depth = size
        rings = (Ring(-height / 2, width, depth, color), Ring(height / 2, width * taper, depth * taper))
        self.loft(rings, centre, SQUARE, Quat.euler(*turn))

    def block(self, centre: Triple, size: Triple, color: str, turn: Triple = (0, 0, 0)) -> None:
        """A box with bevelled edges."""
        width, height, depth = size
        bevel = min(size) * 0.2
        rings = (
            Ring(-height / 2, width - 2 * bevel, depth - 2 * bevel, color),
            Ring(bevel - height / 2, width, depth),
            Ring(height / 2 - bevel, width, depth),
            Ring(height / 2, width - 2 * bevel, depth - 2 * bevel),
        )
        self.loft(rings, centre, CHAMFERED, Quat.euler(*turn))

    def tube(self, start: Triple, end: Triple, radius: float, color: str, sides: int = 6, taper: float = 1) -> None:
        """`taper` scales the far end, so 0 makes a cone."""
        along, width = Vec(*end) - Vec(*start), radius * 2
        rings = (Ring(0, width, width, color), Ring(along.length(), width * taper, width * taper))
        self.loft(rings, start, polygon(sides), Quat.between(Y, along.unit()))

    def decal(self, centre: Triple, width: float, height: float, color: str, turn: Triple = (0, 0, 0)) -> None:
        """A one-sided rectangle, which faces +Z until it is turned."""
        points = [Quat.euler(*turn).rotate(Vec(x * width / 2, y * height / 2)) for x, y in reversed(SQUARE)]
        self.face([Vertex(Vec(*centre) + point, color, tuple(self.joint.split())) for point in points])

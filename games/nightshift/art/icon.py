"""The game's icon: a guard's face against the full moon."""

import math
from collections.abc import Sequence

import png
from png import Color, rgb

SIZE, CORNER_RADIUS, SAMPLES = 128, 22, 3

Point = tuple[float, float]

# The right half of the guard, in painting order. X is measured from the middle.
SHAPES: tuple[tuple[str, Sequence[Point]], ...] = (
    ("3c5ca0", ((0, 100), (24, 100), (48, 112), (54, 128), (0, 128))),
    ("283c70", ((0, 96), (28, 94), (22, 118), (0, 110))),
    ("d88c68", ((20, 68), (31, 68), (30, 83), (20, 85))),
    ("f0b890", ((0, 54), (25, 54), (25, 94), (14, 107), (0, 108))),
    ("d09470", ((0, 54), (25, 54), (25, 68), (0, 72))),
    ("222028", ((7, 71), (15, 69), (15, 79), (7, 79))),
    ("5c3c2c", ((0, 86), (11, 86), (20, 97), (7, 96), (0, 93))),
    ("dc8c68", ((0, 76), (4, 76), (6, 88), (0, 89))),
    ("3c5ca0", ((0, 20), (24, 25), (40, 37), (27, 50), (0, 50))),
    ("283c70", ((0, 42), (40, 37), (27, 50), (27, 56), (0, 56))),
    ("181820", ((0, 53), (27, 53), (32, 62), (16, 66), (0, 67))),
    ("f0c040", ((0, 30), (7, 33), (7, 43), (0, 49))),
)


def build() -> bytes:
    offsets = [(index + 0.5) / SAMPLES for index in range(SAMPLES)]

    def color_at(x: int, y: int) -> Color:
        samples = [sample(abs(x + across - SIZE / 2), y + down) for across in offsets for down in offsets]
        return tuple(sum(channel) / len(samples) for channel in zip(*samples, strict=True))

    return png.encode(SIZE, SIZE, color_at)


def sample(x: float, y: float) -> Color:
    straight = SIZE / 2 - CORNER_RADIUS
    is_inside = math.hypot(max(0, x - straight), max(0, abs(y - SIZE / 2) - straight)) < CORNER_RADIUS

    from_moon = math.hypot(x, y - 60)
    backdrop = "f4f0d4" if from_moon < 50 else "28345c" if from_moon < 56 else "101630"
    color = next((color for color, outline in reversed(SHAPES) if contains(outline, x, y)), backdrop)
    return (*rgb(color), 255 if is_inside else 0)


def contains(outline: Sequence[Point], x: float, y: float) -> bool:
    is_inside = False
    for index, (x1, y1) in enumerate(outline):
        x2, y2 = outline[index - 1]
        if (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1):
            is_inside = not is_inside
    return is_inside

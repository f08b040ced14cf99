"""Smooth noise that tiles."""

import math
from random import Random

from vectors import lerp, smoothstep


class Noise:
    """Value noise from -1 to 1, which repeats when either coordinate grows by 1."""

    def __init__(self, chance: Random, columns: int, rows: int, octaves: int = 1) -> None:
        self.columns, self.rows = columns, rows
        self.values = [[chance.uniform(-1, 1) for _ in range(columns)] for _ in range(rows)]
        self.finer = Noise(chance, columns * 2, rows * 2, octaves - 1) if octaves > 1 else None

    def __call__(self, u: float, v: float) -> float:
        x, y = u * self.columns, v * self.rows
        column, row = math.floor(x), math.floor(y)
        across, down = smoothstep(0, 1, x - column), smoothstep(0, 1, y - row)

        def along(line: list[float]) -> float:
            return lerp(line[column % self.columns], line[(column + 1) % self.columns], across)

        value = lerp(along(self.values[row % self.rows]), along(self.values[(row + 1) % self.rows]), down)
        return lerp(value, self.finer(u, v), 0.42) if self.finer else value

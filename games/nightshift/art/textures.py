"""The tiling surfaces, and the smoke particle."""

import math
from random import Random

import png
from noise import Noise
from png import Color, blend, rgb, shade
from vectors import smoothstep, wave

SIZE = 128


def asphalt() -> bytes:
    chance, size = Random(1), SIZE * 2
    patches = Noise(chance, 6, 6, octaves=4)

    cracks: set[tuple[int, int]] = set()
    for _ in range(4):
        x, y, heading = chance.uniform(0, size), chance.uniform(0, size), chance.uniform(0, math.tau)
        for _ in range(chance.randint(40, 90)):
            bearing = heading + chance.uniform(-1.1, 1.1)
            x, y, heading = x + math.cos(bearing), y + math.sin(bearing), heading + chance.gauss(0, 0.16)
            cracks.add((int(x) % size, int(y) % size))

    def color_at(x: int, y: int) -> Color:
        grit = chance.choices((0, -0.07, 0.07, 0.28), (80, 9, 9, 1))[0]
        crack = -0.25 if (x, y) in cracks else 0
        return shade(rgb("585a62"), 1 + 0.13 * patches(x / size, y / size) + grit + crack, step=0.035)

    return png.encode(size, size, color_at)


def brick() -> bytes:
    chance, width, height = Random(2), 32, 16
    grime = Noise(chance, 4, 4, octaves=5)
    clays = [rgb(code) for code in ("9c5440", "8c4838", "a86048", "7c443c", "945848")]
    courses = [[chance.choice(clays) for _ in range(SIZE // width)] for _ in range(SIZE // height)]

    def color_at(x: int, y: int) -> Color:
        course, down = divmod(y, height)
        column, across = divmod((x + course % 2 * width // 2) % SIZE, width)
        light = 1 + 0.22 * grime(x / SIZE, y / SIZE) + chance.choices((0, -0.1, 0.08), (20, 1, 1))[0]

        if down < 2 or across < 2:
            return shade(rgb("706860"), light - (0.25 if down == 0 else 0), step=0.05)
        bevel = 0.15 if down == 2 or across == 2 else -0.15 if down == height - 1 or across == width - 1 else 0
        return shade(courses[course][column], light + bevel, step=0.05)

    return png.encode(SIZE, SIZE, color_at)


def corrugated() -> bytes:
    chance = Random(3)
    streaks, stains = Noise(chance, 16, 2, octaves=3), Noise(chance, 4, 3, octaves=4)

    def color_at(x: int, y: int) -> Color:
        u, v = x / SIZE, y / SIZE
        below_seam = math.exp(-y / 30) * 0.3
        rust = smoothstep(0.15, 0.75, 0.7 * streaks(u, v) + 0.5 * stains(u, v) + below_seam)

        light = 0.92 + 0.2 * wave(x / 16) + 0.08 * streaks(u + 0.3, v) - (0.3 if y < 2 else 0)
        from_bolt = math.hypot(x % 32 - 8, y - 8)
        light += 0.35 if from_bolt < 1.5 else -0.35 if from_bolt < 2.6 else 0
        return shade(blend(rgb("98a4ac"), rgb("8c5838"), round(rust * 6) / 7), light, step=0.04)

    return png.encode(SIZE, SIZE, color_at)


def smoke() -> bytes:
    """White, so that an emitter colours it, and clear well inside its edges."""
    size, billows = 64, Noise(Random(4), 5, 5, octaves=3)

    def color_at(x: int, y: int) -> Color:
        u, v = (x + 0.5) / size, (y + 0.5) / size
        radius, billow = 2 * math.hypot(u - 0.5, v - 0.5), billows(u, v)
        density = smoothstep(0.95, 0.1, radius - 0.3 * billow) * smoothstep(0.98, 0.75, radius)
        return (255, 255, 255, 255 * density * (0.8 + 0.25 * billow))

    return png.encode(size, size, color_at)

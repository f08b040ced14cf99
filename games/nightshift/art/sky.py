"""The night sky, as an equirectangular panorama: stars, a moon, and a city glowing on the horizon."""

import math
from random import Random

import png
from png import Color, blend, rgb
from vectors import Vec, smoothstep, wave

WIDTH, HEIGHT = 1024, 512
HORIZON = HEIGHT // 2
MOON_TEXEL, MOON_DEGREES = (600, 170), 4.2
# Offsets from the moon's centre, and radii, in texels.
CRATERS = ((-4, -4, 4), (4, 2, 3), (-2, 5, 2.2), (5, -5, 1.6))
ZENITH, LOW_SKY, CITY_GLOW, GROUND = rgb("060918"), rgb("182448"), rgb("84504c"), rgb("121424")


def build() -> bytes:
    chance = Random(5)
    stars, city = scatter_stars(chance), draw_city(chance)
    moon = direction(*MOON_TEXEL)

    def color_at(x: int, y: int) -> Color:
        if y >= HORIZON or (x, y) in city:
            return city.get((x, y), GROUND)

        elevation = (HORIZON - y) / HORIZON * 90
        glow = math.exp(-elevation / 7) * (0.7 + 0.22 * wave(x / WIDTH) + 0.08 * wave(3 * x / WIDTH))
        color = blend(blend(ZENITH, LOW_SKY, math.exp(-elevation / 28)), CITY_GLOW, glow)
        if (x, y) in stars:
            color = blend(color, rgb("e8ecff"), stars[x, y] * smoothstep(4, 25, elevation))

        from_moon = math.degrees(math.acos(min(1, direction(x, y).dot(moon))))
        color = blend(color, rgb("8098d0"), 0.85 * math.exp(-from_moon / 5.5))
        if from_moon < MOON_DEGREES + 0.3:
            color = blend(color, moon_surface(x, y), smoothstep(0.3, -0.3, from_moon - MOON_DEGREES))
        return color

    return png.encode(WIDTH, HEIGHT, color_at)


def direction(x: int, y: int) -> Vec:
    longitude, latitude = x / WIDTH * math.tau, (0.5 - y / HEIGHT) * math.pi
    return Vec(math.cos(latitude) * math.sin(longitude), math.sin(latitude), math.cos(latitude) * math.cos(longitude))


def moon_surface(x: int, y: int) -> Color:
    across, down = x - MOON_TEXEL[0], y - MOON_TEXEL[1]
    depth = max(smoothstep(1, -1, math.hypot(across - cx, down - cy) - radius) for cx, cy, radius in CRATERS)
    return blend(rgb("f4f4e4"), rgb("c0c8d0"), depth)


def scatter_stars(chance: Random) -> dict[tuple[int, int], float]:
    """Brightness by texel. A star is wider towards the pole, where the projection squeezes texels together."""
    stars = {}
    for _ in range(1000):
        latitude = math.asin(chance.uniform(0, 0.99))
        x, y = chance.randrange(WIDTH), int(HORIZON - latitude / math.pi * HEIGHT)
        brightness = 0.1 + 0.8 * chance.random() ** 5
        for step in range(round(1 / math.cos(latitude))):
            stars[(x + step) % WIDTH, y] = brightness
    return stars


def draw_city(chance: Random) -> dict[tuple[int, int], Color]:
    """A hazy far skyline, then a dark near one."""
    texels = {}
    for wall, tallest in ((rgb("302a40"), 26), (GROUND, 16)):
        for _ in range(150):
            left, width = chance.randrange(WIDTH), chance.randint(5, 13)
            height = 3 + int(tallest * chance.random() ** 2 * (0.7 + 0.3 * wave(left / WIDTH)))

            for across in range(width):
                for up in range(height):
                    is_window = across % 2 == 1 and up % 3 == 1 and across < width - 1 and up < height - 1
                    is_lit = is_window and chance.random() < 0.16
                    texels[(left + across) % WIDTH, HORIZON - 1 - up] = rgb("b89058") if is_lit else wall
    return texels

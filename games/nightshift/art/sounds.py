"""The sound effects and the night ambience."""

from collections.abc import Callable
from random import Random

import wav
from synth import (
    RATE,
    Curve,
    Samples,
    band_pass,
    close_loop,
    decay,
    low_pass,
    mix,
    noise,
    normalise,
    overdrive,
    rasp,
    shape,
    tone,
)


def gunshot(chance: Random, seconds: float, thump: float, brightness: float) -> Samples:
    """A crack, a body and a thump, with an echo off the yard's walls."""
    crack = decay(noise(chance, 0.03))
    body = decay(low_pass(noise(chance, seconds * 0.6), (brightness, 900, 400)), 5)
    low = decay(tone((thump * 2, thump * 0.7, thump * 0.5, thump * 0.4), seconds * 0.45))
    shot = overdrive(mix((0, 0.7, crack), (0, 1, body), (0, 0.8, low)), 3)

    tail = decay(low_pass(noise(chance, seconds), (1600, 300)), 3)
    return mix((0, 1, shot), (0.01, 0.22, tail), (0.09, 0.14, low_pass(shot, (1200,))))


def clank(chance: Random, pitch: float, seconds: float) -> Samples:
    """Struck metal, whose partials are those of a free bar."""
    ratios = [ratio for ratio in (1, 2.76, 5.4, 8.93) if pitch * ratio < RATE * 0.4]
    partials = [(0, ratio**-0.5, decay(tone((pitch * ratio,), seconds / ratio**0.4), 5)) for ratio in ratios]
    return mix(*partials, (0, 1.5, decay(band_pass(noise(chance, 0.035), (min(pitch * 3, 4000),), 1))))


def voice(chance: Random, pitch: Curve, openness: Curve, seconds: float, roughness: float) -> Samples:
    """`openness` moves the vowel from "oo" at 0 to "ah" at 1."""
    throat = low_pass(rasp(chance, pitch, seconds, roughness), (1700,))
    first = band_pass(throat, [300 + 420 * share for share in openness], 5)
    second = band_pass(throat, [720 + 480 * share for share in openness], 7)
    sound = mix((0, 1, first), (0, 0.6, second), (0, 0.08, band_pass(throat, (2450,), 9)))
    return shape(sound, (0, 0.8, 1, 0.85, 0.9, 0.7, 0.35, 0))


def whoosh(chance: Random, centre: Curve, seconds: float) -> Samples:
    return shape(band_pass(noise(chance, seconds), centre, 2.2), (0, 0.3, 1, 0.45, 0.12, 0))


def chime(notes: tuple[int, ...], gap: float, seconds: float) -> Samples:
    """Plays MIDI notes in turn."""
    tones = [decay(tone((440 * 2 ** ((note - 69) / 12),), seconds, (1, 0.3, 0.12))) for note in notes]
    return mix(*((index * gap, 1, samples) for index, samples in enumerate(tones)))


def reload(chance: Random) -> Samples:
    """Timed to the guard's Reload clip: magazine out, magazine in, slide racked."""
    return mix(
        (0.18, 0.5, clank(chance, 1300, 0.06)),
        (0.2, 0.25, whoosh(chance, (2200, 1200), 0.16)),
        (0.77, 0.25, whoosh(chance, (1200, 2200), 0.12)),
        (0.88, 1, clank(chance, 480, 0.1)),
        (1.06, 0.6, clank(chance, 1000, 0.06)),
        (1.08, 0.3, whoosh(chance, (1800, 3200), 0.1)),
        (1.19, 1, clank(chance, 760, 0.12)),
    )


def hit(chance: Random) -> Samples:
    splat = decay(band_pass(noise(chance, 0.14), (2000, 600, 350), 2))
    return overdrive(mix((0, 1, decay(tone((210, 80, 55), 0.16))), (0, 0.9, splat)), 2)


def roar(chance: Random) -> Samples:
    upper = voice(chance, (80, 135, 128, 110, 62), (0.2, 1, 1, 0.8, 0.2), 1.4, 0.9)
    lower = voice(chance, (42, 64, 60, 50, 34), (0, 0.6, 0.5, 0), 1.5, 0.7)
    return low_pass(overdrive(mix((0, 1, upper), (0, 0.9, lower)), 4), (3200,))


def blast(chance: Random) -> Samples:
    rumble = decay(low_pass(noise(chance, 1.5), (2600, 500, 260, 160, 110)), 3)
    boom = overdrive(
        mix((0, 1, rumble), (0, 0.7, decay(tone((95, 42, 32, 28), 0.9))), (0, 0.5, decay(noise(chance, 0.06)))), 4
    )
    debris = [(chance.uniform(0.35, 1.1), 0.04, clank(chance, chance.uniform(500, 1600), 0.06)) for _ in range(8)]
    return mix((0, 1, boom), *debris)


def gate(chance: Random) -> Samples:
    """A latch, a squealing roll along a rail, and a crash against the stop at 1.2 s."""
    roll = shape(low_pass(rasp(chance, (24, 44, 48, 40), 1.15, 0.8), (600,)), (0, 0.8, 1, 1, 0.9, 0.3))
    squeal = shape(band_pass(rasp(chance, (520, 690, 640, 760), 0.8, 0.08), (1500,), 4), (0, 1, 0.3, 0.8, 0))
    rattles = [(0.25 + 0.11 * index, 0.14, clank(chance, chance.uniform(280, 420), 0.1)) for index in range(8)]
    crash = mix((0, 1, clank(chance, 130, 0.55)), (0, 0.5, clank(chance, 207, 0.4)))
    return mix((0, 0.7, clank(chance, 340, 0.2)), (0.1, 0.4, roll), (0.3, 0.14, squeal), *rattles, (1.2, 1, crash))


def refuse(_: Random) -> Samples:
    low, lower = (shape(tone((pitch,), 0.13, (1, 0.2, 0.5, 0, 0.3)), (0, 1, 1, 1, 1, 1, 0)) for pitch in (175, 139))
    return mix((0, 1, low), (0.15, 1, lower))


def siren(_: Random) -> Samples:
    pitch = (170, 330, 420, 440, 440, 410, 340, 270)
    horns = [(0, 1, tone([step * ratio for step in pitch], 1.9, (1, 0.5, 0.35, 0.15))) for ratio in (1, 1.2)]
    return shape(mix(*horns), (0, 0.7, 1, 1, 0.9, 0.5, 0))


def ambience(chance: Random) -> Samples:
    """Wind, a lamp's hum, and two crickets."""
    wind = shape(
        band_pass(noise(chance, 7), (220, 340, 260, 420, 300, 210, 220), 1.4), (0.6, 0.9, 0.6, 1, 0.7, 0.5, 0.6)
    )
    parts = [(0.0, 1.0, wind), (0, 0.5, low_pass(noise(chance, 7), (110,))), (0, 0.04, tone((100,), 7, (1, 0.4)))]

    for pitch, level, starts in ((3900, 0.16, (1.1, 1.7, 2.3, 4.4, 5.0)), (3400, 0.09, (0.4, 2.9, 3.6, 5.5))):
        pulse = shape(tone((pitch, pitch * 0.97), 0.028), (0, 1, 0))
        parts += [(start + 0.04 * index, level, pulse) for start in starts for index in range(3)]
    return close_loop(mix(*parts), wav.BLOCK_SAMPLES * 262)


# Each sound's peak level, which sets the mix, and its recipe.
SOUNDS: dict[str, tuple[float, Callable[[Random], Samples]]] = {
    "pistol": (0.7, lambda chance: gunshot(chance, 0.36, 170, 5200)),
    "rifle": (0.65, lambda chance: gunshot(chance, 0.26, 130, 7000)),
    "shotgun": (0.85, lambda chance: gunshot(chance, 0.7, 85, 4000)),
    "empty": (0.35, lambda chance: mix((0, 1, clank(chance, 1500, 0.04)), (0.045, 0.5, clank(chance, 1000, 0.04)))),
    "reload": (0.5, reload),
    "hit": (0.55, hit),
    "groan1": (0.5, lambda chance: voice(chance, (78, 98, 92, 80, 58), (0, 0.6, 0.8, 0.3, 0), 1.2, 0.4)),
    "groan2": (0.5, lambda chance: voice(chance, (125, 104, 112, 138, 84), (0.7, 0.2, 0.5, 1, 0.3), 0.95, 0.55)),
    "roar": (0.8, roar),
    "swipe": (0.45, lambda chance: whoosh(chance, (500, 2000, 900, 400), 0.26)),
    "hurt": (
        0.65,
        lambda chance: mix((0, 0.7, hit(chance)), (0.01, 1, voice(chance, (190, 165, 105), (0.9, 0.2), 0.26, 0.2))),
    ),
    "blast": (0.9, blast),
    "bounce": (0.4, lambda chance: mix((0, 1, clank(chance, 620, 0.16)), (0, 0.7, decay(tone((190, 110), 0.06))))),
    "gate": (0.7, gate),
    "buy": (0.45, lambda chance: mix((0, 0.7, clank(chance, 700, 0.07)), (0.06, 1, chime((83, 88), 0.08, 0.45)))),
    "refuse": (0.35, refuse),
    "wave": (0.5, siren),
    "cleared": (0.5, lambda _: chime((62, 66, 69, 74, 78), 0.12, 0.85)),
    "ambience": (0.16, ambience),
}


def build(name: str) -> bytes:
    """Each sound is seeded by its name, so changing one leaves the others as they are."""
    peak, recipe = SOUNDS[name]
    return wav.encode(normalise(recipe(Random(name)), peak), RATE)

"""Oscillators, filters and envelopes. Times are seconds, and frequencies are hertz."""

import math
from collections.abc import Sequence
from random import Random

from vectors import lerp, wave

RATE = 22050

Samples = list[float]
Curve = Sequence[float]
"""Values spaced evenly over a sound's length, and joined by straight lines."""


def follow(curve: Curve, count: int) -> Samples:
    values = []
    for index in range(count):
        at, share = divmod(index / count * (len(curve) - 1), 1)
        values.append(lerp(curve[int(at)], curve[min(int(at) + 1, len(curve) - 1)], share))
    return values


def noise(chance: Random, seconds: float) -> Samples:
    return [chance.uniform(-1, 1) for _ in range(round(seconds * RATE))]


def tone(pitch: Curve, seconds: float, harmonics: Sequence[float] = (1,)) -> Samples:
    samples, phase = [], 0.0
    for frequency in follow(pitch, round(seconds * RATE)):
        samples.append(sum(level * wave(phase * number) for number, level in enumerate(harmonics, 1)))
        phase += frequency / RATE
    return samples


def rasp(chance: Random, pitch: Curve, seconds: float, roughness: float) -> Samples:
    """A sawtooth whose cycles vary in length and strength, as those of a throat or a dry hinge do."""
    samples, phase, speed, level = [], 0.0, 1.0, 1.0
    for frequency in follow(pitch, round(seconds * RATE)):
        phase += frequency * speed / RATE
        if phase >= 1:
            phase, speed, level = phase - 1, 1 + chance.uniform(-0.3, 0.3) * roughness, 1 - chance.random() * roughness
        samples.append((2 * phase - 1) * level + chance.uniform(-0.3, 0.3) * roughness)
    return samples


def state_variable_filter(samples: Samples, cutoff: Curve, resonance: float) -> tuple[Samples, Samples]:
    """The low-pass and band-pass outputs. Trapezoidal integration keeps it stable while the cutoff moves."""
    lows, bands, low_state, band_state = [], [], 0.0, 0.0
    for sample, frequency in zip(samples, follow(cutoff, len(samples)), strict=True):
        gain = math.tan(math.pi * frequency / RATE)
        band = (band_state + gain * (sample - low_state)) / (1 + gain * (gain + 1 / resonance))
        low = low_state + gain * band
        band_state, low_state = 2 * band - band_state, 2 * low - low_state
        lows.append(low)
        bands.append(band)
    return lows, bands


def low_pass(samples: Samples, cutoff: Curve) -> Samples:
    return state_variable_filter(samples, cutoff, 0.7)[0]


def band_pass(samples: Samples, centre: Curve, resonance: float) -> Samples:
    return state_variable_filter(samples, centre, resonance)[1]


def shape(samples: Samples, levels: Curve) -> Samples:
    return [sample * level for sample, level in zip(samples, follow(levels, len(samples)), strict=True)]


def decay(samples: Samples, steepness: float = 4) -> Samples:
    """A quick attack, then an exponential fall that ends in silence."""
    count = len(samples)
    return [
        sample * min(1, index / 12) * math.exp(-steepness * index / count) * (1 - index / count)
        for index, sample in enumerate(samples)
    ]


def normalise(samples: Samples, peak: float) -> Samples:
    gain = peak / max(map(abs, samples))
    return [sample * gain for sample in samples]


def overdrive(samples: Samples, drive: float) -> Samples:
    return [math.tanh(sample) for sample in normalise(samples, drive)]


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is (start, peak level, samples)."""
    total = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, peak, samples in parts:
        for index, sample in enumerate(normalise(samples, peak), round(start * RATE)):
            total[index] += sample
    return total


def close_loop(samples: Samples, count: int) -> Samples:
    """Keeps `count` samples, and crossfades the rest into the start, so that the end leads on without a click."""
    result, tail = samples[:count], samples[count:]
    for index, sample in enumerate(tail):
        angle = index / len(tail) * math.pi / 2
        result[index] = result[index] * math.sin(angle) + sample * math.cos(angle)
    return result

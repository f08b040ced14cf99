#!/usr/bin/env python3
"""Synthesises the effects and the music into assets/sounds. It needs `pip install numpy soundfile`."""

from pathlib import Path

import numpy as np
import soundfile

RATE = 22050
FOLDER = Path(__file__).parent.parent / "assets" / "sounds"
# A minor, F, C and E minor, as MIDI notes; and two beats' worth of tune for each half of each bar.
CHORDS = ((45, 52, 57, 60), (41, 48, 53, 57), (48, 55, 60, 64), (40, 47, 52, 55))
TUNE = (76, 72, 69, 72, 76, 79, 76, 71, 81, 76, 77, 72, 76, 74, 71, 67)

chance = np.random.default_rng(3)


def envelope(count, decay):
    time = np.linspace(0, 1, count)
    return np.minimum(1, np.arange(count) / 60) * np.exp(-decay * time) * (1 - time)


def tone(start, end, seconds, bite=0.0, decay=3):
    """A sweep between two frequencies, which `bite` roughens with overtones."""
    count = int(seconds * RATE)
    phase = np.cumsum(np.geomspace(start, end, count)) * 2 * np.pi / RATE
    return sum(bite**n * np.sin(phase * (n + 1)) for n in range(5)) * envelope(count, decay)


def noise(seconds, dullness, decay=3):
    count = int(seconds * RATE)
    smooth = np.convolve(chance.uniform(-1, 1, count), np.hanning(dullness + 2), "same")
    return smooth / np.abs(smooth).max() * envelope(count, decay)


def note(midi, seconds, bite=0.3, decay=3):
    frequency = 440 * 2 ** ((midi - 69) / 12)
    return tone(frequency, frequency, seconds, bite, decay)


def mix(*parts, loop=None):
    """Each part is (start in seconds, samples). In a loop, what rings past the end comes round to the start."""
    count = int(loop * RATE) if loop else max(int(start * RATE) + len(samples) for start, samples in parts)
    out = np.zeros(count)
    for start, samples in parts:
        np.add.at(out, (int(start * RATE) + np.arange(len(samples))) % count, samples)
    return out


def run(notes, gap, seconds):
    return mix(*((index * gap, note(midi, seconds)) for index, midi in enumerate(notes)))


def music(beat, is_fight):
    parts = []
    for bar in range(8):
        chord, start = CHORDS[bar % 4], bar * 4 * beat
        for step, voice in enumerate((0, 1, 2, 3, 2, 1, 3, 2)):
            at = start + step * beat / 2
            parts.append((at, 0.22 * note(chord[voice] + 12, beat * 2, 0.4, 5)))
            if is_fight:
                parts.append((at, 0.4 * note(chord[0], beat / 2, 0.6, 1)))
                parts.append((at, 0.08 * noise(0.05, 1)))
                if step in (0, 3, 4):
                    parts.append((at, 0.9 * tone(150, 42, 0.18)))
                if step in (2, 6):
                    parts.append((at, 0.45 * noise(0.15, 3)))
        parts.append((start, 0.35 * note(chord[0], beat * 5, 0.2, 1)))
        for half in range(2):
            for echo in range(3):
                at = start + (half * 2 + echo * 0.75) * beat
                parts.append((at, 0.3 * 0.35**echo * note(TUNE[bar * 2 + half], beat * 2, 0.45 if is_fight else 0.1)))
    return mix(*parts, loop=32 * beat)


SOUNDS = {
    "swing": (0.3, mix((0, noise(0.05, 9, 0)[::-1]), (0.04, noise(0.12, 5)))),
    "hit": (0.55, mix((0, tone(320, 80, 0.11, 0.5)), (0, noise(0.07, 2)))),
    "slay": (0.55, mix((0, tone(520, 60, 0.24, 0.4)), (0, noise(0.22, 6)))),
    "dash": (0.35, mix((0, noise(0.22, 12, 1)), (0, 0.3 * tone(240, 720, 0.14)))),
    "hurt": (0.7, mix((0, tone(440, 90, 0.32, 0.8)), (0, noise(0.15, 3)))),
    "fall": (0.6, run((64, 60, 57, 52), 0.11, 0.4)),
    "revive": (0.5, run((69, 73, 76, 81, 85), 0.06, 0.45)),
    "pickup": (0.25, run((88, 93), 0.04, 0.1)),
    "feed": (0.35, mix((0, noise(0.25, 16)), (0, 0.6 * note(72, 0.22)))),
    "bite": (0.5, mix((0, noise(0.4, 1)), (0, tone(170, 70, 0.3, 0.6)))),
    "warn": (0.25, tone(150, 330, 0.3, 0.7, 0)),
    "spit": (0.3, tone(900, 260, 0.16, 0.3)),
    "slam": (0.8, mix((0, tone(110, 30, 0.55, 0.4)), (0, noise(0.5, 30)))),
    "bell": (0.55, mix(*((0, tone(220 * k, 220 * k, 2.4 / k**0.5) / k) for k in (1, 2, 2.4, 3, 4.2)))),
    "dawn": (0.6, run((60, 64, 67, 72, 67, 72, 76, 79, 84), 0.15, 1.4)),
    "dark": (0.6, run((57, 55, 52, 48, 45), 0.32, 1.4)),
    "camp": (0.4, music(0.7, False)),
    "fight": (0.5, music(0.43, True)),
}

for name, (peak, samples) in SOUNDS.items():
    soundfile.write(FOLDER / f"{name}.ogg", samples / np.abs(samples).max() * peak, RATE)

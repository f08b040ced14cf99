"""Encodes mono sound as IMA ADPCM WAV, which is a quarter of the size of 16-bit PCM."""

import struct
from collections.abc import Sequence

IMA_ADPCM = 0x11
BLOCK_BYTES = 256
BLOCK_SAMPLES = (BLOCK_BYTES - 4) * 2 + 1

# The format fixes both tables.
INDEX_CHANGES = (-1, -1, -1, -1, 2, 4, 6, 8)
STEPS = (
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107,
    118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963,
    1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894,
    6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794,
    32767,
)  # fmt: skip


def encode(samples: Sequence[float], rate: int) -> bytes:
    """Samples run from -1 to 1. Silence pads the last block, so a loop must be a multiple of BLOCK_SAMPLES long."""
    levels = [round(sample * 32767) for sample in samples] + [0] * (-len(samples) % BLOCK_SAMPLES)
    data = b"".join(
        encode_block(levels[start : start + BLOCK_SAMPLES]) for start in range(0, len(levels), BLOCK_SAMPLES)
    )

    byte_rate = rate * BLOCK_BYTES // BLOCK_SAMPLES
    layout = struct.pack("<HHIIHHHH", IMA_ADPCM, 1, rate, byte_rate, BLOCK_BYTES, 4, 2, BLOCK_SAMPLES)
    chunks = chunk(b"fmt ", layout) + chunk(b"fact", struct.pack("<I", len(levels))) + chunk(b"data", data)
    return chunk(b"RIFF", b"WAVE" + chunks)


def encode_block(levels: list[int]) -> bytes:
    # Starting at a step that suits the first few samples keeps a sharp attack sharp.
    opening_slope = max(abs(levels[at + 1] - levels[at]) for at in range(4))
    index = min(range(len(STEPS)), key=lambda candidate: abs(STEPS[candidate] - opening_slope))
    predicted, codes = levels[0], []
    header = struct.pack("<hBx", predicted, index)

    for level in levels[1:]:
        step, is_falling = STEPS[index], level < predicted
        size = min(7, abs(level - predicted) * 4 // step)
        change = (2 * size + 1) * step // 8
        predicted = max(-32768, min(32767, predicted - change if is_falling else predicted + change))
        index = max(0, min(len(STEPS) - 1, index + INDEX_CHANGES[size]))
        codes.append(size | is_falling << 3)

    return header + bytes(low | high << 4 for low, high in zip(codes[::2], codes[1::2], strict=True))


def chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data

"""Encodes pictures as PNG."""

import struct
import zlib
from collections.abc import Callable

from vectors import lerp

Color = tuple[float, ...]
"""sRGB channels from 0 to 255, with or without alpha."""

RGB, INDEXED, RGBA = 2, 3, 6
UNFILTERED, FROM_ABOVE = b"\0", b"\2"


def rgb(code: str) -> Color:
    return tuple(bytes.fromhex(code))


def blend(start: Color, end: Color, share: float) -> Color:
    return tuple(lerp(first, second, share) for first, second in zip(start, end, strict=True))


def shade(color: Color, factor: float, step: float = 0.025) -> Color:
    """Scales a colour. The factor is rounded to `step`, so that a texture has few colours and compresses well."""
    return tuple(channel * round(factor / step) * step for channel in color)


def encode(width: int, height: int, color_at: Callable[[int, int], Color]) -> bytes:
    """Uses a palette when the picture is opaque and has no more than 256 colours."""
    rows = [[texel(color_at(x, y)) for x in range(width)] for y in range(height)]
    palette = {color: index for index, color in enumerate(sorted({color for row in rows for color in row}))}
    has_alpha = len(rows[0][0]) == 4

    if len(palette) <= 256 and not has_alpha:
        kind, extra = INDEXED, chunk(b"PLTE", b"".join(palette))
        data = b"".join(UNFILTERED + bytes(palette[color] for color in row) for row in rows)
    else:
        kind, extra = RGBA if has_alpha else RGB, b""
        data = filter_from_above([b"".join(row) for row in rows])

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, kind, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + extra + chunk(b"IDAT", zlib.compress(data, 9)) + chunk(b"IEND", b"")


def texel(color: Color) -> bytes:
    return bytes(max(0, min(255, round(channel))) for channel in color)


def filter_from_above(lines: list[bytes]) -> bytes:
    data, above = bytearray(), bytes(len(lines[0]))
    for line in lines:
        data += FROM_ABOVE + bytes((byte - previous) % 256 for byte, previous in zip(line, above, strict=True))
        above = line
    return bytes(data)


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

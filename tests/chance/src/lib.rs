//! Helpers for the property tests. Each such test has `random` in its name, so that `make fuzz` finds it.

use std::ops::Range;

pub use fastrand::Rng;

/// How many times longer than usual a test runs.
pub fn effort() -> u64 {
    std::env::var("MARQUEE_EFFORT").map_or(1, |times| {
        times.parse().expect("MARQUEE_EFFORT is a whole number")
    })
}

/// The seeds to run. A longer run starts with the usual seeds, so any failure can be reproduced.
pub fn rounds(usual: u64) -> Range<u64> {
    0..usual * effort()
}

/// A copy of `sound` with one random corruption.
pub fn damage(sound: &[u8], random: &mut Rng) -> Vec<u8> {
    const TEXT: [&str; 12] = [
        "-1",
        "0",
        "4294967296",
        "1e39",
        "NaN",
        "\"",
        "(",
        "]",
        ",",
        "\n",
        "\\",
        "é",
    ];

    // Most formats keep their structure at one end or the other.
    let near = random.usize(..sound.len().min(300));
    let place = match random.u8(..4) {
        0 => near,
        1 => sound.len() - 1 - near,
        _ => random.usize(..sound.len()),
    };
    let end = sound.len().min(place + random.usize(1..=16));
    let mut bytes = sound.to_vec();

    match random.u8(..8) {
        0 => bytes.truncate(place),
        1 => bytes[place] = random.u8(..),
        2 => bytes[place] ^= 1 << random.u8(..8),
        3 => bytes[place..end].fill([0, 0x7F, 0xFF][random.usize(..3)]),
        4 => drop(bytes.drain(place..end)),
        5 => drop(bytes.splice(place..place, sound[place..end].iter().copied())),
        6 => drop(bytes.splice(place..=place, TEXT[random.usize(..TEXT.len())].bytes())),
        // If this lands on a length prefix, it claims about four billion items.
        _ => drop(bytes.splice(place..=place, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F])),
    }
    bytes
}

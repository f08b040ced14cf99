//! Tests of the Windows player under Wine, for `make test-windows`.

#![cfg(target_os = "linux")]

#[path = "../player/kills.rs"]
mod kills;
#[expect(dead_code, reason = "the Linux tests use the rest")]
#[path = "../player/process.rs"]
mod process;
#[expect(dead_code, reason = "the Linux tests use the rest")]
#[path = "../player/screen.rs"]
mod screen;

mod network;
mod packing;
mod playing;
mod wine;

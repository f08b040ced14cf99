//! Sound cards that come and go. ALSA's `file` plugin stands in for one, and writes to a named pipe.

use std::fs::File;
use std::io::Read;
use std::process::Command;

use crate::process::{Running, ends_with, game, player};
use crate::screen::Screen;

/// A second of mono 16-bit samples at half of full scale.
fn steady_level() -> Vec<u8> {
    let fields = [16, 0x0001_0001, 48_000, 96_000, 0x0010_0002].map(u32::to_le_bytes);
    let (riff, data) = (96_036u32.to_le_bytes(), 96_000u32.to_le_bytes());

    [
        b"RIFF",
        &riff[..],
        b"WAVEfmt ",
        fields.as_flattened(),
        b"data",
        &data,
        &[0, 0x40].repeat(48_000),
    ]
    .concat()
}

#[test]
fn sound_starts_when_a_card_is_first_plugged_in_and_again_after_it_is_unplugged() {
    let script = "Sound.Play('level.wav', { Loop = true }) task.wait(1) print('waiting')";
    let folder = game(&[
        ("a.client.lua", script.as_bytes()),
        ("level.wav", &steady_level()),
    ]);
    let alsa = game(&[("alsa.conf", "")]);
    let [config, pipe] = ["alsa.conf", "pipe"].map(|name| alsa.path().join(name));
    ends_with(0, Command::new("mkfifo").arg(&pipe));

    let screen = Screen::start();
    let mut command = player(&folder, ". --size 64x64");
    let running = Running::start_with_log(
        command
            .env("DISPLAY", &screen.display)
            .env("ALSA_CONFIG_PATH", &config),
    );
    let said: Vec<_> = std::iter::repeat_with(|| running.next_line())
        .take_while(|line| !line.contains("waiting"))
        .collect();
    assert!(!said.iter().any(|line| line.contains("ALSA")), "{said:#?}");

    let card =
        format!("pcm.default {{ type file slave.pcm {{ type null }} format raw file {pipe:?} }}");
    std::fs::write(config.with_extension("new"), card).unwrap();
    std::fs::rename(config.with_extension("new"), &config).unwrap();

    for _ in 0..2 {
        let (pipe, (sender, heard)) = (pipe.clone(), std::sync::mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 20];
            while File::open(&pipe).unwrap().read_exact(&mut bytes).is_err() {}
            sender.send(bytes).unwrap();
        });

        let bytes = heard.recv_timeout(crate::process::TIMEOUT).unwrap();
        let last = f32::from_ne_bytes(*bytes.last_chunk().unwrap());
        assert!((last - 0.5).abs() < 0.01, "{last}");

        // With no reader the card's next write fails, as it does when a headset is pulled out.
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
}

//! What the mixer puts out, with a backend that the test pulls in place of a device.
//!
//! The fixtures are a quarter of a second of a 440 Hz sine at half of full scale, by oggenc, LAME and
//! FFmpeg. `surround.flac` is 5.1, with levels of 0.4 at the front left, 0.2 in the centre and 0.1 at the back right.

use std::sync::Mutex;

use kira::AudioManagerSettings;
use kira::backend::Renderer;

use super::*;

const RATE: u32 = 44_100;
/// Enough audio frames for a change of volume to settle.
const SETTLING: usize = 1024;

struct Pulled(Arc<Mutex<Option<Renderer>>>);

impl Backend for Pulled {
    type Settings = Arc<Mutex<Option<Renderer>>>;
    type Error = ();

    fn setup(renderer: Self::Settings, _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(renderer), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        *self.0.lock().unwrap() = Some(renderer);
        Ok(())
    }
}

struct Bench {
    worker: Worker<Pulled>,
    renderer: Arc<Mutex<Option<Renderer>>>,
}

impl Bench {
    fn new() -> Self {
        Self::with_threads(true)
    }

    fn with_threads(has_threads: bool) -> Self {
        let settings = AudioManagerSettings::<Pulled>::default();
        let renderer = settings.backend_settings.clone();

        Self {
            worker: Worker::new(AudioManager::new(settings).ok(), 1.0, has_threads),
            renderer,
        }
    }

    fn play(&mut self, id: u64, file: &[u8], playback: Playback) -> Result<Seconds, String> {
        let (path, mut files) = (
            GamePath::parse(&format!("sound{id}")).unwrap(),
            Files::default(),
        );
        files.insert(path.clone(), file);

        self.worker
            .handle_command(Command::Play(SoundId(id), path, files, playback))
            .unwrap()
            .1
    }

    fn pull(&mut self, frames: usize) -> Vec<[f32; 2]> {
        let (mut guard, mut samples) = (self.renderer.lock().unwrap(), vec![[0.0; 2]; frames]);
        let renderer = guard.as_mut().unwrap();

        renderer.on_start_processing();
        renderer.process(samples.as_flattened_mut(), 2);
        samples
    }

    fn settled(&mut self) -> [f32; 2] {
        self.pull(SETTLING)[SETTLING - 1]
    }
}

fn wav(rate: u32, frames: impl Iterator<Item = [f32; 2]>) -> Vec<u8> {
    let data: Vec<u8> = frames
        .flatten()
        .flat_map(|sample| ((sample * 32768.0) as i16).to_le_bytes())
        .collect();
    let words = |words: &[u32]| {
        words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<_>>()
    };
    let (size, stereo_pcm, sixteen_bits) = (data.len() as u32, 0x0002_0001, 0x0010_0004);

    [
        &b"RIFF"[..],
        &words(&[size + 36]),
        b"WAVEfmt ",
        &words(&[16, stereo_pcm, rate, rate * 4, sixteen_bits]),
        b"data",
        &words(&[size]),
        &data,
    ]
    .concat()
}

fn level(frame: [f32; 2], frames: usize) -> Vec<u8> {
    wav(RATE, std::iter::repeat_n(frame, frames))
}

fn looped(bus: &str, volume: f32) -> Playback {
    Playback {
        is_looped: true,
        bus: bus.into(),
        volume,
        ..Playback::default()
    }
}

#[track_caller]
fn assert_near(actual: [f32; 2], expected: [f32; 2], tolerance: f32) {
    assert!(
        (0..2).all(|side| (actual[side] - expected[side]).abs() <= tolerance),
        "{actual:?} is not {expected:?}"
    );
}

#[test]
fn the_mix_is_the_sum_of_each_sound_times_its_own_its_buses_and_the_overall_volume() {
    let mut bench = Bench::new();
    bench
        .worker
        .handle_command(Command::SetVolume(Some("music".into()), 0.5));
    bench
        .play(1, &level([0.5, 0.25], 100), looped("music", 0.5))
        .unwrap();
    bench
        .play(2, &level([0.25, -0.5], 100), looped("effects", 1.0))
        .unwrap();
    assert_near(bench.settled(), [0.125 + 0.25, 0.0625 - 0.5], 1e-4);

    bench.worker.handle_command(Command::SetVolume(None, 0.5));
    bench
        .worker
        .handle_command(Command::Adjust(SoundId(1), looped("music", 2.0)));
    assert_near(bench.settled(), [0.25 + 0.125, 0.125 - 0.25], 1e-4);

    bench
        .worker
        .handle_command(Command::Stop(SoundId(2), Seconds(0.0)));
    assert_near(bench.settled(), [0.25, 0.125], 1e-4);

    bench
        .worker
        .handle_command(Command::SetVolume(Some("music".into()), 0.0));
    assert_eq!(bench.settled(), [0.0; 2]);
}

#[test]
fn each_format_gives_the_tone_that_was_encoded_and_loops_with_no_gap() {
    let tone = |frame: usize| {
        [0.5 * (frame as f32 * 440.0 * std::f32::consts::TAU / RATE as f32).sin(); 2]
    };
    let files: [(&[u8], f32); 5] = [
        (&wav(RATE, (0..11_025).map(tone)), 0.001),
        (include_bytes!("../../fixtures/tone.flac"), 0.001),
        (include_bytes!("../../fixtures/alac.m4a"), 0.001),
        (include_bytes!("../../fixtures/tone.ogg"), 0.06),
        (include_bytes!("../../fixtures/tone.mp3"), 0.06),
    ];

    for (file, tolerance) in files {
        let mut bench = Bench::new();
        assert_eq!(bench.play(1, file, looped("music", 1.0)), Ok(Seconds(0.25)));

        for (frame, actual) in bench.pull(15_000).into_iter().enumerate() {
            assert_near(actual, tone(frame), tolerance);
        }
    }
}

/// These formats pad the last block, or start late by their encoder's delay.
#[test]
fn each_block_format_plays_the_whole_tone() {
    let files: [&[u8]; 4] = [
        include_bytes!("../../fixtures/ima.wav"),
        include_bytes!("../../fixtures/ms.wav"),
        include_bytes!("../../fixtures/aac.m4a"),
        include_bytes!("../../fixtures/vorbis.webm"),
    ];

    for (index, file) in files.into_iter().enumerate() {
        let mut bench = Bench::new();
        let length = bench.play(1, file, Playback::default()).unwrap();
        let energy: f32 = bench
            .pull(15_000)
            .iter()
            .map(|frame| frame[0] * frame[0])
            .sum();

        // The mean square of a sine of amplitude 0.5 is an eighth.
        assert!((0.245..0.3).contains(&length.0), "{index}: {length:?}");
        assert!(
            (energy * 8.0 / 11_025.0 - 1.0).abs() < 0.05,
            "{index}: {energy}"
        );
    }
}

#[test]
fn two_files_that_are_joined_play_one_after_the_other() {
    for file in [
        &include_bytes!("../../fixtures/tone.mp3")[..],
        include_bytes!("../../fixtures/tone.ogg"),
    ] {
        let length = Bench::new()
            .play(1, &file.repeat(2), Playback::default())
            .unwrap();
        assert!((0.5..0.65).contains(&length.0), "{length:?}");
    }
}

#[test]
fn surround_sound_is_folded_down_with_its_centre_and_rear_3_db_lower() {
    let mut bench = Bench::new();
    bench
        .play(
            1,
            include_bytes!("../../fixtures/surround.flac"),
            looped("music", 1.0),
        )
        .unwrap();

    assert_near(
        bench.settled(),
        [0.4 + 0.2 * 0.707, (0.2 + 0.1) * 0.707],
        0.001,
    );
}

#[test]
fn a_codec_that_cannot_be_played_is_named() {
    let files: [(&[u8], &str); 2] = [
        (include_bytes!("../../fixtures/opus.ogg"), "Opus"),
        (b"MThd\0\0\0\x06", "MIDI"),
    ];

    for (file, codec) in files {
        let message = Bench::new().play(1, file, Playback::default()).unwrap_err();
        assert!(
            message.starts_with(&format!("sound1 holds {codec},")),
            "{message}"
        );
    }
}

#[test]
fn pitch_and_the_files_own_rate_set_how_long_it_sounds() {
    let mut bench = Bench::new();
    bench
        .play(
            1,
            &wav(RATE / 2, std::iter::repeat_n([0.5; 2], 2000)),
            Playback {
                pitch: 4.0,
                ..Playback::default()
            },
        )
        .unwrap();

    let heard = bench
        .pull(3000)
        .iter()
        .filter(|frame| frame[0] > 0.25)
        .count();
    assert!(heard.abs_diff(1000) <= 2, "{heard}");
}

#[test]
fn long_music_is_streamed_and_its_loop_starts_on_its_first_sample() {
    let ramp = |frame: usize| [0.25 + (frame % 11_000) as f32 / 32768.0; 2];
    let mut bench = Bench::new();
    bench
        .play(
            1,
            &wav(1000, (0..11_000).map(ramp)),
            Playback {
                pitch: 44.1,
                ..looped("music", 1.0)
            },
        )
        .unwrap();
    assert!(
        bench
            .worker
            .loaded
            .values()
            .all(|loaded| loaded.frames.is_none())
    );

    // While its thread catches up, a stream gives silence.
    let pulled = std::iter::repeat_with(|| bench.pull(1)[0]).take(100_000_000);
    let heard: Vec<_> = pulled.filter(|frame| frame[0] > 0.2).take(12_000).collect();

    assert_eq!(heard.len(), 12_000);
    for frame in (0..12_000).step_by(100).filter(|&frame| frame != 11_000) {
        assert_near(heard[frame], ramp(frame), 0.002);
    }
    bench
        .worker
        .handle_command(Command::Stop(SoundId(1), Seconds(0.0)));
    bench.settled();
}

#[test]
fn with_one_thread_long_music_is_decoded_as_it_plays_and_loops_pans_and_stops() {
    let ramp = |frame: usize| [0.25 + (frame % 11_000) as f32 / 32768.0; 2];
    let (mut bench, playback) = (
        Bench::with_threads(false),
        Playback {
            pitch: 44.1,
            ..looped("music", 1.0)
        },
    );

    bench
        .play(1, &wav(1000, (0..11_000).map(ramp)), playback.clone())
        .unwrap();
    assert!(
        bench
            .worker
            .loaded
            .values()
            .all(|loaded| loaded.frames.is_none())
    );
    let heard = bench.pull(23_000);
    for frame in (100..23_000)
        .step_by(100)
        .filter(|frame| frame % 11_000 != 0)
    {
        assert_near(heard[frame], ramp(frame), 0.002);
    }

    let spatialization = crate::Spatialization {
        gain: 1.0,
        pan: -1.0,
    };
    bench.worker.handle_command(Command::Adjust(
        SoundId(1),
        Playback {
            spatialization,
            ..playback
        },
    ));
    let [left, right] = bench.settled();
    assert!(left > 0.2 && right == 0.0);

    bench
        .worker
        .handle_command(Command::Stop(SoundId(1), Seconds(0.0)));
    assert_eq!(bench.settled(), [0.0; 2]);
}

#[test]
fn a_file_that_is_cut_short_plays_what_it_has_and_any_other_fails_by_name() {
    let (mut bench, whole) = (Bench::new(), level([0.5; 2], 44_100));

    let length = bench
        .play(1, &whole[..whole.len() / 2], Playback::default())
        .unwrap();
    assert!((0.45..=0.53).contains(&length.0), "{length:?}");

    for file in [&b""[..], b"not a sound", &level([0.0; 2], 0)] {
        let message = bench.play(2, file, Playback::default()).unwrap_err();
        assert!(message.starts_with("sound2 is not a WAV"), "{message}");
    }
}

//! `player test`: finding a game's cases, and running each in a fresh game.

mod case;
mod pads;
mod snapshot;

use std::io::Write;
use std::path::Path;

use case::Case;
use glam::UVec2;
use image::RgbaImage;
use marquee_content::{GamePath, Role};
use marquee_draw::Frame;
use marquee_state::Host;

use crate::Game;

/// Renders a frame at a size in physical pixels.
pub type Paint<'a> = dyn FnMut(&Frame, UVec2) -> Result<RgbaImage, String> + 'a;

pub struct TestRun<'a> {
    pub game: &'a Game,
    pub host: Host,
    /// Where the game's snapshots are read and written.
    pub folder: Option<&'a Path>,
    /// Only cases with this text in their file's path or in their name are run.
    pub filter: &'a str,
    pub updates_snapshots: bool,
    pub paint: &'a mut Paint<'a>,
    pub is_interrupted: &'a dyn Fn() -> bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TestCounts {
    pub passed: usize,
    pub failed: usize,
}

impl TestRun<'_> {
    /// Runs the matching cases, and prints a line for each as it ends.
    pub fn run(&mut self) -> TestCounts {
        let mut counts = TestCounts::default();

        for path in self.game.files.with_role(Role::Test) {
            if !(self.is_interrupted)() {
                self.run_file(path, &mut counts);
            }
        }

        counts
    }

    fn run_file(&mut self, path: &GamePath, counts: &mut TestCounts) {
        let file_matches = path.as_str().contains(self.filter);

        let (first, names) = match Case::prepare(self.game, &self.host, path) {
            Ok(prepared) => prepared,
            Err(error) if file_matches => return counts.record(path.as_str(), Err(error)),
            Err(error) => {
                let cause = error.lines().next().unwrap_or_default();
                let _ = writeln!(
                    std::io::stderr(),
                    "note: the filter was not tried on the cases of {path}: {cause}"
                );
                return;
            }
        };

        // The game that was started to list the cases is still unused, so the first case runs in it.
        let mut unused = Some(first);

        for (index, name) in names.iter().enumerate() {
            if (self.is_interrupted)() || !file_matches && !name.contains(self.filter) {
                continue;
            }

            let case = unused.take().map_or_else(
                || Case::prepare_again(self.game, &self.host, path, &names),
                Ok,
            );
            counts.record(
                &format!("{path}: {name}"),
                case.and_then(|case| case.run(index, self)),
            );
        }
    }
}

impl TestCounts {
    fn record(&mut self, title: &str, outcome: Result<(), String>) {
        let report = match outcome {
            Ok(()) => {
                self.passed += 1;
                format!("ok    {title}")
            }
            Err(error) => {
                self.failed += 1;
                format!("FAIL  {title}\n      {}", error.replace('\n', "\n      "))
            }
        };

        let _ = writeln!(std::io::stdout(), "{report}");
    }
}

//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use glam::Vec2;

const DEFAULT_SIZE: &str = "1280x720";
const LARGEST_SIDE: u16 = 8192;

const EXAMPLES: &str = "\
Examples:
  player games/lanterns                        Play a game
  player games/lanterns --headless --frames 60 Run it for a second, with no window
  player test games/lanterns                   Run its tests
  player screenshot games/lanterns out.png     Draw it to a file

A game is a folder of *.client.lua and *.server.lua files; one script is enough.
The exit status is 0 on success, 1 when the game is at fault, and 2 for bad usage.";

/// Plays Marquee games: Luau scripts with a replicated world and a fast UI.
#[derive(Parser)]
#[command(name = "player", version, after_help = EXAMPLES)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    run: Option<Run>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play a game, with its server and one client in this process (the default)
    Run(Run),
    /// Run the cases in a game's *.test.lua files, each in a fresh game
    Test(Test),
    /// Run a game with no window, and save what it draws
    Screenshot(Screenshot),
}

#[derive(Args)]
pub(crate) struct Run {
    /// The game's folder
    pub game: PathBuf,

    /// Run in real time with no window or GPU
    #[arg(long)]
    pub headless: bool,

    /// Exit after this many frames, with status 1 if a script raised an error
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,

    /// The window's size in layout pixels
    #[arg(long, value_name = "WxH", default_value = DEFAULT_SIZE, value_parser = parse_size)]
    pub size: Vec2,
}

#[derive(Args)]
pub(crate) struct Test {
    /// The game's folder
    pub game: PathBuf,

    /// Run only the cases that have this text in their file's path or in their name
    pub filter: Option<String>,

    /// Write each test.snapshot to tests/snapshots, instead of comparing it
    #[arg(long)]
    pub update: bool,
}

#[derive(Args)]
pub(crate) struct Screenshot {
    /// The game's folder
    pub game: PathBuf,

    /// The picture to write
    #[arg(value_name = "OUT.png")]
    pub out: PathBuf,

    /// The window's size in layout pixels
    #[arg(long, value_name = "WxH", default_value = DEFAULT_SIZE, value_parser = parse_size)]
    pub size: Vec2,

    /// How many frames of 1/60 s to run first
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u64).range(1..))]
    pub frames: u64,

    /// Pixels in the picture for each layout pixel
    #[arg(long, default_value_t = 1.0, value_parser = parse_scale)]
    pub scale: f32,
}

impl Arguments {
    pub(crate) fn into_command(self) -> Command {
        self.command
            .or(self.run.map(Command::Run))
            .expect("clap asks for a game or a command")
    }
}

fn parse_size(text: &str) -> Result<Vec2, String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|side| (1..=LARGEST_SIDE).contains(side))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)));

    match sides {
        Some((width, height)) => Ok(Vec2::new(f32::from(width), f32::from(height))),
        None => Err(format!(
            "a size is a width and a height from 1 to {LARGEST_SIDE}, such as {DEFAULT_SIZE}"
        )),
    }
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    let scale = text
        .parse()
        .ok()
        .filter(|scale| (0.1..=16.0).contains(scale));
    scale.ok_or("a scale is a number from 0.1 to 16, such as 1.5")
}

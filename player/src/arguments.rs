//! The command line.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use glam::Vec2;
use marquee_playthrough::source::{Source, packed_name};
use marquee_replication::Conditions;
use marquee_world::{Language, Seconds};

const LARGEST_SIDE: u16 = 8192;

pub(crate) const COMMANDS: [&str; 13] = [
    "edit",
    "run",
    "serve",
    "join",
    "test",
    "screenshot",
    "new",
    "check",
    "types",
    "pack",
    "backup",
    "restore",
    "completions",
];

const EXAMPLES: &str = "\
Examples:
  player new my-game                         Start a game
  player my-game                             Play it; each save shows at once, and F5 restarts
  player test my-game                        Run its tests
  player serve my-game --listen 0.0.0.0:7777  Run it as a server
  player join 192.168.1.5                    Play on that server
  player pack my-game --web -o site          Make a site that plays it in a browser
  player pack my-game --exe -o my-game.run   Make one file that a friend can run

A game is a folder of *.client.lua and *.server.lua files; one script is enough.
The exit status is 0 on success, 1 when the game is at fault, and 2 for bad usage.";

/// Plays Marquee games: Luau scripts with a replicated world and a fast UI.
#[derive(Parser)]
#[command(name = "player", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    run: Run,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play a game, with its server and one client in this process (the default)
    Run(Run),
    /// Run a game's server alone, for players to join
    Serve(Serve),
    /// Download a server's game, and play on it
    Join(Join),
    /// Run the cases in a game's *.test.lua files, each in a fresh game
    Test(Test),
    /// Run a game with no window, and save what it draws
    Screenshot(Screenshot),
    /// Make a small working game, with a test and an editor's settings
    New(New),
    /// Arrange a scene or a prefab by dragging
    Edit(Edit),
    /// List a game's errors without running it
    Check(Check),
    /// Print the API's type definitions, for luau-lsp
    Types(Types),
    /// Check a game, and write it as one zip, executable, macOS bundle or web site
    Pack(Pack),
    /// Copy a game's saves into one file, even while its server runs
    Backup(Backup),
    /// Put a backup in place of a game's saves
    Restore(Restore),
    /// Print a script that lets a shell complete these commands and flags
    Completions(Completions),
}

#[derive(Args)]
pub(crate) struct Run {
    /// The game's folder or zip. Without one: the game fused into this player, or a welcome screen
    pub game: Option<PathBuf>,

    /// Let others join on this address, such as 0.0.0.0:7777
    #[arg(long, value_name = "ADDR", value_parser = parse_listen)]
    pub host: Option<SocketAddr>,

    /// While hosting, serve a page that joins from a browser on this address, such as 0.0.0.0:8080
    #[arg(long, value_name = "ADDR", value_parser = parse_listen, requires = "host")]
    pub web: Option<SocketAddr>,

    #[command(flatten)]
    pub play: Play,
}

#[derive(Args)]
pub(crate) struct Serve {
    /// The game's folder or zip. Without one: the game fused into this player
    pub game: Option<PathBuf>,

    /// Where to listen, on UDP. 0.0.0.0 lets other machines in, and port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777", value_parser = parse_listen)]
    pub listen: SocketAddr,

    /// Also serve a page that joins from a browser, on this TCP address, such as 0.0.0.0:8080
    #[arg(long, value_name = "ADDR", value_parser = parse_listen)]
    pub web: Option<SocketAddr>,

    /// The folder for its store and its key [default: the system's data folder]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// The address that Servers.List gives for it, which players are transferred to [default: --listen's]
    #[arg(long, value_name = "ADDR", value_parser = parse_server)]
    pub advertise: Option<String>,
    /// The key that all of a game's servers share, which is made if there is none [default: the data folder's]
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    /// Serve /metrics for Prometheus, and /healthz, on this TCP address
    #[arg(long, value_name = "ADDR", value_parser = parse_listen)]
    pub metrics: Option<SocketAddr>,
    /// How to write the log: as plain lines, or as a JSON object for each entry
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    pub log_format: LogFormat,
    /// Report readiness, health and players to the Agones sidecar
    #[arg(long)]
    pub agones: bool,
    /// When told to stop, first wait this long for the players to leave [default: 0, or 20 with --agones]
    #[arg(long, value_name = "SECONDS")]
    pub drain: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

#[derive(Args)]
pub(crate) struct Backup {
    /// The game's folder or zip
    pub game: PathBuf,
    /// The backup to write
    #[arg(short, long, value_name = "FILE")]
    pub out: PathBuf,
    /// The folder that has its saves [default: the system's data folder]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Restore {
    /// The game's folder or zip
    pub game: PathBuf,
    /// What `player backup` wrote
    pub file: PathBuf,
    /// The folder for its saves [default: the system's data folder]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Join {
    /// The server's name or IP address, and its port if that is not 7777
    #[arg(value_name = "ADDR", value_parser = parse_server)]
    pub address: String,

    #[command(flatten)]
    pub play: Play,
}

#[derive(Args, Clone, Default)]
pub(crate) struct Play {
    /// What other players see you as [default: Player]
    #[arg(long)]
    pub name: Option<String>,

    /// The folder for saves, keys and downloads [default: the system's data folder]
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,

    /// Run in real time with no window or GPU
    #[arg(long)]
    pub headless: bool,

    /// Exit after this many frames, with status 1 if a script raised an error
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,

    /// The window's size in layout pixels [default: game.toml's, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<Vec2>,

    /// The language to start in, such as de or pt-BR [default: the system's]
    #[arg(long, value_name = "TAG", value_parser = parse_language)]
    pub locale: Option<Language>,

    /// Delay what this player sends and receives by this many milliseconds, each way
    #[arg(long, value_name = "MS", value_parser = parse_latency)]
    pub latency: Option<Seconds>,

    /// Lose this percentage of the packets that this player sends and receives
    #[arg(long, value_name = "PERCENT", value_parser = parse_loss)]
    pub loss: Option<f64>,
}

impl Play {
    /// The bad link to simulate, if any.
    pub(crate) fn link(&self) -> Option<Conditions> {
        (self.latency.is_some() || self.loss.is_some()).then(|| Conditions {
            latency: self.latency.unwrap_or_default(),
            loss: self.loss.unwrap_or_default(),
            ..Conditions::default()
        })
    }
}

#[derive(Args)]
pub(crate) struct Test {
    /// The game's folder or zip
    pub game: PathBuf,

    /// Run only the cases that have this text in their file's path or in their name
    pub filter: Option<String>,

    /// Write each test.snapshot to tests/snapshots, instead of comparing it
    #[arg(long)]
    pub update: bool,
}

#[derive(Args)]
pub(crate) struct Screenshot {
    /// The game's folder or zip
    pub game: PathBuf,

    /// The picture to write
    #[arg(value_name = "OUT.png")]
    pub out: PathBuf,

    /// The window's size in layout pixels [default: game.toml's, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<Vec2>,

    /// How many frames of 1/60 s to run first
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u64).range(1..))]
    pub frames: u64,

    /// Pixels in the picture for each layout pixel
    #[arg(long, default_value_t = 1.0, value_parser = parse_scale)]
    pub scale: f32,

    /// The language to start in, such as de or pt-BR [default: en]
    #[arg(long, value_name = "TAG", value_parser = parse_language)]
    pub locale: Option<Language>,
}

#[derive(Args)]
pub(crate) struct New {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// What to start from: a game of menus, a 2D platformer, a 3D shooter, or a 2D game seen from above
    #[arg(long, value_name = "NAME", default_value = "coins", value_parser = ["coins", "platformer", "shooter", "topdown"], ignore_case = true)]
    pub template: String,
}

#[derive(Args)]
pub(crate) struct Edit {
    /// The game's folder
    pub game: PathBuf,
    /// A scene's or prefab's name, or its path, which may be a new one [default: main]
    pub scene: Option<String>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Args)]
pub(crate) struct Types {
    /// Write them into this game's folder instead, with a copy of the standard library
    pub game: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Check {
    /// The game's folder or zip
    pub game: PathBuf,

    /// List the files that clients are given
    #[arg(long)]
    pub public: bool,

    /// Count warnings as errors
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub(crate) struct Pack {
    /// The game's folder or zip
    pub game: PathBuf,

    /// The file or folder to write
    #[arg(short, long, value_name = "OUT")]
    pub out: PathBuf,

    /// Write an executable: this player, with the game fused into it
    #[arg(long)]
    pub exe: bool,

    /// Write the executable for this system, with its player from the runtimes folder
    #[arg(
        long = "for",
        value_name = "SYSTEM",
        ignore_case = true,
        conflicts_with = "app"
    )]
    pub system: Option<System>,

    /// Write a macOS bundle, which can be signed
    #[arg(long, conflicts_with = "exe")]
    pub app: bool,

    /// Write a site that plays in a browser: a folder, or a zip if OUT ends in .zip
    #[arg(long, conflicts_with_all = ["exe", "system", "app", "runtime"])]
    pub web: bool,

    /// Use this player instead, such as one for another system
    #[arg(long, value_name = "FILE")]
    pub runtime: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum System {
    Windows,
    Linux,
    Macos,
}

#[derive(Args)]
pub(crate) struct Completions {
    #[arg(ignore_case = true)]
    pub shell: clap_complete::Shell,
}

impl Arguments {
    /// Reads the command line. For help or bad usage, it prints that and exits.
    pub(crate) fn read() -> Command {
        let arguments = Self::try_parse().unwrap_or_else(|error| {
            if error.kind() == ErrorKind::DisplayHelp
                && let Ok(Some(Source::Packed(file))) = Source::fused()
            {
                Self::as_players_see(&packed_name(&file)).get_matches();
            }
            error.exit()
        });

        arguments.command.unwrap_or(Command::Run(arguments.run))
    }

    /// The command line of a packed game, whose help leaves out what only an author needs.
    fn as_players_see(game: &str) -> clap::Command {
        const FOR_PLAYERS: [&str; 2] = ["serve", "join"];

        Self::command()
            .about(format!("Plays {game}."))
            .after_help(None)
            .mut_arg("game", |game| game.hide(true))
            .mut_subcommands(|command| {
                let is_for_players = FOR_PLAYERS.contains(&command.get_name());
                command.hide(!is_for_players)
            })
    }
}

/// Parses an address to listen on. A bare port listens on loopback only, as the default does.
fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text
        .trim_start_matches(':')
        .parse()
        .ok()
        .map(|port| (Ipv4Addr::LOCALHOST, port).into());
    let ip = text
        .parse::<IpAddr>()
        .ok()
        .map(|ip| (ip, marquee_transport::DEFAULT_PORT).into());
    let both = || text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);

    port.or(ip)
        .or_else(both)
        .ok_or("an address is one of this machine's and a port, such as 0.0.0.0:7777")
}

fn parse_server(text: &str) -> Result<String, &'static str> {
    let has_bad_port = text.parse::<IpAddr>().is_err()
        && !text.ends_with(']')
        && text
            .rsplit_once(':')
            .is_some_and(|(_, port)| port.parse::<u16>().is_err());

    match text.is_empty() || text.contains(char::is_whitespace) || has_bad_port {
        true => Err(
            "an address is a name or an IP address and perhaps a port, such as 192.168.1.5:7777",
        ),
        false => Ok(text.to_owned()),
    }
}

fn parse_latency(text: &str) -> Result<Seconds, &'static str> {
    let milliseconds = text
        .trim_end_matches("ms")
        .parse()
        .ok()
        .filter(|time| (0.0..=5000.0).contains(time));
    milliseconds
        .map(|time: f64| Seconds(time / 1000.0))
        .ok_or("a latency is 0 to 5000 milliseconds, such as 75")
}

fn parse_loss(text: &str) -> Result<f64, &'static str> {
    let percent = text
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|share| (0.0..=100.0).contains(share));
    percent
        .map(|share: f64| share / 100.0)
        .ok_or("a loss is a percentage from 0 to 100, such as 2")
}

fn parse_language(text: &str) -> Result<Language, String> {
    Language::parse(text).map_err(|error| error.to_string())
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
            "a size is a width and a height from 1 to {LARGEST_SIDE}, such as 1280x720"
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

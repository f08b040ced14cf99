//! One version of a game: its files, as each side may see them, and what its data files say.

use std::collections::BTreeMap;

use std::sync::Arc;

use marquee_bindings::find_syntax_error;
use marquee_content::{Change, DataFormat, Files, GamePath, Library, Manifest, Problem, Role};

#[derive(Clone)]
pub struct Game {
    /// The game's name if its manifest gives none.
    folder_name: String,
    pub(crate) files: Arc<Files>,
    pub(crate) client_files: Arc<Files>,
    pub(crate) library: Arc<Library>,
    /// Saved changes that are not applied yet, because they have errors or need a file that is missing.
    held_back: BTreeMap<GamePath, (Change, Vec<Problem>)>,
}

impl Game {
    pub fn new(folder_name: &str, files: Files) -> Self {
        let library = Arc::new(Library::read(&files));
        Self::assemble(folder_name.to_owned(), files, library, BTreeMap::new())
    }

    pub fn name(&self) -> &str {
        self.manifest().name.as_deref().unwrap_or(&self.folder_name)
    }

    /// What the game is known by in a store that servers share. Games with no `id` count as one.
    pub fn shared_id(&self) -> &str {
        self.manifest().id.as_deref().unwrap_or_default()
    }

    pub fn manifest(&self) -> &Manifest {
        &self.library.manifest
    }

    pub(crate) fn tick_length(&self) -> marquee_world::Seconds {
        marquee_world::Seconds(1.0 / f64::from(self.manifest().tick_rate))
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The files that clients download.
    pub fn public_files(&self) -> impl Iterator<Item = &GamePath> {
        self.files.paths().filter(|path| self.files.is_public(path))
    }

    /// Whether the game has a client script, a server script or a main scene.
    pub fn is_playable(&self) -> bool {
        let starts =
            |path: &GamePath| matches!(path.role(), Some(Role::ClientScript | Role::ServerScript));
        self.files
            .paths()
            .any(|path| starts(path) || path.as_str().eq_ignore_ascii_case("scenes/main.ron"))
    }

    /// Every problem that can be found without running the game, sorted.
    pub fn check(&self) -> Vec<Problem> {
        let luau = self.files.paths().filter(|path| path.role().is_some());
        let mut problems: Vec<_> = luau
            .filter_map(|path| find_syntax_error(&self.files, path))
            .collect();

        problems.extend(
            self.library
                .problems
                .iter()
                .chain(&self.library.warnings)
                .cloned()
                .chain(self.library.missing_files(&self.files))
                .chain(self.library.broken_images(&self.files))
                .chain(self.library.broken_meshes(&self.files))
                .chain(self.library.broken_shaders_and_maps(&self.files)),
        );
        problems.sort();
        problems
    }

    /// Warnings about files that look like part of the game but are never read or run.
    pub fn ignored_files(&self) -> impl Iterator<Item = String> {
        let is_wrapped = !self.files.paths().any(|path| {
            Library::reads(path) && !path.as_str().contains('/')
                || path.as_str().starts_with("scenes/")
        });

        self.files.paths().filter_map(move |path| {
            let name = path.as_str();
            match name
                .strip_suffix("/scenes/main.ron")
                .or(name.strip_suffix("/game.toml"))
            {
                Some(folder) if is_wrapped => Some(format!(
                    "{path} is not read; if the game is the folder {folder}, give or zip that alone"
                )),
                _ if path.role() == Some(Role::ClientScript) && path.is_server_only() => Some(
                    format!("{path} never runs, since a folder named server stays on the server"),
                ),
                _ => None,
            }
        })
    }

    /// Warnings for the author about faults that do not stop the game from running.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let warnings = self
            .library
            .missing_scripts(&self.files)
            .into_iter()
            .chain(self.library.warnings.clone());

        self.ignored_files()
            .chain(warnings.map(|warning| warning.to_string()))
    }

    /// The errors in the game's data files and in its held-back changes.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        let current = self
            .library
            .problems
            .iter()
            .filter(|problem| !self.held_back.contains_key(&problem.path));
        current.chain(self.held_back.values().flat_map(|(_, problems)| problems))
    }

    /// Applies the changes that cause no errors, and holds back the rest. Returns the new version of the
    /// game and the paths that were applied.
    pub(crate) fn with_changes(&self, changes: Vec<Change>) -> (Self, Vec<GamePath>) {
        let waiting = self.held_back.values().map(|(change, _)| change.clone());
        let mut pending: BTreeMap<_, _> = waiting
            .chain(changes)
            .map(|change| (change.0.clone(), change))
            .collect();

        let (mut files, mut library, mut held_back) = (
            Files::clone(&self.files),
            self.library.clone(),
            BTreeMap::new(),
        );
        let mut undo: BTreeMap<_, _> = pending
            .iter()
            .map(|(path, change)| (path.clone(), files.apply(change.clone())))
            .collect();

        let luau = pending
            .keys()
            .filter(|path| path.role().is_some() && files.contains(path));
        let mut problems: Vec<_> = luau
            .filter_map(|path| find_syntax_error(&files, path))
            .collect();
        // A file that was never valid may not be meant as data, so only breaking one counts.
        problems.extend(
            pending
                .keys()
                .filter(|path| files.contains(path) && !Library::reads(path))
                .filter_map(|path| {
                    let format = DataFormat::of(path)?;
                    format
                        .read(path, &files)
                        .err()
                        .filter(|_| format.read(path, &self.files).is_ok())
                }),
        );
        let reads_data = pending.keys().any(Library::reads);

        loop {
            if reads_data {
                library = Arc::new(Library::read(&files));
                problems.extend(
                    library
                        .problems
                        .iter()
                        .filter(|new| {
                            pending.contains_key(&new.path) || !self.library.problems.contains(new)
                        })
                        .cloned(),
                );
            }
            let culprits = changes_to_hold_back(&problems, &pending);
            if culprits.is_empty() {
                break;
            }

            for (path, problems) in culprits {
                undo.remove(&path).map(|undo| files.apply(undo));
                held_back.extend(
                    pending
                        .remove(&path)
                        .map(|change| (path, (change, problems))),
                );
            }
            problems.clear();
        }

        (
            Self::assemble(self.folder_name.clone(), files, library, held_back),
            pending.into_keys().collect(),
        )
    }

    fn assemble(
        folder_name: String,
        mut files: Files,
        library: Arc<Library>,
        held_back: BTreeMap<GamePath, (Change, Vec<Problem>)>,
    ) -> Self {
        files.asset_ids = library.manifest.assets.clone();
        files.sheets = library.manifest.sheets.clone();
        files.slices = library.manifest.slices.clone();

        Self {
            folder_name,
            client_files: Arc::new(files.for_client()),
            files: Arc::new(files),
            library,
            held_back,
        }
    }
}

/// The changes to hold back, each with its problems: those that are broken themselves or else, when
/// only other files have broken, every change to a data file.
fn changes_to_hold_back(
    problems: &[Problem],
    pending: &BTreeMap<GamePath, Change>,
) -> Vec<(GamePath, Vec<Problem>)> {
    let own = |path: &GamePath| {
        problems
            .iter()
            .filter(|problem| problem.path == *path)
            .cloned()
            .collect::<Vec<_>>()
    };
    let broken: Vec<_> = pending
        .keys()
        .map(|path| (path.clone(), own(path)))
        .filter(|(_, own)| !own.is_empty())
        .collect();

    if !broken.is_empty() || problems.is_empty() {
        return broken;
    }
    pending
        .keys()
        .filter(|path| Library::reads(path))
        .map(|path| (path.clone(), problems.to_vec()))
        .collect()
}

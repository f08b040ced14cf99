//! What the window and `--headless` both do: run a game or the welcome screen, reload what is saved,
//! and start again or start another.

use marquee_content::{Manifest, Watcher};
use marquee_input::{Button, InputEvent};
use marquee_session::{Game, Log, Mode, Session, Setup};
use marquee_world::Seconds;

use crate::failure::{Failure, say};
use crate::source::Source;

/// A game that has been read and not yet started; with no source, the welcome screen.
pub(crate) struct Opened(Option<(Source, Game, Option<Watcher>)>);

impl Opened {
    pub(crate) fn new(source: Option<Source>) -> Result<Self, Failure> {
        let open = |source: Source| {
            source
                .open_to_play()
                .map(|(game, watcher)| (source, game, watcher))
        };
        source.map(open).transpose().map(Self)
    }

    pub(crate) fn manifest(&self) -> Manifest {
        self.0
            .as_ref()
            .map(|(_, game, _)| game.manifest().clone())
            .unwrap_or_default()
    }
}

pub(crate) struct Playthrough {
    pub session: Session,
    source: Option<Source>,
    watcher: Option<Watcher>,
    /// Those of sessions that have ended.
    earlier_errors: usize,
}

/// What a frame did besides run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turnover {
    None,
    Reloaded,
    NewSession,
}

impl Playthrough {
    pub(crate) fn start(opened: Opened, setup: Setup) -> Result<Self, Failure> {
        let (session, source, watcher) = match opened.0 {
            Some((source, game, watcher)) => (
                Session::start(&game, Log::default(), Mode::Play, setup)?,
                Some(source),
                watcher,
            ),
            None => (
                Session::welcome(
                    Source::built_in()
                        .into_iter()
                        .map(|(name, _)| name)
                        .collect(),
                    setup,
                )?,
                None,
                None,
            ),
        };

        Ok(Self {
            session,
            source,
            watcher,
            earlier_errors: 0,
        })
    }

    /// `dropped` is a path that has been dropped on the window, which the welcome screen opens.
    pub(crate) fn advance(
        &mut self,
        dt: Seconds,
        input: &[InputEvent],
        dropped: Option<&std::path::Path>,
    ) -> Turnover {
        let changes = self
            .watcher
            .as_mut()
            .map(Watcher::take_changes)
            .unwrap_or_default();
        let turnover = if changes.is_empty() {
            Turnover::None
        } else {
            Turnover::Reloaded
        };
        if turnover == Turnover::Reloaded {
            self.session.reload(changes);
        }

        let restarts = self.is_tapped("F5", input);
        if self.is_tapped("F11", input) {
            let client = self.session.client_mut();
            client.set_fullscreen(!client.is_fullscreen());
        }
        self.session.advance(dt, input);

        let chosen = self.session.take_choice().and_then(|choice| {
            Source::built_in()
                .into_iter()
                .find(|(name, _)| *name == choice)
        });
        let next = match &self.source {
            Some(source) => restarts.then(|| Ok(source.clone())),
            None => dropped
                .map(Source::at)
                .or(chosen.map(|(_, source)| Ok(source))),
        };

        match next.map(|source| self.switch_to(source?)) {
            Some(Ok(())) => return Turnover::NewSession,
            Some(Err(failure)) => {
                let message = failure.message.unwrap_or_default();
                say(format_args!("error: {message}"));
                self.session.show_failure(message);
            }
            None => {}
        }
        turnover
    }

    /// Returns how many errors the scripts raised.
    pub(crate) fn close(mut self) -> usize {
        self.earlier_errors + self.session.close()
    }

    /// It goes by the release, so a key that repeats acts once. A key that the game uses is the game's.
    fn is_tapped(&self, name: &str, input: &[InputEvent]) -> bool {
        Button::named(name).is_some_and(|key| {
            input.contains(&InputEvent::Up(key)) && !self.session.client().is_used_by_game(key)
        })
    }

    /// What is running goes on if the other cannot be opened.
    fn switch_to(&mut self, source: Source) -> Result<(), Failure> {
        let (opened, setup) = (Opened::new(Some(source))?, self.session.client().setup());
        let earlier_errors = self.earlier_errors + self.session.close();

        *self = Self {
            earlier_errors,
            ..Self::start(opened, setup)?
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use marquee_session::TICK;

    use super::*;

    fn welcome() -> Playthrough {
        let viewport = marquee_ui::Viewport {
            size: glam::Vec2::new(640.0, 360.0),
            scale: 1.0,
        };
        Opened::new(None)
            .and_then(|opened| Playthrough::start(opened, viewport.into()))
            .ok()
            .unwrap()
    }

    #[test]
    fn the_welcome_screen_plays_a_built_in_game() {
        let (mut playthrough, south) = (welcome(), Button::named("PadSouth").unwrap());
        playthrough.advance(
            TICK,
            &[InputEvent::Down(south), InputEvent::Up(south)],
            None,
        );
        playthrough.advance(TICK, &[], None);

        assert_eq!(playthrough.session.game().name(), "Lanterns");
        assert_eq!(playthrough.close(), 0);
    }

    #[test]
    fn the_welcome_screen_outlives_a_bad_drop_and_runs_a_good_one() {
        let (mut playthrough, folder) = (welcome(), tempfile::tempdir().unwrap());
        assert!(playthrough.advance(TICK, &[], Some(folder.path())) == Turnover::None);

        std::fs::write(
            folder.path().join("a.client.lua"),
            "Window.Title = 'Dropped'",
        )
        .unwrap();
        assert!(playthrough.advance(TICK, &[], Some(folder.path())) == Turnover::NewSession);
        assert_eq!(&*playthrough.session.client().title(), "Dropped");
    }
}

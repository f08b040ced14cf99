//! Taking saved files into a running game, and telling its author of those that are broken.

use marquee_content::{Change, GamePath, Problem};
use marquee_world::Side;

use crate::{Client, Server, Session};

impl Server {
    /// One batch of saves. A file that is broken changes nothing until it is mended.
    pub fn reload(&mut self, changes: Vec<Change>) {
        self.reload_after(changes, || {});
    }

    /// `prepare` is called if anything is to change, once all that came before has been sent.
    /// Returns the files that changed.
    fn reload_after(&mut self, changes: Vec<Change>, prepare: impl FnOnce()) -> Vec<GamePath> {
        let saved: Vec<_> = changes.iter().map(|(path, _)| path.clone()).collect();
        let changed;
        (self.game, changed) = self.game.with_changes(changes);
        self.uncompiled
            .retain(|problem| !saved.contains(&problem.path));
        self.reported
            .retain(|problem| !saved.contains(&problem.path));

        if !changed.is_empty() {
            // What the server removes from here on is the reload's doing.
            self.send_changes();
            prepare();

            self.state
                .borrow_mut()
                .reload_assets(&self.game.files, &changed);
            self.scripts.reload(
                self.game.files.clone(),
                self.game.library.clone(),
                &changed,
                Vec::new(),
            );
            self.announce_reload(&changed);
            self.send_changes();
        }

        for warning in self
            .game
            .library
            .warnings
            .iter()
            .filter(|warning| changed.contains(&warning.path))
        {
            self.warn(&warning.to_string());
        }
        self.report_problems();
        changed
    }

    /// Logs each problem once.
    pub(crate) fn report_problems(&mut self) {
        self.uncompiled
            .append(&mut self.state.borrow_mut().game.requests.take_problems());
        self.uncompiled
            .retain(|problem| !problem.path.is_for_tests());
        self.uncompiled.sort();
        self.uncompiled.dedup();

        let mut standing: Vec<_> = self.game.problems().cloned().collect();
        standing.sort();
        standing.dedup();

        for problem in standing
            .iter()
            .filter(|problem| !self.reported.contains(problem))
        {
            let is_servers = problem.path.role().is_none() || problem.path.is_server_only();
            self.log.error(
                if is_servers {
                    Side::Server
                } else {
                    Side::Client
                },
                &problem.to_string(),
            );
        }
        self.reported = standing;
    }
}

impl Session {
    /// As [`Server::reload`]. A session that has joined another's game has no files of its own.
    pub fn reload(&mut self, changes: Vec<Change>) {
        let Some(server) = &mut self.server else {
            return;
        };
        let mut clients: Vec<_> = [&mut self.client]
            .into_iter()
            .chain(self.guests.iter_mut().flatten())
            .collect();

        let changed = server.reload_after(changes, || {
            clients
                .iter_mut()
                .for_each(|client| client.prepare_for_reload())
        });
        if !changed.is_empty() {
            clients
                .into_iter()
                .for_each(|client: &mut Client| client.reload(&server.game, &changed));
        }
        self.show_problems();
    }

    /// Keeps the overlay equal to the problems that stand.
    pub(crate) fn show_problems(&mut self) {
        let mut broken = self.client.game.state_mut().game.requests.take_problems();

        if let Some(server) = &mut self.server {
            server.uncompiled.append(&mut broken);
            server.report_problems();
            self.client.shell.problems = server
                .reported
                .iter()
                .chain(&server.uncompiled)
                .map(Problem::to_string)
                .collect();
        }
    }
}

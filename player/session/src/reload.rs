//! Hot reload: applying saved files to a running game, and reporting the broken ones to its author.

use marquee_content::{Change, GamePath, Problem};
use marquee_world::Side;

use crate::{Client, Server, Session};

impl Server {
    /// Hot-reloads one batch of saved files. A broken file changes nothing until it is fixed.
    pub fn reload(&mut self, changes: Vec<Change>) {
        let changed = self.begin_reload(changes);
        self.finish_reload(&changed);
    }

    /// Takes in the new files, and returns those that changed.
    fn begin_reload(&mut self, changes: Vec<Change>) -> Vec<GamePath> {
        let saved: Vec<_> = changes.iter().map(|(path, _)| path.clone()).collect();
        let changed;
        (self.game, changed) = self.game.with_changes(changes);
        self.uncompiled
            .retain(|problem| !saved.contains(&problem.path));
        self.reported
            .retain(|problem| !saved.contains(&problem.path));

        if !changed.is_empty() {
            // Flush now, so that every removal in the next tick is one that the reload made.
            self.send_changes();
        }
        changed
    }

    fn finish_reload(&mut self, changed: &[GamePath]) {
        if !changed.is_empty() {
            self.state
                .borrow_mut()
                .reload_assets(&self.game.files, changed);
            self.scripts.reload(
                self.game.files.clone(),
                self.game.library.clone(),
                changed,
                Vec::new(),
            );
            self.announce_reload(changed);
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
    }

    /// Logs each problem once.
    pub(crate) fn report_problems(&mut self) {
        self.uncompiled
            .append(&mut self.state.borrow_mut().game.requests.take_problems());
        self.uncompiled
            .retain(|problem| !problem.path.is_for_tests());
        self.uncompiled.sort();
        self.uncompiled.dedup();

        let mut current_problems: Vec<_> = self.game.problems().cloned().collect();
        current_problems.sort();
        current_problems.dedup();

        for problem in current_problems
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
        self.reported = current_problems;
    }
}

impl Session {
    /// Hot-reloads the server and its clients, as [`Server::reload`] does. Does nothing in a session that
    /// has joined a remote server.
    pub fn reload(&mut self, changes: Vec<Change>) {
        let Some(server) = &mut self.server else {
            return;
        };
        let mut clients: Vec<_> = [&mut self.client]
            .into_iter()
            .chain(
                self.guests
                    .iter_mut()
                    .filter_map(|guest| guest.client.as_mut()),
            )
            .collect();

        let changed = server.call(|server| {
            server.is_reloading = true;
            server.begin_reload(changes)
        });
        clients.retain(|_| !changed.is_empty());
        clients
            .iter_mut()
            .for_each(|client| client.prepare_for_reload());

        let (game, changed) = server.call(move |server| {
            server.finish_reload(&changed);
            (server.game.clone(), changed)
        });
        clients
            .into_iter()
            .for_each(|client: &mut Client| client.reload(&game, &changed));

        server.call(|server| server.is_reloading = false);
        self.show_problems();
    }

    /// Updates the error overlay to list the current problems.
    pub(crate) fn show_problems(&mut self) {
        let mut broken = self.client.game.state_mut().game.requests.take_problems();

        if let Some(server) = &mut self.server {
            self.client.shell.problems = server.call(move |server| {
                server.uncompiled.append(&mut broken);
                server.report_problems();
                server
                    .reported
                    .iter()
                    .chain(&server.uncompiled)
                    .map(Problem::to_string)
                    .collect()
            });
        }
    }
}

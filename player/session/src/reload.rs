//! Taking saved files into a running game, and telling its author of those that are broken.

use marquee_content::{Change, Problem};
use marquee_world::Side;

use crate::{Game, Log, Session};

/// Makes `reported` the problems that stand, and logs those that it lacked.
pub(crate) fn log_new_problems(game: &Game, log: &Log, reported: &mut Vec<Problem>) {
    let mut standing: Vec<_> = game.problems().cloned().collect();
    standing.sort();
    standing.dedup();

    for problem in standing
        .iter()
        .filter(|problem| !reported.contains(problem))
    {
        let is_servers = problem.path.role().is_none() || problem.path.is_server_only();
        log.error(
            if is_servers {
                Side::Server
            } else {
                Side::Client
            },
            &problem.to_string(),
        );
    }
    *reported = standing;
}

impl Session {
    /// One batch of saves. A file that is broken changes nothing until it is mended.
    pub fn reload(&mut self, changes: Vec<Change>) {
        let saved: Vec<_> = changes.iter().map(|(path, _)| path.clone()).collect();
        let (game, changed) = self.game.with_changes(changes);
        self.uncompiled
            .retain(|problem| !saved.contains(&problem.path));
        self.reported
            .retain(|problem| !saved.contains(&problem.path));

        if !changed.is_empty() {
            // What the server removes from here on is the reload's doing.
            self.clients_mut().for_each(crate::Client::send_rows);
            self.server.send_changes();
            self.clients_mut()
                .for_each(crate::Client::prepare_for_reload);

            self.server.reload(&game, &changed);
            let old = self.game.clone();
            self.clients_mut()
                .for_each(|client| client.reload(&old, &game, &changed));
        }

        for slip in game
            .library
            .slips
            .iter()
            .filter(|slip| changed.contains(&slip.path))
        {
            self.log().warn(Side::Server, &slip.to_string());
        }

        self.game = game;
        self.report_problems();
    }

    /// Logs each problem once, and keeps the overlay equal to those that stand.
    pub(crate) fn report_problems(&mut self) {
        for scripts in [&mut self.server.scripts, &mut self.client.game.scripts] {
            self.uncompiled.append(&mut scripts.state_mut().broken);
        }
        self.uncompiled
            .retain(|problem| !problem.path.is_for_tests());
        self.uncompiled.sort();
        self.uncompiled.dedup();

        log_new_problems(&self.game, &self.log, &mut self.reported);
        self.client.screens.problems = self
            .reported
            .iter()
            .chain(&self.uncompiled)
            .map(Problem::to_string)
            .collect();
    }
}

//! A client's reports to the server over a lossy link. Each repeats all that matters, so any may be lost.

use marquee_world::{MoveInput, Seconds};

use crate::Connection;
use crate::datagram::{Cameras, DatagramToServer, Report};
use crate::message::{TickNumber, encode};

/// The seconds between reports when there is news, and when there is none.
const SHORTEST_INTERVAL: f64 = 1.0 / 140.0;
const LONGEST_INTERVAL: f64 = 0.25;

/// A move of the camera is news once it is this many metres.
const CAMERA_TOLERANCE: f32 = 2.0;

/// More than prediction ever leaves unacknowledged.
const MOST_INPUTS: usize = 128;

/// What the server needs to know of a client's frame.
#[derive(Clone, Copy, Default)]
pub struct ClientStatus {
    /// The server time that is being drawn.
    pub seen: Seconds,
    pub cameras: Cameras,
    /// The least time that the client wants between ticks, since applying them is slow.
    pub pace: Seconds,
}

#[derive(Default)]
pub(crate) struct Reporter {
    /// The last report, with any later move inputs added.
    report: Report,
    since_sent: f64,
}

impl Reporter {
    pub(crate) fn add_input(&mut self, input: MoveInput) {
        self.report.inputs.push(input);

        if self.report.inputs.len() > MOST_INPUTS {
            self.acknowledge_inputs(self.report.first_input + 1);
        }
    }

    pub(crate) fn acknowledge_inputs(&mut self, received: u64) {
        let Report {
            inputs,
            first_input,
            ..
        } = &mut self.report;
        let count = received
            .saturating_sub(*first_input)
            .min(inputs.len() as u64);

        inputs.drain(..count as usize);
        *first_input += count;
    }

    pub(crate) fn send(
        &mut self,
        connection: &Connection,
        applied: TickNumber,
        status: ClientStatus,
        dt: Seconds,
    ) {
        let report = &mut self.report;
        let has_news = applied != report.applied
            || !report.inputs.is_empty()
            || status.cameras.position.distance(report.cameras.position) > CAMERA_TOLERANCE;

        self.since_sent += dt.0;
        if self.since_sent
            < if has_news {
                SHORTEST_INTERVAL
            } else {
                LONGEST_INTERVAL
            }
        {
            return;
        }

        self.since_sent = 0.0;
        report.sequence += 1;
        (report.applied, report.seen, report.cameras) = (applied, status.seen, status.cameras);
        report.pace = (status.pace.0 * 1000.0) as u8;
        connection.send_datagram(encode(&DatagramToServer::Report(report.clone())));
    }
}

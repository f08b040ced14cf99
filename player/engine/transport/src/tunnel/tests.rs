use std::cell::Cell;
use std::collections::VecDeque;
use std::pin::pin;
use std::task::Context;

use marquee_chance::damage;

use super::frames::{Frame, Piece, WINDOW};
use super::*;

thread_local! {
    static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

fn end(side: Side, key: &Key) -> Tunnel {
    Tunnel::new(side, key.clone(), Clock(|| NOW.get()))
}

fn frames_of(tunnel: &Tunnel) -> Vec<Vec<u8>> {
    std::iter::from_fn(|| tunnel.lock().take_frame()).collect()
}

fn pass(from: &Tunnel, to: &Tunnel) {
    frames_of(from).iter().for_each(|frame| to.receive(frame));
}

fn now<T>(future: impl Future<Output = T>) -> Option<T> {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    }
}

fn connected() -> (Tunnel, Tunnel) {
    let [client, server] = [Side::Client, Side::Server].map(|side| end(side, &Key::temporary()));

    pass(&client, &server);
    pass(&server, &client);
    pass(&client, &server);
    (client, server)
}

fn fault(tunnel: &Tunnel) -> String {
    tunnel
        .lock()
        .frames
        .end
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default()
}

#[test]
fn each_end_learns_the_other_s_key() {
    let keys = [(); 2].map(|()| Key::temporary());
    let (client, server) = (end(Side::Client, &keys[0]), end(Side::Server, &keys[1]));

    pass(&client, &server);
    assert!(now(server.open()).is_none());
    pass(&server, &client);
    pass(&client, &server);

    let [of_client, of_server] = [server, client].map(|end| now(end.open()).unwrap().unwrap());
    assert_eq!(
        [of_client.fingerprint(), of_server.fingerprint()].map(hex::encode),
        keys.map(|key| key.fingerprint())
    );
    assert_eq!(of_client.binding(), of_server.binding());
}

#[test]
fn a_server_cannot_pass_a_player_s_proof_on_to_another() {
    let [player, relaying] = [Side::Client, Side::Client].map(|side| end(side, &Key::temporary()));
    let [first, second] = [Side::Server, Side::Server].map(|side| end(side, &Key::temporary()));

    for (client, server) in [(&player, &first), (&relaying, &second)] {
        pass(client, server);
        pass(server, client);
    }
    let proof = first.lock().seal.decrypt(&frames_of(&player)[0]).unwrap();

    // The relay's own proof has used the first nonce, which the second server must now skip too.
    second
        .lock()
        .seal
        .decrypt(&frames_of(&relaying)[0])
        .unwrap();
    let passed_on = relaying.lock().seal.close(&proof).unwrap();
    second.receive(&passed_on);

    assert!(now(second.open()).unwrap().is_err());
    assert!(fault(&second).ends_with("a false proof of identity"));
}

#[test]
fn a_recorded_greeting_opens_nothing() {
    let key = Key::temporary();
    let (client, server, again) = (
        end(Side::Client, &key),
        end(Side::Server, &key),
        end(Side::Server, &key),
    );

    for _ in 0..2 {
        for frame in frames_of(&client) {
            server.receive(&frame);
            again.receive(&frame);
        }
        pass(&server, &client);
    }
    assert_eq!(
        [server, again].map(|end| now(end.open()).unwrap().is_ok()),
        [true, false]
    );
}

#[test]
fn a_stream_that_is_not_read_holds_up_neither_the_other_nor_more_than_its_window() {
    let (client, server) = connected();
    let mut sent = 0;

    for _ in 0..200 {
        sent += server
            .lock()
            .frames
            .write(Lane::Messages, &[7; 50_000])
            .map_or(0, Result::unwrap);
        pass(&server, &client);
        pass(&client, &server);
    }
    assert!((WINDOW..WINDOW + 100_000).contains(&sent));

    let mut read = [0; 4];
    server.lock().frames.write(Lane::Files, b"file");
    pass(&server, &client);
    client.lock().frames.read(Lane::Files, &mut read);
    assert_eq!((&read, fault(&client)), (b"file", String::new()));
}

#[test]
fn an_end_that_ignores_the_window_is_cut_off() {
    let (client, server) = connected();
    let piece = || Piece {
        bytes: vec![0; 30_000],
        ..Piece::default()
    };
    let contents = postcard::to_stdvec(&Frame {
        pieces: [piece(), piece()],
        ..Frame::default()
    })
    .unwrap();

    for _ in 0..=WINDOW / 30_000 {
        let frame = client.lock().seal.close(&contents).unwrap();
        server.receive(&frame);
    }
    assert!(fault(&server).ends_with("window holds"));
}

#[test]
fn silence_ends_a_tunnel_and_this_end_s_own_stall_does_not() {
    let (client, _server) = connected();
    let wait = |seconds| {
        NOW.set(NOW.get() + Duration::from_secs(seconds));
        client.tick();
    };

    wait(60);
    assert!(!client.has_ended());
    (0..11).for_each(|_| wait(1));
    assert_eq!(fault(&client), "the connection timed out");
}

#[test]
fn random_damage_to_a_frame_s_contents_never_panics() {
    let mut faults = 0;

    for seed in 0..200 {
        let (client, server) = connected();
        client.lock().frames.write(Lane::Messages, b"some bytes");
        client.lock().frames.send_datagram([1, 2, 3].into());

        let contents = client.lock().frames.take(NOW.get()).unwrap();
        let contents = damage(&contents, &mut fastrand::Rng::with_seed(seed));
        let frame = client.lock().seal.close(&contents).unwrap();
        server.receive(&frame);
        faults += usize::from(server.has_ended());
    }
    assert!(faults > 20);
}

/// A server that sends datagrams at 0.8 of its estimate, as replication does, through a link that queues
/// without end. Returns the bytes a second that arrived in the last 10 s, and their longest delay.
fn saturate(bytes_a_second: f64) -> (f64, Duration) {
    const STEP: Duration = Duration::from_millis(4);
    const LATENCY: Duration = Duration::from_millis(40);

    let ((client, server), mut free_at) = (connected(), NOW.get());
    let (mut down, mut up) = (VecDeque::new(), VecDeque::new());
    let (mut budget, mut arrived, mut longest) = (0.0, 0, Duration::ZERO);

    for step in 0..10_000 {
        let now = NOW.get() + STEP;
        NOW.set(now);

        budget += 0.8 * server.lock().frames.capacity.quality().capacity * STEP.as_secs_f64();
        while budget > 1000.0 {
            budget -= 1000.0;
            server.lock().frames.send_datagram([0; 1000].into());
        }
        for frame in frames_of(&server) {
            free_at =
                free_at.max(now) + Duration::from_secs_f64(frame.len() as f64 / bytes_a_second);
            down.push_back((free_at + LATENCY, now, frame));
        }
        up.extend(
            frames_of(&client)
                .into_iter()
                .map(|frame| (now + LATENCY, frame)),
        );

        while let Some((_, sent, frame)) = down.pop_front_if(|(due, ..)| *due <= now) {
            client.receive(&frame);
            if step >= 7500 {
                (arrived, longest) = (arrived + frame.len(), longest.max(now - sent));
            }
        }
        while let Some((_, frame)) = up.pop_front_if(|(due, _)| *due <= now) {
            server.receive(&frame);
        }
    }
    (arrived as f64 / 10.0, longest)
}

#[test]
fn datagrams_fill_most_of_a_link_without_a_long_queue() {
    for link in [60e3, 125e3, 600e3] {
        let (rate, delay) = saturate(link);
        assert!(
            rate > 0.6 * link && delay < Duration::from_millis(400),
            "{link}: {rate} {delay:?}"
        );
    }
}

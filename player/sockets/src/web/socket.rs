//! Carrying a [`Tunnel`] on a WebSocket.

use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use marquee_replication::Disconnection;
use marquee_transport::stream::LINGER;
use marquee_transport::{MOST_FRAME_BYTES, TIME_OUT, Tunnel};
use marquee_world::{Clock, Side};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use super::requests::Service;
use super::slots::Slot;

const TICK: Duration = Duration::from_millis(100);

pub(super) async fn serve(
    upgraded: Upgraded,
    address: SocketAddr,
    slot: Arc<Slot>,
    service: &Service,
) {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    let tunnel = Tunnel::new(
        Side::Server,
        service.key.clone(),
        Clock(|| STARTED.elapsed()),
    );

    let converse = async {
        if let Ok(Ok(peer)) = timeout(TIME_OUT, tunnel.open()).await
            && let Some(greeted) = service.admission.greet(&peer, address).await
        {
            drop(slot);
            service.admission.carry(&peer, greeted).await;
        }
        tunnel.lose(Disconnection::Closed);
    };
    tokio::join!(converse, carry(&tunnel, upgraded));
}

async fn carry(tunnel: &Tunnel, upgraded: Upgraded) {
    let config = WebSocketConfig::default()
        .read_buffer_size(8 << 10)
        .write_buffer_size(0)
        .max_write_buffer_size(4 * MOST_FRAME_BYTES)
        .max_message_size(Some(MOST_FRAME_BYTES))
        .max_frame_size(Some(MOST_FRAME_BYTES));
    let socket =
        WebSocketStream::from_raw_socket(TokioIo::new(upgraded), Role::Server, Some(config)).await;
    let (mut sink, mut source) = socket.split();

    let read = async {
        while let Some(Ok(message)) = source.next().await {
            if !message.is_ping() && !message.is_pong() && !message.is_close() {
                tunnel.receive(&message.into_data());
            }
        }
    };
    let write = async {
        while let Some(frame) = tunnel.next_frame().await
            && sink.send(Message::binary(frame)).await.is_ok()
        {}

        // Closing TCP first could throw away the last frames, so the far end's own close is waited for.
        let _ = sink.close().await;
        std::future::pending().await
    };
    let keep_time = async {
        while !tunnel.has_ended() {
            sleep(TICK).await;
            tunnel.tick();
        }
        sleep(LINGER).await;
    };

    tokio::select! {
        () = read => {}
        () = write => {}
        () = keep_time => {}
    }
    tunnel.lose(Disconnection::Closed);
}

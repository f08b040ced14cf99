//! Answering one HTTP connection, which gets one file or becomes a WebSocket.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use marquee_transport::Key;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::Site;
use super::slots::Slot;
use crate::admission::Admission;

const SOCKET_PATH: &str = "/socket";

const LONGEST_REQUEST: Duration = Duration::from_secs(5);
const MOST_REQUEST_BYTES: usize = 32 << 10;
/// Enough for the player at 150 kbit/s.
const LONGEST_RESPONSE: Duration = Duration::from_secs(300);

type Response = hyper::Response<Full<Bytes>>;

pub(super) struct Service {
    pub site: Arc<Site>,
    pub key: Key,
    /// A permit for each WebSocket.
    pub players: Arc<Semaphore>,
    pub admission: Arc<Admission>,
}

impl Service {
    pub(super) async fn serve(self: Arc<Self>, stream: TcpStream, address: SocketAddr, slot: Slot) {
        let _ = stream.set_nodelay(true);
        let slot = Arc::new(slot);

        let answer = service_fn(move |request: Request<Incoming>| {
            let (service, slot) = (self.clone(), slot.clone());
            async move {
                let mut response = match request.uri().path() {
                    SOCKET_PATH => service.upgrade(request, address, slot),
                    _ => service.file(&request).await,
                };

                // One request to a connection, so that none can go on for ever.
                response
                    .headers_mut()
                    .entry(header::CONNECTION)
                    .or_insert(HeaderValue::from_static("close"));
                Ok::<_, Infallible>(response)
            }
        });

        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(LONGEST_REQUEST)
            .max_buf_size(MOST_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), answer)
            .with_upgrades();
        let _ = timeout(LONGEST_RESPONSE, connection).await;
    }

    async fn file(&self, request: &Request<Incoming>) -> Response {
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            let mut response = plain(StatusCode::METHOD_NOT_ALLOWED);
            response
                .headers_mut()
                .insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
            return response;
        }
        let Some(file) = self.site.file(request.uri().path()) else {
            return plain(StatusCode::NOT_FOUND);
        };

        let response = hyper::Response::builder()
            .header(header::CONTENT_TYPE, file.media_type)
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(header::CACHE_CONTROL, "no-cache")
            .header(header::VARY, "Accept-Encoding")
            .header(header::ETAG, &file.tag);
        let has = |name, wanted: &str| items(request.headers(), name).any(|item| item == wanted);

        let response = if has("if-none-match", &file.tag) {
            response
                .status(StatusCode::NOT_MODIFIED)
                .body(Full::default())
        } else if has("accept-encoding", "gzip")
            && let Some(gzipped) = file.gzipped().await
        {
            response
                .header(header::CONTENT_ENCODING, "gzip")
                .body(gzipped.into())
        } else {
            response.body(file.bytes.clone().into())
        };
        response.unwrap_or_else(|_| plain(StatusCode::INTERNAL_SERVER_ERROR))
    }

    fn upgrade(
        self: Arc<Self>,
        request: Request<Incoming>,
        address: SocketAddr,
        slot: Arc<Slot>,
    ) -> Response {
        let Ok(response) = create_response_with_body(&request, Full::default) else {
            return plain(StatusCode::BAD_REQUEST);
        };
        // Behind a proxy, this is the first that is known of whose connection it is.
        let address = client_address(address, request.headers());
        let Some(slot) = slot.for_client(address.ip()) else {
            return plain(StatusCode::TOO_MANY_REQUESTS);
        };
        let Ok(permit) = self.players.clone().try_acquire_owned() else {
            return plain(StatusCode::SERVICE_UNAVAILABLE);
        };

        tokio::spawn(async move {
            if let Ok(upgraded) = hyper::upgrade::on(request).await {
                super::socket::serve(upgraded, address, slot, &self).await;
            }
            drop(permit);
        });
        response
    }
}

fn plain(status: StatusCode) -> Response {
    let mut response = Response::new(format!("{status}\n").into());
    *response.status_mut() = status;
    response
}

/// The items of a header that is a list.
fn items<'a>(headers: &'a HeaderMap, name: &str) -> impl Iterator<Item = &'a str> {
    let values = headers
        .get_all(name)
        .into_iter()
        .filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

/// Only a proxy on this machine is believed, and only about the hop that it saw for itself.
fn client_address(connected: SocketAddr, headers: &HeaderMap) -> SocketAddr {
    let forwarded = items(headers, "x-forwarded-for")
        .last()
        .and_then(|ip| ip.parse().ok());

    match forwarded.filter(|_| connected.ip().to_canonical().is_loopback()) {
        Some(ip) => SocketAddr::new(ip, connected.port()),
        None => connected,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proxy_on_this_machine_can_say_where_a_player_is() {
        let mut headers = HeaderMap::new();
        headers.insert(
            "x-forwarded-for",
            "198.51.100.1, 203.0.113.9".parse().unwrap(),
        );

        assert_eq!(
            ["127.0.0.1:5", "192.0.2.1:5"].map(|from| client_address(
                from.parse().unwrap(),
                &headers
            )
            .to_string()),
            ["203.0.113.9:5", "192.0.2.1:5"]
        );
    }
}

//! Telling Agones how a server is, by the REST form of its SDK, which a sidecar serves on the loopback.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper::header::{CONTENT_TYPE, HOST};
use hyper::{Method, Request};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

const DEFAULT_PORT: u16 = 9358;
const BETWEEN_ROUNDS: Duration = Duration::from_millis(100);
/// Agones expects one every 5 s by default.
const BETWEEN_HEALTH_PINGS: Duration = Duration::from_secs(1);
const LONGEST_REQUEST: Duration = Duration::from_secs(1);
const MOST_ANSWER_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Status {
    players: usize,
    capacity: usize,
    is_draining: bool,
}

pub struct Agones {
    status: watch::Sender<Status>,
    addresses: Receiver<String>,
    thread: JoinHandle<()>,
}

impl Agones {
    /// The server is reported ready at its first tick. `warn` is given what the operator should know.
    pub fn start(warn: fn(&str)) -> Result<Self, String> {
        let port = std::env::var("AGONES_SDK_HTTP_PORT")
            .map_or(Ok(DEFAULT_PORT), |port| port.trim().parse());
        let port = port.map_err(|_| "AGONES_SDK_HTTP_PORT is not a port's number")?;
        let ((status, statuses), (found, addresses)) =
            (watch::channel(Status::default()), channel());
        let reporter = Reporter {
            sidecar: (Ipv4Addr::LOCALHOST, port).into(),
            warn,
            failing: Vec::new(),
        };

        let start = || {
            let runtime = crate::runtime()?;
            std::thread::Builder::new()
                .name("agones".into())
                .spawn(move || runtime.block_on(reporter.run(statuses, found)))
        };
        Ok(Self {
            status,
            addresses,
            thread: start().map_err(|error| format!("cannot report to Agones: {error}"))?,
        })
    }

    /// Call it after each tick. Health is reported only while these calls go on.
    pub fn note_tick(&self, players: usize, capacity: usize, is_draining: bool) {
        self.status.send_replace(Status {
            players,
            capacity,
            is_draining,
        });
    }

    /// The address that Agones has given this server, once that is known.
    pub fn take_address(&self) -> Option<String> {
        self.addresses.try_recv().ok()
    }

    /// Tells Agones that the server has ended.
    pub fn shut_down(self) {
        drop(self.status);
        let _ = self.thread.join();
    }
}

struct Reporter {
    sidecar: SocketAddr,
    warn: fn(&str),
    /// The paths whose failure has been warned of.
    failing: Vec<&'static str>,
}

impl Reporter {
    async fn run(mut self, mut statuses: watch::Receiver<Status>, found: Sender<String>) {
        let (mut state, mut counted, mut has_address) = (None, None, false);
        let mut last_ping: Option<Instant> = None;

        while statuses.changed().await.is_ok() {
            let status = *statuses.borrow_and_update();
            let is_due = last_ping.is_none_or(|last| last.elapsed() >= BETWEEN_HEALTH_PINGS);

            // Agones scales away only servers that are ready, so one with players allocates itself.
            let wanted = match state {
                Some(_) if status.players > 0 => "/allocate",
                Some(state) if status.is_draining => state,
                _ => "/ready",
            };
            if state != Some(wanted) && self.call(Method::POST, wanted, json!({})).await.is_some() {
                state = Some(wanted);
            }
            let count = json!({ "count": status.players.to_string(), "capacity": status.capacity.max(status.players).to_string() });
            let may_count = counted != Some(status) && (is_due || self.failing.is_empty());
            if may_count
                && self
                    .call(Method::PATCH, "/v1beta1/counters/players", count)
                    .await
                    .is_some()
            {
                counted = Some(status);
            }
            if is_due {
                last_ping = Some(Instant::now());
                self.call(Method::POST, "/health", json!({})).await;

                if !has_address
                    && let Some(address) = self
                        .call(Method::GET, "/gameserver", Value::Null)
                        .await
                        .as_ref()
                        .and_then(address_of)
                {
                    has_address = found.send(address).is_ok();
                }
            }
            sleep(BETWEEN_ROUNDS).await;
        }
        self.call(Method::POST, "/shutdown", json!({})).await;
    }

    async fn call(&mut self, method: Method, path: &'static str, body: Value) -> Option<Value> {
        let outcome = timeout(LONGEST_REQUEST, request(self.sidecar, method, path, body))
            .await
            .unwrap_or_else(|_| Err("no answer".into()));

        match &outcome {
            Ok(_) => self.failing.retain(|&other| other != path),
            Err(cause) if !self.failing.contains(&path) => {
                self.failing.push(path);
                (self.warn)(&format!(
                    "Agones's sidecar at {} did not take {path}: {cause}",
                    self.sidecar
                ));
            }
            Err(_) => {}
        }
        outcome.ok()
    }
}

async fn request(
    sidecar: SocketAddr,
    method: Method,
    path: &str,
    body: Value,
) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
    let stream = TokioIo::new(tokio::net::TcpStream::connect(sidecar).await?);
    let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
    tokio::spawn(connection);

    let body = Full::new(if body.is_null() {
        Bytes::new()
    } else {
        body.to_string().into()
    });
    let request = Request::builder()
        .method(method)
        .uri(path)
        .header(HOST, sidecar.to_string())
        .header(CONTENT_TYPE, "application/json");
    let (head, body) = sender.send_request(request.body(body)?).await?.into_parts();
    let answer: Value = serde_json::from_slice(
        &Limited::new(body, MOST_ANSWER_BYTES)
            .collect()
            .await?
            .to_bytes(),
    )
    .unwrap_or_default();

    match head.status.is_success() {
        true => Ok(answer),
        false => Err(format!(
            "{} {}",
            head.status,
            answer["message"].as_str().unwrap_or_default()
        )
        .into()),
    }
}

/// A GameServer's address, with the first of its ports.
fn address_of(server: &Value) -> Option<String> {
    let status = &server["status"];
    let (host, port) = (
        status["address"].as_str().filter(|host| !host.is_empty())?,
        status["ports"][0]["port"].as_u64()?,
    );

    Some(if host.contains(':') {
        format!("[{host}]:{port}")
    } else {
        format!("{host}:{port}")
    })
}

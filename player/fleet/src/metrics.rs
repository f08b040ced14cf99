//! `/metrics` for Prometheus, and `/healthz`.

use std::convert::Infallible;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use http_body_util::Full;
use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode};
use hyper_util::rt::TokioIo;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use tokio::sync::Semaphore;

/// A server that has not ticked for this long is unhealthy. It is longer than a runaway script can last.
const LONGEST_STALL: Duration = Duration::from_secs(10);
const LONGEST_REQUEST: Duration = Duration::from_secs(5);
const MOST_CONNECTIONS: usize = 64;

/// What has happened in one tick.
#[derive(Default)]
pub struct Sample {
    pub tick: Duration,
    pub has_overrun: bool,
    pub players: usize,
    pub max_players: usize,
    pub bytes_received: u64,
    pub bytes_sent: u64,
    pub script_errors: usize,
    /// How long the server's own store took to commit, if it had anything to.
    pub commit: Option<Duration>,
    /// How long each shared call took, and whether it succeeded.
    pub shared_calls: Vec<(Duration, bool)>,
}

pub struct Metrics {
    pub address: SocketAddr,
    started: Instant,
    /// In seconds since `started`.
    last_tick: Gauge,
    ticks: Counter,
    tick_seconds: Histogram,
    overruns: Counter,
    players: Gauge,
    max_players: Gauge,
    bytes_received: Counter,
    bytes_sent: Counter,
    script_errors: Counter,
    commit_seconds: Histogram,
    shared_seconds: Histogram,
    shared_failures: Counter,
}

impl Metrics {
    pub fn serve(address: SocketAddr) -> std::io::Result<Self> {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let (listener, mut registry) = (
            TcpListener::bind(address)?,
            Registry::with_prefix("marquee"),
        );
        let (all, seconds) = (&mut registry, || {
            Histogram::new(exponential_buckets(0.00025, 2.0, 16))
        });

        let metrics = Self {
            address: listener.local_addr()?,
            started: Instant::now(),
            last_tick: Gauge::default(),
            ticks: add(all, "ticks", "Ticks run", Counter::default()),
            tick_seconds: add(all, "tick_seconds", "How long a tick takes", seconds()),
            overruns: add(
                all,
                "tick_overruns",
                "Ticks that took longer than they had",
                Counter::default(),
            ),
            players: add(all, "players", "Players in the game", Gauge::default()),
            max_players: add(
                all,
                "max_players",
                "Players that there is room for",
                Gauge::default(),
            ),
            bytes_received: add(
                all,
                "received_bytes",
                "Bytes of players' messages and datagrams",
                Counter::default(),
            ),
            bytes_sent: add(
                all,
                "sent_bytes",
                "Bytes of messages and datagrams to players, without downloads",
                Counter::default(),
            ),
            script_errors: add(
                all,
                "script_errors",
                "Errors that scripts have raised",
                Counter::default(),
            ),
            commit_seconds: add(
                all,
                "store_commit_seconds",
                "How long the server's own store takes to commit",
                seconds(),
            ),
            shared_seconds: add(
                all,
                "shared_store_call_seconds",
                "How long a call to the shared store waits",
                seconds(),
            ),
            shared_failures: add(
                all,
                "shared_store_failures",
                "Calls to the shared store that failed",
                Counter::default(),
            ),
        };
        let site = Arc::new(Site {
            registry,
            started: metrics.started,
            last_tick: metrics.last_tick.clone(),
        });

        listener.set_nonblocking(true)?;
        let runtime = crate::runtime()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        std::thread::Builder::new()
            .name("metrics".into())
            .spawn(move || runtime.block_on(site.accept(listener)))?;
        Ok(metrics)
    }

    pub fn record(&self, sample: &Sample) {
        self.last_tick.set(self.started.elapsed().as_secs() as i64);
        self.ticks.inc();
        self.tick_seconds.observe(sample.tick.as_secs_f64());
        self.overruns.inc_by(sample.has_overrun.into());
        self.players.set(sample.players as i64);
        self.max_players.set(sample.max_players as i64);
        self.bytes_received.inc_by(sample.bytes_received);
        self.bytes_sent.inc_by(sample.bytes_sent);
        self.script_errors.inc_by(sample.script_errors as u64);
        sample
            .commit
            .inspect(|time| self.commit_seconds.observe(time.as_secs_f64()));

        for &(time, has_succeeded) in &sample.shared_calls {
            self.shared_seconds.observe(time.as_secs_f64());
            self.shared_failures.inc_by((!has_succeeded).into());
        }
    }
}

struct Site {
    registry: Registry,
    started: Instant,
    last_tick: Gauge,
}

impl Site {
    async fn accept(self: Arc<Self>, listener: tokio::net::TcpListener) {
        let permits = Arc::new(Semaphore::new(MOST_CONNECTIONS));

        while let Ok(permit) = permits.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let site = self.clone();

            tokio::spawn(async move {
                let answer = service_fn(|request| {
                    std::future::ready(Ok::<_, Infallible>(site.answer(request.uri().path())))
                });
                let connection = http1::Builder::new()
                    .keep_alive(false)
                    .serve_connection(TokioIo::new(stream), answer);
                let _ = tokio::time::timeout(LONGEST_REQUEST, connection).await;
                drop(permit);
            });
        }
    }

    fn answer(&self, path: &str) -> Response<Full<Bytes>> {
        let silence = self
            .started
            .elapsed()
            .saturating_sub(Duration::from_secs(self.last_tick.get() as u64));
        let mut page = String::new();

        let (status, media_type, text) = match path {
            "/metrics" if encode(&mut page, &self.registry).is_ok() => (
                StatusCode::OK,
                "application/openmetrics-text; version=1.0.0; charset=utf-8",
                page,
            ),
            "/healthz" if silence < LONGEST_STALL => {
                (StatusCode::OK, "text/plain", "ok\n".to_owned())
            }
            "/healthz" => (
                StatusCode::SERVICE_UNAVAILABLE,
                "text/plain",
                format!("no tick for {} s\n", silence.as_secs()),
            ),
            _ => (
                StatusCode::NOT_FOUND,
                "text/plain",
                "there is /metrics, and /healthz\n".to_owned(),
            ),
        };
        Response::builder()
            .status(status)
            .header(CONTENT_TYPE, media_type)
            .body(text.into())
            .unwrap_or_default()
    }
}

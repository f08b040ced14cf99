//! The shared store in PostgreSQL. A round of queries is pipelined, and messages go by `NOTIFY`.

use std::collections::HashMap;
use std::error::Error;
use std::future::poll_fn;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use base64::Engine;
use bytes::BytesMut;
use futures_util::future::try_join_all;
use percent_encoding::percent_decode_str;
use tokio::runtime::Runtime;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};
use tokio_postgres::{AsyncMessage, Client, Config, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::sql::{Cell, Database, Dialect, Fault, Query, Rows, query};
use super::tls;

/// A connection that has been silent for this long is checked, since a dead one would bring no messages.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

const DIALECT: Dialect = Dialect {
    begin_writing: "BEGIN ISOLATION LEVEL READ COMMITTED",
    begin_snapshot: "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    // The number is "MRQF".
    before_migrating: &["SELECT pg_advisory_xact_lock(1297240390)"],
    allow_waiting: "SET LOCAL idle_in_transaction_session_timeout = 0",
    publish: "SELECT pg_notify('marquee', encode($1, 'base64'))",
};

/// A returned call is on disk, whatever the database's default. A server that vanishes in a transaction keeps its locks for 3 s.
const SESSION: &str = "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET idle_in_transaction_session_timeout = 3000; SET jit = off";

pub(super) struct Settings {
    config: Config,
    tls: MakeRustlsConnect,
}

impl Settings {
    /// Reads a URL, after its scheme. An error quotes none of it.
    pub(super) fn parse(url: &str) -> Result<Self, String> {
        let (login, rest) = url.split_at(url.find('@').map_or(0, |at| at + 1));
        let (place, options) = rest.split_once('?').unwrap_or((rest, ""));
        let (mut kept, mut roots, mut verifies) = (Vec::new(), None, false);

        // The client library leaves these two to whoever gives it TLS.
        for option in options.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslmode", "verify-ca" | "verify-full")) => verifies = true,
                Some(("sslrootcert", file)) => {
                    roots = Some(percent_decode_str(file).decode_utf8_lossy())
                }
                _ => kept.push(option),
            }
        }
        verifies |= roots.is_some();
        kept.extend(verifies.then_some("sslmode=require"));

        let config = format!("postgres://{login}{place}?{}", kept.join("&"))
            .parse::<Config>()
            .ok();
        let mut config = config.filter(|config| !place.contains('@') && !config.get_hosts().is_empty()).ok_or(
            "is not a URL such as postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=verify-full; in a password, write @ as %40 and % as %25",
        )?;
        if config.get_application_name().is_none() {
            config.application_name("marquee");
        }
        let tls = if verifies {
            tls::verifying(roots.as_deref())?
        } else {
            tls::encrypting()
        };
        Ok(Self {
            config,
            tls: MakeRustlsConnect::new(tls),
        })
    }
}

pub(super) struct Postgres {
    client: Client,
    statements: HashMap<&'static str, Statement>,
    published: Receiver<String>,
    is_listening: bool,
    last_heard: Instant,
    deadline: Instant,
    runtime: Driver,
}

/// Runs the connection's task, but only while a call waits on it.
struct Driver(Option<Runtime>);

impl Driver {
    fn wait<T>(
        &self,
        deadline: Instant,
        work: impl Future<Output = Result<T, tokio_postgres::Error>>,
    ) -> Result<T, Fault> {
        let runtime = self.0.as_ref().expect("it is there until it is dropped");
        let outcome =
            runtime.block_on(async { tokio::time::timeout_at(deadline.into(), work).await });
        Ok(outcome.map_err(|_| Fault::Passing("it does not answer".to_owned()))??)
    }
}

impl Drop for Driver {
    /// A DNS lookup cannot be cancelled, and is not worth waiting for.
    fn drop(&mut self) {
        self.0
            .take()
            .into_iter()
            .for_each(Runtime::shutdown_background);
    }
}

impl Postgres {
    pub(super) fn open(settings: &Settings, deadline: Instant) -> Result<Self, Fault> {
        let runtime = Driver(Some(
            crate::runtime().map_err(|error| Fault::Passing(error.to_string()))?,
        ));
        let (sender, published) = channel();

        let client = runtime.wait(deadline, async {
            let (client, mut connection) = settings.config.connect(settings.tls.clone()).await?;
            tokio::spawn(async move {
                while let Some(Ok(message)) =
                    poll_fn(|context| connection.poll_message(context)).await
                {
                    if let AsyncMessage::Notification(notification) = message {
                        let _ = sender.send(notification.payload().replace('\n', ""));
                    }
                }
            });
            client.batch_execute(SESSION).await.map(|()| client)
        })?;
        Ok(Self {
            client,
            statements: HashMap::new(),
            published,
            is_listening: false,
            last_heard: Instant::now(),
            deadline,
            runtime,
        })
    }
}

impl Database for Postgres {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn set_deadline(&mut self, deadline: Instant) {
        self.deadline = deadline;
    }

    fn run(&mut self, queries: &[Query]) -> Result<Vec<Rows>, Fault> {
        let (client, statements) = (&self.client, &mut self.statements);

        let results = self.runtime.wait(self.deadline, async {
            for Query { sql, .. } in queries {
                if !statements.contains_key(sql) {
                    let own =
                        sql.replace("unixepoch()", "CAST(extract(epoch FROM now()) AS BIGINT)");
                    statements.insert(sql, client.prepare(&own).await?);
                }
            }
            // Each is sent when it is first polled, and they are polled in order.
            let run = async |query: &Query| {
                let parameters = Vec::from_iter(
                    query
                        .parameters
                        .iter()
                        .map(|cell| cell as &(dyn ToSql + Sync)),
                );
                let rows = client.query(&statements[query.sql], &parameters).await?;
                rows.iter()
                    .map(|row| (0..row.len()).map(|column| row.try_get(column)).collect())
                    .collect::<Result<Rows, _>>()
            };
            try_join_all(queries.iter().map(run)).await
        })?;
        self.last_heard = Instant::now();
        Ok(results)
    }

    fn listen(&mut self) -> Result<(), Fault> {
        if !std::mem::replace(&mut self.is_listening, true) {
            self.run_one(query!("LISTEN marquee"))?;
        }
        Ok(())
    }

    fn take_published(&mut self) -> Result<Vec<Vec<u8>>, Fault> {
        if self.client.is_closed() || self.last_heard.elapsed() > LONGEST_SILENCE {
            self.run_one(query!("SELECT true"))?;
        }
        // The first turn reads the socket, and the second runs the task that it woke.
        self.runtime.wait(self.deadline, async {
            tokio::task::yield_now().await;
            tokio::task::yield_now().await;
            Ok(())
        })?;
        Ok(self
            .published
            .try_iter()
            .filter_map(|text| base64::prelude::BASE64_STANDARD.decode(text).ok())
            .collect())
    }
}

type Converted<T> = Result<T, Box<dyn Error + Sync + Send>>;

impl ToSql for Cell {
    fn to_sql(&self, wanted: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(integer) => integer.to_sql_checked(wanted, out),
            Self::Real(real) => real.to_sql_checked(wanted, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(wanted, out),
            Self::Text(text) => text.to_sql_checked(wanted, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl FromSql<'_> for Cell {
    fn from_sql(found: &Type, raw: &[u8]) -> Converted<Self> {
        Ok(match *found {
            Type::INT8 => Self::Integer(FromSql::from_sql(found, raw)?),
            Type::FLOAT8 => Self::Real(FromSql::from_sql(found, raw)?),
            Type::TEXT => Self::Text(FromSql::from_sql(found, raw)?),
            _ => Self::Bytes(raw.to_vec()),
        })
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self::Null)
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

impl From<tokio_postgres::Error> for Fault {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(refusal) = error.as_db_error() else {
            return Self::Passing(
                error
                    .source()
                    .map_or(error.to_string(), |cause| format!("{error}: {cause}")),
            );
        };
        // These classes are a lost connection, a read-only standby, a rollback, a lack of resources, and a shutdown.
        match ["08", "25", "40", "53", "57"]
            .iter()
            .any(|class| refusal.code().code().starts_with(class))
        {
            true => Self::Passing(refusal.message().to_owned()),
            false => Self::Lasting(refusal.message().to_owned()),
        }
    }
}

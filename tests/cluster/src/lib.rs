//! A real PostgreSQL in a temporary folder, with a password and TLS.
#![cfg(unix)]

use std::fs::Permissions;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const PASSWORD: &str = "correct-horse";

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Cluster {
    folder: TempDir,
    pub port: u16,
}

impl Cluster {
    /// Makes one, and starts it. It takes connections only over TLS.
    pub fn create() -> Self {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        let cluster = Self {
            folder: tempfile::tempdir().unwrap(),
            port,
        };
        let folder = cluster.folder.path();

        std::fs::set_permissions(folder, Permissions::from_mode(0o777)).unwrap();
        std::fs::write(folder.join("password"), PASSWORD).unwrap();
        run(cluster
            .program("initdb")
            .args("-D data -U marquee --pwfile password --no-sync --no-locale".split(' ')));

        let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost -keyout data/server.key -out server.crt";
        let extensions = [
            "-addext",
            "subjectAltName=DNS:localhost",
            "-addext",
            "basicConstraints=critical,CA:FALSE",
        ];
        run(cluster
            .program("openssl")
            .args(request.split(' '))
            .args(extensions));

        let settings = format!(
            "port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nssl = on\nssl_cert_file = '../server.crt'\n"
        );
        std::fs::write(folder.join("data/postgresql.auto.conf"), settings).unwrap();
        std::fs::write(
            folder.join("data/pg_hba.conf"),
            "hostssl all all 127.0.0.1/32 scram-sha-256\n",
        )
        .unwrap();
        cluster.start();
        cluster
    }

    pub fn url(&self) -> String {
        format!(
            "postgres://marquee:{PASSWORD}@127.0.0.1:{}/postgres",
            self.port
        )
    }

    /// Its certificate, which is for `localhost` and signs itself.
    pub fn certificate(&self) -> PathBuf {
        self.folder.path().join("server.crt")
    }

    pub fn start(&self) {
        run(self
            .program("pg_ctl")
            .args("start -D data -l log -w -t 240".split(' ')));
    }

    /// Ends it with no checkpoint, as a crash would.
    pub fn crash(&self) {
        run(self
            .program("pg_ctl")
            .args("stop -D data -m immediate".split(' ')));
    }

    /// Runs SQL, and returns the rows with `|` between their columns.
    pub fn sql(&self, sql: &str) -> String {
        run(self
            .program("psql")
            .args(["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", sql, &self.url()]))
    }

    /// One of PostgreSQL's programs. Debian keeps them off the `PATH`.
    pub fn program(&self, name: &str) -> Command {
        let versions = Path::new("/usr/lib/postgresql")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let found = versions
            .map(|version| version.path().join("bin").join(name))
            .filter(|path| path.exists())
            .max();
        let mut command = Command::new(found.unwrap_or(name.into()));

        if self.folder.path().metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
            .current_dir(self.folder.path())
            .env("HOME", self.folder.path());
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self
            .program("pg_ctl")
            .args("stop -D data -m immediate".split(' '))
            .output();
    }
}

/// Returns what a program prints, and panics if it fails.
pub fn run(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}; `make test` installs PostgreSQL"));

    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

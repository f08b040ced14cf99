//! Hosting and joining over this machine's sockets.

use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::Arc;

use indicatif::ProgressBar;
use marquee_playthrough::{DataFolder, Failure, Sockets, print};
use marquee_session::Game;
use marquee_sockets::{ListenOptions, Site, WebPort};
use marquee_transport::{JoinAttempt, JoinOptions, Listener, Progress};

use crate::site;

#[derive(Default)]
pub(crate) struct DesktopSockets {
    web: Option<Web>,
    /// The terminal's progress bar, made once there is something to download.
    bar: Option<ProgressBar>,
}

struct Web {
    address: SocketAddr,
    site: Arc<Site>,
    /// The port, until it is first listened on. It is bound again on each restart.
    first: Option<TcpListener>,
}

impl DesktopSockets {
    /// With `web`, a page is served there whenever the game listens.
    pub(crate) fn new(web: Option<(SocketAddr, &Game)>) -> Result<Self, Failure> {
        let prepare = |(address, game)| -> Result<Web, Failure> {
            let (site, first) = (
                Arc::new(Site::new(site::for_joining(game)?)),
                bind_web(address)?,
            );
            Ok(Web {
                address: first.local_addr()?,
                site,
                first: Some(first),
            })
        };

        Ok(Self {
            web: web.map(prepare).transpose()?,
            bar: None,
        })
    }
}

impl Sockets for DesktopSockets {
    fn bind(&self, address: SocketAddr) -> Result<UdpSocket, Failure> {
        marquee_sockets::bind(address)
            .map_err(|error| format!("cannot listen on {address}: {error}").into())
    }

    fn listen(
        &mut self,
        socket: UdpSocket,
        data: &DataFolder,
        max_players: usize,
    ) -> Result<Listener, Failure> {
        let mut options = ListenOptions {
            password: DataFolder::password(),
            ..ListenOptions::new(data.server_key()?)
        };
        if let Some(Web {
            address,
            site,
            first,
        }) = &mut self.web
        {
            let listener = first.take().map_or_else(|| bind_web(*address), Ok)?;
            options.web = Some(WebPort {
                listener,
                site: site.clone(),
            });
        }

        marquee_sockets::listen(socket, options, max_players)
            .map_err(|error| format!("cannot listen: {error}").into())
    }

    fn announce(&self, address: SocketAddr) {
        print(format_args!("listening on {address}"));
        if let Some(web) = &self.web {
            print(format_args!("web page at http://{}", web.address));
        }
    }

    fn join(&mut self, address: &str, options: JoinOptions) -> Result<Box<JoinAttempt>, Failure> {
        Ok(marquee_sockets::join(address, options)?)
    }

    fn show_download(&mut self, progress: Option<Progress>) {
        match progress.filter(|progress| progress.bytes > 0) {
            Some(Progress {
                bytes, bytes_done, ..
            }) => self
                .bar
                .get_or_insert_with(|| crate::progress::bar("Downloading", bytes))
                .set_position(bytes_done),
            None => self
                .bar
                .take()
                .iter()
                .for_each(ProgressBar::finish_and_clear),
        }
    }
}

fn bind_web(address: SocketAddr) -> Result<TcpListener, Failure> {
    marquee_sockets::bind_web(address)
        .map_err(|error| format!("cannot serve a page on {address}: {error}").into())
}

//! `csp serve`.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::anyhow;
use clap::Args;
use csp_web::{Host, Origin, Server};
use signal_hook::low_level::emulate_default_handler;

use crate::output::{self, Exit};
use crate::{engine, interrupt};

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp serve                                       Then open http://127.0.0.1:8000
  csp serve --host 0.0.0.0 --port 8080            Let other machines in
  csp serve --allow-host sudoku.example.org       Answer a proxy that serves this name
  csp serve --allow-origin http://localhost:5173  Let another site's pages call the API

The API is described at /api/v1/openapi.json. Ctrl-C stops the server.

Exit status: 0 done, 2 bad usage, or an address that cannot be listened on")]
pub struct Command {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", env = "CSP_PORT", default_value_t = 8000)]
    port: u16,

    /// The address to listen on; the default admits only this machine
    #[arg(long, value_name = "ADDRESS", env = "CSP_HOST", default_value = "127.0.0.1", value_parser = host)]
    host: IpAddr,

    /// Answer to these host names as well as localhost, with commas between them; * is any
    #[arg(long, value_name = "LIST", env = "CSP_ALLOW_HOST", value_delimiter = ',')]
    allow_host: Vec<Host>,

    /// Let pages of these origins call the API, with commas between them; * is any
    #[arg(long, value_name = "LIST", env = "CSP_ALLOW_ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<Origin>,

    /// Give up on a request after this long [default: 10]
    #[arg(long, value_name = "SECONDS", env = "CSP_TIMEOUT", value_parser = engine::seconds)]
    timeout: Option<Duration>,

    /// How many requests to work on at once [default: one for each core, and at least 4]
    #[arg(long, value_name = "N", env = "CSP_THREADS", value_parser = engine::threads)]
    threads: Option<u16>,

    /// How many more requests may wait their turn [default: 512]
    #[arg(long, value_name = "N", env = "CSP_QUEUE")]
    queue: Option<u16>,
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        let server = self.allow_origin.into_iter().fold(Server::new(), Server::allow_origin);
        let mut server = self.allow_host.into_iter().fold(server, Server::allow_host);
        if let Some(time) = self.timeout {
            server = server.time_limit(time);
        }
        if let Some(threads) = self.threads {
            server = server.threads(usize::from(threads));
        }
        if let Some(queue) = self.queue {
            server = server.queue(usize::from(queue));
        }

        let (sender, signalled) = mpsc::channel();
        let mut first = Some(sender);
        // A second signal ends the program without waiting for the requests under way.
        interrupt::on_signal(move |signal| match first.take() {
            Some(sender) => _ = sender.send(()),
            None => _ = emulate_default_handler(signal),
        })?;
        let running = server.start((self.host, self.port).into()).map_err(|error| {
            let cure = match error.kind() {
                ErrorKind::AddrInUse | ErrorKind::PermissionDenied => {
                    "; choose another with --port"
                }
                ErrorKind::AddrNotAvailable => "; --host must be an address of this machine",
                _ => "",
            };
            anyhow!("cannot listen on port {} of {}: {error}{cure}", self.port, self.host)
        })?;
        output::note(format_args!("Serving on http://{} (Ctrl-C stops)", running.address()));
        signalled.recv()?;
        running.stop();
        Ok(Exit::Done)
    }
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    let text = if text == "localhost" { "127.0.0.1" } else { text };
    text.parse().map_err(|_| "expected an IP address, such as 127.0.0.1 or 0.0.0.0")
}

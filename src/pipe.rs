//! Input from a writer that may be waiting for our answers before it writes more.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

pub use os::{stdin, stdin_is_redirected};

/// How long a writer must be quiet before we take it to be waiting.
const PATIENCE: Duration = Duration::from_millis(50);

/// A pipe or terminal that warns twice before it blocks: [`ErrorKind::WouldBlock`] at once, so that
/// what has been read gets answered, and [`ErrorKind::TimedOut`] after [`PATIENCE`], so that the
/// reader gives up what it holds back.
pub struct Pipe {
    file: File,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Flowing,
    Dry,
    Quiet,
}

impl Pipe {
    pub fn new(file: File) -> Self {
        Self { file, state: State::Flowing }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (state, warning) = match self.state {
            State::Flowing if !os::is_ready(&self.file, Some(Duration::ZERO)) => {
                (State::Dry, ErrorKind::WouldBlock)
            }
            State::Dry if !os::is_ready(&self.file, Some(PATIENCE)) => {
                (State::Quiet, ErrorKind::TimedOut)
            }
            state => {
                if let State::Quiet = state {
                    // The parent may have left the pipe non-blocking.
                    os::is_ready(&self.file, None);
                }
                self.state = State::Flowing;
                return self.file.read(buffer);
            }
        };
        self.state = state;
        Err(warning.into())
    }
}

#[cfg(unix)]
mod os {
    use std::fs::{self, File};
    use std::io::{self, IsTerminal};
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// Standard input without the standard library's buffer, which would hide bytes from `poll`.
    pub fn stdin() -> io::Result<File> {
        io::stdin().as_fd().try_clone_to_owned().map(File::from)
    }

    /// Whether standard input is neither a terminal nor the null device.
    pub fn stdin_is_redirected() -> bool {
        let is_null = || {
            let (input, null) = (stdin()?.metadata()?, fs::metadata("/dev/null")?);
            io::Result::Ok(input.file_type().is_char_device() && input.rdev() == null.rdev())
        };
        !io::stdin().is_terminal() && !is_null().unwrap_or(false)
    }

    /// Waits until a read would not block, or the time is up.
    pub fn is_ready(file: &File, wait: Option<Duration>) -> bool {
        let wait = wait.and_then(|wait| Timespec::try_from(wait).ok());
        poll(&mut [PollFd::new(file, PollFlags::IN)], wait.as_ref()).is_ok_and(|ready| ready > 0)
    }
}

#[cfg(windows)]
mod os {
    use std::fs::File;
    use std::io::{self, IsTerminal};
    use std::os::windows::io::AsHandle;
    use std::time::Duration;

    pub fn stdin() -> io::Result<File> {
        io::stdin().as_handle().try_clone_to_owned().map(File::from)
    }

    pub fn stdin_is_redirected() -> bool {
        !io::stdin().is_terminal()
    }

    /// Without `poll`, any read may block, and no writer is known to be quiet.
    pub fn is_ready(_: &File, wait: Option<Duration>) -> bool {
        wait != Some(Duration::ZERO)
    }
}

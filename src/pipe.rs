//! Input from a writer that may be waiting for our answers before it writes more.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

pub use os::{stdin, stdin_is_redirected};

/// How long a writer must be quiet before we take it to be waiting.
const PATIENCE: Duration = Duration::from_millis(20);

/// A pipe or terminal. A read blocks, even if the parent has left it non-blocking.
pub struct Pipe(pub File);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        os::is_ready(&self.0, None);
        self.0.read(buffer)
    }
}

/// A [`Pipe`] that calls `before_wait` when it has nothing to read. Once in each silence, a read
/// times out, so that a reader of puzzles gives up the lines that it holds back.
pub struct Conversation<F> {
    pipe: Pipe,
    before_wait: F,
    has_timed_out: bool,
}

impl<F: FnMut()> Conversation<F> {
    pub fn new(pipe: Pipe, before_wait: F) -> Self {
        Self { pipe, before_wait, has_timed_out: false }
    }
}

impl<F: FnMut()> Read for Conversation<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !os::is_ready(&self.pipe.0, Some(Duration::ZERO)) {
            (self.before_wait)();
            if !self.has_timed_out && !os::is_ready(&self.pipe.0, Some(PATIENCE)) {
                self.has_timed_out = true;
                return Err(ErrorKind::TimedOut.into());
            }
            os::is_ready(&self.pipe.0, None);
        }
        self.has_timed_out = false;
        self.pipe.0.read(buffer)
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
    use rustix::io::retry_on_intr;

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
        let ready = || poll(&mut [PollFd::new(file, PollFlags::IN)], wait.as_ref());
        retry_on_intr(ready).is_ok_and(|ready| ready > 0)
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

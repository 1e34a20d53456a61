//! Input from a writer that may be waiting for our answers before it writes more.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

pub use os::{stdin, stdin_is_redirected};

/// How long a writer must be quiet before we take it to be waiting.
const PATIENCE: Duration = Duration::from_millis(20);

/// Before it blocks, a [`Pipe`] waits for each of these times and then gives its error.
const WARNINGS: [(Duration, ErrorKind); 3] = [
    // What has been read must be answered now.
    (Duration::ZERO, ErrorKind::WouldBlock),
    // The reader must give up the lines that it holds back,
    (PATIENCE, ErrorKind::TimedOut),
    // and those must be answered too.
    (Duration::ZERO, ErrorKind::WouldBlock),
];

/// A pipe or terminal that gives [`WARNINGS`] when it has nothing to read.
pub struct Pipe {
    file: File,
    warnings_given: usize,
}

impl Pipe {
    pub fn new(file: File) -> Self {
        Self { file, warnings_given: 0 }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Even the last wait is ours, as the parent may have left the pipe non-blocking.
        let warning = WARNINGS.get(self.warnings_given);
        if !os::is_ready(&self.file, warning.map(|&(wait, _)| wait))
            && let Some(&(_, kind)) = warning
        {
            self.warnings_given += 1;
            return Err(kind.into());
        }
        self.warnings_given = 0;
        self.file.read(buffer)
    }
}

/// A source whose reader has no answers to give yet, and so waits through the [`WARNINGS`].
pub struct Patient<R>(pub R);

impl<R: Read> Read for Patient<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if WARNINGS.iter().any(|&(_, kind)| kind == error.kind()) => {}
                result => return result,
            }
        }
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

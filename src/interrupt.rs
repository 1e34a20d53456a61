//! Ends the program on Ctrl-C or SIGTERM, between two results and with no draft left behind.
//!
//! The work is not asked to stop, as it may be deep in a search or a read.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, mem, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::output;

const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

/// How long a write under way has to end, which a full pipe could put off for ever.
const GRACE: Duration = Duration::from_millis(500);

/// The signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whoever ends the program keeps this locked, which stops the work from finishing a file.
static CLEANUP: Mutex<Cleanup> = Mutex::new(Cleanup::NONE);

struct Cleanup {
    note: Option<String>,
    draft: Option<PathBuf>,
    is_finishing: bool,
}

impl Cleanup {
    const NONE: Self = Self { note: None, draft: None, is_finishing: false };
}

fn cleanup() -> MutexGuard<'static, Cleanup> {
    CLEANUP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts to watch for the signals. If that cannot be done, they still end the program.
pub fn watch() {
    let watcher = on_signal(|signal| {
        SIGNAL.store(signal as usize, SeqCst);
        check();
    });
    for signal in SIGNALS {
        _ = match watcher {
            // `check` must see the signal even before the watcher has woken.
            Ok(()) => flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize),
            Err(_) => flag::register_conditional_default(signal, Arc::new(true.into())),
        };
    }
}

/// Calls `handle`, on a thread of its own, at each Ctrl-C or SIGTERM.
#[cfg(not(windows))]
pub fn on_signal(handle: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(SIGNALS)?;
    thread::Builder::new().spawn(move || signals.forever().for_each(handle))?;
    Ok(())
}

/// The same by polling, as signal-hook has no iterator on Windows.
#[cfg(windows)]
pub fn on_signal(mut handle: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    let pending = Arc::new(AtomicUsize::new(0));
    for signal in SIGNALS {
        flag::register_usize(signal, Arc::clone(&pending), signal as usize)?;
    }
    thread::Builder::new().spawn(move || {
        loop {
            match pending.swap(0, SeqCst) {
                0 => thread::sleep(Duration::from_millis(20)),
                signal => handle(signal as i32),
            }
        }
    })?;
    Ok(())
}

/// Turns the signal for a file that outgrows `ulimit -f` into an error, as for a full disk.
pub fn survive_file_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Ends the program if a signal has come.
///
/// Call this before a result is taken as whole: Ctrl-C also stops the other programs of a
/// pipeline, and so looks like the end of the input.
pub fn check() {
    let signal @ 1.. = SIGNAL.load(SeqCst) as i32 else { return };
    // Only a death by the signal itself tells a shell to stop its script too.
    let die = move || {
        _ = signal_hook::low_level::emulate_default_handler(signal);
        process::exit(128 + signal)
    };
    let pending = cleanup();
    if pending.is_finishing {
        return;
    }
    if let Some(draft) = &pending.draft {
        remove(draft);
    }
    _ = thread::Builder::new().spawn(move || {
        thread::sleep(GRACE);
        die()
    });
    let (_stdout, stderr) = (io::stdout().lock(), io::stderr().lock());
    if let Some(note) = &pending.note {
        // A terminal's cursor is after the ^C.
        output::note(format_args!("{}{note}", if stderr.is_terminal() { "\n" } else { "" }));
    }
    die()
}

fn remove(draft: &Path) {
    // The work may add to a folder while it is being emptied.
    _ = (0..100).any(|_| fs::remove_file(draft).or_else(|_| fs::remove_dir_all(draft)).is_ok());
}

/// The output in hand, of which there is one at a time. An interrupt names it and removes its draft.
pub struct Unfinished(());

impl Unfinished {
    pub fn new(out: &Path) -> Self {
        Self::with_note(format!("interrupted before {} was finished", out.display()))
    }

    pub fn with_note(note: String) -> Self {
        *cleanup() = Cleanup { note: Some(note), ..Cleanup::NONE };
        Self(())
    }

    /// Takes the file or folder at `path` for the draft, if `create` succeeds.
    pub fn draft<T>(&self, path: &Path, create: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let mut pending = cleanup();
        create().inspect(|_| pending.draft = Some(path.into()))
    }

    /// Makes an interrupt wait until this is dropped, as the output is taking its place.
    pub fn finishing(&self) {
        cleanup().is_finishing = true;
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        let pending = mem::replace(&mut *cleanup(), Cleanup::NONE);
        if pending.is_finishing {
            check();
        }
    }
}

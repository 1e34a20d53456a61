//! Ends the program with a message when an allocation fails, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;
use std::{process, thread};

use crate::output::{self, Exit};

const RAN_OUT: &str = "out of memory: the work was cut short\n";

/// How long a watchdog has to notice, and to print what is known.
const GRACE: Duration = Duration::from_secs(1);

static HAS_RUN_OUT: AtomicBool = AtomicBool::new(false);

/// Whether the memory has run out, so that the program is about to end.
pub fn has_run_out() -> bool {
    HAS_RUN_OUT.load(SeqCst)
}

/// Says once that the memory has run out. It allocates nothing.
pub fn report() {
    if !HAS_RUN_OUT.swap(true, SeqCst) {
        output::notes(RAN_OUT);
    }
}

#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    #[cold]
    fn exit() -> ! {
        report();
        thread::sleep(GRACE);
        process::exit(Exit::Limit as i32)
    }
    if block.is_null() { exit() } else { block }
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[allow(unsafe_code)]
// SAFETY: each call goes to the system's allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as for `alloc`, and `block` came from `System`.
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as for `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

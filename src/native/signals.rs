//! Ctrl-C, SIGTERM and SIGHUP. They end a program at once, unless it has asked to hear of them, or
//! a file is half written.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Signals belong to the whole process, and so must this.
static SIGNALS: LazyLock<Signals> = LazyLock::new(Signals::default);

#[derive(Default)]
struct Signals {
    has_come: Arc<AtomicBool>,
    latest: Arc<AtomicUsize>,
    /// Whether nothing holds signals back.
    is_fatal: Arc<AtomicBool>,
    holders: Mutex<Holders>,
}

#[derive(Default)]
struct Holders {
    has_handlers: bool,
    listeners: usize,
    writers: usize,
}

impl Signals {
    fn holders(&self) -> MutexGuard<'_, Holders> {
        self.holders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn hold(&self, count: impl FnOnce(&mut Holders)) -> io::Result<()> {
        let mut holders = self.holders();
        if !holders.has_handlers {
            self.is_fatal.store(true, SeqCst);
            for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
                flag::register_usize(signal, Arc::clone(&self.latest), signal as usize)?;
                flag::register(signal, Arc::clone(&self.has_come))?;
                // Last, so that a signal is either fatal here or seen by whoever lets go.
                flag::register_conditional_default(signal, Arc::clone(&self.is_fatal))?;
            }
            // Once this is caught, a file that outgrows `ulimit -f` is an error like a full disk.
            #[cfg(unix)]
            flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
            holders.has_handlers = true;
        }
        count(&mut holders);
        self.is_fatal.store(false, SeqCst);
        Ok(())
    }

    fn end_process_if_signalled(&self) {
        if self.has_come.load(SeqCst) {
            signal_hook::low_level::emulate_default_handler(self.latest.load(SeqCst) as c_int).ok();
        }
    }
}

/// SIGHUP, unless `nohup` has asked that it be ignored.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    let handler = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction
    };
    (handler != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

/// While this lives, Ctrl-C, SIGTERM and SIGHUP only raise a flag, and files are still written.
///
/// ```
/// let interrupt = cinque::native::Interrupt::catch()?;
/// let done = (0..1000).take_while(|_| !interrupt.is_raised()).count();
/// interrupt.pass_on();
/// assert_eq!(done, 1000);
/// # Ok::<(), std::io::Error>(())
/// ```
#[must_use]
pub struct Interrupt(());

impl Interrupt {
    /// Starts to listen.
    pub fn catch() -> io::Result<Self> {
        SIGNALS.hold(|holders| holders.listeners += 1).map(Self)
    }

    /// Whether a signal has come. It costs one load.
    pub fn is_raised(&self) -> bool {
        SIGNALS.has_come.load(SeqCst)
    }

    /// What [`is_raised`](Self::is_raised) reads, for code that is stopped by a flag.
    pub fn flag(&self) -> &Arc<AtomicBool> {
        &SIGNALS.has_come
    }

    /// If a signal has come, ends the process as that signal would have.
    pub fn pass_on(self) {
        SIGNALS.end_process_if_signalled();
    }

    /// Returns whether Ctrl-C was pressed, which asks for the result so far. Any other signal asks
    /// for no result, and is passed on.
    pub fn pass_on_unless_ctrl_c(self) -> bool {
        let is_ctrl_c = SIGNALS.latest.load(SeqCst) == SIGINT as usize;
        if !is_ctrl_c {
            self.pass_on();
        }
        is_ctrl_c
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        let mut holders = SIGNALS.holders();
        holders.listeners -= 1;
        if holders.listeners == 0 {
            SIGNALS.latest.store(0, SeqCst);
            SIGNALS.has_come.store(false, SeqCst);
            SIGNALS.is_fatal.store(holders.writers == 0, SeqCst);
        }
    }
}

/// Puts off the end that a signal brings until this is dropped, so that a draft can be removed.
pub(super) struct Reprieve(());

impl Reprieve {
    pub(super) fn new() -> io::Result<Self> {
        SIGNALS.hold(|holders| holders.writers += 1).map(Self)
    }

    /// Whether the process is waiting to end.
    pub(super) fn is_overdue() -> bool {
        SIGNALS.has_come.load(SeqCst) && SIGNALS.holders().listeners == 0
    }
}

impl Drop for Reprieve {
    fn drop(&mut self) {
        let mut holders = SIGNALS.holders();
        holders.writers -= 1;
        if holders.writers == 0 && holders.listeners == 0 {
            SIGNALS.is_fatal.store(true, SeqCst);
            SIGNALS.end_process_if_signalled();
        }
    }
}

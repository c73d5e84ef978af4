//! Clearing up when Ctrl-C, `kill` or a closed terminal ends the program.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Does not return once a signal has come.
///
/// Ctrl-C also ends whatever feeds our input, which then looks complete. That answer must not win
/// the race with the thread that clears up.
pub fn yield_if_interrupted() {
    while IS_INTERRUPTED.load(Ordering::SeqCst) {
        std::thread::park();
    }
}

/// The process still dies of the signal, so that a shell's loop stops too.
#[cfg(unix)]
pub fn before_ending(clear_up: fn()) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

    // With any handler, a limit on file size is an error from `write`, as a full disk is.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let mut heeded = vec![SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU];
    heeded.retain(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(&heeded)?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            clear_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    })?;
    heeded.into_iter().try_for_each(|signal| {
        signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED)).map(drop)
    })
}

/// As under `nohup`, which a handler would undo.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's action")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn before_ending(clear_up: fn()) -> io::Result<()> {
    /// What shells give for Ctrl-C.
    const INTERRUPTED: i32 = 130;
    let end = move || {
        IS_INTERRUPTED.store(true, Ordering::SeqCst);
        clear_up();
        std::process::exit(INTERRUPTED)
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}

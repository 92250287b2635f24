//! Ctrl-C, and the other signals that ask a program to end.

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

use crate::{batch::Failure, engine::Control};

/// Signals this close together are one request: `timeout` signals the process, then its group.
const SAME_REQUEST: Duration = Duration::from_millis(500);

static GRACEFUL: OnceLock<Control> = OnceLock::new();

/// From now on a signal ends the program at once, with the status for an interruption.
pub(super) fn install() {
    #[cfg(target_os = "linux")]
    respect_nohup();
    #[cfg(unix)]
    survive_file_size_limit();
    let mut first = None;
    // If no handler can be set, a signal still ends the program, only less tidily.
    let _ = ctrlc::set_handler(move || match GRACEFUL.get() {
        Some(control) if first.get_or_insert_with(Instant::now).elapsed() < SAME_REQUEST => {
            control.cancel()
        }
        _ => std::process::exit(Failure::INTERRUPTED_STATUS.into()),
    });
}

/// From now on the first signal only cancels this, so that there is time to save.
pub(super) fn graceful() -> &'static Control {
    GRACEFUL.get_or_init(Control::default)
}

/// The handler also takes over hang-ups, which `nohup` had set to be ignored. Blocking them, before
/// there is any other thread, keeps a long run alive after a logout.
#[cfg(target_os = "linux")]
fn respect_nohup() {
    use nix::sys::signal::{SigSet, Signal};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    if ignored.is_some_and(|signals| signals >> (Signal::SIGHUP as u32 - 1) & 1 == 1) {
        let _ = SigSet::from(Signal::SIGHUP).thread_block();
    }
}

/// With this signal blocked, a write past `ulimit -f` fails like any other, and is tidied up.
#[cfg(unix)]
fn survive_file_size_limit() {
    use nix::sys::signal::{SigSet, Signal};

    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
}

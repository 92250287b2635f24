//! Ctrl-C, and the other signals that ask a program to end.

use std::sync::OnceLock;

use crate::{batch::Failure, engine::Control};

static GRACEFUL: OnceLock<Control> = OnceLock::new();

/// From now on a signal ends the program at once, with the status for an interruption.
pub(super) fn install() {
    // If no handler can be set, a signal still ends the program, only less tidily.
    let _ = ctrlc::set_handler(|| match GRACEFUL.get() {
        Some(control) if !control.is_cancelled() => control.cancel(),
        _ => std::process::exit(Failure::INTERRUPTED_STATUS.into()),
    });
}

/// From now on the first signal only cancels this, so that there is time to save.
pub(super) fn graceful() -> &'static Control {
    GRACEFUL.get_or_init(Control::default)
}

//! The progress bar of a long command, shown only on a terminal.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::{
    count::{self, readable, rounded},
    engine::{Control, Pattern},
};

const QUIET_FOR: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);
const LENGTH: u64 = 1000;

/// Runs `work`, which advances `start` by up to `generations` and reports to `control`. Anything
/// that it prints should go through the bar's `suspend`.
pub(super) fn with_progress<T>(
    start: &Pattern,
    generations: &BigUint,
    control: &Control,
    work: impl FnOnce(&ProgressBar) -> T,
) -> T {
    let bar = ProgressBar::with_draw_target(Some(LENGTH), ProgressDrawTarget::hidden());
    if !io::stderr().is_terminal() {
        return work(&bar);
    }
    if let Ok(style) = ProgressStyle::with_template("{bar:20.yellow/240} {wide_msg}") {
        bar.set_style(style.progress_chars("━━"));
    }
    let (finished, finish) = mpsc::channel::<()>();
    let watch = |finish: mpsc::Receiver<()>| {
        let (began, mut wait) = (Instant::now(), QUIET_FOR);
        while finish.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            if wait == QUIET_FOR {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            wait = REFRESH;
            let generation =
                control.generation().unwrap_or_default().max(start.generation().clone());
            let done = &generation - start.generation();
            bar.set_position((count::share(&done, generations) * LENGTH as f64) as u64);
            bar.set_message(format!(
                "generation {}  {} a second  memory {}",
                readable(&generation),
                rounded(done.to_f64().unwrap_or(f64::MAX) / began.elapsed().as_secs_f64()),
                ByteSize(start.universe().memory_used() as u64),
            ));
        }
        bar.finish_and_clear();
    };
    thread::scope(|scope| {
        // Without its thread there is just no bar.
        let _ = thread::Builder::new().spawn_scoped(scope, || watch(finish));
        let outcome = work(&bar);
        drop(finished);
        outcome
    })
}

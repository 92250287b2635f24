//! What a search says as it goes: on a terminal its progress and its rare finds, and anywhere that
//! its rule explodes.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    analysis::name_of,
    batch::warn,
    count::{readable, rounded},
    rule::Rule,
    search::{Haul, Search},
};

/// Until then every kind of object is new.
const LEAST_SOUPS_FOR_RARITY: u64 = 1000;
/// There are too many rare still lifes smaller than this to list.
const LEAST_RARE_STILL_LIFE: u64 = 24;
const REFRESH: Duration = Duration::from_millis(200);

pub(super) struct Status {
    /// It is hidden unless standard error is a terminal.
    bar: ProgressBar,
    rule: Rule,
    soups_before: u64,
    next_refresh: Instant,
    has_warned: bool,
}

impl Status {
    pub fn new(search: &Search, haul: &Haul, has_end: bool) -> Self {
        let template =
            if has_end { "{bar:20.yellow/240} {wide_msg} {eta} left" } else { "{wide_msg}" };
        let bar = ProgressBar::new(search.soups.end - search.soups.start);
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("━━"));
        }
        Self {
            bar,
            rule: search.rule().clone(),
            soups_before: haul.soups(),
            next_refresh: Instant::now(),
            has_warned: false,
        }
    }

    pub fn show(&mut self, haul: &Haul, new: &[Arc<str>]) {
        let is_rare = |code: &&Arc<str>| {
            let cells = code
                .strip_prefix("xs")
                .and_then(|rest| rest.split('_').next()?.parse::<u64>().ok());
            haul.soups() > LEAST_SOUPS_FOR_RARITY
                && cells.is_none_or(|cells| cells >= LEAST_RARE_STILL_LIFE)
        };
        for code in new.iter().filter(is_rare) {
            let name =
                name_of(code, &self.rule).map(|name| format!(" ({name})")).unwrap_or_default();
            self.bar.println(format!("found {code}{name} in {}", haul.finds[code].samples[0]));
        }
        let done = haul.soups() - self.soups_before;
        // The first soups are each looked at, so that a short search is warned too.
        if Instant::now() < self.next_refresh && done > 64 {
            return;
        }
        self.next_refresh = Instant::now() + REFRESH;
        if let Some(futility) = haul.futility().filter(|_| !self.has_warned) {
            self.has_warned = true;
            self.bar.suspend(|| warn(format!("warning: {futility}")));
        }
        let rate = rounded(done as f64 / self.bar.elapsed().as_secs_f64());
        self.bar.set_position(done);
        self.bar.set_message(format!(
            "{} soups  {rate} a second  {} kinds of object",
            readable(&haul.soups()),
            readable(&haul.finds.len())
        ));
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

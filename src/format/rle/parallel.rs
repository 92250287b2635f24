//! Hands some rows of a large file to a second thread. A third would only wait for the first to
//! split the text into lines.

use std::{
    mem::take,
    panic::resume_unwind,
    sync::mpsc::{self, SyncSender},
    thread::JoinHandle,
};

use super::runs::RunDecoder;
use crate::{
    engine::{MAX_COORDINATE, Pattern, Point, Universe},
    format::{Fault, header::Header},
};

/// A smaller file is drawn a line at a time, so that an error names the very line.
const BATCHED_FROM_BYTES: usize = 128 << 10;
const BATCH_BYTES: usize = 512 << 10;

pub(super) struct ParallelDecoder<'a> {
    universe: &'a Universe,
    runs: RunDecoder,
    /// Lines of nothing but `b`, `o`, `$` and counts, which need nothing from the header.
    batch: String,
    bytes_seen: usize,
    helper: Option<Helper>,
}

struct Helper {
    /// Whole rows, with the number of the first.
    inbox: SyncSender<(i64, String)>,
    thread: JoinHandle<Result<(Point, Pattern), Fault>>,
}

impl<'a> ParallelDecoder<'a> {
    pub fn new(universe: &'a Universe) -> Self {
        Self {
            universe,
            runs: RunDecoder::new(universe),
            batch: String::new(),
            bytes_seen: 0,
            helper: None,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.runs.has_ended()
    }

    pub fn draw(&mut self, text: &str, header: &mut Header) -> Result<(), Fault> {
        self.bytes_seen += text.len();
        if self.bytes_seen < BATCHED_FROM_BYTES || !is_plain(text) {
            self.runs.draw(&take(&mut self.batch), header)?;
            return self.runs.draw(text, header);
        }
        self.batch.push_str(text);
        if self.batch.len() >= BATCH_BYTES {
            self.share_batch(header)?;
            self.batch.clear();
        }
        Ok(())
    }

    pub fn finish(mut self, header: &mut Header) -> Result<Pattern, Fault> {
        self.runs.draw(&self.batch, header)?;
        if !self.has_ended() {
            self.runs.check_whole(header)?;
        }
        // The inbox closes here, so that both threads finish at once.
        let helper = self.helper.map(|helper| helper.thread);
        header.written_size = self.runs.size();
        let cells = self.runs.finish()?;
        let Some(helper) = helper else { return Ok(cells) };
        let (size, more) = helper.join().unwrap_or_else(|panic| resume_unwind(panic))?;
        header.written_size.x = size.x.max(take(&mut header.written_size.x));
        Ok(cells.union(&more)?)
    }

    /// The batch's whole rows go to the helper, unless it has enough to do.
    fn share_batch(&mut self, header: &mut Header) -> Result<(), Fault> {
        if self.helper.is_none() {
            self.helper = Helper::start(self.universe);
        }
        let (Some(helper), Some(first), Some(last)) =
            (&self.helper, self.batch.find('$'), self.batch.rfind('$'))
        else {
            return self.runs.draw(&self.batch, header);
        };
        self.runs.draw(&self.batch[..=first], header)?;
        let (top, rows) = (self.runs.row(), &self.batch[first + 1..=last]);
        let bottom = top.saturating_add(height_of(rows));
        if bottom <= MAX_COORDINATE && helper.inbox.try_send((top, rows.into())).is_ok() {
            self.runs.start_row(bottom);
        } else {
            self.runs.draw(rows, header)?;
        }
        self.runs.draw(&self.batch[last + 1..], header)
    }
}

impl Helper {
    fn start(universe: &Universe) -> Option<Self> {
        let mut runs = RunDecoder::new(universe);
        let (inbox, batches) = mpsc::sync_channel::<(i64, String)>(1);
        let thread = universe.threads().start(move || {
            for (top, rows) in batches {
                runs.start_row(top);
                runs.draw(&rows, &mut Header::default())?;
            }
            Ok((runs.size(), runs.finish()?))
        });
        Some(Self { inbox, thread: thread? })
    }
}

fn is_plain(text: &str) -> bool {
    // With no early exit, this becomes vector instructions.
    let plain = |byte: u8| byte.is_ascii_digit() | (byte == b'b') | (byte == b'o') | (byte == b'$');
    text.bytes().fold(true, |all, byte| all & plain(byte))
}

/// How many rows down these whole rows lead.
fn height_of(rows: &str) -> i64 {
    let descent = |row: &str| match row.rsplit(['b', 'o']).next() {
        None | Some("") => 1,
        Some(count) => count.parse().unwrap_or(i64::MAX).max(1),
    };
    rows.split_terminator('$').map(descent).fold(0, i64::saturating_add)
}

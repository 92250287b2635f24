//! `parse`, which reads the bare rows of RLE or of Life 1.05. It is as lenient as Golly's, since
//! scripts rely on that: any other character only cancels a count.

use crate::script::{arrays::Cells, fault::Result, watch::Watch};

pub(super) fn parse(text: &str, watch: &Watch) -> Result<Cells> {
    // Golly would take a pasted header for cells.
    let is_heading = |line: &&str| line.trim_start().starts_with('#') || line.contains('=');
    let skipped: usize = text.split_inclusive('\n').take_while(is_heading).map(str::len).sum();
    let text = &text.as_bytes()[skipped..];
    let mut count = 0u128;
    visit_runs(text, |_, length, _| count += length as u128);
    watch.admit(count)?;
    let has_letters = text.iter().any(|byte| matches!(byte, b'A'..=b'X' | b'p'..=b'y'));
    let mut cells = Cells::new(has_letters && !text.contains(&b'*'));
    visit_runs(text, |[x, y], length, state| {
        (x..x.saturating_add(length)).for_each(|x| cells.push([x, y], state))
    });
    Ok(cells)
}

fn visit_runs(text: &[u8], mut visit: impl FnMut([i64; 2], i64, i64)) {
    let is_picture = text.contains(&b'*');
    let (mut x, mut y, mut count) = (0i64, 0i64, 0i64);
    let mut bytes = text.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        let length = std::mem::take(&mut count);
        let state = match (is_picture, byte) {
            (_, b'.') | (false, b'b') => 0,
            (true, b'*') | (false, b'o') => 1,
            (true, b'\n') | (false, b'$') => {
                (x, y) = (0, y.saturating_add(length.max(1)));
                continue;
            }
            (false, b'0'..=b'9') => {
                count = length.saturating_mul(10).saturating_add((byte - b'0').into());
                continue;
            }
            (false, b'A'..=b'X') => i64::from(byte - b'A') + 1,
            (false, b'p'..=b'y') => match bytes.next_if(|next| (b'A'..=b'X').contains(next)) {
                Some(letter) => 24 * i64::from(byte - b'o') + i64::from(letter - b'A') + 1,
                None => 1,
            },
            (false, b'!') => return,
            _ => continue,
        };
        if state != 0 {
            visit([x, y], length.max(1), state);
        }
        x = x.saturating_add(length.max(1));
    }
}

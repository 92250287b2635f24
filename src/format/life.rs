//! Life 1.05, which is blocks of rows, and Life 1.06, which is a list of cells.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use super::{
    Document, Fault,
    frame::{Frame, coordinates},
    header::{Dialect, Header},
    lines::Lines,
    plaintext::{Picture, RowWriter},
    record::{self, Key},
    shape::{is_remark, signature},
};
use crate::engine::{Builder, MAX_COORDINATE, Pattern, Point, Run, Universe};

/// The side of a written block. The format allows no longer a line.
const BLOCK: u64 = 80;

pub(super) fn read_105(
    universe: &Universe,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<Pattern, Fault> {
    let mut picture = Picture::new(universe);
    let (mut left, mut next_row) = (0, 0);
    loop {
        if let Some(corner) = header.corner.take() {
            [left, next_row] = coordinates(&corner).ok_or_else(|| {
                Fault::new("a position passes the limit of 2^62 cells from the origin")
            })?;
        }
        let Some(line) = lines.next()? else { break };
        if signature(&line.text).is_some() {
            lines.unread();
            break;
        }
        if line.text.starts_with('#') {
            header.line = line.number;
            header.add_tag(&line.text, Dialect::Life)?;
            continue;
        }
        next_row += i64::from(!line.continued);
        if !picture.add_row(line, left, next_row - 1)? {
            lines.unread();
            break;
        }
    }
    Ok(picture.finish()?)
}

pub(super) fn read_106(
    universe: &Universe,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<Pattern, Fault> {
    let (mut builder, mut has_cells) = (Builder::new(universe), false);
    while let Some(line) = lines.next()? {
        if signature(&line.text).is_some() {
            lines.unread();
            break;
        }
        if line.text.starts_with('#') {
            header.line = line.number;
            header.add_tag(&line.text, Dialect::Life)?;
            continue;
        }
        let mut numbers = line.text.split_ascii_whitespace().map(|word| {
            word.parse::<i64>()
                .ok()
                .filter(|value| (-MAX_COORDINATE..=MAX_COORDINATE).contains(value))
        });
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Some(x)), Some(Some(y)), None) => builder.add_run(x, y, 1)?,
            _ if has_cells && (line.fenced || is_remark(&line.text)) => {
                lines.unread();
                break;
            }
            _ => {
                return Err(Fault::expected(
                    "two whole numbers, up to the limit of 2^62",
                    &line.text,
                ));
            }
        }
        has_cells = true;
    }
    Ok(builder.finish()?)
}

pub(super) fn write_105(
    document: &Document,
    frame: &Frame,
    out: &mut impl Write,
) -> io::Result<()> {
    let Document { pattern, notes, .. } = document;
    writeln!(out, "#Life 1.05")?;
    notes.write_labelled("#D ", out)?;
    if pattern.generation().bits() > 0 {
        record::write("#D ", Key::Generation, &pattern.generation().to_string(), out)?;
    }
    let rule = pattern.rule().name_in_files();
    let counts = rule.strip_prefix('B').and_then(|rule| rule.split_once("/S"));
    match counts.filter(|(birth, survival)| {
        birth.chars().chain(survival.chars()).all(|c| c.is_ascii_digit())
    }) {
        _ if pattern.rule().is_life() => writeln!(out, "#N")?,
        Some((birth, survival)) => writeln!(out, "#R {survival}/{birth}")?,
        None => writeln!(out, "#R {rule}")?,
    }
    // The runs of one band of blocks, by the column of their block.
    let mut blocks: BTreeMap<u64, Vec<Run>> = BTreeMap::new();
    let mut band = 0;
    pattern.try_for_each_run(&frame.corner, |Run { mut x, y, length, state }| {
        if y / BLOCK != band {
            write_blocks(&mut blocks, &frame.corner, out)?;
            band = y / BLOCK;
        }
        let end = x + length;
        while x < end {
            let length = (end - x).min(BLOCK - x % BLOCK);
            blocks.entry(x / BLOCK).or_default().push(Run { x, y, length, state });
            x += length;
        }
        io::Result::Ok(())
    })?;
    write_blocks(&mut blocks, &frame.corner, out)?;
    record::write_rule_file("#D ", pattern.rule(), out)
}

fn write_blocks(
    blocks: &mut BTreeMap<u64, Vec<Run>>,
    corner: &Point,
    out: &mut impl Write,
) -> io::Result<()> {
    for runs in std::mem::take(blocks).into_values() {
        let (left, top) =
            runs.iter().fold((u64::MAX, u64::MAX), |(x, y), run| (x.min(run.x), y.min(run.y)));
        writeln!(out, "#P {} {}", &corner.x + left, &corner.y + top)?;
        let mut rows = RowWriter::new(out, b'*');
        runs.iter()
            .try_for_each(|run| rows.add(Run { x: run.x - left, y: run.y - top, ..*run }))?;
        rows.end_row()?;
    }
    Ok(())
}

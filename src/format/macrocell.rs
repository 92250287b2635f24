//! Golly's Macrocell format, which lists the distinct squares of the quadtree.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::{
    Document, Fault,
    header::{Dialect, Header, generation},
    lines::Lines,
    record,
    shape::{is_remark, signature},
};
use crate::engine::{
    Control, Error, Level, MAX_GENERATION_BITS, Macrocell, MacrocellBuilder, Pattern, Universe,
};

/// A recording, of which the last frame is loaded.
#[derive(Default)]
struct Timeline {
    start: BigUint,
    step: BigUint,
    /// The index and the root of the latest frame.
    last: Option<[u64; 2]>,
}

pub(super) fn read(
    universe: &Universe,
    control: &Control,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<Pattern, Fault> {
    let mut builder = MacrocellBuilder::new(universe, control);
    let mut timeline = Timeline::default();
    while let Some(line) = lines.next()? {
        let text = line.text.as_str();
        header.line = line.number;
        if let Some(frames) = text.strip_prefix("#FRAMES") {
            header.count_directive(16)?;
            timeline.read_heading(frames)?;
        } else if let Some(frame) = text.strip_prefix("#FRAME") {
            let frame = numbers(frame).filter(|&[_, root]| root <= builder.len().into());
            timeline.last = timeline.last.max(Some(
                frame.ok_or_else(|| Fault::expected("a frame's index and its node", text))?,
            ));
        } else if text.starts_with(['[', '#']) && signature(text).is_some() {
            lines.unread();
            break;
        } else if text.starts_with('#') {
            header.add_tag(text, Dialect::Macrocell)?;
        } else if builder.len() > 0
            && (line.fenced || (!text.starts_with(starts_node) && is_remark(text)))
        {
            lines.unread();
            break;
        } else if text.starts_with(['.', '*', '$']) {
            builder.push(Macrocell::Block(block(text)?))?;
        } else {
            let square = branch(text, &builder, header)?;
            builder.push(square)?;
        }
    }
    let mut root = builder.len();
    if let Some([index, frame_root]) = timeline.last {
        (header.generation, root) = (timeline.start + timeline.step * index, frame_root as u32);
        header.left_out.extend((index > 0).then(|| "the earlier frames of its timeline".into()));
    } else if (1..root).any(|earlier| builder.level_of(earlier) > builder.level_of(root)) {
        return Err(Fault::new("the file is cut off: its last node is not the root of the others"));
    }
    Ok(builder.finish(root)?)
}

fn starts_node(first: char) -> bool {
    matches!(first, '0'..='9' | '.' | '*' | '$')
}

impl Timeline {
    fn read_heading(&mut self, text: &str) -> Result<(), Fault> {
        let malformed = || Fault::expected("a count, a first generation and base^exponent", text);
        let words: Vec<_> = text.split_whitespace().collect();
        let [_count, start, step] = words[..] else { return Err(malformed()) };
        let [base, exponent] = numbers(&step.replace('^', " ")).ok_or_else(malformed)?;
        let exponent =
            u32::try_from(exponent).ok().filter(|&exponent| exponent <= MAX_GENERATION_BITS);
        self.step = BigUint::from(base).pow(exponent.ok_or(Error::TooLong)?);
        self.start = generation(start)?;
        Ok(())
    }
}

/// Exactly `N` unsigned numbers.
fn numbers<const N: usize>(text: &str) -> Option<[u64; N]> {
    let mut words = text.split_ascii_whitespace();
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

fn block(text: &str) -> Result<u64, Fault> {
    let (mut cells, mut x, mut y) = (0, 0, 0);
    for byte in text.bytes() {
        match byte {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                cells |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            _ => return Err(Fault::expected("a leaf of at most 8x8 cells in ., * and $", text)),
        }
    }
    Ok(cells)
}

fn branch(
    text: &str,
    builder: &MacrocellBuilder<'_>,
    header: &mut Header,
) -> Result<Macrocell, Fault> {
    let Some([level, parts @ ..]) = numbers::<5>(text).filter(|numbers| numbers[0] > 0) else {
        return Err(Fault::expected("a leaf, or a level and four nodes", text));
    };
    let level = Level::new(level).map_err(|_| {
        Fault::new(format!("the tree passes the limit of {} levels", Level::MAX.get()))
    })?;
    if level.get() == 1 {
        let [nw, ne, sw, se] = parts.map(|state| header.state(state));
        return Ok(Macrocell::States([nw?, ne?, sw?, se?]));
    }
    for child in parts.into_iter().filter(|&child| child != 0) {
        match u32::try_from(child).ok().and_then(|child| builder.level_of(child)).map(Level::get) {
            None => return Err(Fault::new(format!("node {child} is not defined yet"))),
            Some(found) if found + 1 != level.get() => {
                let level = level.get();
                return Err(Fault::new(format!(
                    "node {child} has level {found}, so it cannot be a child at level {level}"
                )));
            }
            Some(_) => {}
        }
    }
    Ok(Macrocell::Branch { level, children: parts.map(|child| child as u32) })
}

pub(super) fn write(document: &Document, out: &mut impl Write) -> io::Result<()> {
    let pattern = &document.pattern;
    writeln!(
        out,
        "[M2] (hashlife {})\n#R {}",
        env!("CARGO_PKG_VERSION"),
        pattern.rule().name_in_files()
    )?;
    if pattern.generation().bits() > 0 {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    document.notes.write_labelled("#C ", out)?;
    let mut line = Vec::new();
    pattern.try_for_each_macrocell(|square| match square {
        Macrocell::Branch { level, children: [nw, ne, sw, se] } => {
            writeln!(out, "{} {nw} {ne} {sw} {se}", level.get())
        }
        Macrocell::States([nw, ne, sw, se]) => writeln!(out, "1 {nw} {ne} {sw} {se}"),
        Macrocell::Block(mut cells) => {
            line.clear();
            while cells != 0 {
                let row = cells as u8;
                line.extend(
                    (0..8 - row.leading_zeros())
                        .map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }),
                );
                line.push(b'$');
                cells >>= 8;
            }
            line.push(b'\n');
            out.write_all(&line)
        }
    })?;
    record::write_rule_file("#C ", pattern.rule(), out)
}

//! Taking a pattern apart, and putting the parts together again.

use std::{array::from_fn, mem::take};

use hashbrown::HashMap;

use crate::engine::{
    Error, Level, Pattern,
    kernel::Bitmap,
    leaf::{Leaf, set_bits},
    store::Node,
    track::REACH,
    tree::PlacedLeaf,
};

const SIDE: i64 = Leaf::SIDE as i64;

/// `None` if there are more than `most`, or they are too far apart.
pub(super) fn leaves_of(pattern: &Pattern, most: usize) -> Option<Vec<([i64; 2], Node<'_>)>> {
    (pattern.tree().level <= Level::MAX_FLAT).then_some(())?;
    let mut leaves = Vec::new();
    let list =
        |position, leaf| (leaves.len() < most).then(|| leaves.push((position, leaf))).ok_or(());
    pattern.try_for_each_leaf(list).ok().map(|()| leaves)
}

/// The cells of a leaf, in groups that are out of each other's reach.
pub(super) fn pieces_of(
    pattern: &Pattern,
    (position, leaf): ([i64; 2], Node<'_>),
) -> impl Iterator<Item = Bitmap> {
    let (occupied, corner) = (leaf.occupied(), position.map(|leaves| leaves * SIDE));
    let mut rest = from_fn(|y| occupied.row(y));
    std::iter::from_fn(move || {
        let group = take_group(&mut rest)?;
        let planes = leaf.planes().take(pattern.rule().planes());
        let cells = planes.map(|plane| plane.leaf().zip_with(&group, |a, b| a & b));
        Some(Bitmap::of_leaves(corner, &Vec::from_iter(cells)))
    })
}

/// Takes out one cell, and all that a chain of cells within reach of each other joins to it.
fn take_group(rows: &mut [u32; Leaf::SIDE]) -> Option<Leaf> {
    let top = rows.iter().position(|&row| row != 0)?;
    // The cells whose neighbours are still to be taken, and a bit for each row that has some.
    let (mut group, mut fresh, mut pending) = (Leaf::EMPTY, [0; Leaf::SIDE], 1u32 << top);
    fresh[top] = rows[top] & rows[top].wrapping_neg();
    while let Some(y) = set_bits(pending).next() {
        pending &= pending - 1;
        let near = (0..REACH).fold(take(&mut fresh[y]), |row, _| row | row << 1 | row >> 1);
        for y in y.saturating_sub(REACH as usize)..Leaf::SIDE.min(y + 1 + REACH as usize) {
            let taken = rows[y] & near;
            (rows[y], fresh[y]) = (rows[y] ^ taken, fresh[y] | taken);
            *group.row_mut(y) |= taken;
            pending |= u32::from(taken != 0) << y;
        }
    }
    Some(group)
}

/// `template` with these cells in place of its own.
pub(super) fn pattern_of(template: &Pattern, parts: &[Bitmap]) -> Result<Pattern, Error> {
    let planes = template.rule().planes();
    let mut squares: HashMap<[i64; 2], Vec<Leaf>> = HashMap::new();
    for part in parts {
        let bounds = part.bounds();
        let [[left, top], [right, bottom]] = [bounds.min, bounds.end.map(|end| end - 1)]
            .map(|corner| corner.map(|cells| cells.div_euclid(SIDE)));
        for position in (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y])) {
            let leaves = squares.entry(position).or_insert_with(|| vec![Leaf::EMPTY; planes]);
            part.draw(position.map(|leaves| leaves * SIDE), leaves);
        }
    }
    template.derive(|worker| {
        let mut placed = Vec::new();
        for (&position, leaves) in &squares {
            placed.push(PlacedLeaf { position, id: worker.stack_of(leaves)? });
        }
        worker.assemble(&mut placed)
    })
}

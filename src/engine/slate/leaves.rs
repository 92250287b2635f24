//! Copies of a pattern's leaves, in which cells are read and written without touching the store.

use hashbrown::HashMap;

use crate::engine::{
    Area, Error, Pattern,
    edit::Combine,
    kernel::Bitmap,
    leaf::{Leaf, set_bits},
    tree::PlacedLeaf,
};

const SIDE: i64 = Leaf::SIDE as i64;
/// 4 MiB of them.
const MAX_LEAVES: usize = 1 << 15;

/// Coordinates are the tree's, in which the rows of a leaf start at a multiple of 32.
#[derive(Clone, Default)]
pub(super) struct Leaves {
    /// Each square's planes, one after another.
    planes: Vec<Leaf>,
    squares: Vec<Square>,
    slots: HashMap<[i64; 2], usize>,
    recent: usize,
}

#[derive(Clone)]
struct Square {
    position: [i64; 2],
    is_changed: bool,
}

/// The positions of the leaves that an area touches.
pub(super) fn positions_in(area: Area) -> Area {
    Area { min: area.min.map(|first| first >> 5), end: area.end.map(|end| ((end - 1) >> 5) + 1) }
}

fn occupied(planes: &[Leaf]) -> Leaf {
    planes.iter().fold(Leaf::EMPTY, |any, leaf| any.zip_with(leaf, |a, b| a | b))
}

fn state_in(planes: &[Leaf], x: usize, y: usize) -> u8 {
    planes.iter().rev().fold(0, |state, plane| state << 1 | (plane.row(y) >> x & 1) as u8)
}

impl Leaves {
    pub fn clear(&mut self) {
        self.planes.clear();
        self.squares.clear();
        self.slots.clear();
    }

    pub fn is_full(&self) -> bool {
        self.planes.len() >= MAX_LEAVES
    }

    pub fn is_changed(&self) -> bool {
        self.squares.iter().any(|square| square.is_changed)
    }

    fn each(&self) -> impl Iterator<Item = (&Square, &[Leaf])> {
        let count = self.planes.len().checked_div(self.squares.len()).unwrap_or(1);
        self.squares.iter().zip(self.planes.chunks(count))
    }

    /// A square's planes, which are copied from `source` when they are first needed.
    #[inline]
    fn visit(&mut self, source: &Pattern, position: [i64; 2], changes: bool) -> &mut [Leaf] {
        let count = source.rule().planes();
        if self.squares.get(self.recent).is_none_or(|square| square.position != position) {
            self.recent = *self.slots.entry(position).or_insert_with(|| {
                let node = source.leaf_at(position);
                self.planes.extend(node.planes().take(count).map(|plane| *plane.leaf()));
                self.squares.push(Square { position, is_changed: false });
                self.planes.resize(self.squares.len() * count, Leaf::EMPTY);
                self.squares.len() - 1
            });
        }
        self.squares[self.recent].is_changed |= changes;
        &mut self.planes[self.recent * count..][..count]
    }

    #[inline]
    pub fn state(&mut self, source: &Pattern, [x, y]: [i64; 2]) -> u8 {
        state_in(self.visit(source, [x >> 5, y >> 5], false), x as usize % 32, y as usize % 32)
    }

    #[inline]
    pub fn set_state(&mut self, source: &Pattern, [x, y]: [i64; 2], state: u8) {
        for (plane, leaf) in self.visit(source, [x >> 5, y >> 5], true).iter_mut().enumerate() {
            let row = leaf.row_mut(y as usize % 32);
            *row = *row & !(1 << (x & 31)) | u32::from(state >> plane & 1) << (x & 31);
        }
    }

    /// Visits the cells of an area that are not in state 0, in reading order.
    pub fn list(&mut self, source: &Pattern, area: Area, mut visit: impl FnMut([i64; 2], u8)) {
        let (positions, count) = (positions_in(area), source.rule().planes());
        for row in positions.min[1]..positions.end[1] {
            let mut band = Vec::new();
            for column in positions.min[0]..positions.end[0] {
                let any = occupied(self.visit(source, [column, row], false));
                band.extend((!any.is_empty()).then_some((column * SIDE, self.recent, any)));
            }
            for y in area.min[1].max(row * SIDE)..area.end[1].min((row + 1) * SIDE) {
                for (left, slot, any) in &band {
                    let planes = &self.planes[slot * count..][..count];
                    for x in set_bits(any.row(y as usize % 32)) {
                        if (area.min[0]..area.end[0]).contains(&(left + x as i64)) {
                            visit([left + x as i64, y], state_in(planes, x, y as usize % 32));
                        }
                    }
                }
            }
        }
    }

    /// `source`, with the changes.
    pub fn merged_into(&self, source: &Pattern) -> Result<Pattern, Error> {
        source.derive(|worker| {
            let (mut stale, mut fresh) = (Vec::new(), Vec::new());
            let full = worker.leaf(&Leaf::from_rows(|_| u32::MAX))?;
            for (&Square { position, .. }, planes) in self.each().filter(|(it, _)| it.is_changed) {
                stale.push(PlacedLeaf { position, id: full });
                fresh.push(PlacedLeaf { position, id: worker.stack_of(planes)? });
            }
            let (stale, fresh) = (worker.assemble(&mut stale)?, worker.assemble(&mut fresh)?);
            let kept = worker.combine(source.tree(), stale, Combine::Difference)?;
            worker.combine(kept, fresh, Combine::Union)
        })
    }

    /// Copies the leaves of an area.
    pub fn read(&mut self, source: &Pattern, area: Area) {
        let Area { min, end } = positions_in(area);
        for position in (min[1]..end[1]).flat_map(|y| (min[0]..end[0]).map(move |x| [x, y])) {
            self.visit(source, position, false);
        }
    }

    /// Around the cells of the copies alone.
    pub fn bounds(&self) -> Option<Area> {
        let bounds = self.each().filter_map(|(square, planes)| {
            let any = occupied(planes);
            let lines = (!any.is_empty()).then(|| [any.live_columns(), any.live_rows()])?;
            let min = lines.map(|bits| i64::from(bits.trailing_zeros()));
            let end = lines.map(|bits| i64::from(bits.ilog2()) + 1);
            Some(Area { min, end }.moved(square.position.map(|leaves| leaves * SIDE)))
        });
        bounds.reduce(|all, one| all.joined(&one))
    }

    /// The cells of the copies alone. `None` if they have none.
    pub fn to_bitmap(&self) -> Option<Bitmap> {
        let filled = self.each().filter(|(_, planes)| planes.iter().any(|leaf| !leaf.is_empty()));
        let mut parts = Vec::from_iter(filled.map(|(square, planes)| {
            Bitmap::of_leaves(square.position.map(|leaves| leaves * SIDE), planes)
        }));
        let last = parts.pop()?;
        Some(if parts.is_empty() { last } else { Bitmap::union(&last, &Vec::from_iter(&parts)) })
    }

    /// Lays a bitmap's cells over those of `source`.
    pub fn draw(&mut self, source: &Pattern, bitmap: &Bitmap) {
        let Area { min, end } = positions_in(bitmap.bounds());
        for position in (min[1]..end[1]).flat_map(|y| (min[0]..end[0]).map(move |x| [x, y])) {
            bitmap.draw(position.map(|leaves| leaves * SIDE), self.visit(source, position, true));
        }
    }
}

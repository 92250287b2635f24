//! Reading and making the nodes of a leaf's level, whatever states they hold.
//!
//! Each bit of the states is a plane, kept as an ordinary leaf. A square with no state above 1 is
//! just its first plane, and any other is a stack of planes.

use std::array::from_fn;

use super::{
    leaf::{Leaf, MAX_PLANES},
    store::{Halt, Id, Node, Stack, Worker},
};
use crate::rule::Marking;

/// A byte for each cell of a leaf's square, by row and column.
pub(super) type States = [[u8; Leaf::SIDE]; Leaf::SIDE];

/// Each bit as the lowest of a byte.
static SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// A row of states, from that row of each plane.
#[inline]
pub(super) fn unpack_row(planes: impl Iterator<Item = u32>) -> [u8; Leaf::SIDE] {
    let mut words = [0u64; 4];
    for (plane, row) in planes.enumerate() {
        for (word, bits) in words.iter_mut().zip(row.to_le_bytes()) {
            *word |= SPREAD[usize::from(bits)] << plane;
        }
    }
    let bytes = words.map(u64::to_le_bytes);
    from_fn(|x| bytes[x / 8][x % 8])
}

/// One plane of a row of states.
#[inline]
pub(super) fn pack_row(states: &[u8; Leaf::SIDE], plane: usize) -> u32 {
    // The product has the lowest bit of each byte in its top byte.
    let gather = |eight: [u8; 8]| {
        let bits = u64::from_le_bytes(eight) >> plane & 0x0101_0101_0101_0101;
        (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    u32::from_le_bytes(from_fn(|i| gather(states.as_chunks().0[i])))
}

impl Node<'_> {
    /// The cells that are not 0.
    #[inline]
    pub fn occupied(self) -> Leaf {
        if self.id().is_stack() { union_of(self.planes()) } else { *self.leaf() }
    }

    /// The cells that count in the population.
    #[inline]
    pub fn live(self, marking: Option<Marking>) -> Leaf {
        let Some(marking) = marking else { return self.occupied() };
        let mut planes = self.planes();
        let odd = planes.next().map_or(&Leaf::EMPTY, Node::leaf);
        match marking {
            Marking::History | Marking::Super => *odd,
            Marking::Investigator => odd.zip_with(&union_of(planes), |odd, higher| odd & !higher),
        }
    }

    pub fn states(self) -> States {
        let count = self.planes().rposition(|plane| !plane.is_empty()).map_or(0, |last| last + 1);
        let mut planes = [&Leaf::EMPTY; MAX_PLANES];
        planes.iter_mut().zip(self.planes()).for_each(|(leaf, plane)| *leaf = plane.leaf());
        from_fn(|y| unpack_row(planes[..count].iter().map(|plane| plane.row(y))))
    }
}

fn union_of<'a>(planes: impl Iterator<Item = Node<'a>>) -> Leaf {
    let used = planes.filter(|plane| !plane.is_empty());
    used.fold(Leaf::EMPTY, |all, plane| all.zip_with(plane.leaf(), |a, b| a | b))
}

impl Worker<'_> {
    #[inline]
    pub fn stack_of(&mut self, planes: &[Leaf]) -> Result<Id, Halt> {
        if let [only] = planes {
            return self.leaf(only);
        }
        let mut stack = Stack::default();
        for (id, plane) in stack.iter_mut().zip(planes) {
            *id = self.leaf(plane)?;
        }
        self.stack(stack)
    }

    pub fn stack_of_states(&mut self, states: &States) -> Result<Id, Halt> {
        let bits = states.as_flattened().iter().fold(1, |bits, state| bits | state);
        let mut planes = [Leaf::EMPTY; MAX_PLANES];
        let planes = &mut planes[..=bits.ilog2() as usize];
        for (plane, leaf) in planes.iter_mut().enumerate() {
            *leaf = Leaf::from_rows(|y| pack_row(&states[y], plane));
        }
        self.stack_of(planes)
    }

    /// Makes each plane from that plane of some nodes. Empty planes must give an empty one.
    /// Not inlined, or its buffers would be on a recursive caller's stack once for each level.
    #[inline(never)]
    pub fn planewise<const N: usize>(
        &mut self,
        ids: [Id; N],
        make: impl Fn([&Leaf; N]) -> Leaf,
    ) -> Result<Id, Halt> {
        if !ids.iter().any(|id| id.is_stack()) {
            return self.leaf(&make(ids.map(|id| self.node(id).leaf())));
        }
        let (stacks, mut made) = (ids.map(|id| self.plane_ids(id)), Stack::default());
        for (plane, id) in made.iter_mut().enumerate() {
            let sources = stacks.map(|stack| stack[plane]);
            if sources.iter().any(|source| !source.is_empty()) {
                *id = self.leaf(&make(sources.map(|source| self.node(source).leaf())))?;
            }
        }
        self.stack(made)
    }
}

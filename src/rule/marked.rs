//! History, Super and Investigator: a two-state rule, with further states laid over it.

use hashbrown::HashMap;

use super::{
    diagram::{Allowance, Diagram, Offset, Reader},
    table::{Neighbourhood, SQUARES, Table, bit_of},
};

/// Under History and Super, it kills the live cells beside it.
pub(crate) const WALL: u8 = 6;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Marking {
    History,
    Super,
    Investigator,
}

impl Marking {
    pub(super) const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    pub(super) fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub(super) fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    pub(super) fn diagram(self, table: &Table, neighbourhood: Neighbourhood) -> Diagram {
        let inputs = neighbourhood.offsets();
        let overlay = Overlay { marking: self, table: *table, steps: steps(table, &inputs) };
        let (states, mut allowance) = (self.states().into(), Allowance::UNLIMITED);
        Diagram::compile(&overlay, Seen::default(), states, inputs, &mut allowance)
            .unwrap_or_else(|_| unreachable!("the allowance has no limit"))
    }
}

/// For each input and each square of the inputs before it, the square after a dead and a live one.
/// Squares that the rest of the inputs cannot tell apart are merged, which keeps a diagram small.
fn steps(table: &Table, inputs: &[Offset]) -> Vec<Vec<[u16; 2]>> {
    let mut least = Vec::from_iter((0..SQUARES).map(|square| {
        (0..SQUARES).find(|&other| table.get(other) == table.get(square)).unwrap_or(square)
    }));
    let mut steps: Vec<Vec<[u16; 2]>> = Vec::new();
    for &input in inputs.iter().rev() {
        let after = |square: u16| [square & !bit_of(input), square | bit_of(input)];
        let step =
            Vec::from_iter((0..SQUARES).map(|square| after(square).map(|s| least[usize::from(s)])));
        let mut firsts = HashMap::new();
        least = (0..SQUARES)
            .zip(step.iter().copied())
            .map(|(square, next)| *firsts.entry(next).or_insert(square))
            .collect();
        steps.insert(0, step);
    }
    steps
}

struct Overlay {
    marking: Marking,
    table: Table,
    steps: Vec<Vec<[u16; 2]>>,
}

/// Only what can matter to this centre is recorded.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Seen {
    centre: u8,
    square: u16,
    /// A bit for each state beside the centre.
    beside: u32,
}

const fn set<const N: usize>(states: [u8; N]) -> u32 {
    let (mut bits, mut i) = (0, 0);
    while i < N {
        bits |= 1 << states[i];
        i += 1;
    }
    bits
}

const ODD: u32 = 0xAAAA_AAAA;
/// Super's live states from 13 up.
const HIGH: u32 = ODD & u32::MAX << 13;
const CAN_BE_NEWBORN: u32 = set([0, 2, 10, 12, 14, 16, 18, 20, 22, 24]);

const INVESTIGATOR_LIVE: u32 = set([1, 2, 4, 6, 8, 10, 12, 15, 16]);
const KILLERS: u32 = set([2, 3, 6, 7, 14, 16]);
const BIRTH_FORCERS: u32 = set([8, 9, 12, 13, 14]);
const INERT: u32 = set([15, 16]);

impl Reader for Overlay {
    type Summary = Seen;

    fn read(&self, seen: &Seen, input: usize, state: u8) -> Seen {
        let centre = if input == 0 { state } else { seen.centre };
        let neighbour = if input == 0 { 0 } else { 1 << state };
        let (live, beside) = match (self.marking, centre) {
            (Marking::Investigator, 0) => {
                let kinds = [BIRTH_FORCERS, INERT, set([1])];
                (INVESTIGATOR_LIVE | set([17, 19]), whole_kinds(seen.beside | neighbour, &kinds))
            }
            (Marking::Investigator, 1) => (
                INVESTIGATOR_LIVE | set([18, 20]),
                whole_kinds(seen.beside | neighbour, &[KILLERS]),
            ),
            (Marking::Investigator, _) => (0, 0),
            _ => (ODD, super_beside(centre, seen.beside | neighbour)),
        };
        let square = self.steps[input][usize::from(seen.square)][(live >> state & 1) as usize];
        Seen { centre, square, beside }
    }

    fn decide(&self, &Seen { centre, square, beside }: &Seen) -> u8 {
        let is_on = self.table.get(square);
        match self.marking {
            Marking::Investigator => investigator(centre, is_on, beside),
            Marking::History | Marking::Super => super_rule(centre, is_on, beside),
        }
    }
}

/// All of each kind of state that occurs.
fn whole_kinds(states: u32, kinds: &[u32]) -> u32 {
    kinds.iter().filter(|&kind| states & kind != 0).fold(0, |all, kind| all | kind)
}

fn investigator(centre: u8, is_on: bool, beside: u32) -> u8 {
    let has = |kind: u32| beside & kind == kind;
    match centre {
        0 if has(BIRTH_FORCERS) => 1,
        0 if has(INERT) && !has(set([1])) => 0,
        1 if has(KILLERS) => 0,
        0 | 1 => is_on.into(),
        6 | 10 | 12 | 19 => centre + 1,
        7 | 11 | 13 | 20 => centre - 1,
        _ => centre,
    }
}

/// The dead states that spread: those that set one off, and what it becomes.
fn spreading(centre: u8) -> Option<(u32, u8)> {
    match centre {
        16 => Some((ODD | set([14]), 14)),
        18 => Some((set([22]), 22)),
        20 => Some((set([18]), 18)),
        22 => Some((set([20]), 20)),
        24 => Some((ODD | set([14, 18]), 18)),
        _ => None,
    }
}

/// The simplest set of neighbours that has the same effect, whatever is added to it.
fn super_beside(centre: u8, beside: u32) -> u32 {
    let dead = beside & (set([WALL]) | spreading(centre).map_or(0, |(causes, _)| causes & !ODD));
    let live = beside & ODD;
    dead | match newborn(live) {
        _ if CAN_BE_NEWBORN >> centre & 1 == 0 => 0,
        1 if live != 0 && live != set([3]) => set([1]),
        13 if live.count_ones() > 1 && live & set([3]) == 0 => set([13, 15]),
        _ => live,
    }
}

fn newborn(parents: u32) -> u8 {
    let largest = parents.max(1).ilog2() as u8;
    match (largest, parents & !(1 << largest)) {
        (9.., 0) | (13.., 0b1000) | (9 | 11, 0b1000_0000) => largest,
        _ if parents != 0 && parents & !(HIGH | set([7])) == 0 => 13,
        _ => 1,
    }
}

fn super_rule(centre: u8, is_on: bool, beside: u32) -> u8 {
    let is_walled = beside & set([WALL]) != 0;
    let survives = is_on && !is_walled;
    match centre {
        WALL => WALL,
        7 | 8 | 13.. if is_walled => 0,
        1 | 9 | 11 => centre + u8::from(!survives),
        3 | 5 if survives => centre,
        4 if is_on => 3,
        3..=5 => 4,
        7 | 8 => 8 - u8::from(is_on),
        _ if centre % 2 == 1 => centre * u8::from(is_on),
        _ if is_on => newborn(beside & ODD),
        14 => 0,
        _ => spreading(centre)
            .filter(|(causes, _)| beside & causes != 0)
            .map_or(centre, |(_, next)| next),
    }
}

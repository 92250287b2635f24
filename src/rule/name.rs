//! The canonical spelling of a rule, which is the one Golly uses.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::{
    Marking, Symmetry, hensel,
    table::{CENTRE, Neighbourhood, SQUARES, Table},
};

/// A table in the plainest notation that has it.
enum Spelling {
    Counts { births: String, survivals: String, suffix: &'static str },
    Map(String),
}

pub(super) fn plain(table: &Table) -> String {
    spell(table, &Neighbourhood::SMALLEST_FIRST).births_first()
}

pub(super) fn generations(table: &Table, states: u16) -> String {
    match spell(table, &Neighbourhood::SMALLEST_FIRST) {
        Spelling::Counts { births, survivals, suffix } => {
            format!("{survivals}/{births}/{states}{suffix}")
        }
        Spelling::Map(map) => format!("{map}/{states}"),
    }
}

pub(super) fn in_hauls(table: &Table, states: u16) -> String {
    match spell(table, &Neighbourhood::SMALLEST_FIRST) {
        Spelling::Counts { births, survivals, suffix } => {
            let prefix = if states > 2 { format!("g{states}") } else { String::new() };
            format!("{prefix}b{births}s{survivals}{}", suffix.to_lowercase())
        }
        Spelling::Map(map) if states > 2 => format!("{map}/{states}"),
        Spelling::Map(map) => map,
    }
}

/// The neighbourhood says which cells a wall is beside, so it is kept even if the table ignores it.
pub(super) fn marked(table: &Table, neighbourhood: Neighbourhood, marking: Marking) -> String {
    let base = if *table == Table::life() {
        "Life".into()
    } else {
        spell(table, &[neighbourhood]).births_first()
    };
    base + marking.suffix()
}

impl Spelling {
    fn births_first(self) -> String {
        match self {
            Self::Counts { births, survivals, suffix } => format!("B{births}/S{survivals}{suffix}"),
            Self::Map(map) => map,
        }
    }
}

/// `allowed` has the smallest first.
fn spell(table: &Table, allowed: &[Neighbourhood]) -> Spelling {
    for &neighbourhood in allowed.iter().rev() {
        let tally = |square| square & CENTRE | u16::from(neighbourhood.live_neighbours(square));
        if table.is_decided_by(tally) {
            let [births, survivals] =
                [0, CENTRE].map(|centre| counts(table, neighbourhood, centre));
            return Spelling::Counts { births, survivals, suffix: neighbourhood.suffix() };
        }
    }
    let least_image = |square| {
        Symmetry::ALL
            .iter()
            .fold(square, |least: u16, turn| least.min(turn.apply_to_square(square)))
    };
    if allowed.contains(&Neighbourhood::Moore) && table.is_decided_by(least_image) {
        let [births, survivals] = [0, CENTRE].map(|centre| {
            (0..=8).map(|count| lettered_count(table, count, centre)).collect::<String>()
        });
        return Spelling::Counts { births, survivals, suffix: "" };
    }
    let is_enough = |size: &&Neighbourhood| table.is_decided_by(|square| size.map_index(square));
    Spelling::Map(map(table, *allowed.iter().find(is_enough).unwrap_or(&Neighbourhood::Moore)))
}

fn counts(table: &Table, neighbourhood: Neighbourhood, centre: u16) -> String {
    let lives_with = |count| {
        (0..SQUARES).any(|s| {
            s & CENTRE == centre && neighbourhood.live_neighbours(s) == count && table.get(s)
        })
    };
    (0..=8).filter(|&count| lives_with(count)).map(|count| char::from(b'0' + count)).collect()
}

fn lettered_count(table: &Table, count: u8, centre: u16) -> String {
    let with_outcome = |lives| -> String {
        let letters = hensel::letters(count);
        letters.filter(|(_, s)| table.get(s | centre) == lives).map(|(letter, _)| letter).collect()
    };
    let (included, excluded) = (with_outcome(true), with_outcome(false));
    let lives = match count {
        0 => table.get(centre),
        8 => table.get((SQUARES - 1) & !CENTRE | centre),
        _ => !included.is_empty(),
    };
    if !lives {
        String::new()
    } else if excluded.is_empty() {
        count.to_string()
    } else if included.len() <= excluded.len() + 1 {
        format!("{count}{included}")
    } else {
        format!("{count}-{excluded}")
    }
}

pub(super) fn map(table: &Table, neighbourhood: Neighbourhood) -> String {
    let mut bytes = vec![0; neighbourhood.map_bits() / 8];
    for square in (0..SQUARES).filter(|&square| table.get(square)) {
        let index = usize::from(neighbourhood.map_index(square));
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    format!("MAP{}", STANDARD_NO_PAD.encode(bytes))
}

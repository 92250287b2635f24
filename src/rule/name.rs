//! The canonical spelling of a rule, which is the one Golly uses.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::{
    Marking, Symmetry,
    table::{CENTRE, Neighbourhood, SQUARES, Table},
};

/// A table in the plainest notation that has it.
enum Spelling {
    Counts { births: String, survivals: String, suffix: &'static str },
    Map(String),
}

pub(super) fn plain(table: &Table, allowed: &[Neighbourhood]) -> String {
    spell(table, allowed).births_first()
}

pub(super) fn generations(table: &Table, states: u16, allowed: &[Neighbourhood]) -> String {
    match spell(table, allowed) {
        Spelling::Counts { births, survivals, suffix } => {
            format!("{survivals}/{births}/{states}{suffix}")
        }
        Spelling::Map(map) => format!("{map}/{states}"),
    }
}

pub(super) fn in_hauls(table: &Table, states: u16, allowed: &[Neighbourhood]) -> String {
    match spell(table, allowed) {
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
        if table.is_totalistic(neighbourhood) {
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
    let lettered = match allowed {
        [Neighbourhood::IsotropicHexagonal] => Some(Neighbourhood::IsotropicHexagonal),
        [.., Neighbourhood::Moore] if table.is_decided_by(least_image) => {
            Some(Neighbourhood::Moore)
        }
        _ => None,
    };
    if let Some(neighbourhood) = lettered {
        let [births, survivals] = [0, CENTRE].map(|centre| {
            let counts = 0..=neighbourhood.size();
            counts.map(|count| lettered_count(table, neighbourhood, count, centre)).collect()
        });
        return Spelling::Counts { births, survivals, suffix: neighbourhood.suffix() };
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

fn lettered_count(table: &Table, neighbourhood: Neighbourhood, count: u8, centre: u16) -> String {
    let letters = neighbourhood.letters(count);
    let with_outcome = |lives| -> String {
        let letters = letters.iter().filter(|(_, square)| table.get(square | centre) == lives);
        letters.map(|(letter, _)| letter).collect()
    };
    let (included, excluded) = (with_outcome(true), with_outcome(false));
    let lives = (0..SQUARES).any(|square| {
        square & CENTRE == centre
            && neighbourhood.live_neighbours(square) == count
            && table.get(square)
    });
    // Golly prefers a list that is one letter longer to a minus sign, and Catagolue's hexagons do not.
    let slack = usize::from(neighbourhood == Neighbourhood::Moore);
    if !lives {
        String::new()
    } else if excluded.is_empty() {
        count.to_string()
    } else if included.len() <= excluded.len() + slack {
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

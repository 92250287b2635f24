//! The colours and names of a rule's states.

use std::array::from_fn;

use super::{
    Marking,
    von_neumann::{Arrow, CONFLUENT},
};

type Rgb = [u8; 3];

const MAX_NAME_LENGTH: usize = 60;

/// An entry for each state. A name may be empty.
#[derive(Clone)]
pub(crate) struct Legend {
    pub colours: Vec<Rgb>,
    pub names: Vec<String>,
    /// False if the colours are only a gradient for want of any.
    pub has_own_colours: bool,
}

const HISTORY_NAMES: [&str; 7] =
    ["empty", "live", "once live", "marked, live", "marked, dead", "live since the start", "wall"];
const HISTORY: [u32; 7] = [0x303030, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];
const SUPER: [u32; 26] = [
    0x303030, 0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080,
    0x00bfff, 0x004080, 0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500,
    0xf5deb3, 0x00ffff, 0xc0c0c0, 0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];
const INVESTIGATOR: [u32; 21] = [
    0x000000, 0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080, 0xfee600,
    0x968000, 0x82c800, 0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c,
    0xae00a8, 0x00987f, 0x00493b,
];

impl Legend {
    /// A legend with colours from red to yellow, and no names.
    pub(super) fn plain(states: u16) -> Self {
        Self { has_own_colours: false, ..Self::from_fn(states, |_| (0x303030, String::new())) }
            .with_gradient([255, 0, 0], [255, 255, 0])
    }

    pub(super) fn generations(states: u16) -> Self {
        let name = |state| ["empty", "live", "dying"][usize::min(state, 2)].into();
        Self { names: (0..states.into()).map(name).collect(), ..Self::plain(states) }
    }

    pub(super) fn long_range(states: u16) -> Self {
        Self::generations(states).with_gradient([255, 255, 0], [255, 0, 0])
    }

    pub(super) fn marked(marking: Marking) -> Self {
        Self::from_fn(marking.states(), |state| {
            let state = usize::from(state);
            let label = ["dead label", "live label"][state % 2];
            let (colour, name) = match marking {
                Marking::History => (HISTORY[state], HISTORY_NAMES[state]),
                Marking::Super => (SUPER[state], *HISTORY_NAMES.get(state).unwrap_or(&label)),
                Marking::Investigator => {
                    (INVESTIGATOR[state], *HISTORY_NAMES[..2].get(state).unwrap_or(&""))
                }
            };
            (colour, name.into())
        })
    }

    pub(super) fn von_neumann(states: u16) -> Self {
        Self::from_fn(states, |state| match (state, Arrow::of(state)) {
            (0, _) => (0x303030, "ground".into()),
            (_, Some(Arrow { heading, is_excited, is_special })) => {
                let kind = usize::from(is_excited) + 2 * usize::from(is_special);
                let words = ["ordinary", "excited ordinary", "special", "excited special"][kind];
                let colour =
                    [0x4a5ad0, 0x30d860, 0xc04040, 0xd860e0][kind] + 0x080808 * heading as u32;
                (colour, format!("{words}, {}", ["east", "north", "west", "south"][heading]))
            }
            (..CONFLUENT, _) => (0xff5000 + 0x0c00 * u32::from(state), "under construction".into()),
            (CONFLUENT, _) => (0xc8b040, "confluent".into()),
            (26, _) => (0xf0d040, "confluent, charged".into()),
            (27, _) => (0xfff080, "confluent, emitting".into()),
            (28, _) => (0xffffd0, "confluent, charged and emitting".into()),
            _ => (
                0x80f0e0,
                format!(
                    "crossing {}",
                    ["east-west", "north-south", "both ways"][usize::from(state - 29)]
                ),
            ),
        })
    }

    fn from_fn(states: u16, entry: impl Fn(u8) -> (u32, String)) -> Self {
        let entries = (0..states).map(|state| entry(state as u8));
        let (colours, names) =
            entries.map(|(rgb, name)| ([16, 8, 0].map(|shift| (rgb >> shift) as u8), name)).unzip();
        Self { colours, names, has_own_colours: true }
    }

    fn with_gradient(mut self, first: Rgb, last: Rgb) -> Self {
        let steps = (self.colours.len() - 2).max(1) as i32;
        for (step, colour) in (0..).zip(&mut self.colours[1..]) {
            let between = |from: i32, to: i32| (from + (to - from) * step / steps) as u8;
            *colour = from_fn(|i| between(first[i].into(), last[i].into()));
        }
        self
    }

    /// Takes in a line of `@COLORS`. As in Golly, one that makes no sense is passed over.
    pub(super) fn with_colour(mut self, line: &str) -> Self {
        let words =
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        match Vec::from_iter(words.map_while(|word| word.parse::<u8>().ok()).take(6))[..] {
            [r0, g0, b0, r1, g1, b1] => self = self.with_gradient([r0, g0, b0], [r1, g1, b1]),
            [state, red, green, blue, ..] if usize::from(state) < self.colours.len() => {
                self.colours[usize::from(state)] = [red, green, blue]
            }
            _ => return self,
        }
        Self { has_own_colours: true, ..self }
    }

    /// Takes in a line of `@NAMES`.
    pub(super) fn with_name(mut self, line: &str) -> Self {
        if let Some((state, text)) = line.split_once(char::is_whitespace)
            && let Some(name) =
                state.parse().ok().and_then(|state: usize| self.names.get_mut(state))
        {
            *name = text.trim().chars().filter(|c| !c.is_control()).take(MAX_NAME_LENGTH).collect();
        }
        self
    }
}

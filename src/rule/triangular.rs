//! Totalistic rules on triangles. A cell points down where x + y is even.

use super::{Background, Circuit, Phase, counts};

/// The counts from 0 to 12.
const DIGITS: &str = "0123456789XYZ";

/// Which of the twelve triangles that touch a cell are its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Triangles {
    /// The three that share an edge with it.
    pub edges: bool,
    /// The three that lie opposite its corners.
    pub far: bool,
    /// The other six.
    pub sides: bool,
}

impl Triangles {
    const ALL: [(&str, Self); 7] = [
        ("L", Self { edges: true, far: true, sides: true }),
        ("LE", Self { edges: true, far: false, sides: false }),
        ("LV", Self { edges: false, far: true, sides: true }),
        ("LI", Self { edges: true, far: true, sides: false }),
        ("LO", Self { edges: false, far: false, sides: true }),
        ("LB", Self { edges: true, far: false, sides: true }),
        ("LR", Self { edges: false, far: true, sides: false }),
    ];

    /// Splits a text into what comes before a triangular suffix, and that suffix's neighbours.
    pub(super) fn split(text: &str) -> Option<(&str, Self)> {
        let (counts, suffix) = text.split_at(text.rfind(['l', 'L'])?);
        let known = Self::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(suffix))?;
        Some((counts, known.1))
    }

    fn suffix(self) -> &'static str {
        Self::ALL.iter().find(|(_, known)| *known == self).map_or("L", |&(suffix, _)| suffix)
    }

    fn size(self) -> usize {
        3 * usize::from(self.edges) + 3 * usize::from(self.far) + 6 * usize::from(self.sides)
    }

    /// How far east and west they extend.
    pub(super) fn reach(self) -> i64 {
        if self.far || self.sides { 2 } else { 1 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Triangular {
    pub neighbours: Triangles,
    /// For a dead cell and a live one, a bit for each count with which it is live next.
    counts: [u16; 2],
}

impl Triangular {
    /// `text` is in lower case, and lacks its suffix.
    pub fn parse(text: &str, neighbours: Triangles) -> Result<Self, String> {
        let bit = |digit: char| match DIGITS.find(digit.to_ascii_uppercase()) {
            Some(count) if count <= neighbours.size() => Ok(1 << count),
            Some(count) => Err(format!("a cell cannot have {count} neighbours")),
            None => Err(format!("unexpected {digit:?}")),
        };
        let set = |half: &str| half.chars().try_fold(0, |set, digit| bit(digit).map(|b| set | b));
        let [births, survivals] = counts::halves(text)?;
        Ok(Self { neighbours, counts: [set(births)?, set(survivals)?] })
    }

    fn next(&self, is_live: bool, count: usize) -> bool {
        self.counts[usize::from(is_live)] >> count & 1 == 1
    }

    pub fn background(&self) -> Background {
        Background::new(self.next(false, 0), self.next(true, self.neighbours.size()))
    }

    /// The rule for cells that are inverted before a step, after it, or both.
    pub fn inverted(&self, [before, after]: [bool; 2]) -> Self {
        let size = self.neighbours.size();
        let counts = [false, true].map(|is_live| {
            let lives =
                |count| self.next(is_live != before, if before { size - count } else { count });
            (0..=size).map(|count| u16::from(lives(count) != after) << count).sum()
        });
        Self { counts, ..*self }
    }

    /// For the cells that differ from the background.
    pub fn relative(&self, phase: Phase) -> Self {
        self.inverted(self.background().across(phase))
    }

    /// The inputs are the four bits of the count, lowest first, then the cell.
    pub fn circuit(&self) -> Circuit {
        let outcome = |inputs: usize| {
            (inputs % 16 <= self.neighbours.size()).then(|| self.next(inputs >= 16, inputs % 16))
        };
        Circuit::new(&Vec::from_iter((0..32).map(outcome)))
    }

    pub fn name(&self, states: u16) -> String {
        let [births, survivals] = self.counts.map(|set| {
            let digits = DIGITS.chars().enumerate().filter(|(count, _)| set >> count & 1 == 1);
            String::from_iter(digits.map(|(_, digit)| digit))
        });
        match (states, self.neighbours.suffix()) {
            (2, suffix) => format!("B{births}/S{survivals}{suffix}"),
            (_, suffix) => format!("{survivals}/{births}/{states}{suffix}"),
        }
    }
}

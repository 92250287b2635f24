//! Rules that take one step from even generations and another from odd ones: pairs such as
//! `B3/S23|B36/S125`, Margolus rules, and those whose background strobes.

use num_bigint::BigUint;

use super::{
    Background, Behaviour, Compiled, Phase, Rule, name,
    table::{Neighbourhood, Table},
};

impl Rule {
    /// `A|B` from its two parts, or why they do not go together.
    pub(super) fn alternating(mut parts: [Self; 2]) -> Result<Self, &'static str> {
        let [first, second] = parts.each_ref().map(|part| &*part.compiled);
        let is_same_kind = match (&first.behaviour, &second.behaviour) {
            _ if [first, second].iter().any(|part| part.background != Background::Dead) => {
                return Err("neither part of an alternating rule may have B0");
            }
            (Behaviour::Pair(_), _) | (_, Behaviour::Pair(_)) => {
                return Err("an alternating rule has only two parts");
            }
            (Behaviour::Margolus(_), Behaviour::Margolus(_)) => true,
            (Behaviour::Triangular(a, _), Behaviour::Triangular(b, _)) => {
                a.neighbours == b.neighbours
            }
            (Behaviour::LongRange(a), Behaviour::LongRange(b)) => a.counts_as(b),
            _ => {
                let [a, b] = [first, second].map(|part| part.neighbourhood.map(|n| n.mask()));
                a.is_some() && a == b && parts[0].marking() == parts[1].marking()
            }
        };
        if !is_same_kind || parts[0].states() != parts[1].states() {
            return Err(
                "the parts of an alternating rule must be of one family, with the same states, neighbourhood and range",
            );
        }
        if parts[0] == parts[1] {
            return Ok(parts[0].clone());
        }
        if parts[0].is_long_range() {
            parts.reverse();
        }
        Ok(Self::pair(parts))
    }

    /// The first is for even generations.
    pub(super) fn pair(halves: [Self; 2]) -> Self {
        let mut names = halves.each_ref().map(|half| half.compiled.name_as_part());
        // LifeViewer runs the second of two long-range rules first.
        if halves[0].is_long_range() {
            names.reverse();
        }
        let name = names.join("|") + halves[0].marking().map_or("", |marking| marking.suffix());
        let Compiled { legend, tiling, .. } = &*halves[0].compiled;
        let (legend, tiling) = (legend.clone(), *tiling);
        Compiled::new(Behaviour::Pair(halves.into()), name, legend, tiling).into_rule()
    }

    /// Whether it takes one step from even generations, and another from odd ones.
    #[inline]
    pub(crate) fn has_phases(&self) -> bool {
        self.strobes()
            || matches!(self.compiled.behaviour, Behaviour::Pair(_) | Behaviour::Margolus(_))
    }

    /// Whether it is two rules that take turns.
    pub(crate) fn alternates(&self) -> bool {
        matches!(self.compiled.behaviour, Behaviour::Pair(_))
    }

    /// Whether it is a Margolus rule that treats the blocks of both phases alike.
    pub(crate) fn has_one_block_table(&self) -> bool {
        matches!(&self.compiled.behaviour, Behaviour::Margolus(table) if table.relative(Phase::Even) == table.relative(Phase::Odd))
    }

    /// Whether empty space is live in every other generation.
    pub(crate) fn strobes(&self) -> bool {
        self.compiled.background == Background::Strobing
    }

    pub(crate) fn phase_at(&self, generation: &BigUint) -> Phase {
        if self.has_phases() && generation.bit(0) { Phase::Odd } else { Phase::Even }
    }

    pub(crate) fn phase_after(&self, phase: Phase, generations: u32) -> Phase {
        if self.has_phases() && generations % 2 == 1 { phase.next() } else { phase }
    }

    /// Whether it is of a family that LifeViewer runs and Golly does not.
    pub(crate) fn is_viewers_own(&self) -> bool {
        let Compiled { behaviour, neighbourhood, .. } = &*self.compiled;
        matches!(behaviour, Behaviour::Pair(_) | Behaviour::Margolus(_) | Behaviour::Triangular(..))
            || matches!(
                neighbourhood,
                Some(Neighbourhood::IsotropicHexagonal | Neighbourhood::Tripod)
            )
    }

    /// LifeViewer counts steps from the loading of a file, whatever its generation. So an RLE file
    /// of an odd generation holds the rule with its two steps exchanged. This converts either way.
    pub(crate) fn as_in_rle_of(&self, generation: &BigUint) -> Self {
        if self.phase_at(generation) == Phase::Even || !self.is_viewers_own() {
            return self.clone();
        }
        let exchanged = match (&self.compiled.behaviour, self.compiled.neighbourhood) {
            (Behaviour::Pair(halves), _) => Self::pair([halves[1].clone(), halves[0].clone()]),
            _ if !self.strobes() => return self.clone(),
            (Behaviour::Margolus(table), _) => Self::margolus(table.inverted([true; 2])),
            (Behaviour::Triangular(rule, states), _) => {
                Self::triangular(rule.inverted([true; 2]), *states)
            }
            (Behaviour::Alternating([_, odd]), Some(neighbourhood)) => {
                Self::plain(Table::from_fn(|square| !odd.get(square)), neighbourhood)
            }
            _ => return self.clone(),
        };
        Self { bounded_grid: self.bounded_grid, ..exchanged }
    }

    /// The rule whose step from a generation undoes this one's step from a generation of the same
    /// parity. Only a Margolus rule can have one, and not on a plane, whose edges lose cells.
    pub(crate) fn inverse(&self) -> Option<Self> {
        let inverse = match &self.compiled.behaviour {
            _ if self.bounded_grid.is_some_and(|grid| grid.topology == super::Topology::Plane) => {
                return None;
            }
            // The inverse of a strobing table starts from a live background, so it is inverted too.
            Behaviour::Margolus(table) => {
                Self::margolus(table.inverse()?.inverted([self.strobes(); 2]))
            }
            Behaviour::Pair(halves) => Self::pair([halves[0].inverse()?, halves[1].inverse()?]),
            _ => return None,
        };
        Some(Self { bounded_grid: self.bounded_grid, ..inverse })
    }
}

impl Compiled {
    /// With its own neighbourhood, even where its table ignores that, and without any marking.
    fn name_as_part(&self) -> String {
        match (&self.behaviour, self.neighbourhood) {
            (Behaviour::Generations(table, states), Some(neighbourhood)) => {
                name::generations(table, *states, &[neighbourhood])
            }
            (Behaviour::TwoState(table) | Behaviour::Marked(table, ..), Some(neighbourhood)) => {
                name::plain(table, &[neighbourhood])
            }
            _ => self.name.clone(),
        }
    }
}

//! What each family of rules is made of, and what the kernels get of it.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use super::{
    Background, Counting, Diagram, Lattice, Legend, Marking, Phase, Rule, RuleError, RuleFile,
    Symmetry, Transition,
    error::quoted,
    long_range::LongRange,
    name,
    table::{CENTRE, Neighbourhood, Table, bit_of},
    von_neumann::Variant,
};

/// All that decides a rule's results on the open plane. Its tables are relative to the background.
#[derive(PartialEq, Eq)]
pub(super) enum Behaviour {
    TwoState(Table),
    /// The tables for a step from even generations, and from odd ones.
    Alternating([Table; 2]),
    /// With more than two states.
    Generations(Table, u16),
    Marked(Table, Neighbourhood, Marking),
    Diagram(Diagram),
    LongRange(LongRange),
}

pub(super) struct Compiled {
    pub behaviour: Behaviour,
    pub background: Background,
    pub name: String,
    /// Golly runs it with its two-state algorithms.
    pub is_plain: bool,
    pub is_hexagonal: bool,
    pub legend: Legend,
    pub file: Option<RuleFile>,
    /// The transition of the two-state rule within, for each phase.
    transitions: [OnceLock<Transition>; 2],
    counting: OnceLock<Counting>,
    /// The diagram of a marked rule.
    diagram: OnceLock<Diagram>,
    pub grid: OnceLock<Lattice>,
    pub charge: OnceLock<Box<dyn Any + Send + Sync>>,
}

/// How the kernels compute a rule.
#[derive(Clone, Copy)]
pub(crate) enum Program<'a> {
    TwoState(&'a Transition),
    /// For each phase.
    Alternating([&'a Transition; 2]),
    Sliced(&'a Transition, Layers),
    Diagram(&'a Diagram),
}

/// The states that a bit-sliced kernel keeps around a two-state rule.
#[derive(Clone, Copy)]
pub(crate) enum Layers {
    Generations {
        last_state: u8,
    },
    /// `neighbours` has a bit for each cell of a 3x3 square that is beside the middle one.
    History {
        neighbours: u16,
    },
}

impl Behaviour {
    /// For even generations.
    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::TwoState(table)
            | Self::Alternating([table, _])
            | Self::Generations(table, _)
            | Self::Marked(table, ..) => Some(table),
            Self::Diagram(_) | Self::LongRange(_) => None,
        }
    }
}

impl Compiled {
    fn new(behaviour: Behaviour, name: String, legend: Legend, is_hexagonal: bool) -> Self {
        let (background, is_plain, file, transitions, counting, diagram, grid, charge) =
            Default::default();
        Self {
            behaviour,
            background,
            name,
            is_plain,
            is_hexagonal,
            legend,
            file,
            transitions,
            counting,
            diagram,
            grid,
            charge,
        }
    }

    fn into_rule(self) -> Rule {
        Rule { compiled: Arc::new(self), bounded_grid: None, has_walls: false }
    }
}

impl Rule {
    pub(super) fn plain(table: Table, neighbourhood: Neighbourhood) -> Self {
        Self::named(table, neighbourhood, name::plain(&table))
    }

    /// Live cells stay, and each row is born from the one above.
    pub(super) fn wolfram(number: u8) -> Self {
        let table =
            Table::from_fn(|square| square & CENTRE != 0 || number >> (square >> 6) & 1 == 1);
        Self::named(table, Neighbourhood::Moore, format!("W{number}"))
    }

    fn named(table: Table, neighbourhood: Neighbourhood, name: String) -> Self {
        let background = Background::of(&table);
        let tables = [Phase::Even, Phase::Odd].map(|phase| background.relative(&table, phase));
        let behaviour = match background {
            Background::Strobing => Behaviour::Alternating(tables),
            Background::Dead | Background::Live => Behaviour::TwoState(tables[0]),
        };
        let is_hexagonal = neighbourhood == Neighbourhood::Hexagonal;
        let compiled = Compiled::new(behaviour, name, Legend::generations(2), is_hexagonal);
        Compiled { is_plain: true, background, ..compiled }.into_rule()
    }

    pub(super) fn long_range(rule: LongRange, name: String) -> Self {
        let (background, is_hexagonal) = (rule.background(), rule.shape.is_hexagonal());
        let legend = Legend::long_range(rule.states);
        let compiled = Compiled::new(Behaviour::LongRange(rule), name, legend, is_hexagonal);
        Compiled { background, ..compiled }.into_rule()
    }

    pub(super) fn generations(table: Table, neighbourhood: Neighbourhood, states: u16) -> Self {
        let behaviour = if states == 2 {
            Behaviour::TwoState(table)
        } else {
            Behaviour::Generations(table, states)
        };
        let (name, legend) = (name::generations(&table, states), Legend::generations(states));
        Compiled::new(behaviour, name, legend, neighbourhood == Neighbourhood::Hexagonal)
            .into_rule()
    }

    /// The background must not strobe.
    pub(super) fn marked(table: Table, neighbourhood: Neighbourhood, marking: Marking) -> Self {
        let background = Background::of(&table);
        let behaviour =
            Behaviour::Marked(background.relative(&table, Phase::Even), neighbourhood, marking);
        let (name, legend) =
            (name::marked(&table, neighbourhood, marking), Legend::marked(marking));
        let compiled =
            Compiled::new(behaviour, name, legend, neighbourhood == Neighbourhood::Hexagonal);
        Compiled { background, ..compiled }.into_rule()
    }

    pub(super) fn von_neumann(variant: Variant, name: &str) -> Self {
        let diagram = variant.diagram();
        let legend = Legend::von_neumann(diagram.states as u16);
        Compiled::new(Behaviour::Diagram(diagram), name.into(), legend, false).into_rule()
    }

    pub(super) fn from_file(
        name: &str,
        file: RuleFile,
        max_bytes: usize,
    ) -> Result<Self, RuleError> {
        let rule = quoted(name);
        let diagram = file
            .compile(max_bytes)
            .map_err(|cause| RuleError::File { rule: rule.clone(), cause })?;
        if diagram.next_state(|_| 0) != 0 {
            let family = "a rule file in which empty space comes alive (B0)";
            return Err(RuleError::Unsupported { rule, family });
        }
        let (legend, is_hexagonal) = (
            file.legend(diagram.states as u16),
            diagram.inputs == Neighbourhood::Hexagonal.offsets(),
        );
        let is_live =
            |square: u16| diagram.next_state(|cell| (square & bit_of(cell) != 0).into()) == 1;
        let behaviour = match diagram.states {
            2 => Behaviour::TwoState(Table::from_fn(is_live)),
            _ => Behaviour::Diagram(diagram),
        };
        Ok(Compiled {
            file: Some(file.headed(name)),
            ..Compiled::new(behaviour, name.into(), legend, is_hexagonal)
        }
        .into_rule())
    }

    /// `has_labels` tells whether a square has a state that History lacks. Where it has none,
    /// Super is History, which is some thirty times faster.
    #[inline]
    pub(crate) fn program(&self, has_labels: impl FnOnce() -> bool) -> Program<'_> {
        let in_phase = |phase: Phase, table| {
            self.compiled.transitions[phase as usize].get_or_init(|| Transition::compile(table))
        };
        let transition = |table| in_phase(Phase::Even, table);
        match &self.compiled.behaviour {
            Behaviour::TwoState(table) => Program::TwoState(transition(table)),
            Behaviour::Alternating([even, odd]) => {
                Program::Alternating([transition(even), in_phase(Phase::Odd, odd)])
            }
            Behaviour::Generations(table, states) => Program::Sliced(
                transition(table),
                Layers::Generations { last_state: (states - 1) as u8 },
            ),
            Behaviour::Marked(table, neighbourhood, marking) => {
                if *marking == Marking::History || (*marking == Marking::Super && !has_labels()) {
                    return Program::Sliced(
                        transition(table),
                        Layers::History { neighbours: neighbourhood.mask() },
                    );
                }
                Program::Diagram(
                    self.compiled.diagram.get_or_init(|| marking.diagram(table, *neighbourhood)),
                )
            }
            Behaviour::Diagram(diagram) => Program::Diagram(diagram),
            Behaviour::LongRange(_) => unreachable!("{self} is not run by squares of 64 cells"),
        }
    }

    /// How the kernel computes a long-range rule; `None` for any other, which has a `program`.
    pub(crate) fn counting(&self) -> Option<&Counting> {
        let Behaviour::LongRange(rule) = &self.compiled.behaviour else { return None };
        Some(self.compiled.counting.get_or_init(|| rule.compile()))
    }

    /// Whether a turned pattern is known to behave as the pattern does, turned.
    pub(crate) fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let turned = |square| symmetry.apply_to_square(square);
        let keeps = |table: &Table| *table == Table::from_fn(|square| table.get(turned(square)));
        match &self.compiled.behaviour {
            _ if symmetry == Symmetry::ALL[0] => true,
            Behaviour::Marked(table, neighbourhood, _) => {
                keeps(table) && turned(neighbourhood.mask()) == neighbourhood.mask()
            }
            behaviour => behaviour.table().is_some_and(keeps),
        }
    }

    /// Whether an empty cell can ever change. In WireWorld it cannot.
    pub(crate) fn can_spread(&self) -> bool {
        match &self.compiled.behaviour {
            Behaviour::Diagram(diagram) => diagram.can_spread(),
            _ => true,
        }
    }
}

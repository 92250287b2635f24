//! What each family of rules is made of, and what the kernels get of it.

use std::sync::{Arc, OnceLock};

use super::{
    Diagram, Grid, Legend, Marking, Rule, RuleError, RuleFile, Transition,
    error::quoted,
    name, parse,
    table::{Neighbourhood, Table, bit_of},
    von_neumann::Variant,
};

/// All that decides a rule's results. Rules share what was remembered exactly when these are equal.
#[derive(PartialEq, Eq)]
pub(super) enum Behaviour {
    TwoState(Table),
    /// With more than two states.
    Generations(Table, u16),
    Marked(Table, Neighbourhood, Marking),
    Diagram(Diagram),
}

pub(super) struct Compiled {
    pub behaviour: Behaviour,
    pub name: String,
    /// Golly runs it with its two-state algorithms.
    pub is_plain: bool,
    #[cfg_attr(
        not(feature = "window"),
        expect(dead_code, reason = "only the window draws hexagons")
    )]
    pub is_hexagonal: bool,
    pub legend: Legend,
    pub file: Option<RuleFile>,
    /// Of the two-state rule within.
    transition: OnceLock<Transition>,
    /// Of a marked rule.
    diagram: OnceLock<Diagram>,
    pub grid: OnceLock<Grid>,
}

/// How the kernels compute a rule.
#[derive(Clone, Copy)]
pub(crate) enum Program<'a> {
    TwoState(&'a Transition),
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
    pub fn table(&self) -> Option<&Table> {
        match self {
            Self::TwoState(table) | Self::Generations(table, _) | Self::Marked(table, ..) => {
                Some(table)
            }
            Self::Diagram(_) => None,
        }
    }
}

impl Compiled {
    fn new(behaviour: Behaviour, name: String, legend: Legend, is_hexagonal: bool) -> Self {
        let (is_plain, file, transition, diagram, grid) = Default::default();
        Self { behaviour, name, is_plain, is_hexagonal, legend, file, transition, diagram, grid }
    }

    fn into_rule(self) -> Rule {
        Rule(Arc::new(self))
    }
}

impl Rule {
    pub(super) fn plain(table: Table, neighbourhood: Neighbourhood) -> Self {
        let (name, is_hexagonal) = (name::plain(&table), neighbourhood == Neighbourhood::Hexagonal);
        let compiled =
            Compiled::new(Behaviour::TwoState(table), name, Legend::generations(2), is_hexagonal);
        Compiled { is_plain: true, ..compiled }.into_rule()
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

    pub(super) fn marked(table: Table, neighbourhood: Neighbourhood, marking: Marking) -> Self {
        let behaviour = Behaviour::Marked(table, neighbourhood, marking);
        let (name, legend) =
            (name::marked(&table, neighbourhood, marking), Legend::marked(marking));
        Compiled::new(behaviour, name, legend, neighbourhood == Neighbourhood::Hexagonal)
            .into_rule()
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
            return Err(RuleError::Unsupported { rule, family: parse::B0 });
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
            file: Some(file),
            ..Compiled::new(behaviour, name.into(), legend, is_hexagonal)
        }
        .into_rule())
    }

    /// `has_labels` tells whether a square has a state that History lacks. Where it has none,
    /// Super is History, which is some thirty times faster.
    #[inline]
    pub(crate) fn program(&self, has_labels: impl FnOnce() -> bool) -> Program<'_> {
        let transition = |table| self.0.transition.get_or_init(|| Transition::compile(table));
        match &self.0.behaviour {
            Behaviour::TwoState(table) => Program::TwoState(transition(table)),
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
                    self.0.diagram.get_or_init(|| marking.diagram(table, *neighbourhood)),
                )
            }
            Behaviour::Diagram(diagram) => Program::Diagram(diagram),
        }
    }
}

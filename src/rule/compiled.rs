//! What each family of rules is made of, and what the kernels get of it.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use super::{
    Background, Counting, Diagram, Icons, Lattice, Legend, Marking, Phase, Rule, RuleError,
    RuleFile, Symmetry, Tiling, Transition,
    error::quoted,
    long_range::LongRange,
    margolus::BlockTable,
    name,
    table::{CENTRE, Neighbourhood, Table, bit_of},
    triangular::Triangular,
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
    /// As it is spelled, with its number of states.
    Triangular(Triangular, u16),
    /// As it is spelled.
    Margolus(BlockTable),
    /// Two rules of one family, for a step from even generations and from odd ones.
    Pair(Box<[Rule; 2]>),
}

pub(super) struct Compiled {
    pub behaviour: Behaviour,
    pub background: Background,
    pub name: String,
    /// Golly runs it with its two-state algorithms.
    pub is_plain: bool,
    pub tiling: Tiling,
    /// That for which a notation gave its table.
    pub neighbourhood: Option<Neighbourhood>,
    pub legend: Legend,
    pub icons: OnceLock<Option<Icons>>,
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
    /// For each phase.
    Sliced([&'a Transition; 2], Layers),
    Diagram(&'a Diagram),
    /// A rule with a diagram for each phase.
    Diagrams(&'a [Rule; 2]),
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
            Self::Diagram(_)
            | Self::LongRange(_)
            | Self::Triangular(..)
            | Self::Margolus(_)
            | Self::Pair(_) => None,
        }
    }
}

impl Compiled {
    pub fn new(behaviour: Behaviour, name: String, legend: Legend, tiling: Tiling) -> Self {
        let (background, is_plain, neighbourhood, file) = Default::default();
        let (transitions, counting, diagram, grid, icons, charge) = Default::default();
        Self {
            behaviour,
            background,
            name,
            is_plain,
            tiling,
            neighbourhood,
            legend,
            icons,
            file,
            transitions,
            counting,
            diagram,
            grid,
            charge,
        }
    }

    /// For a table that a notation gave.
    fn spelled(behaviour: Behaviour, name: String, legend: Legend, within: Neighbourhood) -> Self {
        Self { neighbourhood: Some(within), ..Self::new(behaviour, name, legend, within.tiling()) }
    }

    pub fn into_rule(self) -> Rule {
        Rule { compiled: Arc::new(self), bounded_grid: None, has_walls: false }
    }

    /// Of a pair, its first half, which is of the same family as the other.
    pub fn family(&self) -> &Behaviour {
        match &self.behaviour {
            Behaviour::Pair(halves) => &halves[0].compiled.behaviour,
            behaviour => behaviour,
        }
    }

    /// The two-state step within it.
    #[inline]
    fn transition(&self, phase: Phase) -> &Transition {
        let (compiled, phase) = match &self.behaviour {
            Behaviour::Pair(halves) => (&*halves[phase as usize].compiled, phase),
            Behaviour::TwoState(_) | Behaviour::Generations(..) | Behaviour::Marked(..) => {
                (self, Phase::Even)
            }
            _ => (self, phase),
        };
        compiled.transitions[phase as usize].get_or_init(|| match &compiled.behaviour {
            Behaviour::TwoState(table)
            | Behaviour::Generations(table, _)
            | Behaviour::Marked(table, ..) => Transition::compile(table),
            Behaviour::Alternating(tables) => Transition::compile(&tables[phase as usize]),
            Behaviour::Triangular(rule, _) => {
                Transition::Triangular(rule.relative(phase).circuit(), rule.neighbours)
            }
            Behaviour::Margolus(table) => {
                Transition::Margolus(table.relative(phase).circuit(), phase)
            }
            _ => unreachable!("{} has no two-state rule within it", self.name),
        })
    }
}

impl Rule {
    pub(super) fn plain(table: Table, neighbourhood: Neighbourhood) -> Self {
        Self::named(table, neighbourhood, name::plain(&table, neighbourhood.spellings()))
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
        let compiled = Compiled::spelled(behaviour, name, Legend::generations(2), neighbourhood);
        Compiled { is_plain: true, background, ..compiled }.into_rule()
    }

    pub(super) fn long_range(rule: LongRange, name: String) -> Self {
        let (background, tiling) = (rule.background(), rule.shape.tiling());
        let legend = Legend::long_range(rule.states);
        let compiled = Compiled::new(Behaviour::LongRange(rule), name, legend, tiling);
        Compiled { background, ..compiled }.into_rule()
    }

    /// With more than two states, the background must stay dead.
    pub(super) fn triangular(rule: Triangular, states: u16) -> Self {
        let (behaviour, legend) =
            (Behaviour::Triangular(rule, states), Legend::generations(states));
        let compiled = Compiled::new(behaviour, rule.name(states), legend, Tiling::Triangles);
        Compiled { background: rule.background(), ..compiled }.into_rule()
    }

    pub(super) fn margolus(table: BlockTable) -> Self {
        let (behaviour, legend) = (Behaviour::Margolus(table), Legend::generations(2));
        let compiled = Compiled::new(behaviour, table.to_string(), legend, Tiling::Squares);
        Compiled { background: table.background(), ..compiled }.into_rule()
    }

    pub(super) fn generations(table: Table, neighbourhood: Neighbourhood, states: u16) -> Self {
        let behaviour = if states == 2 {
            Behaviour::TwoState(table)
        } else {
            Behaviour::Generations(table, states)
        };
        let name = name::generations(&table, states, neighbourhood.spellings());
        Compiled::spelled(behaviour, name, Legend::generations(states), neighbourhood).into_rule()
    }

    /// The background must not strobe.
    pub(super) fn marked(table: Table, neighbourhood: Neighbourhood, marking: Marking) -> Self {
        let background = Background::of(&table);
        let beside = match neighbourhood {
            Neighbourhood::IsotropicHexagonal => Neighbourhood::Hexagonal,
            other => other,
        };
        let behaviour =
            Behaviour::Marked(background.relative(&table, Phase::Even), beside, marking);
        let (name, legend) =
            (name::marked(&table, neighbourhood, marking), Legend::marked(marking));
        Compiled { background, ..Compiled::spelled(behaviour, name, legend, neighbourhood) }
            .into_rule()
    }

    pub(super) fn von_neumann(variant: Variant, name: &str) -> Self {
        let diagram = variant.diagram();
        let legend = Legend::von_neumann(diagram.states as u16);
        Compiled::new(Behaviour::Diagram(diagram), name.into(), legend, Tiling::Squares).into_rule()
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
        let legend = file.legend(diagram.states as u16);
        let is_hexagonal = diagram.inputs == Neighbourhood::Hexagonal.offsets();
        let tiling = if is_hexagonal { Tiling::Hexagons } else { Tiling::Squares };
        let is_live =
            |square: u16| diagram.next_state(|cell| (square & bit_of(cell) != 0).into()) == 1;
        let behaviour = match diagram.states {
            2 => Behaviour::TwoState(Table::from_fn(is_live)),
            _ => Behaviour::Diagram(diagram),
        };
        Ok(Compiled {
            file: Some(file.headed(name)),
            ..Compiled::new(behaviour, name.into(), legend, tiling)
        }
        .into_rule())
    }

    /// `has_labels` tells whether a square has a state that History lacks. Where it has none,
    /// Super is History, which is some thirty times faster.
    #[inline]
    pub(crate) fn program(&self, has_labels: impl FnOnce() -> bool) -> Program<'_> {
        let compiled = &*self.compiled;
        let both = || [compiled.transition(Phase::Even), compiled.transition(Phase::Odd)];
        let generations = |states: u16| {
            Program::Sliced(both(), Layers::Generations { last_state: (states - 1) as u8 })
        };
        match (compiled.family(), &compiled.behaviour) {
            (_, Behaviour::TwoState(_)) => Program::TwoState(compiled.transition(Phase::Even)),
            (Behaviour::Generations(_, states) | Behaviour::Triangular(_, states @ 3..), _) => {
                generations(*states)
            }
            (Behaviour::Marked(table, neighbourhood, marking), whole) => {
                if *marking == Marking::History || (*marking == Marking::Super && !has_labels()) {
                    Program::Sliced(both(), Layers::History { neighbours: neighbourhood.mask() })
                } else if let Behaviour::Pair(halves) = whole {
                    Program::Diagrams(halves)
                } else {
                    Program::Diagram(
                        compiled.diagram.get_or_init(|| marking.diagram(table, *neighbourhood)),
                    )
                }
            }
            (Behaviour::Diagram(diagram), _) => Program::Diagram(diagram),
            (Behaviour::LongRange(_), _) => {
                unreachable!("{self} is not run by squares of 64 cells")
            }
            _ => Program::Alternating(both()),
        }
    }

    /// How the kernel computes a long-range rule; `None` for any other, which has a `program`.
    pub(crate) fn counting(&self) -> Option<&Counting> {
        let Behaviour::LongRange(rule) = self.compiled.family() else { return None };
        Some(self.compiled.counting.get_or_init(|| match &self.compiled.behaviour {
            Behaviour::Pair(halves)
                if let Behaviour::LongRange(odd) = halves[1].compiled.family() =>
            {
                rule.compile_with(odd)
            }
            _ => rule.compile(),
        }))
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
            Behaviour::Pair(halves) => halves.iter().all(|half| half.has_symmetry(symmetry)),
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

//! Golly's algorithms. There is one engine here, so they are only names that scripts set and read.

use crate::rule::Rule;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    JvN,
    RuleLoader,
    Super,
}

impl Algorithm {
    /// In the order of Golly 3.3's menu.
    pub const LISTED: [Self; 6] = [
        Self::QuickLife,
        Self::HashLife,
        Self::Generations,
        Self::LargerThanLife,
        Self::JvN,
        Self::RuleLoader,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::LISTED.into_iter().chain([Self::Super]).find(|it| it.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::QuickLife => "QuickLife",
            Self::HashLife => "HashLife",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::JvN => "JvN",
            Self::RuleLoader => "RuleLoader",
            Self::Super => "Super",
        }
    }

    pub fn first_for(rule: &Rule) -> Self {
        Self::LISTED.into_iter().find(|it| it.runs(rule)).unwrap_or(Self::Super)
    }

    pub fn runs(self, rule: &Rule) -> bool {
        let is_notation = rule.file().is_none() && !rule.is_long_range();
        let is_unmarked = is_notation && rule.marking().is_none();
        let is_named = |start: fn(char) -> bool| rule.to_string().starts_with(start);
        let is_von_neumann = || is_unmarked && is_named(|first| "JNH".contains(first));
        match self {
            Self::QuickLife | Self::HashLife => is_unmarked && rule.states() == 2,
            Self::Generations => is_unmarked && rule.states() > 2 && !is_von_neumann(),
            Self::LargerThanLife => rule.is_long_range(),
            Self::JvN => is_von_neumann(),
            Self::RuleLoader => {
                rule.file().is_some()
                    || rule.unbounded().is_life()
                    || rule.unbounded().to_string() == "LifeHistory"
            }
            Self::Super => rule.marking().is_some(),
        }
    }

    /// What a board changes to if this cannot run its rule.
    pub fn default_rule(self) -> &'static str {
        match self {
            Self::QuickLife | Self::HashLife | Self::RuleLoader => "B3/S23",
            Self::Generations => "12/34/3",
            Self::LargerThanLife => "R1,C0,M0,S2..3,B3..3,NM",
            Self::JvN => "JvN29",
            Self::Super => "LifeSuper",
        }
    }

    /// The base of its steps, until a script sets another.
    pub fn default_base(self) -> u32 {
        if matches!(self, Self::QuickLife | Self::LargerThanLife) { 10 } else { 8 }
    }
}

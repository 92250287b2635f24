//! The gallery of rules in `assets/gallery.toml`, and rules that are picked at random.

use std::sync::LazyLock;

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{RngCore, SeedableRng},
};
use serde::Deserialize;

use super::{Shape, aim::later};
use crate::{
    engine::{Control, Soup, SoupSymmetry, Universe},
    rule::{NAMED_RULES, Rule, viewer_names},
    source::Source,
    workspace::TaskError,
};

const SOUP: Opening = Opening::Soup { side: 48, percent: 40 };

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Card {
    pub name: String,
    pub rule: String,
    pub about: String,
    scene: Opening,
    /// The side of the square that is shown at first.
    pub view: u16,
    #[serde(default)]
    pub pen: Pen,
    pub step: Option<u64>,
    /// Each with its name.
    #[serde(default)]
    pub stamps: Vec<(String, Shape)>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
enum Opening {
    Cells(Shape),
    Soup { side: u32, percent: u8 },
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Pen {
    pub state: Option<u8>,
    pub radius: u8,
    pub sprays: bool,
    pub mirrors: bool,
}

impl Card {
    /// For a rule that has no card of its own.
    pub fn plain(name: &str, rule: &str) -> Self {
        let (name, rule, pen) = (name.into(), rule.into(), Pen { sprays: true, ..Pen::default() });
        Self {
            name,
            rule,
            about: String::new(),
            scene: SOUP,
            view: 120,
            pen,
            step: None,
            stamps: Vec::new(),
        }
    }

    /// A card for each named rule that the gallery lacks.
    pub fn others() -> impl Iterator<Item = Self> {
        let is_missing = |(_, rule): &(_, &str)| cards().iter().all(|card| card.rule != *rule);
        let named = NAMED_RULES.into_iter().filter(is_missing).chain([("von Neumann's", "JvN29")]);
        named.map(|(name, rule)| Self::plain(name, rule))
    }

    pub fn scene(&self) -> Source {
        self.under_rule(match &self.scene {
            Opening::Cells(shape) => shape.source(&self.rule),
            &Opening::Soup { side, percent } => Source::Soup(
                Soup { width: side, height: side, density: f64::from(percent) / 100.0, seed: 1 },
                SoupSymmetry::default(),
            ),
        })
    }

    pub fn stamp(&self, slot: usize) -> Option<(&str, Source)> {
        self.stamps
            .get(slot)
            .map(|(name, shape)| (name.as_str(), self.under_rule(shape.source(&self.rule))))
    }

    fn under_rule(&self, source: Source) -> Source {
        Source::Under { rule: self.rule.clone(), source: source.into() }
    }
}

pub(crate) fn cards() -> &'static [Card] {
    #[derive(Deserialize)]
    struct Gallery {
        card: Vec<Card>,
    }
    static GALLERY: LazyLock<Gallery> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/gallery.toml"))
            .expect("the embedded gallery is valid")
    });
    &GALLERY.card
}

pub(crate) fn card_for(rule: &Rule) -> Option<&'static Card> {
    let spelled = rule.unbounded().to_string();
    cards().iter().find(|card| card.rule == spelled)
}

/// A well-known rule's name, and any other's spelling.
pub(crate) fn name_of_rule(rule: &Rule) -> String {
    const LONGEST_PLAIN_SPELLING: usize = 24;
    let (spelled, open) = (rule.to_string(), rule.unbounded().to_string());
    // A short spelling says more than a little-known name does.
    let others = viewer_names().filter(|_| open.len() > LONGEST_PLAIN_SPELLING);
    let mut names = NAMED_RULES.into_iter().chain(others);
    let name = names.find(|(_, named)| *named == open).map(|(name, _)| name);
    name.map_or(spelled.clone(), |name| spelled.replacen(&open, name, 1))
}

/// A random rule in which a soup neither dies, freezes nor explodes.
pub(crate) fn surprise(
    seed: u64,
    universe: &Universe,
    control: &Control,
) -> Result<Card, TaskError> {
    const SIDE: u32 = 48;
    const GENERATIONS: u64 = 240;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let soup = Soup { width: SIDE, height: SIDE, density: 0.4, seed: 1 }.generate(universe)?;
    loop {
        // Birth on fewer than three neighbours always explodes.
        let [birth, survival] = [3, 0].map(|least| {
            let counts = random.next_u32();
            String::from_iter(
                (least..=8)
                    .filter(|count| counts >> count & 1 == 1)
                    .map(|count| char::from(b'0' + count)),
            )
        });
        let rule = format!("B{birth}/S{survival}");
        let ending = later(&soup.with_rule(rule.parse()?)?, GENERATIONS, control)?;
        let changing = ending.xor(&later(&ending, 12, control)?)?.population();
        let is_contained = ending.bounds().is_some_and(|bounds| bounds.width() < (3 * SIDE).into());
        if is_contained && changing > SIDE.into() {
            return Ok(Card::plain(&rule, &rule));
        }
    }
}

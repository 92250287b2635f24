//! The objects that a player can collect, and the finding of them on a board.

use std::{collections::BTreeSet, sync::LazyLock};

use hashbrown::HashSet;
use serde::Deserialize;

use super::aim::{MAX_PERIOD, STEADY_PERIOD, later};
use crate::{
    analysis::{Sorter, name_of},
    count::readable,
    engine::{Control, Error, Pattern, Point},
    rule::Rule,
};

/// A board with more cells than this is not looked through.
const MAX_CELLS: usize = 20_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Collection {
    soups: u32,
    objects: Vec<Specimen>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Specimen {
    pub apgcode: String,
    /// How many were found in the soups.
    count: u32,
    name: Option<String>,
}

static COLLECTION: LazyLock<Collection> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/collection.toml"))
        .expect("the embedded collection is valid")
});

/// The commonest first.
pub(crate) fn specimens() -> &'static [Specimen] {
    &COLLECTION.objects
}

impl Specimen {
    pub fn of(apgcode: &str) -> Self {
        let listed = specimens().iter().find(|specimen| specimen.apgcode == apgcode);
        listed.cloned().unwrap_or(Self { apgcode: apgcode.into(), count: 0, name: None })
    }

    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| description_of(&self.apgcode, &Rule::default()))
    }

    /// From 1 for the commonest to 5, with its word.
    pub fn rarity(&self) -> (usize, &'static str) {
        match self.count.saturating_mul(20_000) / COLLECTION.soups {
            10_000.. => (1, "Common"),
            500.. => (2, "Uncommon"),
            30.. => (3, "Rare"),
            3.. => (4, "Very rare"),
            _ => (5, "Exceptional"),
        }
    }

    pub fn frequency(&self) -> String {
        let per_soup = f64::from(self.count) / f64::from(COLLECTION.soups);
        match per_soup {
            0.0 => format!(
                "About one in {} random soups leaves one, or fewer",
                readable(&COLLECTION.soups)
            ),
            1.0.. => format!("A random soup leaves {per_soup:.1} on average"),
            _ => format!(
                "About one in {} random soups leaves one",
                readable(&(per_soup.recip().round() as u32).max(2))
            ),
        }
    }
}

/// The name of what a code stands for, or else words such as "still life of 13 cells".
pub(crate) fn description_of(code: &str, rule: &Rule) -> String {
    let listed = specimens().iter().find(|specimen| specimen.apgcode == code && rule.is_life());
    if let Some(name) = listed.and_then(|specimen| specimen.name.as_deref()).or(name_of(code, rule))
    {
        return name.into();
    }
    let (prefix, rest) = code.split_once('_').unwrap_or((code, ""));
    let prefix = if prefix == "ov" { format!("x{rest}") } else { prefix.into() };
    match (prefix.split_at_checked(2).unwrap_or_default(), rest) {
        (("xs", cells), _) => format!("still life of {cells} cells"),
        (("xp", period), _) => format!("oscillator of period {period}"),
        (("xq", period), _) => format!("spaceship of period {period}"),
        (("yl", _), _) | (_, "LINEAR") => "steady growth".into(),
        (_, "REPLICATOR") => "a replicator".into(),
        (("zz", _), _) => "a soup that explodes".into(),
        (("me", "thuselah"), _) => "a soup that lives very long".into(),
        (("me", "ssless"), _) => "a soup that dies late".into(),
        (("me", _), _) => "a soup that leaves very much".into(),
        _ => "a soup that does not settle".into(),
    }
}

/// The apgcodes of the objects on a board that nothing disturbs for a good while.
pub(crate) fn settled_objects(
    board: &Pattern,
    control: &Control,
) -> Result<BTreeSet<String>, Error> {
    let corner = board.bounds().map(|bounds| bounds.min().clone()).unwrap_or_default();
    let board = board.translate(&(&Point::default() - &corner))?;
    let sorter = Sorter::new(board.rule(), MAX_PERIOD);
    let Some((mut sorter, cells)) = sorter.zip(Sorter::cells_of(&board, MAX_CELLS)) else {
        return Ok(BTreeSet::new());
    };
    let ending = Sorter::cells_of(&later(&board, STEADY_PERIOD, control)?, 4 * MAX_CELLS)
        .unwrap_or_default();
    let ending = sorter.sort(&ending, control)?;
    let ending: HashSet<_> = ending.iter().map(|cluster| &cluster.cells).collect();
    let mut codes = BTreeSet::new();
    for cluster in sorter.sort(&cells, control)? {
        let Some(kind) = cluster.kind.as_ref().filter(|kind| !codes.contains(&kind.apgcode)) else {
            continue;
        };
        let mut expected = cluster.cells_at(STEADY_PERIOD as i64, board.rule()).unwrap_or_default();
        expected.sort_unstable();
        codes.extend(ending.contains(&expected).then(|| kind.apgcode.clone()));
    }
    Ok(codes)
}

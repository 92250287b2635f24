//! Joins what this window has changed with what others have written meanwhile.

use toml::{Table, Value};

use crate::game::{Score, level};

/// `base` is what this window last knew, `ours` what it has now, and `theirs` what the file holds.
/// Whatever only one of them changed is kept, as is a key that this release does not know.
pub(super) fn merge(base: &Table, ours: &Table, mut theirs: Table) -> Table {
    let beaten = beaten(ours, &theirs);
    for (key, value) in ours {
        let merged = match (base.get(key), value, theirs.remove(key)) {
            (_, _, None) => value.clone(),
            (Some(old), _, Some(stored)) if old == value => stored,
            (Some(Value::Array(old)), Value::Array(new), Some(Value::Array(stored))) => {
                Value::Array(if key == "stamps" {
                    by_slot(old, new, stored)
                } else {
                    by_member(old, new, stored)
                })
            }
            (Some(Value::Table(old)), Value::Table(new), Some(Value::Table(mut stored))) => {
                let is_ours = |name: &String| {
                    old.get(name) != new.get(name) && (key == "tries" || !beaten.contains(name))
                };
                stored.extend(new.clone().into_iter().filter(|(name, _)| is_ours(name)));
                stored.into()
            }
            _ => value.clone(),
        };
        theirs.insert(key.clone(), merged);
    }
    theirs
}

fn by_slot(old: &[Value], new: &[Value], stored: Vec<Value>) -> Vec<Value> {
    let slot = |(slot, value): (usize, &Value)| {
        stored.get(slot).filter(|_| old.get(slot) == Some(value)).unwrap_or(value).clone()
    };
    new.iter().enumerate().map(slot).collect()
}

/// Ours keep their order, and the other window's additions follow them.
fn by_member(old: &[Value], new: &[Value], stored: Vec<Value>) -> Vec<Value> {
    let kept = new.iter().filter(|member| stored.contains(member) || !old.contains(member));
    let added = stored.iter().filter(|member| !old.contains(member) && !new.contains(member));
    kept.chain(added).cloned().collect()
}

/// The puzzles in which the file has a better score. Its solution stays with it.
fn beaten(ours: &Table, theirs: &Table) -> Vec<String> {
    let score = |settings: &Table, key: &str| {
        Some(settings.get("bests")?.get(key)?.as_integer()?.unsigned_abs())
    };
    let is_beaten = |key: &&String| {
        let measure = level(key).map_or(Score::Soonest, |level| level.puzzle.score);
        score(theirs, key)
            .zip(score(ours, key))
            .is_some_and(|(theirs, ours)| measure.is_better(theirs, ours))
    };
    ours.get("bests")
        .and_then(Value::as_table)
        .into_iter()
        .flat_map(Table::keys)
        .filter(is_beaten)
        .cloned()
        .collect()
}

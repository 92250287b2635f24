//! Joins what this window has changed with what others have written meanwhile.

use toml::{Table, Value};

use crate::game::challenges;

/// `base` is what this window last knew, `ours` what it has now, and `theirs` what the file holds.
/// Whatever only one of them changed is kept, as is a key that this release does not know.
pub(super) fn merge(base: &Table, ours: &Table, mut theirs: Table) -> Table {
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
            (_, Value::Table(new), Some(Value::Table(stored))) if key == "bests" => {
                best_of(new, stored).into()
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

fn best_of(ours: &Table, mut stored: Table) -> Table {
    let score = |value: &Value| value.as_integer().map(i64::unsigned_abs);
    for (key, value) in ours {
        let challenge = challenges().iter().find(|challenge| challenge.key == *key);
        let is_beaten = (challenge.zip(stored.get(key).and_then(score)).zip(score(value)))
            .is_some_and(|((challenge, theirs), ours)| challenge.score.is_better(theirs, ours));
        if !is_beaten {
            stored.insert(key.clone(), value.clone());
        }
    }
    stored
}

//! The `@TABLE` section: its settings, variables and transitions.

use std::{collections::BTreeMap, sync::Arc};

use hashbrown::HashMap;

use super::{
    Fault, Line,
    table::{BoundVariable, MAX_INPUTS, SetId, Sets, Symmetries, Transition, TransitionTable},
};
use crate::rule::{
    diagram::{Allowance, Offset},
    table::Neighbourhood,
};

const KEYS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// An input or the output.
#[derive(Clone)]
struct Entry<'a> {
    variable: Option<&'a str>,
    /// In the order in which they were listed.
    members: Arc<[u8]>,
    set: SetId,
}

pub(super) fn read<'a>(
    heading: Line<'a>,
    lines: impl Iterator<Item = Line<'a>>,
    allowance: &mut Allowance,
) -> Result<TransitionTable, Fault> {
    let (mut settings, mut body) = ([None; 3], Vec::new());
    for line in lines {
        allowance.spend(2 * size_of::<Line>(), 0)?;
        match setting_of(line.text) {
            Some((key, value)) => settings[key] = Some((line, value)),
            None => body.push(line),
        }
    }
    let lacks = |key: usize| match body.iter().find(|line| line.text.contains(':')) {
        Some(line) => line.expected("n_states, neighborhood or symmetries", line.text),
        None => heading.fault(format!("the table lacks {}", KEYS[key])),
    };
    let setting = |key: usize| settings[key].ok_or_else(|| lacks(key));
    let states = setting(0).and_then(|(line, value)| line.number_of_states(value))?;
    let offsets = setting(1).and_then(|(line, value)| inputs_of(line, value))?;
    let symmetries =
        setting(2).and_then(|(line, value)| symmetries_of(line, value, offsets.len() - 1))?;

    let (sets, variables) = (Sets::new(states), HashMap::new());
    let mut parser = Parser { states, inputs: offsets.len(), sets, variables };
    let mut transitions = Vec::new();
    for line in body {
        // Each of a line's entries may add a set.
        allowance.spend(2 * size_of::<Transition>() + 64 * line.text.matches('{').count(), 0)?;
        match line.text.split_once(char::is_whitespace) {
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => {
                parser.define(line, rest, allowance)?
            }
            _ => transitions.push(parser.transition(line)?),
        }
    }
    Ok(TransitionTable { states, offsets, symmetries, sets: parser.sets, transitions })
}

/// Which of `KEYS` a line sets, and the first word of its value.
pub(super) fn setting_of(text: &str) -> Option<(usize, &str)> {
    let (key, value) = text.split_once(':')?;
    let key = key.trim_end().to_ascii_lowercase().replace("bour", "bor");
    let word = value.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    KEYS.iter().position(|known| *known == key).zip(word)
}

fn inputs_of(line: Line<'_>, name: &str) -> Result<Vec<Offset>, Fault> {
    Ok(match name.to_ascii_lowercase().as_str() {
        "vonneumann" => Neighbourhood::VonNeumann.offsets(),
        "moore" => Neighbourhood::Moore.offsets(),
        "hexagonal" => Neighbourhood::Hexagonal.offsets(),
        "onedimensional" => vec![(0, 0), (-1, 0), (1, 0)],
        _ => return Err(line.expected("vonNeumann, Moore, hexagonal or oneDimensional", name)),
    })
}

fn symmetries_of(line: Line<'_>, name: &str, ring: usize) -> Result<Symmetries, Fault> {
    let (turns, reflects) = match (name.to_ascii_lowercase().as_str(), ring) {
        ("permute", _) => return Ok(Symmetries::Permute),
        ("none", _) => (1, false),
        ("reflect", 2) | ("rotate2", 6) => (2, false),
        ("reflect_horizontal", 4 | 8) => (1, true),
        ("rotate3", 6) => (3, false),
        ("rotate4", 4 | 8) => (4, false),
        ("rotate4reflect", 4 | 8) => (4, true),
        ("rotate6", 6) | ("rotate8", 8) => (ring, false),
        ("rotate6reflect", 6) | ("rotate8reflect", 8) => (ring, true),
        _ => return Err(line.expected("symmetries that this neighbourhood has", name)),
    };
    Ok(Symmetries::Ring { turns, reflects })
}

struct Parser<'a> {
    states: usize,
    inputs: usize,
    sets: Sets,
    variables: HashMap<&'a str, Entry<'a>>,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",=".contains(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_separator(c) || "{}".contains(c)).filter(|word| !word.is_empty())
}

/// A transition's fields. A list in braces is one field.
fn fields(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_separator);
        let end = match text.starts_with('{') {
            true => text.find('}').map(|brace| brace + 1),
            false => text.find(is_separator),
        };
        let field;
        (field, text) = text.split_at(end.unwrap_or(text.len()));
        Some(field).filter(|field| !field.is_empty())
    })
}

impl<'a> Parser<'a> {
    /// As in Golly, whatever follows a number's digits is ignored. So is a `;` or a stray bracket
    /// beside a variable.
    fn entry(&self, line: Line<'a>, word: &'a str) -> Result<Entry<'a>, Fault> {
        let bare = word.trim_matches([';', '[', ']', '(', ')']);
        if let Some(variable) = self.variables.get(word).or_else(|| self.variables.get(bare)) {
            return Ok(variable.clone());
        }
        match bare.split(|c: char| !c.is_ascii_digit()).next().unwrap_or(bare).parse::<usize>() {
            Ok(state) if state < self.states => {
                Ok(Entry { variable: None, members: [state as u8].into(), set: state as SetId })
            }
            Ok(state) => Err(line.fault(format!("there is no state {state}"))),
            Err(_) => Err(line.expected("a state or a variable", word)),
        }
    }

    /// The states of a list of states and variables.
    fn list(
        &mut self,
        line: Line<'a>,
        words: impl Iterator<Item = &'a str>,
    ) -> Result<Entry<'a>, Fault> {
        let (mut members, mut is_listed) = (Vec::new(), [false; 256]);
        for word in words.filter(|word| !word.chars().all(|c| ";[]()".contains(c))) {
            let is_new =
                |state: &&u8| !std::mem::replace(&mut is_listed[usize::from(**state)], true);
            members.extend(self.entry(line, word)?.members.iter().filter(is_new));
        }
        if members.is_empty() {
            return Err(line.expected("a list of states, as in var a={0,1}", line.text));
        }
        let set = self.sets.intern(members.iter().copied().collect());
        Ok(Entry { variable: None, members: members.into(), set })
    }

    fn define(
        &mut self,
        line: Line<'a>,
        text: &'a str,
        allowance: &mut Allowance,
    ) -> Result<(), Fault> {
        allowance.spend(self.states + 128, self.states * words(text).count())?;
        // Golly reads on past the brace. Where that is not more states, it is a remark.
        let before_remark = text.split(['}', ';']).next().unwrap_or(text);
        let list = (self.list(line, words(text).skip(1)))
            .or_else(|_| self.list(line, words(before_remark).skip(1)))?;
        let name = words(text).next().unwrap_or(text);
        self.variables.insert(name, Entry { variable: Some(name), ..list });
        Ok(())
    }

    /// The inputs, then the output.
    fn entries(&mut self, line: Line<'a>) -> Result<Vec<Entry<'a>>, Fault> {
        let (text, count) = (line.text, self.inputs + 1);
        let is_compact = self.states <= 10
            && text.len() >= count
            && text.bytes().take(count).all(|byte| byte.is_ascii_digit());
        let fields = match is_compact {
            true => Vec::from_iter((0..count).map(|i| &text[i..=i])),
            false => fields(text).take(count).collect(),
        };
        if fields.len() < count {
            return Err(line.expected(&format!("{} inputs and a new state", self.inputs), text));
        }
        let entry = |field: &'a str| match field.starts_with('{') {
            true => self.list(line, words(field)),
            false if field.contains(['{', '}']) => {
                Err(line.expected("a state or a variable", field))
            }
            false => self.entry(line, field),
        };
        fields.into_iter().map(entry).collect()
    }

    fn transition(&mut self, line: Line<'a>) -> Result<Transition, Fault> {
        let entries = self.entries(line)?;
        let mut places: BTreeMap<&str, u16> = BTreeMap::new();
        for (place, entry) in entries.iter().enumerate() {
            entry
                .variable
                .into_iter()
                .for_each(|name| *places.entry(name).or_default() |= 1 << place);
        }
        // The name that sorts last has the first say.
        let repeated = places.into_values().rev().filter(|places| places.count_ones() > 1);
        let bound = Vec::from_iter(repeated.map(|places| BoundVariable {
            values: Arc::clone(&entries[places.trailing_zeros() as usize].members),
            inputs: places & !(1 << self.inputs),
            is_output: places >> self.inputs == 1,
        }));
        let output = &entries[self.inputs].members;
        if output.len() > 1 && !bound.iter().any(|variable| variable.is_output) {
            return Err(line.fault("the new state is a variable that is not among the inputs"));
        }
        let mut inputs = [self.sets.everything; MAX_INPUTS];
        inputs.iter_mut().zip(&entries[..self.inputs]).for_each(|(set, entry)| *set = entry.set);
        Ok(Transition { inputs, output: output[0], bound })
    }
}

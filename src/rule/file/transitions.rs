//! The `@TABLE` section: its settings, variables and transitions.

use std::{collections::BTreeMap, rc::Rc};

use hashbrown::HashMap;

use super::{
    Fault, Line,
    matching::{Matcher, Symmetries},
};
use crate::rule::{
    diagram::{Allowance, Diagram, Offset},
    table::Neighbourhood,
};

/// Its states, in the order in which they were listed.
type Members = Rc<[u8]>;

/// An input or the output.
struct Entry<'a> {
    variable: Option<&'a str>,
    members: Members,
}

pub(super) fn read<'a>(
    heading: Line<'a>,
    lines: impl Iterator<Item = Line<'a>>,
    allowance: &mut Allowance,
) -> Result<Diagram, Fault> {
    const KEYS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];
    let (mut settings, mut body) = ([None; 3], Vec::new());
    for line in lines {
        allowance.spend(2 * size_of::<Line>(), 0)?;
        let Some((key, value)) = line.text.split_once(':') else {
            body.push(line);
            continue;
        };
        let known = KEYS.iter().position(|known| known.eq_ignore_ascii_case(key.trim_end()));
        let position =
            known.ok_or_else(|| line.expected("n_states, neighborhood or symmetries", key))?;
        settings[position] = Some((line, value.trim_start()));
    }
    let setting =
        |i: usize| settings[i].ok_or_else(|| heading.fault(format!("the table lacks {}", KEYS[i])));
    let states = setting(0).and_then(|(line, value)| line.number_of_states(value))?;
    let inputs = setting(1).and_then(|(line, value)| inputs_of(line, value))?;
    let symmetries =
        setting(2).and_then(|(line, value)| symmetries_of(line, value, inputs.len() - 1))?;

    let mut table = Table { states, inputs: inputs.len(), variables: HashMap::new() };
    let mut matcher = Matcher::new(states, symmetries);
    for line in body {
        match line.text.strip_prefix("var").filter(|rest| rest.starts_with(char::is_whitespace)) {
            Some(definition) => table.define(line, definition, allowance)?,
            None => expand(line, &table.entries(line)?, &mut matcher, allowance)?,
        }
    }
    Ok(matcher.compile(inputs, allowance)?)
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

struct Table<'a> {
    states: usize,
    inputs: usize,
    variables: HashMap<&'a str, Members>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",={}".contains(c)).filter(|word| !word.is_empty())
}

impl<'a> Table<'a> {
    fn entry(&self, line: Line<'a>, word: &'a str) -> Result<Entry<'a>, Fault> {
        match (self.variables.get(word), word.parse::<usize>()) {
            (Some(members), _) => Ok(Entry { variable: Some(word), members: Rc::clone(members) }),
            (_, Ok(state)) if state < self.states => {
                Ok(Entry { variable: None, members: [state as u8].into() })
            }
            (_, Ok(state)) => Err(line.fault(format!("there is no state {state}"))),
            _ => Err(line.expected("a state or a variable", word)),
        }
    }

    fn define(
        &mut self,
        line: Line<'a>,
        text: &'a str,
        allowance: &mut Allowance,
    ) -> Result<(), Fault> {
        let (mut words, mut members, mut is_listed) = (words(text), Vec::new(), [false; 256]);
        let name = words.next();
        for word in words {
            let listed = self.entry(line, word)?.members;
            allowance.spend(0, listed.len())?;
            members.extend(
                listed
                    .iter()
                    .filter(|&&state| !std::mem::replace(&mut is_listed[usize::from(state)], true)),
            );
        }
        let name = name.filter(|_| !members.is_empty());
        allowance.spend(members.len() + 96, 0)?;
        let name =
            name.ok_or_else(|| line.expected("a variable such as var a={0,1}", line.text))?;
        self.variables.insert(name, members.into());
        Ok(())
    }

    /// The inputs, then the output.
    fn entries(&self, line: Line<'a>) -> Result<Vec<Entry<'a>>, Fault> {
        let (text, count) = (line.text, self.inputs + 1);
        let is_compact = self.states <= 10
            && text.len() >= count
            && text.bytes().take(count).all(|byte| byte.is_ascii_digit());
        let words = match is_compact {
            true => Vec::from_iter((0..count).map(|i| &text[i..=i])),
            false => words(text).take(count).collect(),
        };
        if words.len() < count {
            return Err(line.expected(&format!("{} inputs and a new state", self.inputs), text));
        }
        words.into_iter().map(|word| self.entry(line, word)).collect()
    }
}

/// Adds a transition once for each value of its bound variables.
fn expand(
    line: Line<'_>,
    entries: &[Entry<'_>],
    matcher: &mut Matcher,
    allowance: &mut Allowance,
) -> Result<(), Fault> {
    let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (place, entry) in entries.iter().enumerate() {
        entry.variable.into_iter().for_each(|name| places.entry(name).or_default().push(place));
    }
    places.retain(|_, places| places.len() > 1);
    let last = entries.len() - 1;
    if entries[last].members.len() > 1 && !places.values().any(|places| places.contains(&last)) {
        return Err(line.fault("the new state is a variable that is not among the inputs"));
    }
    let members_of = |places: &[usize]| &entries[places[0]].members;
    let bindings =
        places.values().map(|places| members_of(places).len()).fold(1, usize::saturating_mul);
    matcher.reserve(bindings, allowance)?;
    let mut sets =
        Vec::from_iter(entries[..last].iter().map(|entry| matcher.set_of(&entry.members)));
    let mut output = entries[last].members[0];
    for mut binding in 0..bindings {
        // The name that sorts last changes slowest, which gives it the first say.
        for places in places.values() {
            let members = members_of(places);
            let state = members[binding % members.len()];
            binding /= members.len();
            for &place in places {
                match sets.get_mut(place) {
                    Some(set) => *set = matcher.set_of(&[state]),
                    None => output = state,
                }
            }
        }
        matcher.add(&sets, output);
    }
    Ok(())
}

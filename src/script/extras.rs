//! `require "hashlife"`: what Golly lacks.

use std::collections::BTreeMap;

use mlua::{IntoLua, Lua, Value};
use num_bigint::{BigInt, BigUint};

use super::{
    arrays::{Cells, Rectangle, Text},
    fault::{Fault, Result, refuse},
    interpreter::Functions,
    session::Session,
};
use crate::{
    analysis::{
        Behaviour, CensusError, DEFAULT_MAX_GENERATIONS, Identity, Tally, census, identify,
    },
    count,
    engine::{Pattern, Runner, Slate},
    format::apgcode,
    library,
    source::Source,
};

pub(super) fn register(extras: &Functions) -> mlua::Result<()> {
    extras.add("identify", |session, (cells, limit)| identity_of(session, cells, limit))?;
    extras.add("apgcode", |session, (cells, limit)| {
        Ok(identity_of(session, cells, limit)?.0.apgcode)
    })?;
    extras.add("census", |session, (cells, limit)| {
        match census(&subject(session, cells)?, &limit_of(limit)?, session.watch.control()) {
            Ok(found) => {
                let objects = Vec::from_iter(found.objects.into_iter().map(Object));
                Ok((Some(objects), Detail::Generation(found.generation)))
            }
            Err(CensusError::Engine(error)) => Err(error.into()),
            Err(refusal) => Ok((None, Detail::Reason(refusal.to_string()))),
        }
    })?;
    extras.add("library", |session, ()| {
        let listed = |entry: &'static library::Entry| {
            let rule = entry
                .load(session.watch.universe(), &session.load_options())?
                .pattern
                .rule()
                .to_string();
            let fields = [
                ("name", entry.key),
                ("title", entry.title),
                ("category", entry.category),
                ("description", entry.description),
                ("rule", &rule),
            ];
            Ok(BTreeMap::from(fields.map(|(key, value)| (key, value.to_owned()))))
        };
        library::entries().iter().map(listed).collect::<Result<Vec<_>>>()
    })?;
    extras.add("pattern", |session, Text(name)| {
        let source = match apgcode::is_apgcode(&name) {
            true => Source::Text { origin: name.clone(), text: name.into() },
            false => Source::Library(name),
        };
        let pattern = source.load(session.watch.universe(), &session.load_options())?.pattern;
        Cells::of_all(&mut Slate::new(pattern), &session.watch)
    })?;
    extras.add("future", |session, (rectangle, Text(generations)): (Rectangle, Text)| {
        let (area, generations) = (rectangle.required()?, count_of(&generations)?);
        let (contents, watch) = session.watched();
        let mut runner = Runner::for_region(contents.cells().pattern()?, area.rect(), &generations);
        runner.advance(&generations, watch.control())?;
        Cells::of_area(&mut Slate::new(runner.pattern()?), area, watch)
    })
}

/// Lua spells a whole float with `.0`, and a large one as `1e+15`.
fn count_of(text: &str) -> Result<BigUint> {
    count::parse(&text.trim_end_matches(".0").replace("e+", "e")).or_else(refuse)
}

fn limit_of(limit: Option<Text>) -> Result<BigUint> {
    limit.map_or(Ok(DEFAULT_MAX_GENERATIONS.into()), |Text(text)| count_of(&text))
}

/// The cells under the board's rule, or else the board.
fn subject(session: &mut Session, cells: Option<Cells>) -> Result<Pattern> {
    let contents = session.contents();
    match cells {
        Some(cells) => contents.slate_of(&cells)?.pattern(),
        None => contents.cells().pattern(),
    }
    .map_err(Fault::from)
}

fn identity_of(session: &mut Session, cells: Option<Cells>, limit: Option<Text>) -> Result<Found> {
    Ok(Found(identify(&subject(session, cells)?, &limit_of(limit)?, session.watch.control())?))
}

/// A string, if it is too large for an integer of Lua's.
struct Number(BigInt);

impl IntoLua for Number {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        i64::try_from(&self.0)
            .map_or_else(|_| self.0.to_string().into_lua(lua), |it| it.into_lua(lua))
    }
}

struct Found(Identity);

impl IntoLua for Found {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let (table, identity) = (lua.create_table()?, self.0);
        table.set("text", identity.to_string())?;
        table.set("kind", identity.behaviour.kind())?;
        table.set("apgcode", identity.apgcode)?;
        table.set("name", identity.name)?;
        table.set("since", identity.since.map(|since| Number(since.into())))?;
        table.set("lifespan", identity.lifespan.map(|lifespan| Number(lifespan.into())))?;
        match identity.behaviour {
            Behaviour::Repeats { period, shift } => {
                table.set("period", period)?;
                table.set("dx", Number(shift.x))?;
                table.set("dy", Number(shift.y))?;
            }
            Behaviour::Grows { period, gain } => {
                table.set("period", period)?;
                table.set("gain", gain)?;
            }
            _ => {}
        }
        Ok(Value::Table(table))
    }
}

struct Object(Tally);

impl IntoLua for Object {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let table = lua.create_table()?;
        table.set("apgcode", self.0.apgcode)?;
        table.set("name", self.0.name)?;
        table.set("count", self.0.count)?;
        Ok(Value::Table(table))
    }
}

/// The second result of `census`.
enum Detail {
    Generation(BigUint),
    Reason(String),
}

impl IntoLua for Detail {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            Self::Generation(generation) => Number(generation.into()).into_lua(lua),
            Self::Reason(reason) => reason.into_lua(lua),
        }
    }
}

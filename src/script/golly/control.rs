//! Running: generations, steps, rules and algorithms.

use num_bigint::BigInt;

use super::{grouped, ungrouped};
use crate::rule::Tiling;
use crate::script::{
    algorithm::Algorithm,
    arrays::{Text, Whole},
    contents::Speed,
    fault::{Fault, refuse},
    interpreter::Functions,
};

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    g.add_changing("run", |session, generations: i64| {
        session.advance(&generations.max(0).unsigned_abs().into())
    })?;
    g.add_changing("step", |session, ()| {
        let step = session.contents().speed.step();
        session.advance(&step)
    })?;
    g.add_changing("reset", |session, ()| {
        session.contents().reset().into_iter().for_each(|view| session.set_view(view));
        Ok(())
    })?;
    g.add("getgen", |session, separator: Option<Text>| {
        Ok(grouped(&session.contents().cells().generation(), separator.as_ref()))
    })?;
    g.add_changing("setgen", |session, Text(text)| {
        let (contents, watch) = session.watched();
        let is_relative = text.starts_with(['+', '-']);
        let from = if is_relative { contents.cells().generation().into() } else { BigInt::ZERO };
        let generation = (from + ungrouped(&text)?).to_biguint().unwrap_or_default();
        contents.set_generation(generation, watch.control())
    })?;
    g.add("getpop", |session, separator: Option<Text>| {
        let count = session.contents().cells().cell_count()?;
        // A big integer is slow to spell, and searches ask at every generation.
        Ok(match u64::try_from(&count) {
            Ok(small) => grouped(&small, separator.as_ref()),
            Err(_) => grouped(&count, separator.as_ref()),
        })
    })?;
    g.add("empty", |session, ()| Ok(session.contents().cells().is_blank()?))?;
    register_speed(g)?;
    register_rules(g)
}

fn register_speed(g: &Functions) -> mlua::Result<()> {
    g.add("getstep", |session, ()| Ok(session.contents().speed.exponent))?;
    g.add("getbase", |session, ()| Ok(session.contents().speed.base))?;
    g.add_changing("setstep", |session, exponent: i64| {
        let speed = &mut session.contents().speed;
        *speed = speed.with(speed.base, exponent);
        Ok(())
    })?;
    g.add_changing("setbase", |session, base: i64| {
        let speed = &mut session.contents().speed;
        *speed = speed.with(base.clamp(2, Speed::MAX_BASE.into()) as u32, speed.exponent.into());
        Ok(())
    })
}

fn register_rules(g: &Functions) -> mlua::Result<()> {
    g.add("getrule", |session, ()| Ok(session.contents().rule().to_string()))?;
    g.add_changing("setrule", |session, Text(name)| {
        let default = session.contents().speed.algorithm.default_rule();
        let rule = session.find_rule(if name.trim().is_empty() { default } else { name.trim() })?;
        let (contents, watch) = session.watched();
        contents.set_rule(rule, watch.control())
    })?;
    g.add("numstates", |session, ()| Ok(session.contents().rule().states()))?;
    for (name, axis) in [("getwidth", 0), ("getheight", 1)] {
        g.add(name, move |session, ()| {
            Ok(session.contents().rule().grid_size()[axis].unwrap_or(0))
        })?;
    }
    g.add("getgridtype", |session, ()| {
        Ok(match session.contents().rule() {
            rule if rule.tiling() == Tiling::Triangles => "Triangular",
            rule if rule.is_hexagonal() => "Hexagonal",
            rule if rule.has_four_neighbours() => "von Neumann",
            _ => "Square",
        })
    })?;
    g.add("numalgos", |_, ()| Ok(Algorithm::LISTED.len()))?;
    g.add("getalgo", |session, index: Whole| {
        let Some(index) = index else { return Ok(session.contents().speed.algorithm.name()) };
        match usize::try_from(index).ok().and_then(|index| Algorithm::LISTED.get(index)) {
            Some(algorithm) => Ok(algorithm.name()),
            None => refuse(format!("there is no algorithm {index}")),
        }
    })?;
    g.add_changing("setalgo", |session, Text(name)| {
        let algorithm = Algorithm::named(&name)
            .ok_or_else(|| Fault::new(format!("Golly has no algorithm {name:?}")))?;
        let (contents, watch) = session.watched();
        if !algorithm.runs(contents.rule()) {
            contents.set_rule(algorithm.default_rule().parse()?, watch.control())?;
        }
        if contents.speed.algorithm != algorithm {
            contents.speed = Speed::new(algorithm);
        }
        Ok(())
    })
}

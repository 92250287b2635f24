//! Single cells, and arrays of them.

use num_bigint::BigUint;

use super::parse::parse;
use crate::{
    engine::Slate,
    script::{
        arrays::{Cells, Rectangle, Text, Transform, Whole, text_or},
        contents::Contents,
        fault::{Result, refuse},
        interpreter::Functions,
        session::Session,
    },
};

/// More would take minutes to hash.
const MAX_HASHED_CELLS: u64 = 1 << 32;

/// How new cells meet the board's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    And,
    Copy,
    Not,
    Or,
    Xor,
}

impl Mode {
    pub fn named(name: &str) -> Result<Self> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "and" => Self::And,
            "copy" => Self::Copy,
            "not" => Self::Not,
            "or" => Self::Or,
            "xor" => Self::Xor,
            _ => {
                return refuse(format!(
                    r#"there is no mode {name:?}: try "or", "xor", "and" or "copy""#
                ));
            }
        })
    }

    /// An exclusive or that the rule has no state for changes nothing.
    pub fn apply(self, old: u8, new: u8, last: u8) -> u8 {
        match self {
            Self::And if old == new => old,
            Self::And => 0,
            Self::Or if new == 0 => old,
            Self::Copy | Self::Or => new,
            Self::Not => last - new,
            Self::Xor if old ^ new > last => old,
            Self::Xor => old ^ new,
        }
    }
}

type Put = (Cells, Whole, Whole, Whole, Whole, Whole, Whole, Option<Text>);

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    g.add_changing("setcell", |session, (x, y, state)| {
        let contents = session.contents();
        let (cell, state) = (contents.check_cell([x, y])?, contents.check_state(state)?);
        Ok(contents.cells_to_edit().set_state(cell, state)?)
    })?;
    g.add("getcell", |session, (x, y)| {
        let contents = session.contents();
        let cell = contents.check_cell([x, y])?;
        Ok(contents.cells().state(cell)?)
    })?;
    g.add_changing("putcells", |session, (cells, x, y, xx, xy, yx, yy, mode): Put| {
        let cells = cells.transformed(Transform::new([x, y, xx, xy, yx, yy]))?;
        put(session.contents(), &cells, Mode::named(&text_or(mode, "or"))?)
    })?;
    g.add("getcells", |session, Rectangle(area)| {
        let (contents, watch) = session.watched();
        let Some(area) = area else { return Ok(Cells::default()) };
        let area = contents.check_area(area)?;
        Cells::of_area(contents.cells(), area, watch)
    })?;
    g.add("getrect", |session, ()| {
        Rectangle::within_a_billion(session.contents().cells().bounds()?.as_ref(), "the pattern")
    })?;
    g.add("hash", hash)?;
    g.add("parse", |session, (Text(text), x, y, xx, xy, yx, yy)| {
        parse(&text, &session.watch)?.transformed(Transform::new([x, y, xx, xy, yx, yy]))
    })?;
    g.add("transform", |_, (cells, x, y, xx, xy, yx, yy): (Cells, i64, i64, _, _, _, _)| {
        cells.transformed(Transform::new([Some(x), Some(y), xx, xy, yx, yy]))
    })?;
    g.add("join", |_, (first, second): (Cells, Cells)| Ok(first.joined(&second)))?;
    g.add("evolve", |session, (cells, generations): (Cells, i64)| {
        let Ok(generations) = u64::try_from(generations) else {
            return refuse("the number of generations is below 0");
        };
        let (contents, watch) = session.watched();
        let mut slate = contents.slate_of(&cells)?;
        slate.advance(&generations.into(), watch.control())?;
        Cells::of_all(&mut slate, watch)
    })
}

impl Contents {
    /// These cells alone, under its rule.
    pub(in crate::script) fn slate_of(&mut self, cells: &Cells) -> Result<Slate> {
        let mut slate = Slate::new(self.cells().blank());
        for (cell, state) in cells.iter() {
            slate.set_state(self.check_cell(cell)?, self.check_state(state)?)?;
        }
        Ok(slate)
    }
}

/// As in Golly, the cells before one that is refused stay.
fn put(contents: &mut Contents, cells: &Cells, mode: Mode) -> Result<()> {
    let last = (contents.rule().states() - 1) as u8;
    for (cell, state) in cells.iter() {
        let (cell, state) = (contents.check_cell(cell)?, contents.check_state(state)?);
        let slate = contents.cells_to_edit();
        let state = match mode {
            Mode::Not if !cells.has_states => 0,
            Mode::Or if state != 0 => state,
            _ => mode.apply(slate.state(cell)?, state, last),
        };
        slate.set_state(cell, state)?;
    }
    Ok(())
}

/// The very number that Golly gives, since scripts keep tables of them.
fn hash(session: &mut Session, rectangle: Rectangle) -> Result<i32> {
    let (contents, watch) = session.watched();
    let (area, mut hash) = (contents.check_area(rectangle.required()?)?, 31_415_962i32);
    let admit = |count: BigUint| match count <= MAX_HASHED_CELLS.into() {
        true => Ok(()),
        false => refuse("the rectangle passes the limit of 2^32 live cells"),
    };
    let terms = if contents.rule().states() > 2 { 3 } else { 2 };
    contents.cells().list(area, admit, |[x, y], state| {
        for term in &[y - area.min[1], x - area.min[0], state.into()][..terms] {
            hash = hash.wrapping_mul(1_000_003) ^ *term as i32;
        }
        watch.check()
    })?;
    Ok(hash)
}

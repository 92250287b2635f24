//! The selection, and what is done to the cells in it.

use std::hash::{BuildHasher, RandomState};

use num_bigint::BigUint;
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{RngCore, SeedableRng},
};

use super::is_one;
use crate::{
    engine::{Point, Rect, Slate, Soup},
    rule::Symmetry,
    script::{
        Message,
        arrays::{Rectangle, area_of},
        fault::{Result, refuse},
        interpreter::Functions,
        session::Session,
    },
    workspace::Edit,
};

const WHERE: &str = "0 for inside or 1 for outside";
/// A larger fill of two states is made a leaf at a time.
const SMALL_FILL: usize = 1 << 12;
const MAX_FILL_WITH_STATES: usize = 1 << 28;

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    g.add_changing("select", |session, Rectangle(area)| {
        let contents = session.contents();
        contents.selection =
            area.map(|it| contents.check_area(it)).transpose()?.map(|it| it.rect());
        Ok(())
    })?;
    g.add("getselrect", |session, ()| {
        Rectangle::within_a_billion(session.contents().selection.as_ref(), "the selection")
    })?;
    g.add_changing("clear", |session, side| clear(session, is_one(side, WHERE)?))?;
    g.add_changing("shrink", |session, removes_empty: bool| {
        let contents = session.contents();
        let rect = contents.require_selection()?;
        let bounds = contents.cells().pattern()?.crop(&rect)?.full_bounds();
        contents.selection = bounds.or((!removes_empty).then_some(rect));
        Ok(())
    })?;
    g.add_changing("flip", |session, direction| {
        let flip_y = is_one(direction, "0 for left to right or 1 for top to bottom")?;
        let rect = session.contents().require_selection()?;
        turn(session, if flip_y { Symmetry::FLIP_Y } else { Symmetry::FLIP_X }, rect)
    })?;
    g.add_changing("rotate", rotate)?;
    g.add_changing("randfill", fill_at_random)?;
    g.add_changing("advance", |session, (side, generations): (i64, i64)| {
        advance(session, is_one(side, WHERE)?, generations)
    })
}

pub(super) fn clear(session: &mut Session, is_outside: bool) -> Result<()> {
    let (contents, watch) = session.watched();
    let rect = contents.require_selection()?;
    contents
        .edit(watch.control(), |it| Ok(if is_outside { it.crop(&rect) } else { it.clear(&rect) }?))
}

/// Turns the selected cells, which then replace all that `target` held.
fn turn(session: &mut Session, symmetry: Symmetry, target: Rect) -> Result<()> {
    let (contents, watch) = session.watched();
    let rect = contents.require_selection()?;
    let shift = target.min() - Edit::turned_rect(&rect, symmetry).min();
    contents.edit(watch.control(), |pattern| {
        let turned = Edit::turn(&pattern.crop(&rect)?, &rect, symmetry)?.translate(&shift)?;
        Ok(pattern.clear(&rect)?.clear(&target)?.union(&turned)?)
    })?;
    contents.selection = Some(target);
    Ok(())
}

fn rotate(session: &mut Session, direction: i64) -> Result<()> {
    let is_anticlockwise = is_one(direction, "0 for clockwise or 1 for anticlockwise")?;
    let rect = session.contents().require_selection()?;
    // Golly turns about the middle cell; of two, the one further left or up.
    let span = rect.max() - rect.min();
    let slack = &span.x / 2u8 - &span.y / 2u8;
    let corner = rect.min() + &Point::new(slack.clone(), -slack);
    let target = Rect::spanning(&corner + &Point::new(span.y, span.x), corner);
    if session.contents().grid().is_some_and(|grid| !grid.rect().encloses(&target)) {
        session.host.tell(Message::Error("The turned selection would not fit on the grid.".into()));
        return Ok(());
    }
    let symmetry = if is_anticlockwise { Symmetry::ANTICLOCKWISE } else { Symmetry::CLOCKWISE };
    turn(session, symmetry, target)
}

fn fill_at_random(session: &mut Session, percent: i64) -> Result<()> {
    let Ok(percent @ 1..=100) = u64::try_from(percent) else {
        return refuse("the percentage must be from 1 to 100");
    };
    let (contents, watch) = session.watched();
    let (rect, live_states) =
        (contents.require_selection()?, u64::from(contents.rule().states()) - 1);
    let (area, seed) = (area_of(&rect)?, RandomState::new().hash_one(()));
    let [width, height] = area.size();
    let cells = width.saturating_mul(height);
    if let (Ok(width), Ok(height)) = (width.try_into(), height.try_into())
        && live_states == 1
        && cells > SMALL_FILL
    {
        let soup = Soup { width, height, density: percent as f64 / 100.0, seed };
        return contents.edit(watch.control(), |pattern| {
            let soup = soup.generate(pattern.universe())?.translate(rect.min())?;
            Ok(pattern.clear(&rect)?.union(&soup)?)
        });
    }
    if cells > MAX_FILL_WITH_STATES {
        return refuse("the selection is too large to fill at random");
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    for y in area.min[1]..area.end[1] {
        for x in area.min[0]..area.end[0] {
            let is_live = random.next_u64() % 100 < percent;
            let state = if is_live { 1 + random.next_u64() % live_states } else { 0 };
            contents.cells_to_edit().set_state([x, y], state as u8)?;
            watch.check()?;
        }
    }
    Ok(())
}

/// One side of the selection's edge is advanced by itself, and loses what crosses that edge.
fn advance(session: &mut Session, is_outside: bool, generations: i64) -> Result<()> {
    let (contents, watch) = session.watched();
    let (rect, one) = (contents.require_selection()?, BigUint::from(1u8));
    contents.edit(watch.control(), |pattern| {
        let side =
            |it: &crate::engine::Pattern| if is_outside { it.clear(&rect) } else { it.crop(&rect) };
        let mut moving = side(pattern)?;
        let still = pattern.difference(&moving)?;
        for _ in 0..generations {
            watch.check()?;
            let mut slate = Slate::new(moving);
            slate.advance(&one, watch.control())?;
            moving = side(&slate.pattern()?)?;
            if moving.is_blank() {
                break;
            }
        }
        Ok(still.union(&moving)?)
    })
}

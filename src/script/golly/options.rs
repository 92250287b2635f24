//! Options, the colours of Golly's window, and the cursor.

use super::layers::rgb_of;
use crate::{
    picture::Rgb,
    script::{
        algorithm::Algorithm,
        arrays::Text,
        fault::{Result, refuse},
        interpreter::Functions,
        preferences::Cursor,
        session::Session,
    },
};

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    g.add("getoption", |session, Text(name)| option(session, &name))?;
    g.add_changing("setoption", |session, (Text(name), value): (Text, i64)| {
        let old = option(session, &name)?;
        let last = i64::from(session.contents().rule().states()) - 1;
        match name.as_str() {
            "drawingstate" => session.preferences.drawing_state = value.clamp(0, last) as u8,
            "showgrid" => session.preferences.shows_grid = value != 0,
            "stacklayers" => session.is_stacked = value != 0,
            _ => session.preferences.set_option(&name, value)?,
        }
        session.host.share(&mut session.preferences, true);
        Ok(old)
    })?;
    g.add("getcolor", |session, Text(name)| colour(session, &name).map(<(u8, u8, u8)>::from))?;
    g.add("setcolor", |session, (Text(name), red, green, blue)| {
        let old = colour(session, &name)?;
        session.preferences.colours.insert(name, rgb_of([red, green, blue])?);
        Ok(<(u8, u8, u8)>::from(old))
    })?;
    g.add("getcursor", |session, ()| Ok(cursor(session)))?;
    g.add("setcursor", |session, Text(name)| {
        let old = cursor(session);
        let Some(&(cursor, _)) = Cursor::NAMES.iter().find(|(_, known)| *known == name) else {
            return refuse(format!("there is no cursor {name:?}"));
        };
        session.preferences.cursor = cursor;
        session.host.share(&mut session.preferences, true);
        Ok(old)
    })
}

fn option(session: &mut Session, name: &str) -> Result<i64> {
    session.host.share(&mut session.preferences, false);
    let last = i64::from(session.contents().rule().states()) - 1;
    match name {
        "drawingstate" => Ok(last.min(session.preferences.drawing_state.into())),
        "showgrid" => Ok(session.preferences.shows_grid.into()),
        "stacklayers" => Ok(session.is_stacked.into()),
        _ => session.preferences.option(name),
    }
}

fn colour(session: &Session, name: &str) -> Result<Rgb> {
    let default = match name {
        "border" => [128; 3],
        "paste" => [255, 0, 0],
        "select" => [75, 175, 0],
        _ if Algorithm::named(name).is_some() => [255; 3],
        _ => return refuse(format!("there is no colour called {name:?}")),
    };
    Ok(session.preferences.colours.get(name).copied().unwrap_or(default))
}

fn cursor(session: &mut Session) -> &'static str {
    session.host.share(&mut session.preferences, false);
    let named = Cursor::NAMES.iter().find(|(cursor, _)| *cursor == session.preferences.cursor);
    named.map_or("Draw", |(_, name)| name)
}

//! The view.

use super::{grouped, ungrouped};
use crate::{
    engine::{Level, Point},
    script::{
        arrays::{Rectangle, Text, Whole},
        fault::refuse,
        interpreter::Functions,
        view,
    },
    workspace::Bookmark,
};

const MAX_VIEW_SIDE: i64 = 16_384;

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    g.add_changing("setpos", |session, (Text(x), Text(y))| {
        let cell = Point::new(ungrouped(&x)?, ungrouped(&y)?);
        if cell.x.bits().max(cell.y.bits()) >= Level::MAX.get().into() {
            return refuse(crate::engine::Error::TooWide);
        }
        session.look();
        let zoom = session.layer().view.zoom;
        session.set_view(view::centred_on(&cell, zoom));
        Ok(())
    })?;
    g.add("getpos", |session, separator: Option<Text>| {
        session.look();
        let Point { x, y } = view::middle_cell(&session.layer().view);
        Ok((grouped(&x, separator.as_ref()), grouped(&y, separator.as_ref())))
    })?;
    g.add_changing("setmag", |session, magnification| {
        session.look();
        let view = Bookmark { zoom: view::zoom_of(magnification), ..session.layer().view.clone() };
        session.set_view(view);
        Ok(())
    })?;
    g.add("getmag", |session, ()| {
        session.look();
        Ok(view::magnification(&session.layer().view))
    })?;
    g.add_changing("fit", |session, ()| session.fit())?;
    g.add_changing("fitsel", |session, ()| {
        session.look();
        let selection = session.contents().require_selection()?;
        session.set_view(view::fitting(Some(&selection), session.view_size));
        Ok(())
    })?;
    g.add("visrect", |session, rectangle: Rectangle| {
        session.look();
        let (size, cells) = (session.view_size, rectangle.required()?.rect());
        Ok(view::shows(&session.layer().view, size, &cells))
    })?;
    g.add("setview", |session, (width, height): (i64, i64)| {
        session.view_size = [width, height].map(|side| side.clamp(2, MAX_VIEW_SIDE) as u32);
        session.host.resize_view(session.view_size);
        Ok(())
    })?;
    g.add("getview", |session, index: Whole| {
        session.layer_at(index.filter(|&index| index != -1))?;
        session.look();
        Ok((session.view_size[0], session.view_size[1]))
    })?;
    g.add("autoupdate", |session, is_on: bool| {
        session.updates_itself = is_on;
        Ok(())
    })?;
    g.add("update", |session, ()| session.update())
}

//! The clipboard, which keeps the empty borders of a selection.

use mlua::{BString, LuaString};

use super::{cells::Mode, selection};
use crate::{
    engine::{Pattern, Point, Rect, Slate},
    format::{Bounding, Document, Format},
    script::{
        arrays::{Cells, Text, area_of, within_reach},
        fault::{Fault, Result, refuse},
        interpreter::Functions,
        session::Session,
    },
};

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    g.add("copy", |session, ()| copy(session))?;
    g.add_changing("cut", |session, ()| {
        copy(session).and_then(|()| selection::clear(session, false))
    })?;
    g.add_changing("paste", |session, (x, y, Text(mode))| {
        let [x, y] = within_reach([x, y])?;
        paste(session, &Point::new(x, y), Mode::named(&mode)?)
    })?;
    g.add("getclip", |session, ()| {
        let (cells, size) = read(session)?;
        let [width, height] = area_of(&Rect::spanning(size.clone(), size))?.min;
        Ok((width, height, Cells::of_all(&mut Slate::new(cells), &session.watch)?))
    })?;
    g.add("getclipstr", |session, ()| Ok(BString::from(text_of(session))))?;
    g.add("setclipstr", |session, text: LuaString| {
        write(session, text.as_bytes().to_vec());
        Ok(())
    })
}

fn write(session: &mut Session, text: Vec<u8>) {
    session.host.write_clipboard(&String::from_utf8_lossy(&text));
    session.clipboard = Some(text);
}

fn text_of(session: &mut Session) -> Vec<u8> {
    let of_user = || session.host.read_clipboard().unwrap_or_default().into_bytes();
    session.clipboard.clone().unwrap_or_else(of_user)
}

fn copy(session: &mut Session) -> Result<()> {
    let (contents, watch) = session.watched();
    let rect = contents.require_selection()?;
    let cells = contents.cells().pattern()?.crop(&rect)?;
    // The text takes less than an array would.
    watch
        .admit(u128::try_from(cells.cell_count() / 16u8).unwrap_or(u128::MAX))
        .map_err(|_| Fault::new("the selection is too large to copy within the memory budget"))?;
    let (document, mut text) = (Document::new(cells), Vec::new());
    let document = Document { bounding: Bounding::Within(rect), ..document };
    document.write(Format::Rle, &mut text).or_else(refuse)?;
    write(session, text);
    Ok(())
}

fn read(session: &mut Session) -> Result<(Pattern, Point)> {
    let text = text_of(session);
    Ok(Document::read_clip(session.watch.universe(), &text, &session.load_options())?)
}

fn paste(session: &mut Session, corner: &Point, mode: Mode) -> Result<()> {
    let (cells, size) = read(session)?;
    let (contents, watch) = session.watched();
    let last = (contents.rule().states() - 1) as u8;
    let far = &(corner + &size) - &Point::new(1, 1);
    let rect = Rect::spanning(
        corner.clone(),
        Point::new(far.x.max(corner.x.clone()), far.y.max(corner.y.clone())),
    );
    if contents.grid().is_some_and(|grid| !grid.rect().intersects(&rect)) {
        return refuse("the pattern would lie wholly outside the grid");
    }
    contents.edit(watch.control(), |board| {
        let cells = cells.renumbered(|state| state.min(last))?.numbered_for(board.rule().clone());
        let cells = cells.translate(corner)?.within_grid()?;
        Ok(match mode {
            Mode::Or => board.union(&cells)?,
            Mode::Copy => board.clear(&rect)?.union(&cells)?,
            Mode::And => board.difference(&board.crop(&rect)?.differences(&cells)?)?,
            Mode::Xor => {
                let is_too_high = |state| u8::from(state > last);
                let unchanged = board.differences(&cells)?.renumbered(is_too_high)?;
                board.xor(&cells.difference(&unchanged)?)?
            }
            Mode::Not => return refuse(r#"the mode "not" is only for putcells"#),
        })
    })
}

//! Layers, which are the window's tabs, and their colours.

use std::array::from_fn;

use crate::{
    format::Document,
    picture::Rgb,
    script::{
        arrays::{Numbers, Text, Whole},
        contents::{Contents, Speed},
        fault::{Result, refuse},
        interpreter::Functions,
        session::{Layer, Session, UNTITLED},
    },
    workspace::Board,
};

pub(super) fn register(g: &Functions) -> mlua::Result<()> {
    g.add_changing("addlayer", |session, ()| {
        let contents = session.contents();
        let board = Board::new(Document::new(contents.cells().blank()));
        let fresh = Contents::new(board, Speed::new(contents.speed.algorithm));
        let index = add(session, Some(fresh))?;
        session.layer().name = UNTITLED.into();
        Ok(index)
    })?;
    g.add_changing("clone", |session, ()| add(session, None))?;
    g.add_changing("duplicate", |session, ()| {
        let copy = session.contents().duplicate()?;
        add(session, Some(copy))
    })?;
    g.add_changing("dellayer", |session, ()| delete(session))?;
    g.add_changing("movelayer", |session, (from, to): (i64, i64)| {
        let (from, to) = (session.layer_at(Some(from))?, session.layer_at(Some(to))?);
        if from != to {
            let layer = session.layers.remove(from);
            session.layers.insert(to, layer);
            session.current = to;
        }
        Ok(())
    })?;
    g.add_changing("setlayer", |session, index: i64| {
        session.current = session.layer_at(Some(index))?;
        Ok(())
    })?;
    g.add("getlayer", |session, ()| Ok(session.current))?;
    g.add("numlayers", |session, ()| Ok(session.layers.len()))?;
    g.add("maxlayers", |session, ()| Ok(session.max_layers))?;
    g.add("setname", |session, (Text(name), index): (Text, Whole)| {
        let index = session.layer_at(index)?;
        if !name.is_empty() {
            session.layers[index].name = name;
        }
        Ok(())
    })?;
    g.add("getname", |session, index| Ok(session.layers[session.layer_at(index)?].name.clone()))?;
    g.add_changing("setcolors", |session, Numbers(numbers)| {
        set_colours(session.contents(), &numbers)
    })?;
    g.add("getcolors", |session, state: Whole| {
        let contents = session.contents();
        let wanted = state.filter(|&it| it != -1).map(|it| contents.check_state(it)).transpose()?;
        let all = (0..=u8::MAX).zip(colours_of(contents));
        let listed = all.filter(|(state, _)| wanted.is_none_or(|wanted| wanted == *state));
        Ok(Vec::from_iter(listed.flat_map(|(state, [r, g, b])| [state, r, g, b])))
    })
}

/// After the present layer. With no contents, it is a clone.
fn add(session: &mut Session, contents: Option<Contents>) -> Result<usize> {
    if session.layers.len() >= session.max_layers {
        return refuse(format!("there are already {} layers", session.max_layers));
    }
    session.look();
    let (id, count) = (session.new_id(), session.all_contents.len());
    let Layer { name, view, contents: shared, .. } = session.layer();
    let index = if contents.is_some() { count } else { *shared };
    let layer = Layer { id, name: name.clone(), view: view.clone(), contents: index };
    session.all_contents.extend(contents);
    session.current += 1;
    session.layers.insert(session.current, layer);
    Ok(session.current)
}

fn delete(session: &mut Session) -> Result<()> {
    if session.layers.len() == 1 {
        return refuse("the only layer cannot be deleted");
    }
    let Layer { id, contents, .. } = session.layers.remove(session.current);
    session.current = session.current.saturating_sub(1);
    let clones = session.layers.iter_mut().filter(|layer| layer.contents == contents);
    match clones.min_by_key(|clone| clone.id) {
        // The oldest has the tab with the file and the undo history, which a clone then takes over.
        Some(clone) => clone.id = clone.id.min(id),
        None => {
            session.all_contents.remove(contents);
            let later = session.layers.iter_mut().filter(|layer| layer.contents > contents);
            later.for_each(|layer| layer.contents -= 1);
        }
    }
    Ok(())
}

fn colours_of(contents: &Contents) -> Vec<Rgb> {
    let own = || {
        let mut colours =
            Vec::from_iter((0..=u8::MAX).map_while(|it| contents.rule().state_colour(it)));
        if colours.len() == 2 && !contents.rule().has_own_colours() {
            colours[1] = [u8::MAX; 3];
        }
        colours
    };
    contents.colours.as_deref().map_or_else(own, Vec::from)
}

pub(super) fn rgb_of(parts: [i64; 3]) -> Result<Rgb> {
    match parts.map(u8::try_from) {
        [Ok(red), Ok(green), Ok(blue)] => Ok([red, green, blue]),
        _ => refuse("red, green and blue must be from 0 to 255"),
    }
}

fn set_colours(contents: &mut Contents, numbers: &[i64]) -> Result<()> {
    let mut colours = colours_of(contents);
    match (numbers, numbers.as_chunks()) {
        (&[r0, g0, b0, r1, g1, b1], _) => {
            let (first, last) = (rgb_of([r0, g0, b0])?, rgb_of([r1, g1, b1])?);
            let steps = (colours.len() - 2).max(1) as f32;
            for (step, colour) in colours[1..].iter_mut().enumerate() {
                let [first, last] = [first, last].map(|rgb| rgb.map(f32::from));
                *colour = from_fn(|i| {
                    (first[i] + (last[i] - first[i]) * step as f32 / steps).round() as u8
                });
            }
        }
        (_, (groups, [])) => {
            for &[state, red, green, blue] in groups {
                let rgb = rgb_of([red, green, blue])?;
                match state {
                    -1 => colours[1..].fill(rgb),
                    _ => colours[usize::from(contents.check_state(state)?)] = rgb,
                }
            }
        }
        _ => {
            return refuse(
                "expected groups of state, red, green and blue, or two colours for a gradient",
            );
        }
    }
    contents.colours = (!numbers.is_empty()).then(|| colours.into());
    Ok(())
}

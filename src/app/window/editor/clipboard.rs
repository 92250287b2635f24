//! The system clipboard, both ways.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiClipboard;

use super::{Bench, Editor, Product, floating::Floating};
use crate::{
    app::{
        simulation::Request,
        task::{Task, Trouble},
    },
    engine::{Pattern, Rect},
    format::{Document, Format, LoadOptions},
    source::Source,
};

/// More cells than this are copied as Macrocell text, which Golly pastes too.
const MAX_RLE_CELLS: u32 = 20_000_000;

/// Stands in where there is no system clipboard.
#[derive(Resource, Default)]
pub(super) struct Fallback(Arc<str>);

#[derive(SystemParam)]
pub(super) struct Clipboard<'w> {
    system: Option<ResMut<'w, EguiClipboard>>,
    fallback: ResMut<'w, Fallback>,
}

impl Clipboard<'_> {
    pub fn set(&mut self, text: String) {
        if let Some(system) = &mut self.system {
            system.set_text(&text);
        }
        self.fallback.0 = text.into();
    }

    fn source(&mut self) -> Source {
        let text = self.system.as_mut().and_then(|system| system.get_text());
        Source::Text {
            origin: "the clipboard".into(),
            text: text.map_or_else(|| Arc::clone(&self.fallback.0), Arc::from),
        }
    }
}

pub(super) fn open(bench: &mut Bench) {
    bench.requests.write(Request::Load(bench.clipboard.source()));
}

pub(super) fn copy(board: Pattern, rect: Rect, is_cut: bool) -> Task<Product> {
    Task::spawn(move |_| {
        let document = Document::new(board.crop(&rect)?.with_generation(0u8)?);
        let is_flat = document.pattern.bounds().is_none_or(|bounds| bounds.flat_size().is_some());
        let is_small = is_flat && document.pattern.population() <= MAX_RLE_CELLS.into();
        let mut bytes = Vec::new();
        document.write(if is_small { Format::Rle } else { Format::Macrocell }, &mut bytes)?;
        if is_small && let Some(end) = memchr::memchr(b'\n', &bytes) {
            // The first line is the position, which means nothing in a post.
            bytes.drain(..=end);
        }
        Ok(Product::Text(String::from_utf8(bytes)?, is_cut.then_some(rect)))
    })
}

impl Editor {
    pub(super) fn paste(&mut self, bench: &mut Bench) {
        let (source, pointer) =
            (bench.clipboard.source(), bench.view.cell_at(bench.view.area.center()));
        let universe = bench.simulation.board().pattern.universe().clone();
        self.task = Some(Task::spawn(move |control| {
            let pattern = source
                .load(&universe, &LoadOptions { control: control.clone(), ..default() })?
                .pattern;
            let rect = pattern
                .bounds()
                .ok_or_else(|| Trouble::new("the clipboard's pattern has no live cells"))?;
            Ok(Product::Floating(Floating {
                pattern,
                grip: rect.centre(),
                rect,
                pointer,
                is_lifted: false,
            }))
        }));
    }
}

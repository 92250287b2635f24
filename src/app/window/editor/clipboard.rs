//! The system clipboard, both ways.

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
pub(super) struct Fallback(String);

#[derive(SystemParam)]
pub(super) struct Clipboard<'w> {
    system: Option<ResMut<'w, EguiClipboard>>,
    fallback: ResMut<'w, Fallback>,
}

impl Clipboard<'_> {
    pub fn set(&mut self, text: String) {
        self.system.iter_mut().for_each(|system| system.set_text(&text));
        self.fallback.0 = text;
    }

    fn source(&mut self) -> Source {
        let text = self.system.as_mut().and_then(|system| system.get_text());
        Source::Text {
            origin: "the clipboard".into(),
            text: text.unwrap_or_else(|| self.fallback.0.clone()),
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
        // A position means nothing in a post.
        let text = String::from_utf8_lossy(&bytes);
        let text = text.split_once('\n').filter(|_| is_small).map_or(&*text, |(_, rest)| rest);
        Ok(Product::Text(text.into(), is_cut.then_some(rect)))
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

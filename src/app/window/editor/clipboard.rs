//! The system clipboard, both ways.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiClipboard;

use super::{Bench, Editor, Product, clipping::Clipping, floating::Floating};
use crate::{
    app::{
        simulation::Request,
        task::{Task, Trouble},
    },
    engine::{Pattern, Rect},
    format::LoadOptions,
    source::Source,
};

/// Stands in where there is no system clipboard.
#[derive(Resource, Default)]
pub(super) struct Fallback(Clipping);

#[derive(SystemParam)]
pub(super) struct Clipboard<'w> {
    system: Option<ResMut<'w, EguiClipboard>>,
    fallback: ResMut<'w, Fallback>,
}

impl Clipboard<'_> {
    pub fn set(&mut self, clipping: Clipping) {
        if let Some(system) = &mut self.system {
            system.set_text(&clipping.text);
        }
        self.fallback.0 = clipping;
    }

    fn source(&mut self) -> Source {
        let text = self.system.as_mut().and_then(|system| system.get_text());
        Source::Text {
            origin: "the clipboard".into(),
            text: text.map_or_else(|| Arc::clone(&self.fallback.0.text), Arc::from),
        }
    }
}

pub(super) fn open(bench: &mut Bench) {
    bench.requests.write(Request::Load(bench.clipboard.source()));
}

pub(super) fn copy(board: Pattern, rect: Rect, is_cut: bool) -> Task<Product> {
    Task::spawn(move |_| {
        Ok(Product::Clipping(Clipping::of(&board.crop(&rect)?)?, is_cut.then_some(rect)))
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

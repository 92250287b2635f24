//! The system clipboard, both ways.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiClipboard;

use super::{EditContext, TaskOutput, clipping::Clipping};
use crate::{
    app::{simulation::Request, task::Task, window::link},
    engine::{Pattern, Rect},
    source::Source,
};

/// Stands in where there is no system clipboard, or the text is too long for it.
#[derive(Resource, Default)]
pub(in crate::app::window) struct OwnClipboard {
    clipping: Clipping,
    /// What the system's still holds, having not been given the clipping.
    outdated: Option<String>,
}

#[cfg(test)]
impl OwnClipboard {
    pub fn text(&self) -> &str {
        &self.clipping.text
    }
}

#[derive(SystemParam)]
pub(super) struct Clipboard<'w> {
    system: Option<ResMut<'w, EguiClipboard>>,
    own: ResMut<'w, OwnClipboard>,
}

impl Clipboard<'_> {
    pub fn set(&mut self, clipping: Clipping) {
        let mut outdated = None;
        match &mut self.system {
            Some(system) if clipping.is_shared => system.set_text(&clipping.text),
            Some(system) => outdated = system.get_text(),
            None => {}
        }
        *self.own = OwnClipboard { clipping, outdated };
    }

    pub fn source(&mut self) -> Source {
        let text = self.system.as_mut().and_then(|system| system.get_text());
        let text = text.filter(|text| Some(text) != self.own.outdated.as_ref());
        Source::Text {
            origin: "the clipboard".into(),
            text: text.map_or_else(|| Arc::clone(&self.own.clipping.text), Arc::from),
        }
    }
}

pub(super) fn open(context: &mut EditContext) {
    context.requests.write(Request::Load(context.clipboard.source()));
}

pub(super) fn copy(board: Pattern, rect: Rect, is_cut: bool) -> Task<TaskOutput> {
    Task::spawn(move |_| {
        Ok(TaskOutput::Clipping(Clipping::of(&board.crop(&rect)?)?, is_cut.then_some(rect)))
    })
}

pub(super) fn copy_link(context: &EditContext) -> Option<Task<TaskOutput>> {
    let (address, aim) = (context.address.as_ref()?.0.clone(), context.view.destination());
    let pattern = context.simulation.board().pattern.clone();
    Some(Task::spawn(move |_| {
        let link = format!("{address}#{}", link::fragment(pattern, &aim)?);
        Ok(TaskOutput::Clipping(Clipping::of_short_text(&link), None))
    }))
}

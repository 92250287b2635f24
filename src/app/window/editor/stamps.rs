//! Taking up a piece, dropping it, and keeping one in the hotbar.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use web_time::SystemTime;

use super::{
    EditContext, Editor, TaskOutput,
    floating::{Floating, Kind},
};
use crate::{
    app::{
        simulation::Edit,
        task::{Task, TaskError},
        window::settings::DEFAULT_STAMPS,
    },
    engine::{Point, Rect},
    format::{Document, LoadOptions},
    platform::files,
    source::Source,
};

const SNAP_CELLS: u8 = 3;

/// Where the user's own stamps are kept, as Macrocell files.
#[derive(Resource)]
pub(super) struct StampFolder(pub Option<PathBuf>);

impl Editor {
    pub(super) fn float(&mut self, source: Source, kind: Kind, context: &EditContext) {
        let pointer = context.view.cell_at(context.view.area.center());
        let board = context.simulation.board().pattern.clone();
        // A stamp is only a shape, and must not change an empty board's rule.
        let rule = matches!(kind, Kind::Stamp(_)).then(|| board.rule().unbounded());
        let options = context.simulation.load_options();
        self.task = Some(Task::spawn(move |control| {
            let options = LoadOptions { control: control.clone(), rule, ..options };
            let floating =
                Floating::new(source.load(board.universe(), &options)?.pattern, pointer, kind);
            floating
                .map(TaskOutput::Floating)
                .ok_or_else(|| TaskError::new("that pattern has no live cells"))
        }));
    }

    pub(super) fn toggle_slot(&mut self, slot: usize, context: &EditContext) {
        let kind = Kind::Stamp(Some(slot));
        if self.floating.take().is_none_or(|held| held.kind != kind) {
            self.float(context.settings.stamp(slot), kind, context);
        }
    }

    pub(super) fn move_floating(&mut self, cell: Point) {
        let near = Rect::spanning(cell.clone(), cell.clone()).grown(&SNAP_CELLS.into());
        if let Some(floating) = &mut self.floating {
            floating.pointer =
                self.snap_to.clone().filter(|target| near.contains(target)).unwrap_or(cell);
        }
    }

    pub(super) fn drop_floating(&mut self, cell: Point, context: &mut EditContext) {
        self.move_floating(cell);
        let Some(floating) = &self.floating else { return };
        let outline = floating.outline();
        if self
            .zones
            .as_ref()
            .is_some_and(|zones| !zones.iter().any(|zone| zone.encloses(&outline)))
        {
            return context.notices.tell("The whole stamp must lie inside the blue zone");
        }
        let (pasted, board) = (floating.pattern.rule(), &context.simulation.board().pattern);
        if floating.kind == Kind::Paste
            && pasted.unbounded() != board.rule().unbounded()
            && !board.is_blank()
        {
            context.notices.tell(format!(
                "The pasted pattern is for {pasted}, but the board keeps {}",
                board.rule()
            ));
        }
        let rule = if floating.kind == Kind::Paste { pasted } else { board.rule() }.clone();
        context.edit(Edit::Paste(
            floating.pattern.with_rule(rule).into(),
            floating.offset(),
            self.paste_mode,
        ));
        self.floating.take_if(|floating| floating.kind == Kind::Paste);
    }

    pub(super) fn keep_in_slot(&mut self, slot: usize, context: &mut EditContext) {
        let (cells, rect) = match &self.floating {
            Some(floating) => (floating.pattern.clone(), Some(floating.rect.clone())),
            None => (context.simulation.board().pattern.clone(), self.require_selection(context)),
        };
        let (Some(rect), folder) = (rect, context.stamp_folder.0.clone()) else { return };
        let in_use: Vec<_> =
            (0..DEFAULT_STAMPS.len()).map(|slot| context.settings.stamp(slot)).collect();
        self.task = Some(Task::spawn(move |_| {
            let folder = folder
                .ok_or_else(|| TaskError::new("there is no home folder to keep stamps in"))?;
            let document = Document::new(cells.crop(&rect)?.with_generation(0u8)?);
            if document.pattern.is_blank() {
                return Err(TaskError::new("the selection has no live cells"));
            }
            files::create_dir_all(&folder)?;
            // A new name each time, since thumbnails are remembered by name.
            let path = folder.join(format!(
                "{}.mc",
                SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros()
            ));
            document.save(&path)?;
            remove_if_ours(&in_use[slot], &in_use, &folder);
            Ok(TaskOutput::Stamp(slot, path))
        }));
    }
}

fn remove_if_ours(replaced: &Source, in_use: &[Source], folder: &Path) {
    let is_shared = in_use.iter().filter(|other| *other == replaced).count() > 1;
    if let Some(path) = replaced.path().filter(|path| path.parent() == Some(folder) && !is_shared) {
        // One that cannot be removed only takes a little room.
        let _ = files::remove_file(path);
    }
}

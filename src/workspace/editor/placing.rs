//! Taking up a piece, dropping it, and keeping one as a stamp.

use std::path::PathBuf;

use super::{Editor, Fetched, Floating, PieceKind};
use crate::{
    engine::{Point, Rect},
    format::{Document, LoadOptions},
    platform::files,
    source::Source,
    workspace::{
        Edit, TaskError, Workspace, cell_of,
        load::{self, Opened},
    },
};

const SNAP_CELLS: u8 = 3;

impl Editor {
    /// Puts the floating piece under a cell.
    pub fn move_floating(&mut self, cell: Point) {
        if let Some((assembler, cell)) = self.assembler.as_mut().zip(cell_of(&cell)) {
            assembler.point_at(cell);
        }
        let near = Rect::spanning(cell.clone(), cell.clone()).grown(&SNAP_CELLS.into());
        if let Some(floating) = &mut self.floating {
            floating.pointer =
                self.snap_to.clone().filter(|target| near.contains(target)).unwrap_or(cell);
        }
    }
}

impl Workspace {
    pub(super) fn float(&mut self, source: Source, kind: PieceKind) {
        let (pointer, board) = (self.editor().middle.clone(), self.board().pattern.clone());
        let options = LoadOptions {
            // A stamp is only a shape, and must not change an empty board's rule.
            rule: matches!(kind, PieceKind::Stamp(_)).then(|| board.rule().unbounded()),
            rule_files: load::rule_files_of(self.board()),
            ..self.load_options()
        };
        let read = source.clone();
        self.fetch(move |control| {
            let options = LoadOptions { control: control.clone(), ..options };
            match load::open(&read, board.universe(), &options)? {
                Opened::Rule(rule) => Ok(Fetched::Rule(rule)),
                Opened::Puzzle(text) => Ok(Fetched::Puzzle(text)),
                Opened::Script => Ok(Fetched::Script(read)),
                // A piece could not bring its script along.
                Opened::Pattern(document)
                    if kind == PieceKind::Paste
                        && board.is_blank()
                        && !matches!(read, Source::Library(_))
                        && (document.pattern.has_pastes() || document.notes.show().is_some()) =>
                {
                    Ok(Fetched::Show(read))
                }
                Opened::Pattern(document) => {
                    let Document { pattern, mut warnings, .. } = *document;
                    warnings.extend(pattern.has_pastes().then(|| {
                        "Its script pastes more cells as it runs, which a piece leaves out: open it to have those".into()
                    }));
                    let pattern = pattern.without_pastes();
                    let piece = Floating::new(pattern, pointer, kind);
                    let piece =
                        piece.ok_or_else(|| TaskError::new("that pattern has no live cells"))?;
                    Ok(Fetched::Floating(piece, warnings))
                }
            }
        });
        self.desk.editor.fetch.iter_mut().for_each(|fetch| fetch.source = Some(source.clone()));
    }

    pub(super) fn toggle_stamp(&mut self, slot: usize, source: Source) {
        let kind = PieceKind::Stamp(Some(slot));
        if self.desk.editor.floating.take().is_none_or(|held| held.kind != kind) {
            self.float(source, kind);
        }
    }

    pub(super) fn drop_floating(&mut self, cell: Point) {
        let editor = &mut self.desk.editor;
        editor.move_floating(cell);
        let Some(floating) = editor.floating.clone() else { return };
        let (is_paste, mode) = (floating.kind == PieceKind::Paste, editor.paste_mode);
        editor.floating.take_if(|_| is_paste);
        let (pasted, board) = (floating.pattern.rule(), self.board().pattern.clone());
        if is_paste && pasted.unbounded() != board.rule().unbounded() && !board.is_blank() {
            self.say(format!(
                "The pasted pattern is for {pasted}, but the board keeps {}",
                board.rule()
            ));
        }
        let (offset, cells) = (floating.offset(), floating.pattern.into());
        self.edit(Edit::Paste { cells, offset, mode, brings_rule: is_paste });
    }

    /// `path` is that of a new Macrocell file.
    pub(super) fn keep_as_stamp(&mut self, slot: usize, path: PathBuf) {
        let (cells, rect) = match &self.editor().floating {
            Some(floating) => (floating.pattern.clone(), Some(floating.rect.clone())),
            None => (self.board().pattern.clone(), self.require_selection()),
        };
        let Some(rect) = rect else { return };
        self.fetch(move |_| {
            let document = Document::new(cells.crop(&rect)?.with_generation(0u8)?);
            if document.pattern.is_blank() {
                return Err(TaskError::new("the selection has no live cells"));
            }
            files::create_dir_all(path.parent().unwrap_or(&path))?;
            document.save(&path)?;
            Ok(Fetched::Stamp(slot, path))
        });
    }
}

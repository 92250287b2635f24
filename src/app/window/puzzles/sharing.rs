//! Puzzles that come and go as a file, as text or as a link, and a win as a GIF.

use std::{io::Write, path::Path};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::{
    attempt::{Attempt, Origin},
    play,
    referee::INTERVAL,
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            export::ask_for_name,
            files::Dialogs,
            links::PageAddress,
            shell::{Notices, Settings, Wanted},
        },
    },
    game::{Judge, Puzzle},
    picture::{Animation, Export, Look},
    platform::files::write_atomically,
    source::puzzle::{SUFFIX, fragment},
    workspace::{EditorRequest, Event, TaskError},
};

const MAX_GIF_FRAMES: u64 = 240;
const FRAMES_AFTER_WIN: u64 = 24;
const GIF_SIDE: i64 = 640;

pub(super) fn open_shared(
    mut events: MessageReader<Event>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for event in events.read() {
        let Event::PuzzleOpened(text) = event else { continue };
        match Puzzle::parse(text) {
            Ok(puzzle) => commands
                .queue(|world: &mut World| play(world, Attempt::other(puzzle, Origin::Shared))),
            Err(fault) => notices.complain(format!("Cannot open the puzzle: {fault}")),
        }
    }
}

/// The puzzle as it is to be shared. A draft is `None` until its maker has won it.
pub(super) fn finished(attempt: &Attempt, judge: &Judge, settings: &Settings) -> Option<Puzzle> {
    let puzzle = Puzzle::clone(&judge.puzzle);
    if attempt.origin != Origin::Draft {
        return Some(puzzle);
    }
    let (&par, solution) =
        settings.bests.get(&attempt.key).zip(settings.solutions.get(&attempt.key))?;
    Some(Puzzle { par, solution: solution.clone(), ..puzzle })
}

#[derive(SystemParam)]
pub(super) struct Sharing<'w> {
    address: Option<Res<'w, PageAddress>>,
    dialogs: ResMut<'w, Dialogs>,
    notices: ResMut<'w, Notices>,
}

impl Sharing<'_> {
    pub fn buttons(&mut self, ui: &mut Ui, puzzle: &Puzzle, simulation: &mut Simulation) {
        if ui.button("Save as a file…").clicked() {
            self.save(puzzle, simulation);
        }
        if ui
            .button("Copy as text")
            .on_hover_text("Whoever pastes it into hashlife can play it")
            .clicked()
        {
            simulation.send(EditorRequest::CopyText(puzzle.text().into()));
        }
        if let Some(PageAddress(address)) = self.address.as_deref()
            && ui.button("Copy a link").clicked()
        {
            match fragment(&puzzle.text()) {
                Ok(fragment) => {
                    _ = simulation
                        .send(EditorRequest::CopyText(format!("{address}#{fragment}").into()))
                }
                Err(cause) => self.notices.complain(cause),
            }
        }
    }

    fn save(&mut self, puzzle: &Puzzle, simulation: &Simulation) {
        let (name, text) =
            (format!("{}.{SUFFIX}", Dialogs::stem_of_title(&puzzle.title)), puzzle.text());
        let question =
            Dialogs::question("Save the puzzle", Wanted::NewName(name), simulation.own_board());
        let complete = |typed: &Path| match typed.extension().is_some_and(|suffix| suffix == SUFFIX)
        {
            true => typed.into(),
            false => typed.with_added_extension(SUFFIX),
        };
        self.dialogs.ask_for_name(question, complete, move |path, world| {
            let mut notices = world.resource_mut::<Notices>();
            match write_atomically(&path, |out| out.write_all(text.as_bytes())) {
                Ok(()) => notices.tell(format!("Saved {}", path.display())),
                Err(error) => notices.complain(TaskError::writing(&path, &error).message),
            }
        });
    }

    /// The whole run, or of a very long one the end, in the place where that happens.
    pub fn export_gif(
        &mut self,
        attempt: &Attempt,
        judge: &Judge,
        simulation: &Simulation,
        look: Look,
    ) {
        let Some(verdict) = simulation.assembler().and_then(|it| attempt.verdict_on(it.assembly()))
        else {
            return;
        };
        let puzzle = &judge.puzzle;
        let shown = verdict.at.min(MAX_GIF_FRAMES * puzzle.step.max(2));
        let step = shown.div_ceil(MAX_GIF_FRAMES).max(puzzle.step);
        let region = puzzle.view_at(verdict.at);
        let size = [region.0[2], region.0[3]]
            .map(|side| (side * GIF_SIDE / region.longest_side()).max(16) as u16);
        let export = Export {
            staging: None,
            pattern: simulation.board().origin.as_ref().clone(),
            lead: (verdict.at - shown).into(),
            region: Some(region.rect()),
            size: Some(size),
            look,
            animation: Some(Animation {
                frames: (shown / step + FRAMES_AFTER_WIN) as u32,
                step: step.into(),
                delay: INTERVAL,
            }),
        };
        ask_for_name(
            export,
            &Dialogs::stem_of_title(&puzzle.title),
            simulation.own_board(),
            &mut self.dialogs,
        );
    }
}

//! The panel beside a puzzle's board: the task, the medals, the hints, and what came of a try.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Button, Label, RichText, ScrollArea, Sense, Ui, vec2};
use num_traits::ToPrimitive;

use super::{
    attempt::{Attempt, Origin, Playing},
    chart, markings, medals,
    sharing::{self, Sharing},
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            aiming::draw_forecast,
            camera::{CellPainter, Pointer},
            shell::{
                Screen, Settings, guide_panel,
                style::colour,
                widgets::{callout, prose, title_row},
            },
        },
    },
    count::readable,
    game::{Goal, Judge, Outcome, part_entry},
    workspace::{Assembly, EditorRequest},
};

/// A second tap within this time is a slip of the finger, and gives no further hint.
const HINT_PAUSE: Duration = Duration::from_millis(700);

#[derive(SystemParam)]
pub(super) struct PuzzlePanel<'w> {
    next_screen: ResMut<'w, NextState<Screen>>,
    pointer: Res<'w, Pointer>,
    settings: Res<'w, Settings>,
    sharing: Sharing<'w>,
    simulation: ResMut<'w, Simulation>,
    time: Res<'w, Time<Real>>,
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    screen: Res<State<Screen>>,
    mut playing: ResMut<Playing>,
    mut panel: PuzzlePanel,
) {
    let Some(attempt) = playing.0.as_mut().filter(|_| *screen == Screen::Puzzle) else { return };
    guide_panel(ui, |ui| {
        if title_row(ui, attempt.puzzle.as_ref().map_or("Daily puzzle", |puzzle| &puzzle.title)) {
            panel.next_screen.set(if attempt.origin == Origin::Draft {
                Screen::Board
            } else {
                Screen::Campaign
            });
        }
        let Some(judge) = attempt.judge.clone() else {
            ui.weak("Setting the board…");
            return;
        };
        // A win is read from its start, wherever the task had been scrolled to.
        let scroller =
            ScrollArea::vertical().id_salt((&attempt.key, attempt.own_win())).auto_shrink(false);
        scroller.show(ui, |ui| contents(ui, attempt, &judge, &mut panel));
    });
}

fn contents(ui: &mut Ui, attempt: &mut Attempt, judge: &Judge, panel: &mut PuzzlePanel) {
    let (puzzle, theme) = (&judge.puzzle, panel.settings.theme);
    match attempt.seen.as_ref().map(|seen| &seen.outcome) {
        Some(Outcome::Won { .. }) if attempt.replaced.is_some() => {
            callout(
                ui,
                colour(theme.birth),
                "That is one way",
                "Start over and place it yourself to score.",
            );
        }
        Some(Outcome::Won { .. }) => win(ui, attempt, judge, panel),
        _ => {}
    }
    ui.label(prose(&puzzle.brief));
    far_picture(ui, attempt, judge, panel);
    let chart = attempt.readings.answer().and_then(|reading| reading.verdict.chart.as_ref());
    if let (Goal::Signals(signals), Some(chart)) = (&puzzle.goal, chart) {
        let generation = panel.simulation.board().generation().to_u64().unwrap_or(0);
        chart::show(ui, chart, signals.slot, (attempt.scene, generation), theme);
    }
    ui.label(RichText::new(controls(judge, panel.pointer.is_finger)).small().weak());
    if attempt.origin != Origin::Draft {
        standing(ui, attempt, judge, panel);
    }
    ui.horizontal_wrapped(|ui| buttons(ui, attempt, judge, panel));
    hints(ui, attempt, judge, panel);
}

fn controls(judge: &Judge, is_finger: bool) -> String {
    let cells = match is_finger {
        true => "Tap or drag in the zone to draw, and tap a cell again to remove it.",
        false => "Click or drag in the zone to draw, and click a cell again to remove it.",
    };
    let pieces = match is_finger {
        true => {
            "Drag a part from the tray below, and drag it again to move it. The buttons turn, flip and nudge it."
        }
        false => {
            "Take a part from the tray below, and click to put it down. Drag it to move it. R turns it, X flips it, and the arrow keys nudge it."
        }
    };
    let lines = [(judge.kit.cells > 0, cells), (!judge.kit.parts.is_empty(), pieces)];
    Vec::from_iter(lines.into_iter().filter_map(|(applies, line)| applies.then_some(line)))
        .join(" ")
}

fn win(ui: &mut Ui, attempt: &Attempt, judge: &Judge, panel: &mut PuzzlePanel) {
    let (puzzle, theme) = (&judge.puzzle, panel.settings.theme);
    let title = if attempt.seen.as_ref().is_some_and(|seen| seen.is_new_best) {
        "Your best yet"
    } else {
        "Solved"
    };
    let moral = match attempt.origin {
        Origin::Draft => "Your best score is its par. Now you can share it.",
        _ if puzzle.moral.is_empty() => "Well played.",
        _ => &puzzle.moral,
    };
    callout(ui, colour(theme.birth), title, moral);
    if let Some(part) =
        puzzle.reward.as_deref().and_then(part_entry).filter(|_| attempt.origin == Origin::Campaign)
    {
        callout(ui, panel.settings.accent(), &format!("New part: {}", part.name), &part.about);
    }
    if ui.button("Save as a GIF…").clicked() {
        panel.sharing.export_gif(attempt, judge, &panel.simulation, panel.settings.look());
    }
}

/// The medals so far, and what each takes.
fn standing(ui: &mut Ui, attempt: &Attempt, judge: &Judge, panel: &PuzzlePanel) {
    let (puzzle, best) = (&judge.puzzle, panel.settings.bests.get(&attempt.key).copied());
    let (score, par) = (puzzle.score, puzzle.par);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(58.0, 20.0), Sense::hover());
        let earned = best.map(|best| puzzle.medal(best));
        medals::paint(ui.painter(), rect.center(), 8.0, earned, ui.visuals().weak_text_color());
        let text =
            best.map_or("Not won yet".into(), |best| format!("Best: {}", score.describe(best)));
        ui.add(Label::new(text).wrap());
    });
    let proof = if puzzle.proven { "is proven the best possible" } else { "might be beaten" };
    let text = format!(
        "{} is better. Gold is par, {}, which {proof}. Silver is {}, and bronze any win.",
        score.aim(),
        score.describe(par),
        readable(&puzzle.silver())
    );
    ui.label(RichText::new(text).small().weak());
}

fn buttons(ui: &mut Ui, attempt: &mut Attempt, judge: &Judge, panel: &mut PuzzlePanel) {
    ui.spacing_mut().interact_size.y = 30.0;
    let (shown, all) = (attempt.hints_shown, judge.puzzle.hints.len());
    let hint = Button::new(if shown < all {
        format!("Hint {} of {all}", shown + 1)
    } else {
        "No more hints".into()
    });
    let is_rested = shown == 0 || panel.time.elapsed() >= attempt.hinted_at + HINT_PAUSE;
    if all > 0 && ui.add_enabled(shown < all, hint).clicked() && is_rested {
        (attempt.hints_shown, attempt.hinted_at) = (shown + 1, panel.time.elapsed());
    }
    if ui.button("Start over").on_hover_text("Undo brings your try back").clicked() {
        panel.simulation.send(EditorRequest::SetAssembly(Assembly::default()));
    }
    let best =
        panel.settings.solutions.get(&attempt.key).and_then(|stored| stored.assembly(&judge.kit));
    let is_different =
        |best: &Assembly| panel.simulation.assembler().is_some_and(|it| it.assembly() != best);
    if let Some(best) = best.filter(|best| judge.fits(best) && is_different(best))
        && ui.button("My best").on_hover_text("Put your best solution on the board").clicked()
    {
        attempt.replaced = None;
        panel.simulation.send(EditorRequest::SetAssembly(best));
    }
    if attempt.origin != Origin::Campaign
        && let Some(puzzle) = sharing::finished(attempt, judge, &panel.settings)
    {
        panel.sharing.buttons(ui, &puzzle, &mut panel.simulation);
    }
}

/// The solution is asked for in another place than the hints, and confirmed in a third.
fn hints(ui: &mut Ui, attempt: &mut Attempt, judge: &Judge, panel: &mut PuzzlePanel) {
    let (hints, theme) = (&judge.puzzle.hints, panel.settings.theme);
    for (number, hint) in hints.iter().enumerate().take(attempt.hints_shown) {
        let shown = ui.scope(|ui| {
            callout(ui, colour(theme.selection), &format!("Hint {}", number + 1), hint)
        });
        if number + 1 == attempt.hints_shown
            && !attempt.is_offering_solution
            && panel.time.elapsed() < attempt.hinted_at + HINT_PAUSE / 3
        {
            shown.response.scroll_to_me(None);
        }
    }
    let solution =
        judge.puzzle.solution.assembly(&judge.kit).filter(|it| !it.is_empty() && judge.fits(it));
    let Some(solution) = solution.filter(|_| attempt.hints_shown == hints.len()) else { return };
    let is_rested = panel.time.elapsed() >= attempt.hinted_at + HINT_PAUSE;
    if ui.selectable_label(attempt.is_offering_solution, "Show a solution…").clicked() && is_rested
    {
        (attempt.is_offering_solution, attempt.hinted_at) =
            (!attempt.is_offering_solution, panel.time.elapsed());
    } else if attempt.is_offering_solution {
        ui.weak("A solution that is shown scores nothing until you place it yourself.");
        let confirm = ui.button("Yes, show it");
        if panel.time.elapsed() < attempt.hinted_at + HINT_PAUSE / 3 {
            confirm.scroll_to_me(None);
        }
        if confirm.clicked() && is_rested {
            let own = panel.simulation.assembler().map(|assembler| assembler.assembly().clone());
            (attempt.replaced, attempt.is_offering_solution) =
                (attempt.replaced.take().or(own), false);
            panel.simulation.send(EditorRequest::SetAssembly(solution));
        }
    }
}

/// The far place, with the lanes that run through it and what will be left there.
fn far_picture(ui: &mut Ui, attempt: &Attempt, judge: &Judge, panel: &PuzzlePanel) {
    let Some(far) = judge.puzzle.far else { return };
    let width = ui.available_width() - 8.0;
    let (rect, _) = ui.allocate_exact_size(
        vec2(width, (0.8 * width).min(ui.clip_rect().height())),
        Sense::hover(),
    );
    ui.painter().rect_filled(rect, 6, colour(panel.settings.theme.board));
    let painter = CellPainter::fitting(ui, rect, far.view);
    markings::draw_goal(&painter, judge, &panel.settings, false, false);
    painter.fill(judge.far_cells.iter().copied(), panel.settings.accent());
    if let Some(forecast) = attempt.forecasts.answer() {
        draw_forecast(&painter, forecast, panel.settings.theme);
    }
    let distance = far.view.centre().0.abs_diff(judge.puzzle.view.centre().0);
    ui.label(RichText::new(format!("{} cells from your zone", readable(&distance))).small().weak());
}

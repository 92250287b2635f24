//! Aiming: the lanes of ships, and what the piece in hand is going to do, as a ghost and in words.
//! This follows the piece on the user's own board. Puzzles use the same drawing.

mod drawing;
mod latest;
mod neighbours;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
pub(crate) use {
    drawing::{caption, cross_out, draw_forecast, draw_lane},
    latest::Latest,
    neighbours::{Neighbourhood, pointed_cell},
};

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{CellPainter, View},
            shell::{
                Command, Layout, Menu, Phase, ReportActivity, Screen, Settings, Shell, Slot,
                commands, widgets::hotbar_height,
            },
        },
    },
    engine::{Control, Pattern, Point, Rect as CellRect},
    game::{Forecast, Outlook},
    workspace::{PasteMode, PieceKind, TaskError},
};

/// Only the board within this many cells of the piece is taken into account.
const REACH: u16 = 256;
/// A glider crosses that distance in this time.
const HORIZON: u64 = 1024;
const MAX_CELLS: u16 = 3000;
/// The height of the strip for a piece, which the words stay above.
const STRIP_HEIGHT: f32 = 72.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Aiming>().add_commands(COMMANDS).add_in(Phase::Inspect, follow_piece);
    app.report_activity(|aiming: &Aiming| aiming.activity());
    app.add_panel(Slot::Markings, show);
}

commands! {
    AIM = Command::new(Menu::View, 14, "Aiming", "Shift+A", |world| world.resource_mut::<Settings>().aiming ^= true)
        .tooltip("While a piece is in hand, show the lanes and what it is going to do")
        .on_when(|world| world.resource::<Settings>().aiming);
}

/// The forecast's cells are counted from the point that comes with it.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Aiming(Latest<Shot, (Point, Forecast)>);

#[derive(Clone)]
pub(crate) struct Shot {
    /// A running board would outdate each answer, so there the piece is taken alone.
    board: Option<Pattern>,
    piece: Pattern,
    offset: Point,
}

impl PartialEq for Shot {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |a: &Pattern, b: &Pattern| a.has_same_cells(b) && a.rule() == b.rule();
        let boards = self.board.as_ref().zip(other.board.as_ref());
        boards.map_or(self.board.is_none() && other.board.is_none(), |(a, b)| is_same(a, b))
            && is_same(&self.piece, &other.piece)
            && self.offset == other.offset
    }
}

impl Shot {
    fn forecast(self, control: &Control) -> Result<(Point, Forecast), TaskError> {
        let middle = self.piece.bounds().map(|bounds| bounds.centre()).unwrap_or_default();
        let (origin, back) = (&middle + &self.offset, |point: &Point| &Point::default() - point);
        let piece = self.piece.translate(&back(&middle))?;
        let near = CellRect::spanning(origin.clone(), origin.clone()).grown(&REACH.into());
        let board = self.board.map(|board| board.crop(&near)).transpose()?;
        let board = board.filter(|board| board.population() <= MAX_CELLS.into());
        let forecast = match board {
            Some(board) => Forecast::of(
                &board.translate(&back(&origin))?,
                &piece,
                Outlook::to(HORIZON),
                control,
            )?,
            None => {
                Forecast::of(&piece, &piece.difference(&piece)?, Outlook::to(HORIZON / 8), control)?
            }
        };
        Ok((origin, forecast))
    }
}

fn follow_piece(
    (simulation, settings): (Res<Simulation>, Res<Settings>),
    screen: Res<State<Screen>>,
    mut aiming: ResMut<Aiming>,
) {
    let (editor, board) = (simulation.editor(), &simulation.board().pattern);
    let board = if board.rule().is_life_like() { Some(board) } else { None };
    let is_wanted =
        settings.aiming && *screen == Screen::Board && editor.paste_mode == PasteMode::Or;
    let piece = editor.floating.as_ref().filter(|piece| {
        is_wanted && piece.kind != PieceKind::Lifted && piece.population <= MAX_CELLS.into()
    });
    let shot = board.zip(piece).filter(|(_, piece)| piece.pattern.rule().states() == 2).map(
        |(board, piece)| Shot {
            piece: piece.pattern.clone().numbered_for(board.rule().clone()),
            board: (!simulation.clock().is_running).then(|| board.clone()),
            offset: piece.offset(),
        },
    );
    // Aiming is only an aid, so a failure is not worth a notice.
    let _ = aiming.ask(shot, Shot::forecast);
}

fn show(
    InMut(ui): InMut<Ui>,
    aiming: Res<Aiming>,
    view: Res<View>,
    settings: Res<Settings>,
    layout: Res<Layout>,
) {
    let Some((origin, forecast)) = aiming.answer() else { return };
    if let Some(painter) = CellPainter::on_board(ui, &view, origin) {
        draw_forecast(&painter, forecast, settings.theme);
    }
    caption(ui, layout.board, hotbar_height(layout.board) + STRIP_HEIGHT, &forecast.words);
}

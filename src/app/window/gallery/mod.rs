//! The gallery of rules, and the sandbox, which is its first card.

mod panel;
mod toggles;

use std::hash::{BuildHasher, RandomState};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Aim, Pointer, View},
            shell::{
                Activity, Command, Layout, Menu, Notices, Phase, Reach, ReportActivity, Shell,
                Slot, TopBarPlace, commands, style::bubble,
            },
        },
    },
    engine::Rect as CellRect,
    game::{Card, cards, surprise},
    workspace::{Brush, EditorRequest, Event, Mirror, Outcome, Request, Task, Ticket, Tool},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Gallery>().add_commands(COMMANDS).add_in(Phase::React, set_scene);
    app.report_activity(|gallery: &Gallery| Activity::Working.when(gallery.is_busy()));
    app.add_panel(Slot::Side, panel::show).add_panel(Slot::AboveNotices, invite);
}

commands! {
    SANDBOX = Command::new(Menu::Game, 5, "Sandbox", "Shift+J", open_sandbox)
        .tooltip("Spray cells into a running kaleidoscope")
        .icon(icon::SPRAY_BOTTLE)
        .reach(Reach::LeadsToOwnBoard);
    GALLERY = Command::new(Menu::Game, 6, "Rules", "Shift+K", |world| world.resource_mut::<Layout>().toggle_drawer(&GALLERY))
        .tooltip("Other worlds, each with its own law")
        .icon(icon::PLANET)
        .reach(Reach::LeadsToOwnBoard)
        .in_top_bar(TopBarPlace::Right { order: 5, fits_narrow: false })
        .on_when(|world| world.resource::<Layout>().has_drawer(&GALLERY));
    SURPRISE = Command::new(Menu::Game, 7, "Surprise Me", "!", look_for_surprise)
        .tooltip("A random rule that neither dies, freezes nor explodes")
        .icon(icon::DICE_THREE);
}

#[derive(Resource, Default)]
pub(crate) struct Gallery {
    /// The card whose scene is being loaded.
    opening: Option<(Ticket, Card)>,
    surprise: Option<Task<Card>>,
    /// A scene has been set, and the player has not yet drawn on it.
    pub is_inviting: bool,
}

impl Gallery {
    pub fn is_busy(&self) -> bool {
        self.surprise.is_some()
    }

    fn open(&mut self, card: Card, simulation: &mut Simulation) {
        self.opening = Some((simulation.send(Request::Load(card.scene())), card));
    }
}

fn open_sandbox(world: &mut World) {
    world.resource_scope(|world, mut gallery: Mut<Gallery>| {
        gallery.open(cards()[0].clone(), &mut world.resource_mut())
    });
}

fn look_for_surprise(world: &mut World) {
    // A browser's `RandomState` starts the same each time, so the clock is mixed in.
    let seed = RandomState::new().hash_one(world.resource::<Time<Real>>().elapsed());
    let universe = world.resource::<Simulation>().board().pattern.universe().clone();
    world.resource_mut::<Gallery>().surprise =
        Some(Task::spawn(move |control| surprise(seed, &universe, control)));
}

fn set_scene(
    mut events: MessageReader<Event>,
    (mut gallery, mut simulation): (ResMut<Gallery>, ResMut<Simulation>),
    (mut view, mut notices): (ResMut<View>, ResMut<Notices>),
) {
    match Task::finish(&mut gallery.surprise) {
        Some(Ok(card)) => gallery.open(card, &mut simulation),
        Some(Err(error)) => notices.complain(error.message),
        None => {}
    }
    for event in events.read() {
        gallery.is_inviting &= !matches!(
            event,
            Event::Edited | Event::Loaded { .. } | Event::TabShown | Event::Cleared
        );
        let Event::Replied(ticket, outcome) = event else { continue };
        let opened = gallery
            .opening
            .take_if(|(ours, _)| ours == ticket)
            .filter(|_| *outcome == Outcome::Done);
        let Some((_, Card { pen, step, view: side, .. })) = opened else { continue };
        let middle = simulation.board().bounds.as_ref().map(CellRect::centre).unwrap_or_default();
        let shown = CellRect::spanning(middle.clone(), middle.clone()).grown(&(side / 2).into());
        let aim = view.fitting(Some(&shown), View::MAX_FIT_ZOOM);
        // A phone shows less of it, and not smaller cells.
        view.opening_aim = Some(Aim { zoom: aim.zoom.max(View::COMFORTABLE_ZOOM), ..aim });
        let mirror = if pen.mirrors { Mirror::Eight } else { Mirror::Off };
        simulation.editor_mut().brush = Brush {
            radius: pen.radius.into(),
            state: pen.state.unwrap_or(1),
            mirror,
            axis: middle,
        };

        simulation.send(EditorRequest::Drop(None));
        simulation.send(EditorRequest::Choose(if pen.sprays { Tool::Spray } else { Tool::Draw }));
        simulation.send(Request::SetStep(step.unwrap_or(1).into()));
        simulation.send(Request::Run);
        gallery.is_inviting = true;
    }
}

fn invite(
    InMut(ui): InMut<Ui>,
    gallery: Res<Gallery>,
    simulation: Res<Simulation>,
    pointer: Res<Pointer>,
) {
    if gallery.is_inviting && !simulation.has_piece() {
        let (hand, editor) =
            (if pointer.is_finger { "a finger " } else { "" }, simulation.editor());
        let verb = if editor.tool == Tool::Spray { "spray" } else { "draw" };
        let mirrors = if editor.brush.mirror == Mirror::Off { "" } else { ", in eight mirrors" };
        bubble(ui).show(ui, |ui| {
            ui.add(egui::Label::new(format!("Drag {hand}anywhere to {verb}{mirrors}.")).wrap())
        });
    }
}

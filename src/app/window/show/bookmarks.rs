//! Going from one of a script's points of interest to the next.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;

use super::player::{FOLLOW_SCRIPT, Player, stage_of};
use crate::app::{
    simulation::Simulation,
    window::{
        camera::{Aim, View},
        shell::{Buttons, Command, Menu, Shell, Slot, commands, style::bubble},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(COMMANDS).add_panel(Slot::BelowNotices, strip);
}

commands! {
    PREVIOUS_BOOKMARK = Command::new(Menu::View, 51, "Previous Bookmark", "{", |world| go_along(world, false))
        .tooltip("Show the pattern's previous point of interest")
        .icon(icon::CARET_LEFT)
        .available_when(|world| count(world.resource()) > 0);
    NEXT_BOOKMARK = Command::new(Menu::View, 52, "Next Bookmark", "}", |world| go_along(world, true))
        .tooltip("Show the pattern's next point of interest")
        .icon(icon::CARET_RIGHT)
        .available_when(|world| count(world.resource()) > 0);
}

fn count(player: &Player) -> usize {
    player.director.as_ref().map_or(0, |director| director.show.bookmarks.len())
}

fn go_along(world: &mut World, is_forwards: bool) {
    let player = world.resource::<Player>();
    let (count, opening) =
        (count(player), player.director.as_ref().and_then(|it| it.show.first_bookmark));
    let next = match (player.bookmark.or(opening.filter(|_| player.is_steering)), is_forwards) {
        (Some(at), true) => at + 1,
        (None, true) => 0,
        (at, false) => (at.unwrap_or(0) + count).saturating_sub(1),
    };
    next.checked_rem(count).into_iter().for_each(|next| go_to(world, next));
}

pub(super) fn go_to(world: &mut World, at: usize) {
    let (board, view) = (world.resource::<Simulation>().board(), world.resource::<View>());
    let aim = world.resource::<Player>().director.as_ref().and_then(|director| {
        let shot = director.shot_of_bookmark(
            director.show.bookmarks.get(at)?,
            &stage_of(board, &director.show, view),
        );
        Some(Aim::of_shot(shot, &director.show.origin))
    });
    let Some(aim) = aim else { return };
    let mut player = world.resource_mut::<Player>();
    player.set_steering(false);
    player.bookmark = Some(at);
    world.resource_mut::<View>().glide_to(aim);
    world.resource_mut::<Simulation>().desk_mut().interrupt_following();
}

/// The way back to the script's view, and through its bookmarks.
fn strip(InMut(ui): InMut<Ui>, player: Res<Player>, mut buttons: ResMut<Buttons>) {
    let (count, offers_view) = (count(&player), player.has_view() && !player.is_steering);
    if count == 0 && !offers_view {
        return;
    }
    bubble(ui).inner_margin(4).show(ui, |ui| {
        ui.horizontal(|ui| {
            if count > 0 {
                buttons.icon(ui, &PREVIOUS_BOOKMARK);
                ui.weak(match player.bookmark {
                    Some(at) => format!("Bookmark {} of {count}", at + 1),
                    None if count == 1 => "1 bookmark".into(),
                    None => format!("{count} bookmarks"),
                });
                buttons.icon(ui, &NEXT_BOOKMARK);
            }
            if offers_view {
                buttons.bind(&FOLLOW_SCRIPT, ui.button(FOLLOW_SCRIPT.label));
            }
        });
    });
}

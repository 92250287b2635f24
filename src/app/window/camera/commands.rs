//! The commands that move the view, and their strip of icons.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use egui_phosphor::regular as icon;

use super::{Fitting, view::View};
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Buttons, Command, Layout, Menu, Prompt, Reach, Screen, Settings, Shell, Slot, commands,
            simulation_of,
            widgets::{MARGIN, pinned, strip},
        },
    },
    count,
    engine::Point,
    workspace::Following,
};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(COMMANDS).add_panel(Slot::Strip, show_strip);
}

commands! {
    ZOOM_IN = Command::new(Menu::View, 0, "Zoom In", "]", |world| zoom(world, 1.0))
        .tooltip("Double the scale; the wheel zooms about the pointer")
        .icon(icon::PLUS)
        .also(&["Ctrl+]", "F6"])
        .reach(Reach::AnyBoard)
        .repeating();
    ZOOM_OUT = Command::new(Menu::View, 1, "Zoom Out", "[", |world| zoom(world, -1.0))
        .tooltip("Halve the scale")
        .icon(icon::MINUS)
        .also(&["Ctrl+[", "F7"])
        .reach(Reach::AnyBoard)
        .repeating();
    FIT = Command::new(Menu::View, 2, "Fit", "F", |world| world.insert_resource(Fitting::Pattern))
        .tooltip("Show the whole pattern")
        .icon(icon::CORNERS_OUT)
        .also(&["Ctrl+F"])
        .reach(Reach::AnyBoard);
    FIT_SELECTION = Command::new(Menu::View, 3, "Fit Selection", "Shift+F", |world| world.insert_resource(Fitting::Selection))
        .tooltip("Show the whole selection")
        .also(&["Ctrl+Shift+F"])
        .available_when(|world| simulation_of(world).selection().is_some());
    GO_TO_CELL = Command::new(Menu::View, 4, "Go to Cell…", "Ctrl+G", ask_for_cell)
        .tooltip("Put a cell in the middle of the view");
    MINIMAP = Command::new(Menu::View, 5, "Minimap", "Ctrl+Shift+M", |world| world.resource_mut::<Settings>().minimap ^= true)
        .tooltip("Show a map when the pattern is much larger than the view")
        .on_when(|world| world.resource::<Settings>().minimap);
    FOLLOW = Command::new(Menu::View, 10, "Follow", "T", toggle_following)
        .tooltip("Keep the pattern in view while it runs")
        .icon(icon::CROSSHAIR)
        .reach(Reach::Lessons)
        .on_when(|world| simulation_of(world).desk().following == Following::On);
}

fn zoom(world: &mut World, doublings: f64) {
    let mut view = world.resource_mut::<View>();
    let middle = view.area.center();
    view.zoom_by(doublings, middle);
}

fn toggle_following(world: &mut World) {
    let mut simulation = world.resource_mut::<Simulation>();
    let following = &mut simulation.desk_mut().following;
    *following = if *following == Following::On { Following::Off } else { Following::On };
}

fn ask_for_cell(world: &mut World) {
    world.insert_resource(Prompt::new(GO_TO_CELL.name(), "x, y", |text| {
        let cell = cell(text)?;
        Ok(Box::new(move |world| {
            world.resource_mut::<View>().look_at(&cell);
            world.resource_mut::<Simulation>().desk_mut().interrupt_following();
        }))
    }));
}

fn show_strip(
    InMut(ui): InMut<Ui>,
    layout: Res<Layout>,
    screen: Res<State<Screen>>,
    pointer: Res<super::Pointer>,
    mut buttons: ResMut<Buttons>,
) {
    let all = [&ZOOM_IN, &ZOOM_OUT, &FIT, &FOLLOW];
    // A finger can pinch, and the buttons would cover part of a small puzzle.
    let commands = match screen.is_guided() {
        true if pointer.is_finger => &all[2..3],
        true => &all[..3],
        false => &all[..],
    };
    strip(ui, pinned("view", Align2::RIGHT_TOP, layout.board.shrink(MARGIN).right_top()), |ui| {
        commands.iter().for_each(|command| buttons.icon(ui, command));
    });
}

/// The two may be parted by blanks, as the status line has them, and then hold commas themselves.
fn cell(text: &str) -> Result<Point, String> {
    let words = text.split_whitespace().filter(|word| !matches!(*word, "x" | "y"));
    let words = Vec::from_iter(words.map(|word| word.trim_end_matches(',').replace(',', "")));
    let list = if words.len() == 2 { words.join(",") } else { text.into() };
    match count::parse_signed_list(&list).as_deref() {
        Some([x, y]) => Ok(Point::new(x.clone(), y.clone())),
        _ => Err("expected x and y, such as 1200, -45".into()),
    }
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_read_as_people_type_or_copy_it() {
        for text in
            ["1200,-45", "1200, -45", "1200 , -45", "1,200 -45", "x 1,200  y -45", "12e2 -45"]
        {
            assert_eq!(cell(text), Ok(Point::new(1200, -45)), "{text}");
        }
        assert!(["", "5", "1,200,45", "a b"].iter().all(|text| cell(text).is_err()));
    }
}

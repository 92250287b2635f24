//! The search's controls, and its table of finds.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align, Button, Label, RichText, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, WidgetType,
    vec2,
};
use egui_phosphor::regular as icon;

use super::{Outing, Row, SEARCH, Soups};
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Buttons, Layout, Settings, Thumbnails, side_panel,
            style::colour,
            widgets::{main_button, row, sentence, symmetry_choice, title_row},
        },
    },
    count::{readable, rounded},
    game::{description_of, name_of_rule},
    source::Source,
    workspace::Request,
};

const ROW_HEIGHT: f32 = 44.0;

#[derive(SystemParam)]
pub(super) struct Panel<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    thumbnails: ResMut<'w, Thumbnails>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: Panel, mut soups: ResMut<Soups>) {
    if !panel.layout.has_drawer(&SEARCH) {
        return;
    }
    side_panel(ui, 380.0, |ui| {
        if title_row(ui, "Soup search") {
            panel.buttons.press(&SEARCH);
        }
        // On a phone held sideways the controls alone fill the screen, so they scroll with the table.
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            controls(ui, &panel, &mut soups);
            let Soups { outing: Some(outing), is_rarest_first, .. } = &mut *soups else {
                ui.weak("Each soup is a random square of cells, run until it settles. What it leaves is counted here.");
                return;
            };
            summary(ui, outing, is_rarest_first);
            table(ui, &mut panel, outing, *is_rarest_first);
        });
    });
}

fn controls(ui: &mut Ui, panel: &Panel, soups: &mut Soups) {
    let (board, size) = (&panel.simulation.board().pattern, vec2(ui.available_width(), 34.0));
    ui.add_enabled_ui(!soups.is_running(), |ui| {
        row(ui, "Symmetry", |ui, label| {
            _ = symmetry_choice(ui, "soups", &mut soups.symmetry, true).labelled_by(label)
        });
    });
    if soups.is_running() {
        if ui
            .add(main_button(
                icon::STOP,
                "Stop searching",
                colour(panel.settings.theme.widget),
                size,
            ))
            .clicked()
        {
            soups.stop();
        }
        return;
    }
    match soups.new_search(board.rule()) {
        Ok(search) => {
            let label =
                if soups.can_go_on(&search) { "Go on searching" } else { "Start searching" };
            if ui.add(main_button(icon::PLAY, label, panel.settings.accent(), size)).clicked() {
                soups.start(search, board.universe().clone());
            }
        }
        Err(refusal) => _ = ui.label(sentence(&refusal)),
    }
}

fn summary(ui: &mut Ui, Outing { search, table, task, .. }: &Outing, is_rarest_first: &mut bool) {
    let rate = task
        .as_ref()
        .filter(|_| table.soups > 0)
        .map(|_| format!(", {} a second", rounded(table.rate)));
    ui.label(format!(
        "{} soups of {} in {}{}",
        readable(&table.soups),
        name_of_rule(search.rule()),
        search.symmetry,
        rate.unwrap_or_default()
    ));
    table
        .futility
        .iter()
        .for_each(|futility| _ = ui.colored_label(ui.visuals().warn_fg_color, sentence(futility)));
    ui.horizontal(|ui| {
        ui.checkbox(is_rarest_first, "Rarest first");
        if ui
            .button("Copy as a command")
            .on_hover_text("The command that runs these very soups")
            .clicked()
        {
            let (rule, symmetry, root, soups) =
                (search.rule().name_in_hauls(), search.symmetry, &search.root, table.soups);
            ui.ctx().copy_text(format!(
                "hashlife search --rule {rule} --symmetry {symmetry} --root {root} --soups {soups}"
            ));
        }
    });
}

fn table(ui: &mut Ui, panel: &mut Panel, outing: &Outing, is_rarest_first: bool) {
    let (rows, pitch) = (&outing.table.rows, ROW_HEIGHT + 4.0);
    let (all, _) = ui
        .allocate_exact_size(vec2(ui.available_width(), pitch * rows.len() as f32), Sense::hover());
    let [first, last] =
        [ui.clip_rect().top(), ui.clip_rect().bottom()].map(|y| ((y - all.top()) / pitch) as usize);
    for place in first..rows.len().min(last + 1) {
        let rect = egui::Rect::from_min_size(
            all.min + vec2(0.0, pitch * place as f32),
            vec2(all.width(), ROW_HEIGHT),
        );
        let find = &rows[if is_rarest_first { rows.len() - 1 - place } else { place }];
        let layout = egui::Layout::left_to_right(Align::Center);
        let builder = UiBuilder::new().max_rect(rect).layout(layout).id_salt(&find.code);
        line(&mut ui.new_child(builder), panel, outing, find);
    }
}

fn line(ui: &mut Ui, panel: &mut Panel, Outing { search, table, .. }: &Outing, find: &Row) {
    let under_rule = |source: Source| Source::Under {
        rule: search.rule().name_in_hauls(),
        source: source.into(),
    };
    let (name, soup) = (
        sentence(&description_of(&find.code, search.rule())),
        Source::SoupId(find.seed.clone(), search.symmetry),
    );
    // Only a code that starts so holds cells.
    let object = find
        .code
        .starts_with('x')
        .then(|| Source::Text { origin: name.clone(), text: find.code.as_str().into() });
    let (object, soup) = (under_rule(object.unwrap_or(soup.clone())), under_rule(soup));

    let response = ui.interact(ui.max_rect(), ui.id(), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Open {name}")));
    if response.hovered() {
        ui.painter().rect_filled(response.rect, 6, colour(panel.settings.theme.widget));
    }
    panel.thumbnails.thumbnail(ui, &object, ROW_HEIGHT, panel.settings.accent());
    let opens_soup = ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
        let button = ui
            .add(Button::new("Soup"))
            .on_hover_text(format!("Open the soup that left it, {}", find.seed));
        ui.with_layout(egui::Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(5.0);
            let rarity = match find.count as f64 / table.soups as f64 {
                each @ 0.5.. => format!("{each:.1} a soup"),
                each => format!("1 in {} soups", readable(&(each.recip().round() as u64))),
            };
            let figures =
                RichText::new(format!("{}  ·  {rarity}", readable(&find.count))).small().weak();
            for text in [RichText::new(&name), figures] {
                ui.add(Label::new(text).truncate().selectable(false));
            }
        });
        button.clicked()
    });
    let opens_object =
        response.on_hover_text(String::from_iter(find.code.chars().take(200))).clicked();
    panel.simulation.send_any(
        opens_soup.inner.then_some(soup).or(opens_object.then_some(object)).map(Request::Load),
    );
}

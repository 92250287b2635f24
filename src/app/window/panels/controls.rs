//! The control panel: what is needed less often, in a drawer.

use bevy_egui::egui::{
    self, ComboBox, RichText, ScrollArea, Sense, Slider, StrokeKind, Ui, WidgetInfo, WidgetType,
    vec2,
};
use bytesize::ByteSize;

use super::{
    Model, fields,
    style::colour,
    widgets::{heading, row, sentence, title_row},
    world,
};
use crate::{
    app::{
        simulation::Request,
        window::{UserAction, command::Command, settings::FollowMode},
    },
    picture::{Colour, Look, Palette, Pixel, Theme},
    source::Source,
};

const PATTERNS: [(&str, Option<&str>); 4] = [
    ("Glider", Some("glider")),
    ("Glider Gun", Some("gun")),
    ("R-Pentomino", Some("r-pentomino")),
    ("Empty", None),
];

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    if title_row(ui, "Controls") {
        model.act(UserAction::Command(Command::Controls));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        heading(ui, "Board");
        pattern_dropdown(ui, model);
        fields::rule(ui, model);
        world::show(ui, model);
        ui.horizontal(|ui| {
            model.switch(ui, Command::History);
            if model.is_available(Command::ClearHistory) {
                model.icon(ui, Command::ClearHistory);
            }
        });
        row(ui, "Fill", |ui, label| {
            let slider = Slider::new(&mut model.settings.fill_percent, 1..=100).suffix("%");
            ui.add(slider)
                .labelled_by(label)
                .on_hover_text("The share of live cells in a random fill");
        });
        model.button_row(ui, &[Command::Identify, Command::Census, Command::Notes]);

        heading(ui, "Look");
        ui.horizontal_wrapped(|ui| Theme::all().for_each(|theme| theme_swatch(ui, model, theme)));
        colour_dropdown(ui, model);
        ui.horizontal(|ui| {
            [Command::Grid, Command::ReduceMotion].map(|command| model.switch(ui, command))
        });

        heading(ui, "Camera");
        follow(ui, model);
        ui.horizontal(|ui| {
            model.switch(ui, Command::Preview);
            fields::preview(ui, model);
        });

        heading(ui, "Program");
        ui.checkbox(&mut model.settings.title_screen, "Start with the title screen");
        let universe = model.simulation.board().pattern.universe();
        let [used, budget] =
            [universe.memory_used(), universe.memory_budget()].map(|bytes| ByteSize(bytes as u64));
        ui.weak(format!("Memory: {used} of {budget}"));
    });
}

fn pattern_dropdown(ui: &mut Ui, model: &mut Model) {
    let board = model.simulation.board();
    let file = board.file().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let name = board.notes.name.clone().or(file).filter(|_| !board.origin.is_blank());
    let name =
        name.unwrap_or_else(|| if board.origin.is_blank() { "Empty" } else { "Untitled" }.into());
    row(ui, "Pattern", |ui, label| {
        let dropdown = ComboBox::from_id_salt("pattern")
            .selected_text(name)
            .width(ui.available_width())
            .truncate();
        let shown = dropdown.show_ui(ui, |ui| {
            match PATTERNS
                .into_iter()
                .filter(|(title, _)| ui.selectable_label(false, *title).clicked())
                .last()
            {
                Some((_, Some(name))) => {
                    _ = model.requests.write(Request::Load(Source::Library(name.into())))
                }
                Some((_, None)) => _ = model.actions.write(UserAction::Command(Command::Clear)),
                None => {}
            }
        });
        shown
            .response
            .labelled_by(label)
            .on_hover_text("Load a starting pattern; the library has many more");
    });
}

/// A glider and its trail, in the theme's own colours.
fn theme_swatch(ui: &mut Ui, model: &mut Model, theme: Theme) {
    const CELLS: [(f32, f32, Option<u8>); 9] = [
        (0.0, 0.0, None),
        (1.0, 0.0, None),
        (1.0, 1.0, None),
        (2.0, 1.0, None),
        (3.0, 0.0, Some(u8::MAX)),
        (4.0, 1.0, Some(0)),
        (2.0, 2.0, Some(24)),
        (3.0, 2.0, Some(8)),
        (4.0, 2.0, Some(Pixel::PLAIN_AGE)),
    ];
    let (rect, response) = ui.allocate_exact_size(vec2(60.0, 50.0), Sense::click());
    let (name, is_chosen) = (sentence(&theme.name), model.settings.theme == theme);
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, &name));
    let edge = if is_chosen {
        (2.0, colour(model.settings.theme.selection))
    } else {
        (1.0, colour(theme.outline))
    };
    let (painter, palette) = (ui.painter(), Palette::new(Look { theme, ..model.settings.look() }));
    painter.rect(rect, 7, colour(theme.board), edge, StrokeKind::Inside);
    for (x, y, age) in CELLS {
        let pixel = Pixel {
            shade: age.map_or(0, |_| u8::MAX),
            age: age.unwrap_or(0),
            trail: 225u8.saturating_add(10 * (x + y) as u8),
            is_known: true,
        };
        let [red, green, blue, opacity] = palette.colour(pixel);
        let cell = egui::Rect::from_min_size(
            rect.min + vec2(13.0 + 7.0 * x, 8.0 + 7.0 * y),
            vec2(6.0, 6.0),
        );
        painter.rect_filled(
            cell,
            0,
            egui::Color32::from_rgba_unmultiplied(red, green, blue, opacity),
        );
    }
    painter.text(
        rect.center_bottom() - vec2(0.0, 4.0),
        egui::Align2::CENTER_BOTTOM,
        name,
        egui::FontId::proportional(12.0),
        colour(theme.text),
    );
    if response.on_hover_text(&theme.summary).clicked() {
        model.settings.theme = theme;
    }
}

fn colour_dropdown(ui: &mut Ui, model: &mut Model) {
    let theme = model.settings.theme;
    let name =
        |choice: Colour| RichText::new(sentence(choice.name())).color(colour(theme.cell(choice)));
    row(ui, "Colour", |ui, label| {
        let dropdown = ComboBox::from_id_salt("colour")
            .selected_text(name(model.settings.colour))
            .width(ui.available_width())
            .height(400.0);
        let shown = dropdown.show_ui(ui, |ui| {
            for choice in Colour::all() {
                ui.selectable_value(&mut model.settings.colour, choice, name(choice));
            }
        });
        shown.response.labelled_by(label).on_hover_text("The colour of live cells");
    });
}

fn follow(ui: &mut Ui, model: &mut Model) {
    const MODES: [(FollowMode, &str); 2] =
        [(FollowMode::Subject, "the main body"), (FollowMode::BoundingBox, "all live cells")];
    ui.horizontal(|ui| {
        model.switch(ui, Command::Follow);
        let current = MODES
            .iter()
            .find(|(mode, _)| *mode == model.settings.follow_mode)
            .map_or("", |(_, name)| name);
        let shown = ComboBox::from_id_salt("follow")
            .selected_text(current)
            .width(ui.available_width())
            .show_ui(ui, |ui| {
                for (mode, name) in MODES {
                    ui.selectable_value(&mut model.settings.follow_mode, mode, name);
                }
            });
        shown.response.on_hover_text(
            "Following the main body, a gun stays in view and a spaceship flies in place",
        );
    });
    ui.checkbox(&mut model.settings.zoom_out_to_follow, "Zoom out as it grows")
        .on_hover_text("While following, keep the whole pattern in view");
}

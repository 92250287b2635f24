//! The control panel: what is needed less often, in a drawer.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, ComboBox, RichText, ScrollArea, Sense, Slider, StrokeKind, Ui, WidgetInfo, WidgetType,
    vec2,
};
use bytesize::ByteSize;
use egui_phosphor::regular as icon;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::FOLLOW,
            insight::{CENSUS, IDENTIFY},
            notes::NOTES,
            preview::PREVIEW,
            rules::{CLEAR_HISTORY, KEEP_HISTORY, RulePicker},
            shell::{
                Buttons, Command, Field, FollowMode, Layout, Menu, Notices, Reach, Settings, Shell,
                Slot, TopBarPlace, commands, side_panel,
                style::colour,
                widgets::{heading, row, sentence, symmetry_choice, title_row},
            },
        },
    },
    picture::{Colour, Look, Palette, Pixel, Theme},
    source::Source,
    workspace::Request,
};

pub(super) fn plugin(app: &mut App) {
    app.add_commands(COMMANDS).add_panel(Slot::Side, show);
}

commands! {
    GRID = Command::new(Menu::View, 11, "Grid", "#", |world| world.resource_mut::<Settings>().grid ^= true)
        .tooltip("Rule lines between the cells when close up")
        .reach(Reach::AnyBoard)
        .on_when(|world| world.resource::<Settings>().grid);
    ICONS = Command::new(Menu::View, 13, "Icons", "@", |world| world.resource_mut::<Settings>().icons ^= true)
        .tooltip("When close up, draw states as the pictures that their rule gives them")
        .reach(Reach::AnyBoard)
        .on_when(|world| world.resource::<Settings>().icons);
    CONTROLS = Command::new(Menu::View, 31, "Controls", "Ctrl+,", |world| world.resource_mut::<Layout>().toggle_drawer(&CONTROLS))
        .tooltip("Pattern, rule, theme, colour and the rest")
        .icon(icon::SLIDERS_HORIZONTAL)
        .in_top_bar(TopBarPlace::Right { order: 0, fits_narrow: true })
        .on_when(|world| world.resource::<Layout>().has_drawer(&CONTROLS));
    NEXT_THEME = Command::new(Menu::View, 40, "Next Theme", "V", next_theme)
        .tooltip("Change the look")
        .also(&["Ctrl+B"])
        .reach(Reach::AllButTitle);
    REDUCE_MOTION = Command::new(Menu::View, 41, "Reduce motion", "Ctrl+M", |world| world.resource_mut::<Settings>().reduce_motion ^= true)
        .tooltip("Turn off trails, glow, age colours and gliding")
        .reach(Reach::AllButTitle)
        .on_when(|world| world.resource::<Settings>().reduce_motion);
}

fn next_theme(world: &mut World) {
    let mut settings = world.resource_mut::<Settings>();
    settings.theme = settings.theme.next();
}

const PATTERNS: [(&str, Option<&str>); 4] = [
    ("Glider", Some("glider")),
    ("Glider Gun", Some("gun")),
    ("R-Pentomino", Some("r-pentomino")),
    ("Empty", None),
];

#[derive(SystemParam)]
struct ControlsPanel<'w, 's> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    notices: ResMut<'w, Notices>,
    preview: Local<'s, Field>,
    rule: Local<'s, RulePicker>,
    settings: ResMut<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
}

fn show(InMut(ui): InMut<Ui>, mut panel: ControlsPanel) {
    if panel.layout.has_drawer(&CONTROLS) {
        side_panel(ui, 300.0, |ui| contents(ui, &mut panel));
    }
}

fn contents(ui: &mut Ui, panel: &mut ControlsPanel) {
    if title_row(ui, "Controls") {
        panel.buttons.press(&CONTROLS);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        heading(ui, "Board");
        pattern_dropdown(ui, panel);
        panel.rule.show(ui, &mut panel.simulation, &mut panel.notices, &mut panel.buttons);
        ui.horizontal(|ui| {
            panel.buttons.switch(ui, &KEEP_HISTORY);
            if panel.buttons.is_available(&CLEAR_HISTORY) {
                panel.buttons.icon(ui, &CLEAR_HISTORY);
            }
        });
        row(ui, "Fill", |ui, label| {
            let slider = Slider::new(&mut panel.settings.fill_percent, 1..=100).suffix("%");
            ui.add(slider)
                .labelled_by(label)
                .on_hover_text("The share of live cells in a random fill");
        });
        row(ui, "Symmetry", |ui, label| {
            symmetry_choice(ui, "fill", &mut panel.settings.fill_symmetry, false)
                .labelled_by(label);
        });
        panel.buttons.button_row(ui, &[&IDENTIFY, &CENSUS, &NOTES]);

        heading(ui, "Look");
        ui.horizontal_wrapped(|ui| Theme::all().for_each(|theme| theme_swatch(ui, panel, theme)));
        colour_dropdown(ui, panel);
        ui.horizontal(|ui| {
            [&GRID, &REDUCE_MOTION].map(|command| panel.buttons.switch(ui, command))
        });

        heading(ui, "Camera");
        follow(ui, panel);
        ui.horizontal(|ui| {
            panel.buttons.switch(ui, &PREVIEW);
            preview_field(ui, panel);
        });

        heading(ui, "Program");
        ui.checkbox(&mut panel.settings.title_screen, "Start with the title screen");
        let universe = panel.simulation.board().pattern.universe();
        let [used, budget] =
            [universe.memory_used(), universe.memory_budget()].map(|bytes| ByteSize(bytes as u64));
        ui.weak(format!("Memory: {used} of {budget}"));
    });
}

fn preview_field(ui: &mut Ui, panel: &mut ControlsPanel) {
    let typed = panel.preview.show_count(ui, &panel.simulation.desk().preview_generations);
    let label = ui.weak("generations on").id;
    typed.response.labelled_by(label).on_hover_text("At 1, births are marked green and deaths red");
    if let Some(generations) = typed.value {
        let desk = panel.simulation.desk_mut();
        (desk.preview_generations, desk.shows_preview) = (generations, true);
    }
}

fn pattern_dropdown(ui: &mut Ui, panel: &mut ControlsPanel) {
    let board = panel.simulation.board();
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
                    _ = panel.simulation.send(Request::Load(Source::Library(name.into())))
                }
                Some((_, None)) => _ = panel.simulation.send(Request::Clear),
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
fn theme_swatch(ui: &mut Ui, panel: &mut ControlsPanel, theme: Theme) {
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
    let (name, is_chosen) = (sentence(&theme.name), panel.settings.theme == theme);
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, &name));
    let edge = if is_chosen {
        (2.0, colour(panel.settings.theme.selection))
    } else {
        (1.0, colour(theme.outline))
    };
    let (painter, palette) = (ui.painter(), Palette::new(Look { theme, ..panel.settings.look() }));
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
        panel.settings.theme = theme;
    }
}

fn colour_dropdown(ui: &mut Ui, panel: &mut ControlsPanel) {
    let theme = panel.settings.theme;
    let name =
        |choice: Colour| RichText::new(sentence(choice.name())).color(colour(theme.cell(choice)));
    row(ui, "Colour", |ui, label| {
        let dropdown = ComboBox::from_id_salt("colour")
            .selected_text(name(panel.settings.colour))
            .width(ui.available_width())
            .height(400.0);
        let shown = dropdown.show_ui(ui, |ui| {
            for choice in Colour::all() {
                ui.selectable_value(&mut panel.settings.colour, choice, name(choice));
            }
        });
        shown.response.labelled_by(label).on_hover_text("The colour of live cells");
    });
}

fn follow(ui: &mut Ui, panel: &mut ControlsPanel) {
    const MODES: [(FollowMode, &str); 2] =
        [(FollowMode::Subject, "the main body"), (FollowMode::BoundingBox, "all live cells")];
    ui.horizontal(|ui| {
        panel.buttons.switch(ui, &FOLLOW);
        let current = MODES
            .iter()
            .find(|(mode, _)| *mode == panel.settings.follow_mode)
            .map_or("", |(_, name)| name);
        let shown = ComboBox::from_id_salt("follow")
            .selected_text(current)
            .width(ui.available_width())
            .show_ui(ui, |ui| {
                for (mode, name) in MODES {
                    ui.selectable_value(&mut panel.settings.follow_mode, mode, name);
                }
            });
        shown.response.on_hover_text(
            "Following the main body, a gun stays in view and a spaceship flies in place",
        );
    });
    ui.checkbox(&mut panel.settings.zoom_out_to_follow, "Zoom out as it grows")
        .on_hover_text("While following, keep the whole pattern in view");
}

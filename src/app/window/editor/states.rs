//! The palette of a rule with more than two states.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    Align2, Label, RichText, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::commands::PICK_TOOL;
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Buttons, Layout, Screen, Settings,
            style::{bold, colour},
            widgets::{ICON_SIDE, MARGIN, hotbar_height, pinned, strip},
        },
    },
    rule::Rule,
    workspace::Tool,
};

const SWATCH: f32 = 22.0;
const COLUMNS: f32 = 8.0;

fn title(rule: &Rule, state: u8) -> String {
    rule.state_name(state)
        .map_or_else(|| format!("State {state}"), |name| format!("{state}: {name}"))
}

#[derive(SystemParam)]
pub(super) struct StatePalette<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: StatePalette) {
    let panel = &mut panel;
    let board = panel.layout.board;
    let rule = panel.simulation.board().pattern.rule().clone();
    if rule.states() == 2 || *panel.screen != Screen::Board {
        return;
    }
    let corner =
        board.left_bottom() + vec2(ICON_SIDE + 2.5 * MARGIN, -hotbar_height(board) - 2.0 * MARGIN);
    strip(ui, pinned("states", Align2::LEFT_BOTTOM, corner), |ui| {
        ui.set_width(COLUMNS * (SWATCH + 2.0) + 2.0);
        ui.horizontal(|ui| {
            panel.buttons.icon(ui, &PICK_TOOL);
            ui.add(
                Label::new(
                    RichText::new(title(&rule, panel.simulation.editor().brush.state))
                        .font(bold(13.0)),
                )
                .truncate(),
            );
        });
        let height = (0.4 * board.height()).max(SWATCH);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = SWATCH;
            ui.horizontal_wrapped(|ui| {
                for (state, ink) in (0..=u8::MAX).zip(panel.settings.look().inks(&rule)) {
                    swatch(ui, panel, state, ink.rgb, &title(&rule, state));
                }
            });
        });
    });
}

fn swatch(ui: &mut Ui, panel: &mut StatePalette, state: u8, rgb: [u8; 3], title: &str) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
    let (theme, is_chosen) = (panel.settings.theme, panel.simulation.editor().brush.state == state);
    response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, title));
    ui.painter().rect(
        rect.shrink(3.0),
        3,
        colour(rgb),
        (1.0, colour(theme.outline)),
        StrokeKind::Outside,
    );
    if is_chosen {
        ui.painter().rect_stroke(rect, 5, (2.0, colour(theme.text)), StrokeKind::Inside);
    }
    if response.on_hover_text(title).clicked() {
        let editor = panel.simulation.editor_mut();
        editor.brush.state = state;
        if !editor.tool.uses_brush() || editor.tool == Tool::Erase {
            editor.tool = Tool::Draw;
        }
    }
}

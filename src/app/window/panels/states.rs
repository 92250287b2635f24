//! The palette of a rule with more than two states.

use bevy_egui::egui::{
    Align2, Label, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use super::{
    Model, hotbar,
    style::{bold, colour},
    widgets::{ICON_SIDE, MARGIN, pinned, strip},
};
use crate::{
    app::window::{command::Command, editor::Tool, screens::Screen},
    rule::Rule,
};

const SWATCH: f32 = 22.0;
const COLUMNS: f32 = 8.0;

fn title(rule: &Rule, state: u8) -> String {
    rule.state_name(state)
        .map_or_else(|| format!("State {state}"), |name| format!("{state}: {name}"))
}

pub(super) fn show(ui: &mut Ui, board: Rect, model: &mut Model) {
    let rule = model.simulation.board().pattern.rule().clone();
    if rule.states() == 2 || *model.screen != Screen::Board {
        return;
    }
    let corner =
        board.left_bottom() + vec2(ICON_SIDE + 2.5 * MARGIN, -hotbar::height(board) - 2.0 * MARGIN);
    strip(ui, pinned("states", Align2::LEFT_BOTTOM, corner), |ui| {
        ui.set_width(COLUMNS * (SWATCH + 2.0) + 2.0);
        ui.horizontal(|ui| {
            model.icon(ui, Command::PickTool);
            ui.add(
                Label::new(RichText::new(title(&rule, model.editor.brush.state)).font(bold(13.0)))
                    .truncate(),
            );
        });
        let height = (0.4 * board.height()).max(SWATCH);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = SWATCH;
            ui.horizontal_wrapped(|ui| {
                for (state, ink) in (0..=u8::MAX).zip(model.settings.look().inks(&rule)) {
                    swatch(ui, model, state, ink.rgb, &title(&rule, state));
                }
            });
        });
    });
}

fn swatch(ui: &mut Ui, model: &mut Model, state: u8, rgb: [u8; 3], title: &str) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
    let (theme, is_chosen) = (model.settings.theme, model.editor.brush.state == state);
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
        model.editor.brush.state = state;
        if !model.editor.tool.uses_brush() || model.editor.tool == Tool::Erase {
            model.editor.tool = Tool::Draw;
        }
    }
}

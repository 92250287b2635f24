//! The timing chart of a circuit: for each test, what goes in, what is wanted, and what comes out.

use bevy_egui::egui::{
    Align2, Rect, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use egui_phosphor::fill;

use crate::{
    app::window::shell::style::{bold, colour},
    game::{Chart, Trace},
    picture::Theme,
};

const ROW_HEIGHT: f32 = 15.0;
const NAME_WIDTH: f32 = 44.0;

/// `shown` is the test that is on the board, with the generation that it has reached.
pub(super) fn show(ui: &mut Ui, chart: &Chart, slot: u64, shown: (usize, u64), theme: Theme) {
    for (number, traces) in chart.tests.iter().enumerate() {
        let passes = traces.iter().all(Trace::is_right);
        let (mark, ink) =
            if passes { (fill::CHECK_CIRCLE, theme.birth) } else { (fill::X_CIRCLE, theme.death) };
        let place = if number == shown.0 { ", on the board" } else { "" };
        let title = ui.label(
            RichText::new(format!("{mark} Test {}{place}", number + 1))
                .font(bold(12.0))
                .color(colour(ink)),
        );
        let verdict = if passes { "passes" } else { "fails" };
        title.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Label, true, format!("Test {} {verdict}", number + 1))
        });
        let size = vec2(ui.available_width() - 8.0, ROW_HEIGHT * traces.len() as f32);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        for (trace, row) in traces.iter().zip(0u8..) {
            let row = Rect::from_min_size(
                rect.min + vec2(0.0, ROW_HEIGHT * f32::from(row)),
                vec2(size.x, ROW_HEIGHT),
            );
            let now = (number == shown.0 && shown.1 > 0)
                .then(|| (shown.1 as f32 - trace.delay as f32) / slot as f32);
            draw_trace(ui, row, trace, now, theme);
        }
    }
    ui.label(
        RichText::new("An outline is a pulse that is wanted. Green has come, and red is wrong.")
            .small()
            .weak(),
    );
}

/// `now` is in slots.
fn draw_trace(ui: &Ui, row: Rect, trace: &Trace, now: Option<f32>, theme: Theme) {
    let (painter, faint) = (ui.painter(), colour(theme.faint_text));
    painter.text(
        row.left_center(),
        Align2::LEFT_CENTER,
        &trace.name,
        bold(12.0),
        colour(theme.text),
    );
    let line = row.with_min_x(row.left() + NAME_WIDTH);
    let width = line.width() / trace.wanted.len() as f32;
    let x_of = |slot: f32| {
        (line.left() + (slot + 0.5) * width).clamp(line.left() + 3.0, line.right() - 3.0)
    };
    let pulse = |slot: f32, share: f32| {
        Rect::from_center_size(
            pos2(x_of(slot), line.center().y),
            vec2(share * width, ROW_HEIGHT - 4.0),
        )
    };
    painter.hline(line.x_range(), line.bottom() - 2.0, (1.0, faint.gamma_multiply(0.5)));
    for (_, slot) in trace.wanted.iter().zip(0u8..).filter(|(is_wanted, _)| **is_wanted) {
        match trace.pulses {
            None => painter.rect_filled(pulse(slot.into(), 0.5), 2, colour(theme.selection)),
            Some(_) => painter.rect_stroke(
                pulse(slot.into(), 0.5),
                2,
                (1.0, colour(theme.text)),
                StrokeKind::Inside,
            ),
        };
    }
    for &(slot, is_right) in trace.pulses.iter().flatten() {
        let (share, ink) = if is_right { (0.5, theme.birth) } else { (0.16, theme.death) };
        painter.rect_filled(pulse(slot, share).shrink(1.0), 1, colour(ink));
    }
    if let Some(now) = now.filter(|now| (-0.5..trace.wanted.len() as f32 - 0.5).contains(now)) {
        painter.vline(x_of(now), line.y_range(), (1.5, colour(theme.text)));
    }
}

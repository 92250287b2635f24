//! Lanes, the ghost of an outcome, and its words. All lie over the cells, so no piece hides them.

use bevy_egui::egui::{
    Align2, Color32, Label, Order, Rect, RichText, Shape, Stroke, StrokeKind, Ui, vec2,
};

use crate::{
    app::window::{
        camera::CellPainter,
        shell::{
            style::{bold, bubble, colour},
            widgets::{MARGIN, pinned, sentence},
        },
    },
    game::{Forecast, Lane, LaneKind},
    picture::Theme,
};

/// A lane is drawn this many cells past where a ship was last seen, into what it meets.
const OVERRUN: f64 = 4.0;
/// A part's entry is drawn from this far back.
const APPROACH: f64 = 14.0;
const PIXELS_BETWEEN_ARROWS: f32 = 90.0;

pub(crate) fn draw_lane(painter: &CellPainter, lane: &Lane, ink: Color32) {
    let (start, heading) = (lane.ends[0], [lane.heading.0 as f64, lane.heading.1 as f64]);
    let axis = usize::from(heading[0] == 0.0);
    let length = (lane.ends[1][axis] - start[axis]) / heading[axis];
    let (mut from, mut to) = match lane.kind {
        LaneKind::Closed => (-2.0, length + OVERRUN),
        LaneKind::Open => (-2.0, f64::MAX),
        LaneKind::Entry => (-APPROACH, length + OVERRUN),
    };
    let [least, most] = painter.visible();
    for axis in (0..2).filter(|&axis| heading[axis] != 0.0) {
        let [a, b] = [least, most].map(|edge| (edge[axis] - start[axis]) / heading[axis]);
        (from, to) = (f64::max(from, a.min(b)), f64::min(to, a.max(b)));
    }
    if from >= to {
        return;
    }
    let ends = [from, to]
        .map(|along| painter.position([0, 1].map(|axis| start[axis] + along * heading[axis])));
    let (stroke, pixels, forward) =
        (Stroke::new(1.3, ink), ends[0].distance(ends[1]), (ends[1] - ends[0]).normalized());
    painter.painter.extend(Shape::dashed_line(&ends, stroke, 5.0, 5.0));
    let arrows = (pixels / PIXELS_BETWEEN_ARROWS).ceil();
    for number in 0..arrows as usize {
        let tip = ends[0].lerp(ends[1], (number as f32 + 0.6) / arrows);
        let barb = |side: f32| tip - 6.0 * forward + side * 4.5 * forward.rot90();
        painter.painter.line(vec![barb(-1.0), tip, barb(1.0)], Stroke::new(1.8, ink));
    }
}

pub(crate) fn draw_forecast(painter: &CellPainter, forecast: &Forecast, theme: Theme) {
    for lane in &forecast.lanes {
        draw_lane(painter, lane, colour(theme.text).gamma_multiply(0.55));
    }
    let (ghost, death) = (colour(theme.ghost), colour(theme.death));
    painter.fill(
        forecast.made.iter().copied(),
        ghost.gamma_multiply(if painter.scale < 5.0 { 0.8 } else { 0.25 }),
    );
    if painter.scale < 5.0 {
        return;
    }
    for square in painter.squares(forecast.made.iter().copied()) {
        painter.painter.rect_stroke(square, 1, (1.3, ghost), StrokeKind::Inside);
    }
    painter
        .squares(forecast.removed.iter().copied())
        .for_each(|square| cross_out(painter, square, death));
}

pub(crate) fn cross_out(painter: &CellPainter, square: Rect, ink: Color32) {
    let (square, width) = (square.shrink(0.24 * painter.scale), (0.09 * painter.scale).max(1.4));
    painter.painter.line_segment([square.left_top(), square.right_bottom()], (width, ink));
    painter.painter.line_segment([square.right_top(), square.left_bottom()], (width, ink));
}

/// Words at the foot of the board, `lift` pixels up.
pub(crate) fn caption(ui: &Ui, board: Rect, lift: f32, words: &str) {
    if words.is_empty() {
        return;
    }
    let area = pinned(
        "outcome",
        Align2::CENTER_BOTTOM,
        board.center_bottom() - vec2(0.0, lift + MARGIN / 2.0),
    );
    area.order(Order::Background).interactable(false).show(ui.ctx(), |ui| {
        ui.set_max_width((board.width() - 4.0 * MARGIN).max(60.0));
        let size = if board.width() < 520.0 { 13.0 } else { 15.0 };
        let label = Label::new(RichText::new(sentence(words)).font(bold(size))).wrap();
        bubble(ui).inner_margin(vec2(10.0, 4.0)).show(ui, |ui| ui.add(label));
    });
}

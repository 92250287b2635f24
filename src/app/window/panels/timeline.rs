//! The timeline: every generation since the origin on a log scale, with the population over it.

use bevy_egui::egui::{self, Align2, FontId, Rect, Sense, Shape, Stroke, Ui, pos2};
use num_bigint::BigUint;
use num_traits::{CheckedSub, FromPrimitive};

use super::{Desk, fields::Field, style::colour};
use crate::{
    app::simulation::{Request, magnitude},
    count::{self, readable},
    engine::MAX_GENERATION_BITS,
    picture::THEME,
};

const HEIGHT: f32 = 54.0;
/// The scale covers at least this many doublings, and this many more than have been visited.
const DOUBLINGS: [f64; 2] = [20.0, 6.0];

#[derive(Default)]
pub(super) struct State {
    pub wants_focus: bool,
    field: Field,
    /// During a drag: the scale, which must hold still, and the distance last asked for.
    drag: Option<(f64, BigUint)>,
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        plot(ui, desk, (ui.available_width() - 140.0).max(1.0));
        ui.vertical(|ui| {
            go_to(ui, desk);
            ui.checkbox(&mut desk.settings.logarithmic_plot, "Log population")
                .on_hover_text("Plot the population on a log scale");
        });
    });
}

/// `1e12`, or `+100` or `-1` from `now`.
fn target(text: &str, now: &BigUint) -> Result<BigUint, String> {
    let amount = count::parse(text.strip_prefix(['+', '-']).unwrap_or(text).trim_start())
        .map_err(|error| error.to_string())?;
    match text.bytes().next() {
        Some(b'+') => Ok(now + amount),
        Some(b'-') => now.checked_sub(&amount).ok_or_else(|| "that is before generation 0".into()),
        _ => Ok(amount),
    }
}

fn go_to(ui: &mut Ui, desk: &mut Desk) {
    let (state, now) = (&mut desk.panels.timeline, desk.simulation.board().generation());
    let typed = state.field.show(ui, "", "Go to generation", 132.0, |text| target(text, now));
    if std::mem::take(&mut state.wants_focus) {
        typed.response.request_focus();
    }
    typed.response.on_hover_text("Jump to a generation: 1e12, +100 or -1  (G)");
    desk.requests.write_batch(typed.value.map(Request::Seek));
}

/// The distance of this `magnitude`. Only its top bits are kept, as round jumps are the quickest.
fn distance(magnitude: f64) -> BigUint {
    let dropped = (magnitude - 8.0).max(0.0).floor();
    let top = (magnitude - dropped).exp2() - if dropped == 0.0 { 1.0 } else { 0.0 };
    BigUint::from_f64(top.round()).unwrap_or_default() << dropped as u64
}

fn plot(ui: &mut Ui, desk: &mut Desk, width: f32) {
    let (frame, response) =
        ui.allocate_exact_size(egui::vec2(width, HEIGHT), Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Timeline"));
    let area =
        Rect::from_min_max(frame.min + egui::vec2(10.0, 6.0), frame.max - egui::vec2(10.0, 15.0));
    let (board, timeline, state) =
        (desk.simulation.board(), desk.simulation.timeline(), &mut desk.panels.timeline);
    let first = board.origin.generation();
    let natural = ((magnitude(timeline.furthest()) + DOUBLINGS[1]) / 10.0).ceil() * 10.0;
    let span = state
        .drag
        .as_ref()
        .map_or(natural.clamp(DOUBLINGS[0], MAX_GENERATION_BITS.into()), |drag| drag.0);
    let x_of = |magnitude: f64| area.left() + area.width() * (magnitude / span).min(1.0) as f32;
    let distance_at = |x: f32| {
        distance(f64::from(((x - area.left()) / area.width().max(1.0)).clamp(0.0, 1.0)) * span)
    };

    let wanted = response.interact_pointer_pos().map(|pointer| distance_at(pointer.x));
    if let Some(wanted) =
        wanted.as_ref().filter(|&wanted| state.drag.as_ref().is_none_or(|drag| drag.1 != *wanted))
    {
        desk.requests.write(Request::Seek(first + wanted));
    }
    state.drag = wanted.map(|wanted| (span, wanted));

    let (painter, accent) = (ui.painter_at(frame), colour(desk.settings.colour.rgb()));
    painter.rect_filled(frame, 6, colour(THEME.inset));
    let decades = (span * std::f64::consts::LOG10_2) as u32;
    let stride = (decades as f32 * 70.0 / area.width().max(70.0)) as usize + 1;
    for decade in (0..=decades).step_by(stride) {
        let tick = BigUint::from(10u8).pow(decade);
        let x = x_of(magnitude(&tick));
        let label = if decade < 5 { readable(&tick) } else { format!("1e{decade}") };
        let label = if first.bits() == 0 { label } else { format!("+{label}") };
        painter.vline(x, area.y_range(), Stroke::new(1.0, colour(THEME.grid)));
        painter.text(
            pos2(x.min(frame.right() - 18.0), frame.bottom() - 1.0),
            Align2::CENTER_BOTTOM,
            label,
            FontId::proportional(10.5),
            colour(THEME.faint_text),
        );
    }

    let peak = timeline.samples().map(|[_, population]| population).fold(1.0, f64::max);
    let height_of = |population: f64| match desk.settings.logarithmic_plot {
        true => population / peak,
        false => ((population - peak).exp2() - (-peak).exp2()) / (1.0 - (-peak).exp2()),
    };
    let mut points: Vec<_> = timeline
        .samples()
        .map(|[at, population]| {
            pos2(x_of(at), area.bottom() - area.height() * height_of(population) as f32)
        })
        .collect();
    // Many to a pixel, the joins of a line turn into spikes.
    points.dedup_by_key(|point| point.x as i32);
    painter.add(Shape::line(points, Stroke::new(1.3, accent.gamma_multiply(0.75))));

    let now = x_of(magnitude(&(board.generation() - first)));
    painter.hline(
        area.left()..=now,
        area.bottom() + 1.0,
        Stroke::new(2.0, accent.gamma_multiply(0.4)),
    );
    painter.vline(now, area.y_range(), Stroke::new(1.5, colour(THEME.text)));
    painter.circle_filled(pos2(now, area.bottom()), 4.5, colour(THEME.text));
    if let Some(pointer) = response.hover_pos() {
        painter.vline(pointer.x, area.y_range(), Stroke::new(1.0, colour(THEME.faint_text)));
        response.on_hover_text_at_pointer(format!(
            "Drag to generation {}",
            readable(&(first + distance_at(pointer.x)))
        ));
    }
}

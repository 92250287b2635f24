//! The timeline: every generation since the origin on a log scale, with the population over it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};
use num_bigint::BigUint;
use num_traits::CheckedSub;

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Field, Settings,
            style::{self, colour},
        },
    },
    count::{self, readable},
    engine::MAX_GENERATION_BITS,
    picture::Theme,
    workspace::{Request, distance, magnitude},
};

const HEIGHT: f32 = 54.0;
const LEAST_DOUBLINGS: f64 = 20.0;
/// The scale goes this far beyond what has been visited.
const SPARE_DOUBLINGS: f64 = 6.0;

#[derive(Resource, Default)]
pub(super) struct TimelineState {
    pub wants_focus: bool,
    field: Field,
    drag: Option<Drag>,
}

struct Drag {
    /// The scale must hold still under the pointer.
    doublings: f64,
    /// The one last asked for.
    distance: BigUint,
}

#[derive(SystemParam)]
pub(super) struct TimelinePanel<'w> {
    settings: ResMut<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    state: ResMut<'w, TimelineState>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: TimelinePanel) {
    if panel.settings.timeline {
        egui::Panel::bottom("timeline")
            .frame(style::bar(ui))
            .show_inside(ui, |ui| contents(ui, &mut panel));
    }
}

fn contents(ui: &mut Ui, panel: &mut TimelinePanel) {
    ui.horizontal(|ui| {
        plot(ui, panel, (ui.available_width() - 146.0).max(1.0));
        ui.vertical(|ui| {
            go_to(ui, panel);
            ui.checkbox(&mut panel.settings.logarithmic_plot, "Log population")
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

fn go_to(ui: &mut Ui, panel: &mut TimelinePanel) {
    let (state, now) = (&mut panel.state, panel.simulation.board().generation());
    let typed = state.field.show(ui, "", "Go to generation", 138.0, |text| target(text, now));
    if std::mem::take(&mut state.wants_focus) {
        typed.response.request_focus();
    }
    typed.response.on_hover_text("Jump to a generation: 1e12, +100 or -1  (G)");
    panel.simulation.send_any(typed.value.map(Request::Seek));
}

/// Places generations along the plot, by the magnitude of their distance from the origin.
struct Scale {
    area: Rect,
    doublings: f64,
}

impl Scale {
    fn x_of(&self, magnitude: f64) -> f32 {
        self.area.left() + self.area.width() * (magnitude / self.doublings).min(1.0) as f32
    }

    fn distance_at(&self, x: f32) -> BigUint {
        let share = ((x - self.area.left()) / self.area.width().max(1.0)).clamp(0.0, 1.0);
        distance(f64::from(share) * self.doublings, 8)
    }

    /// Powers of ten, which are relative if the origin is not generation 0.
    fn paint_ticks(&self, painter: &Painter, frame: Rect, is_relative: bool, theme: Theme) {
        let decades = (self.doublings * std::f64::consts::LOG10_2) as u32;
        let stride = (decades as f32 * 70.0 / self.area.width().max(70.0)) as usize + 1;
        for decade in (0..=decades).step_by(stride) {
            let tick = BigUint::from(10u8).pow(decade);
            let x = self.x_of(magnitude(&tick));
            let label = if decade < 5 { readable(&tick) } else { format!("1e{decade}") };
            painter.vline(x, self.area.y_range(), Stroke::new(1.0, colour(theme.grid)));
            painter.text(
                pos2(x.min(frame.right() - 18.0), frame.bottom() - 1.0),
                Align2::CENTER_BOTTOM,
                if is_relative { format!("+{label}") } else { label },
                FontId::proportional(10.5),
                colour(theme.faint_text),
            );
        }
    }

    /// The samples are magnitudes, of distances and of populations.
    fn curve(&self, samples: &[[f64; 2]], peak: f64, is_logarithmic: bool) -> Vec<Pos2> {
        let point = |&[at, population]: &[f64; 2]| {
            let height = if is_logarithmic {
                population / peak
            } else {
                ((population - peak).exp2() - (-peak).exp2()) / (1.0 - (-peak).exp2())
            };
            pos2(self.x_of(at), self.area.bottom() - self.area.height() * height as f32)
        };
        let mut points: Vec<_> = samples.iter().map(point).collect();
        // Many to a pixel, the joins of a line turn into spikes.
        points.dedup_by_key(|point| point.x as i32);
        points
    }
}

fn plot(ui: &mut Ui, panel: &mut TimelinePanel, width: f32) {
    let (frame, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Population over time"));
    let area = Rect::from_min_max(frame.min + vec2(10.0, 6.0), frame.max - vec2(10.0, 15.0));
    let (board, timeline) = (panel.simulation.board().clone(), panel.simulation.timeline());
    let first = board.origin.generation();
    let natural = ((magnitude(timeline.furthest()) + SPARE_DOUBLINGS) / 10.0).ceil() * 10.0;
    let natural = natural.clamp(LEAST_DOUBLINGS, MAX_GENERATION_BITS.into());
    let drag = panel.state.drag.take();
    let scale = Scale { area, doublings: drag.as_ref().map_or(natural, |drag| drag.doublings) };

    if let Some(pointer) = response.interact_pointer_pos() {
        let distance = scale.distance_at(pointer.x);
        if drag.is_none_or(|drag| drag.distance != distance) {
            panel.simulation.send(Request::Seek(first + &distance));
        }
        panel.state.drag = Some(Drag { doublings: scale.doublings, distance });
    }

    let timeline = panel.simulation.timeline();
    let (painter, accent, theme) =
        (ui.painter_at(frame), panel.settings.accent(), panel.settings.theme);
    painter.rect_filled(frame, 6, colour(theme.inset));
    scale.paint_ticks(&painter, frame, first.bits() > 0, theme);
    let (stretches, ink) = (timeline.stretches(), accent.gamma_multiply(0.75));
    let peak = stretches.iter().flatten().map(|&[_, population]| population).fold(1.0, f64::max);
    for samples in &stretches {
        let curve = scale.curve(samples, peak, panel.settings.logarithmic_plot);
        painter.add(match curve[..] {
            [lone] => Shape::circle_filled(lone, 1.5, ink),
            _ => Shape::line(curve, Stroke::new(1.3, ink)),
        });
    }

    let now = scale.x_of(magnitude(&(board.generation() - first)));
    let trail = Stroke::new(2.0, accent.gamma_multiply(0.4));
    painter.hline(area.left()..=now, area.bottom() + 1.0, trail);
    painter.vline(now, area.y_range(), Stroke::new(1.5, colour(theme.text)));
    painter.circle_filled(pos2(now, area.bottom()), 4.5, colour(theme.text));
    if let Some(pointer) = response.hover_pos() {
        painter.vline(pointer.x, area.y_range(), Stroke::new(1.0, colour(theme.faint_text)));
        let generation = readable(&(first + scale.distance_at(pointer.x)));
        response.on_hover_text_at_pointer(format!("Drag to generation {generation}"));
    }
}

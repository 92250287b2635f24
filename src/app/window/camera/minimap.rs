//! A map of the whole pattern, when that is much larger than the view. A click goes there.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui,
    Vec2, WidgetInfo, WidgetType, vec2,
};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::view::View;
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Layout, Screen, Settings,
            style::colour,
            widgets::{MARGIN, hotbar_height, pinned, strip},
        },
    },
    engine::{Pattern, Point, Rect as CellRect, Viewport},
};

const SIDE: f32 = 150.0;
/// A thin pattern's map is still this wide, to be clicked.
const LEAST_SHARE: u8 = 3;
/// A click this many of the map's pixels from some cells goes to them.
const SNAP_PIXELS: u16 = 8;

/// The board's revision, and the map that was made of it.
#[derive(Default)]
pub(super) struct Cache(Option<(u64, Viewport, TextureHandle)>);

fn viewport_of(bounds: &CellRect) -> Viewport {
    let longest = bounds.width().max(bounds.height());
    let shift = (&longest / SIDE as u16).bits() as u32;
    let [width, height] = [bounds.width(), bounds.height()]
        .map(|side| (side.max(&longest / LEAST_SHARE) >> shift).to_u16().unwrap_or(0) + 4);
    Viewport::centred_on(&bounds.centre(), shift, width, height)
}

/// The middle of a pixel, among pixels that are `2^finer` times smaller.
fn middle_of(pixel: &Point, finer: u32) -> Point {
    let half = BigInt::from(1) << finer >> 1;
    Point::new((&pixel.x << finer) + &half, ((&pixel.y - 1) << finer) + 1 + half)
}

/// A pixel of a giant's map can hold far more than the view, and be almost all empty. So this
/// closes in on the nearest cells, if there are any.
fn cell_near(pattern: &Pattern, mut pixel: Point, mut shift: u32) -> Point {
    loop {
        let (side, corner) = (2 * SNAP_PIXELS + 1, &pixel - &Point::new(SNAP_PIXELS, SNAP_PIXELS));
        let raster = pattern.rasterise(&Viewport {
            corner: corner.clone(),
            shift,
            width: side,
            height: side,
        });
        let occupied = (0..).zip(raster.shades()).filter(|(_, shade)| **shade > 0);
        let distance =
            |place: &[u16; 2]| place.map(|at| at.abs_diff(SNAP_PIXELS).pow(2)).iter().sum::<u16>();
        let Some([x, y]) = occupied.map(|(i, _)| [i % side, i / side]).min_by_key(distance) else {
            return middle_of(&pixel, shift);
        };
        let finer = shift.min(SNAP_PIXELS.ilog2());
        (pixel, shift) = (middle_of(&(&corner + &Point::new(x, y)), finer), shift - finer);
        if finer == 0 {
            return pixel;
        }
    }
}

#[derive(SystemParam)]
pub(super) struct MinimapPanel<'w, 's> {
    cache: Local<'s, Cache>,
    layout: Res<'w, Layout>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    view: ResMut<'w, View>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: MinimapPanel) {
    let panel = &mut panel;
    let area = panel.layout.board;
    let (board, visible) = (panel.simulation.board().clone(), panel.view.visible_cells());
    let is_large = |bounds: &&CellRect| {
        bounds.width() > visible.width() * 2u8 || bounds.height() > visible.height() * 2u8
    };
    let is_wanted =
        panel.settings.minimap && *panel.screen == Screen::Board && area.height() > 3.0 * SIDE;
    let Some(bounds) = board.bounds.as_ref().filter(is_large).filter(|_| is_wanted) else {
        panel.cache.0 = None;
        return;
    };
    let (revision, accent, cache) =
        (panel.simulation.revision(), panel.settings.accent(), &mut panel.cache.0);
    cache.take_if(|(made_for, ..)| *made_for != revision);
    let (_, viewport, texture) = cache.get_or_insert_with(|| {
        let viewport = viewport_of(bounds);
        let raster = board.pattern.rasterise(&viewport);
        let pixels =
            raster.shades().iter().map(|&shade| Color32::from_white_alpha(shade)).collect();
        let image = ColorImage::new([viewport.width, viewport.height].map(usize::from), pixels);
        (revision, viewport, ui.ctx().load_texture("minimap", image, TextureOptions::NEAREST))
    });
    let pixels = vec2(viewport.width.into(), viewport.height.into());
    let (scale, ink) = (SIDE / pixels.max_elem(), colour(panel.settings.theme.text));
    let corner = area.right_bottom() - vec2(MARGIN, hotbar_height(area) + 2.0 * MARGIN);
    strip(ui, pinned("minimap", Align2::RIGHT_BOTTOM, corner), |ui| {
        let (rect, response) = ui.allocate_exact_size(pixels * scale, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Map of the pattern"));
        ui.painter().rect_filled(rect, 4, ui.visuals().extreme_bg_color);
        egui::Image::new(&*texture).tint(accent).paint_at(ui, rect);
        let place = |cell: &Point| {
            let Point { x, y } = &Viewport::pixel_of(cell, viewport.shift) - &viewport.corner;
            let [x, y] = [x, y].map(|at| at.to_f32().unwrap_or(0.0) + 0.5);
            rect.clamp(rect.min + vec2(x, y) * scale)
        };
        let seen = Rect::from_two_pos(place(visible.min()), place(visible.max()));
        let marker = Rect::from_center_size(seen.center(), seen.size().max(Vec2::splat(5.0)));
        ui.painter().rect_stroke(marker, 1, (1.0, ink), StrokeKind::Middle);
        if let Some(position) = response.interact_pointer_pos() {
            let offset = (rect.clamp(position) - rect.min) / scale;
            let pixel = &viewport.corner + &Point::new(offset.x as i32, offset.y as i32);
            let cell = match seen.size().min_elem() < f32::from(SNAP_PIXELS) {
                true => cell_near(&board.pattern, pixel, viewport.shift),
                false => middle_of(&pixel, viewport.shift),
            };
            panel.view.look_at(&cell);
            panel.simulation.desk_mut().interrupt_following();
        }
        response.on_hover_cursor(egui::CursorIcon::PointingHand);
    });
}

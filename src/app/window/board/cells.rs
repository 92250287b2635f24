//! The live cells, and the preview and the floating copy above them.

use bevy::prelude::*;

use super::{
    Depth,
    layer::{Canvas, Content, Layer},
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            editor::{Editor, Ghost, Preview},
            settings::Settings,
        },
    },
    engine::{Pattern, Point},
    picture::{Rgb, THEME},
};

fn content(pattern: &Pattern, colour: Rgb, opacity: u8) -> Content {
    Content { pattern: pattern.clone(), offset: Point::default(), colour, opacity }
}

pub(super) fn draw(
    simulation: Res<Simulation>,
    settings: Res<Settings>,
    mut canvas: Canvas,
    mut layer: Local<Layer>,
) {
    layer.show(
        Some(content(&simulation.board().pattern, settings.colour.rgb(), u8::MAX)),
        Depth::Cells,
        &mut canvas,
    );
}

pub(super) fn draw_overlays(
    editor: Res<Editor>,
    preview: Res<Preview>,
    mut canvas: Canvas,
    mut layers: Local<[Layer; 3]>,
) {
    let (ghost, deaths) = match preview.ghost() {
        Some(Ghost::Later(later)) => (Some(content(later, THEME.ghost, 110)), None),
        Some(Ghost::Changes { births, deaths }) => {
            (Some(content(births, THEME.birth, 70)), Some(content(deaths, THEME.death, 230)))
        }
        None => (None, None),
    };
    let floating = editor.floating().map(|floating| Content {
        offset: floating.offset(),
        ..content(&floating.pattern, THEME.selection, 230)
    });
    layers[0].show(ghost, Depth::Ghost, &mut canvas);
    layers[1].show(floating, Depth::Floating, &mut canvas);
    layers[2].show(deaths, Depth::Deaths, &mut canvas);
}

//! The picture of an oscillator's rotor and stator.

use bevy_egui::egui::{self, Color32, RichText, Sense, TextureHandle, TextureOptions, Ui, Vec2};

use crate::{
    analysis::Anatomy, app::window::shell::mask, count::readable, engine::Pattern, picture::Framing,
};

const SIDE: u16 = 160;

/// The rotor and the stator that were last shown, each with its mask.
#[derive(Default)]
pub(super) struct AnatomyPicture(Vec<(Pattern, TextureHandle)>);

impl AnatomyPicture {
    pub fn show(&mut self, ui: &mut Ui, anatomy: &Anatomy, inks: [Color32; 2]) {
        let parts = [&anatomy.rotor, &anatomy.stator];
        let Some(rotor) = anatomy.rotor.bounds() else { return };
        if !parts
            .iter()
            .enumerate()
            .all(|(i, part)| self.0.get(i).is_some_and(|(known, _)| known.has_same_cells(part)))
        {
            let whole =
                anatomy.stator.bounds().map_or(rotor.clone(), |stator| stator.joined(&rotor));
            let framing = Framing::new(&whole.grown(&1u8.into()), [SIDE; 2]);
            let texture = |part: &Pattern| {
                let image = egui::ColorImage::new([SIDE.into(); 2], mask(&framing, part));
                (part.clone(), ui.ctx().load_texture("anatomy", image, TextureOptions::NEAREST))
            };
            self.0 = parts.map(texture).into();
        }
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(SIDE.into()), Sense::hover());
            ui.painter().rect_filled(rect, 6, ui.visuals().extreme_bg_color);
            let names = [("Rotor", "Cells that change"), ("Stator", "Cells that are always live")];
            ui.vertical(|ui| {
                for (((part, texture), ink), (name, meaning)) in self.0.iter().zip(inks).zip(names)
                {
                    egui::Image::new(texture).tint(ink).paint_at(ui, rect);
                    let legend = format!("{name}: {} cells", readable(&part.population()));
                    ui.label(RichText::new(legend).color(ink)).on_hover_text(meaning);
                }
            });
        });
    }
}

//! The offer of work that an earlier window left unsaved.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Button, Label, RichText, ScrollArea, TextWrapMode, Ui, vec2};

use super::backups::{Offer, OfferState, Recovery};
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Notices, Screen, Settings, Thumbnails,
            style::{bubble, colour},
            widgets::is_narrow,
        },
    },
    source::Source,
    workspace::Request,
};

const ROW_HEIGHT: f32 = 44.0;
const VISIBLE_ROWS: f32 = 4.5;
const HEADING: &str = "Your unsaved work was kept";

#[derive(SystemParam)]
pub(super) struct OffersPanel<'w, 's> {
    recovery: ResMut<'w, Recovery>,
    simulation: ResMut<'w, Simulation>,
    thumbnails: ResMut<'w, Thumbnails>,
    notices: ResMut<'w, Notices>,
    settings: Res<'w, Settings>,
    screen: Res<'w, State<Screen>>,
    next_screen: ResMut<'w, NextState<Screen>>,
    is_put_off: Local<'s, bool>,
}

impl OffersPanel<'_, '_> {
    fn restore(&mut self, number: usize) {
        let offer = &mut self.recovery.offers[number];
        offer.state =
            OfferState::Restoring(self.simulation.send(Request::Restore(offer.backup().into())));
    }

    fn change(&mut self, number: usize, change: fn(&mut Recovery, usize) -> std::io::Result<()>) {
        if let Err(error) = change(&mut self.recovery, number) {
            self.notices.complain(format!("The backup could not be moved: {error}"));
        }
    }

    fn in_state(&self, is_wanted: fn(&OfferState) -> bool) -> Vec<usize> {
        let offers = &self.recovery.offers;
        (0..offers.len()).filter(|&number| is_wanted(&offers[number].state)).collect()
    }
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: OffersPanel) {
    let rows = panel.in_state(|state| !matches!(state, OfferState::Restoring(_)));
    let open = panel.in_state(|state| *state == OfferState::Open);
    if rows.is_empty()
        || *panel.is_put_off
        || !matches!(panel.screen.get(), Screen::Board | Screen::Title)
    {
        return;
    }
    bubble(ui).stroke((1.0, colour(panel.settings.theme.selection))).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.horizontal_wrapped(|ui| {
            ui.strong(HEADING);
            match *panel.screen == Screen::Title {
                true if ui.button("Show").clicked() => panel.next_screen.set(Screen::Board),
                true => {}
                false => heading_buttons(ui, rows.len(), &open, &mut panel),
            }
        });
        if *panel.screen == Screen::Board {
            let height = VISIBLE_ROWS * (ROW_HEIGHT + ui.spacing().item_spacing.y);
            let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
                rows[visible]
                    .iter()
                    .for_each(|&number| _ = ui.horizontal(|ui| offer(ui, number, &mut panel)));
            });
        }
    });
}

/// No button moves when it is clicked, so that a double click cannot land on another.
fn heading_buttons(ui: &mut Ui, rows: usize, open: &[usize], panel: &mut OffersPanel) {
    if rows > 1 {
        let all = |ui: &mut Ui, label| ui.add_enabled(!open.is_empty(), Button::new(label));
        if all(ui, "Restore All").on_hover_text("Put each in a tab").clicked() {
            open.iter().rev().for_each(|&number| panel.restore(number));
        }
        if all(ui, "Discard All").on_hover_text("Each can be brought back until you quit").clicked()
        {
            open.iter().for_each(|&number| panel.change(number, Recovery::discard));
        }
    }
    let (label, tooltip) = if open.is_empty() {
        ("Close", "Put this away")
    } else {
        ("Later", "Ask again at the next start")
    };
    *panel.is_put_off = ui
        .add_sized([54.0, ui.spacing().interact_size.y], Button::new(label))
        .on_hover_text(tooltip)
        .clicked();
}

fn offer(ui: &mut Ui, number: usize, panel: &mut OffersPanel) {
    let Offer { path, saved, state } = &panel.recovery.offers[number];
    let (file, detail) = match state {
        OfferState::Discarded(aside) => (aside, "Discarded".into()),
        _ => {
            (path, format!("{} ago", indicatif::HumanDuration(saved.elapsed().unwrap_or_default())))
        }
    };
    let (source, is_open) = (Source::File(file.clone()), *state == OfferState::Open);
    let ink = panel.settings.accent().gamma_multiply(if is_open { 1.0 } else { 0.3 });
    panel.thumbnails.thumbnail(ui, &source, ROW_HEIGHT, ink);
    let name = panel.thumbnails.name(&source).unwrap_or("Untitled");
    let width = if is_narrow(ui) { 70.0 } else { 170.0 };
    ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(String::from_iter(name.chars().take(80))).truncate());
            ui.add(Label::new(RichText::new(detail).weak()).truncate());
        });
    });
    let (label, tooltip) = if is_open {
        ("Restore", "Put it on the board")
    } else {
        ("Bring Back", "Undo the discard")
    };
    if ui
        .add_sized([92.0, ui.spacing().interact_size.y], Button::new(label))
        .on_hover_text(tooltip)
        .clicked()
    {
        if is_open { panel.restore(number) } else { panel.change(number, Recovery::undo_discard) }
    }
    if ui
        .add_enabled(is_open, Button::new("Discard"))
        .on_hover_text("It can be brought back until you quit")
        .clicked()
    {
        panel.change(number, Recovery::discard);
    }
}

//! A rule's own colours, made to suit a theme's board.

use super::{
    colour::{Colour, Rgb, contrast, is_light, mix},
    palette::Look,
};
use crate::{engine::Ink, rule::Rule};

/// The least ratio of luminance between a state and the board.
const MIN_CONTRAST: f32 = 1.5;
/// In a blend, a live cell counts for this many marks, so that it shows through its history.
const LIVE_WEIGHT: u8 = 8;

/// The same hue, as dark as it was light.
fn inverted(rgb: Rgb) -> Rgb {
    let (least, most) = (rgb[0].min(rgb[1]).min(rgb[2]), rgb[0].max(rgb[1]).max(rgb[2]));
    rgb.map(|part| (u8::MAX - most) + (part - least))
}

impl Look {
    /// An ink for each state. A chosen colour, other than the default, replaces that of state 1.
    pub fn inks(self, rule: &Rule) -> Vec<Ink> {
        let board = self.theme.board;
        let is_opposite =
            rule.state_colour(0).is_some_and(|background| is_light(background) != is_light(board));
        let ink = |state: u8| {
            let own = rule
                .state_colour(state)
                .map(|rgb| if is_opposite { inverted(rgb) } else { rgb })?;
            let own = self.themed(rule, state).unwrap_or(own);
            let mut nearer_text =
                (0..=16u8).map(|step| mix(own, self.theme.text, f32::from(step) / 16.0));
            let rgb = match state {
                0 => board,
                1 if self.colour != Colour::default() || rule.states() == 2 => self.live(),
                _ => nearer_text.find(|&rgb| contrast(rgb, board) >= MIN_CONTRAST)?,
            };
            Some(Ink { rgb, weight: if rule.is_live(state) { LIVE_WEIGHT } else { 1 } })
        };
        (0..=u8::MAX).map_while(ink).collect()
    }

    /// A rule with no colours of its own fades from the theme's live cells to its trails.
    fn themed(self, rule: &Rule, state: u8) -> Option<Rgb> {
        let effects = self.theme.design().effects.as_ref().filter(|_| !rule.has_own_colours())?;
        let stops = [
            mix(self.live(), effects.old.rgb, effects.old.share),
            effects.trail[0],
            effects.trail[1],
        ];
        let Some(step) = state.checked_sub(2) else { return Some(self.live()) };
        let along = 2.0 * (f32::from(step) + 0.5) / f32::from(rule.states().max(3) - 2);
        let stop = (along as usize).min(1);
        Some(mix(stops[stop], stops[stop + 1], along - stop as f32))
    }
}

//! Plain rectangles as pooled sprites, which Bevy draws instanced.

use bevy::prelude::*;

pub(super) type Sprites<'w, 's> =
    Query<'w, 's, (&'static mut Sprite, &'static mut Transform, &'static mut Visibility)>;

#[derive(Default)]
pub(super) struct Pool(Vec<Entity>);

impl Pool {
    /// Shows exactly these.
    pub fn show(
        &mut self,
        rectangles: impl Iterator<Item = (Transform, Color)>,
        sprites: &mut Sprites,
        commands: &mut Commands,
    ) {
        let mut used = 0;
        for (placement, colour) in rectangles {
            match self.0.get(used).and_then(|&entity| sprites.get_mut(entity).ok()) {
                Some((mut sprite, mut transform, mut visibility)) => {
                    sprite.reborrow().map_unchanged(|sprite| &mut sprite.color).set_if_neq(colour);
                    transform.set_if_neq(placement);
                    visibility.set_if_neq(Visibility::Visible);
                }
                None => self
                    .0
                    .push(commands.spawn((Sprite::from_color(colour, Vec2::ONE), placement)).id()),
            }
            used += 1;
        }
        // Hidden sprites still cost a little each frame, so only some are kept.
        for spare in self.0.drain((used + 256).min(self.0.len())..) {
            commands.entity(spare).despawn();
        }
        for &spare in &self.0[used..] {
            if let Ok((_, _, mut visibility)) = sprites.get_mut(spare) {
                visibility.set_if_neq(Visibility::Hidden);
            }
        }
    }
}

//! Rectangles as pooled sprites, which Bevy draws instanced.

use bevy::prelude::*;

pub(super) type Sprites<'w, 's> =
    Query<'w, 's, (&'static mut Sprite, &'static mut Transform, &'static mut Visibility)>;

pub(super) struct PlacedSprite {
    pub placement: Transform,
    pub colour: Color,
    /// The part of an image to draw, in its pixels.
    pub part: Option<Rect>,
}

#[derive(Default)]
pub(super) struct Pool(Vec<Entity>);

impl Pool {
    /// Shows exactly these, in plain colours.
    pub fn show(
        &mut self,
        rectangles: impl Iterator<Item = (Transform, Color)>,
        sprites: &mut Sprites,
        commands: &mut Commands,
    ) {
        let plain = |(placement, colour)| PlacedSprite { placement, colour, part: None };
        self.show_parts_of(&default(), rectangles.map(plain), sprites, commands);
    }

    /// The image must stay the same until the pool is cleared.
    pub fn show_parts_of(
        &mut self,
        image: &Handle<Image>,
        rectangles: impl Iterator<Item = PlacedSprite>,
        sprites: &mut Sprites,
        commands: &mut Commands,
    ) {
        let mut used = 0;
        for PlacedSprite { placement, colour, part } in rectangles {
            match self.0.get(used).and_then(|&entity| sprites.get_mut(entity).ok()) {
                Some((mut sprite, mut transform, mut visibility)) => {
                    sprite.reborrow().map_unchanged(|sprite| &mut sprite.color).set_if_neq(colour);
                    sprite.map_unchanged(|sprite| &mut sprite.rect).set_if_neq(part);
                    transform.set_if_neq(placement);
                    visibility.set_if_neq(Visibility::Visible);
                }
                None => {
                    let plain = Sprite::from_color(colour, Vec2::ONE);
                    let sprite = Sprite { image: image.clone(), rect: part, ..plain };
                    self.0.push(commands.spawn((sprite, placement)).id());
                }
            }
            used += 1;
        }
        // Hidden sprites still cost a little each frame, so only some are kept.
        self.truncate(used + 256, commands);
        for &spare in &self.0[used..] {
            if let Ok((_, _, mut visibility)) = sprites.get_mut(spare) {
                visibility.set_if_neq(Visibility::Hidden);
            }
        }
    }

    pub fn clear(&mut self, commands: &mut Commands) {
        self.truncate(0, commands);
    }

    fn truncate(&mut self, kept: usize, commands: &mut Commands) {
        for spare in self.0.drain(kept.min(self.0.len())..) {
            commands.entity(spare).despawn();
        }
    }
}

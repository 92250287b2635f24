//! One image, stretched over a part of the window.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::picture::Rgba;

#[derive(Default)]
pub(super) struct Picture(Option<(Entity, Handle<Image>)>);

pub(super) fn image_of(colours: Vec<Rgba>, width: usize) -> Image {
    let extent = Extent3d {
        width: width as u32,
        height: (colours.len() / width) as u32,
        depth_or_array_layers: 1,
    };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    Image::new(extent, TextureDimension::D2, colours.into_flattened(), format, usage)
}

impl Picture {
    pub fn show(
        &mut self,
        picture: Option<(Image, Transform)>,
        images: &mut Assets<Image>,
        commands: &mut Commands,
    ) {
        match (picture, &self.0) {
            (Some((image, placement)), Some((entity, handle))) => {
                // It fails only for a handle that was dropped, and this one is held.
                let _ = images.insert(handle, image);
                commands.entity(*entity).insert(placement);
            }
            (Some((image, placement)), None) => {
                let handle = images.add(image);
                let sprite =
                    Sprite { image: handle.clone(), custom_size: Some(Vec2::ONE), ..default() };
                self.0 = Some((commands.spawn((sprite, placement)).id(), handle));
            }
            (None, _) => {
                if let Some((entity, _)) = self.0.take() {
                    commands.entity(entity).despawn();
                }
            }
        }
    }
}

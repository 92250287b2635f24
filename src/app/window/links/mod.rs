//! Links to a pattern, which only a page has an address for.

use bevy::prelude::*;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Aim, View},
            shell::{
                Command, Host, Menu, Notices, Phase, Screen, Settings, Shell, commands,
                on_own_board, send,
            },
        },
    },
    source::link::{self, Link, LinkTarget},
    workspace::{EditorRequest, Event, Request, Ticket},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LinkedView>()
        .add_commands(COMMANDS)
        .add_in(Phase::React, aim_at_linked_view);
}

commands! {
    COPY_LINK = Command::new(Menu::File, 13, "Copy Link", "Shift+C", |world| copy_link(world, false))
        .tooltip("Put a link to this pattern, its rule and the view on the clipboard")
        .only_on(Host::Browser);
    COPY_FRAME = Command::new(Menu::File, 16, "Copy for a Web Page", "&", |world| copy_link(world, true))
        .tooltip("Put the HTML of a frame that plays this pattern on the clipboard")
        .only_on(Host::Browser);
}

/// Where links lead.
#[derive(Resource)]
pub(crate) struct PageAddress(pub String);

/// The view of the link that is being opened.
#[derive(Resource, Default)]
struct LinkedView(Option<(Ticket, Aim)>);

/// Follows the fragment of an address. With none, it goes back to where the page starts.
#[cfg_attr(
    not(any(target_family = "wasm", test)),
    expect(dead_code, reason = "only a page has an address")
)]
pub(crate) fn follow(world: &mut World, fragment: &str) {
    if fragment.is_empty() && world.resource::<Settings>().title_screen {
        return Screen::Title.open(world);
    }
    match link::parse(if fragment.is_empty() { "glider" } else { fragment }) {
        Ok(Link { source, view }) => on_own_board(world, move |world| {
            let ticket = world.resource_mut::<Simulation>().send(Request::Load(source));
            let aim = view.and_then(|(cell, zoom)| Aim::at_corner(&cell, zoom));
            world.insert_resource(LinkedView(aim.map(|aim| (ticket, aim))));
        }),
        Err(cause) => world.resource_mut::<Notices>().complain(cause),
    }
}

fn copy_link(world: &mut World, is_embedded: bool) {
    let Some(PageAddress(address)) = world.get_resource() else { return };
    let aim = world.resource::<View>().destination();
    let target = LinkTarget { address: address.clone(), is_embedded };
    send(world, EditorRequest::CopyLink(target, aim.nearest_corner(), aim.zoom));
}

fn aim_at_linked_view(
    mut events: MessageReader<Event>,
    mut linked: ResMut<LinkedView>,
    mut view: ResMut<View>,
) {
    for event in events.read() {
        if let Event::Replied(ticket, crate::workspace::Outcome::Done) = event
            && let Some((_, aim)) = linked.0.take_if(|(ours, _)| ours == ticket)
        {
            view.opening_aim = Some(aim);
        }
    }
}

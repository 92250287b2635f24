//! The screens, as Bevy states. All but the user's own board show a guest tab.

use bevy::{prelude::*, state::app::StatesPlugin};

use super::{
    Phase, Shell,
    escape::{self, Escape},
    send,
    settings::Settings,
    simulation_of,
};
use crate::workspace::TabRequest;

pub(super) fn plugin(shows_title: bool) -> impl Plugin {
    move |app: &mut App| {
        if !app.is_plugin_added::<StatesPlugin>() {
            app.add_plugins(StatesPlugin);
        }
        let shows_title = shows_title && app.world().resource::<Settings>().title_screen;
        app.insert_state(if shows_title { Screen::Title } else { Screen::Board });
        app.init_resource::<Postponed>().on_escape(Escape::Screen, leave);
        app.add_in(Phase::Screens, arrive.run_if(state_changed::<Screen>));
    }
}

#[derive(States, Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Screen {
    Title,
    Lessons,
    Campaign,
    /// The user's own.
    Board,
    Lesson(usize),
    Puzzle,
}

/// The screens on which a command works. Each takes in those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    OwnBoard,
    Lessons,
    /// Puzzles too.
    AnyBoard,
    AllButTitle,
    Everywhere,
    /// From any other screen, the command goes to the user's own board first.
    LeadsToOwnBoard,
}

impl Screen {
    pub fn of(world: &World) -> Self {
        *world.resource::<State<Self>>().get()
    }

    pub fn open(self, world: &mut World) {
        if self != Self::of(world) {
            world.resource_mut::<NextState<Self>>().set(self);
        }
    }

    /// The screen that Back leads to.
    pub fn parent(self) -> Option<Self> {
        match self {
            Self::Title => None,
            Self::Lessons | Self::Campaign | Self::Board => Some(Self::Title),
            Self::Lesson(_) => Some(Self::Lessons),
            Self::Puzzle => Some(Self::Campaign),
        }
    }

    /// Whether it is a lesson or a puzzle.
    pub fn is_guided(self) -> bool {
        matches!(self, Self::Lesson(_) | Self::Puzzle)
    }

    /// Whether its board is only a backdrop.
    pub fn is_menu(self) -> bool {
        matches!(self, Self::Title | Self::Lessons | Self::Campaign)
    }

    pub fn allows(self, reach: Reach) -> bool {
        reach
            >= match self {
                Self::Board => Reach::OwnBoard,
                Self::Lesson(_) => Reach::Lessons,
                Self::Puzzle => Reach::AnyBoard,
                Self::Lessons | Self::Campaign => Reach::AllButTitle,
                Self::Title => Reach::Everywhere,
            }
    }
}

type Action = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// What waits for the user's own board to be back.
#[derive(Resource, Default)]
struct Postponed(Vec<Action>);

/// Goes to the user's own board, and does this there.
pub(crate) fn on_own_board(
    world: &mut World,
    action: impl FnOnce(&mut World) + Send + Sync + 'static,
) {
    if Screen::of(world) == Screen::Board {
        return action(world);
    }
    Screen::Board.open(world);
    world.resource_mut::<Postponed>().0.push(Box::new(action));
}

fn leave(world: &mut World) -> bool {
    let screen = Screen::of(world);
    if screen.is_guided() || screen.is_menu() {
        screen.parent().unwrap_or(Screen::Board).open(world)
    }
    true
}

fn arrive(world: &mut World) {
    escape::close_panels(world);
    if Screen::of(world) != Screen::Board {
        return;
    }
    if simulation_of(world).is_visiting() {
        send(world, TabRequest::Leave);
    }
    for action in std::mem::take(&mut world.resource_mut::<Postponed>().0) {
        action(world);
    }
}

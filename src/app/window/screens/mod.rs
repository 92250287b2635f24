//! The screens, as Bevy states. All but the user's own board show a guest board, while the user's
//! is set aside untouched.

mod backdrop;
mod challenge;
mod guest;
mod lesson;

use bevy::{prelude::*, state::app::StatesPlugin};
pub(super) use challenge::Attempt;
pub(super) use guest::OwnBoard;
pub(super) use lesson::Progress;

use super::{Phase, UserAction, command::Command, escape::Dismiss, settings::Settings};

pub(super) fn plugin(shows_title: bool) -> impl Plugin {
    move |app: &mut App| {
        if !app.is_plugin_added::<StatesPlugin>() {
            app.add_plugins(StatesPlugin);
        }
        let shows_title = shows_title && app.world().resource::<Settings>().title_screen;
        app.insert_state(if shows_title { Screen::Title } else { Screen::Board });
        app.init_resource::<guest::SetAside>().init_resource::<Postponed>();
        let order = (Turn::Swap, Turn::Backdrop, Turn::Lesson, Turn::Challenge);
        app.configure_sets(Update, order.chain().in_set(Phase::Screens));
        app.add_systems(
            Update,
            (guest::swap, resume).chain().in_set(Turn::Swap).run_if(state_changed::<Screen>),
        );
        app.add_systems(
            Update,
            route.in_set(Phase::Commands).before(super::command::handle_commands),
        );
        app.add_plugins((backdrop::plugin, lesson::plugin, challenge::plugin));
    }
}

#[derive(States, Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Screen {
    Title,
    Lessons,
    Challenges,
    /// The user's own.
    Board,
    Lesson(usize),
    Challenge(usize),
}

/// The order within `Phase::Screens`.
#[derive(SystemSet, Clone, Copy, PartialEq, Eq, Hash, Debug)]
enum Turn {
    Swap,
    Backdrop,
    Lesson,
    Challenge,
}

impl Screen {
    /// Whether its board is only a backdrop.
    pub fn is_menu(self) -> bool {
        matches!(self, Self::Title | Self::Lessons | Self::Challenges)
    }

    /// What an action means on this screen, if anything.
    pub fn admit(self, action: UserAction) -> Option<UserAction> {
        use self::Command::*;
        let is_lesson = matches!(self, Self::Lesson(_));
        let is_allowed = match &action {
            _ if self == Self::Board => true,
            UserAction::Open(_)
            | UserAction::Load(_)
            | UserAction::OpenLink(_)
            | UserAction::Command(Open | OpenClipboard | Library) => {
                return Some(UserAction::OnOwnBoard(Some(Box::new(action))));
            }
            UserAction::OnOwnBoard(_) | UserAction::Command(Quit | Lessons | Challenges) => true,
            _ if self == Self::Title => false,
            UserAction::Command(Title | Cancel | NextTheme | ReduceMotion) => true,
            _ if self.is_menu() => false,
            UserAction::Command(
                Undo | Redo | RunOrStop | Nudge | Next | Back | Reset | Faster | Slower | ZoomIn
                | ZoomOut | Fit | Grid | Preview | Help | Export | RotateLeft | RotateRight | FlipX
                | FlipY | Identify | Census | Timeline | GoTo,
            ) => true,
            UserAction::Command(DrawTool | EraseTool | PanTool | Follow | MaxSpeed) => is_lesson,
            UserAction::Command(_)
            | UserAction::Slot(_)
            | UserAction::KeepInSlot(_)
            | UserAction::Tab(_) => false,
            _ => true,
        };
        is_allowed.then_some(action)
    }

    /// Where Esc leads.
    fn parent(self) -> Self {
        match self {
            Self::Lessons | Self::Challenges => Self::Title,
            Self::Lesson(_) => Self::Lessons,
            Self::Challenge(_) => Self::Challenges,
            Self::Title | Self::Board => Self::Board,
        }
    }
}

/// Actions that wait for the user's own board to be back.
#[derive(Resource, Default)]
struct Postponed(Vec<UserAction>);

fn route(
    mut actions: MessageReader<UserAction>,
    mut dismissals: MessageReader<Dismiss>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut postponed: ResMut<Postponed>,
) {
    let leaves = dismissals.read().filter(|&&dismissal| dismissal == Dismiss::Screen).count() > 0;
    let mut target = if leaves { screen.parent() } else { *screen.get() };
    for action in actions.read() {
        target = match action {
            UserAction::Command(Command::Title) => Screen::Title,
            UserAction::Command(Command::Lessons) => Screen::Lessons,
            UserAction::Command(Command::Challenges) => Screen::Challenges,
            UserAction::OnOwnBoard(then) => {
                postponed.0.extend(then.as_deref().cloned());
                Screen::Board
            }
            _ => target,
        };
    }
    if target != *screen.get() {
        next.set(target);
    }
}

fn resume(mut postponed: ResMut<Postponed>, mut actions: MessageWriter<UserAction>) {
    actions.write_batch(postponed.0.drain(..));
}

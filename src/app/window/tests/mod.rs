//! The window without a display: its real panels and systems, driven as a user would drive them.

mod building;
mod commands;
mod controls;
mod editing;
mod exploring;
mod keeping;
mod learning;
mod phones;
mod playing;
mod puzzles;
mod released;
mod scripting;
mod searching;
mod shows;
mod states;
mod tabs;
mod viewing;
mod worlds;

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
        mouse::MouseButtonInput,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::WindowEvent,
};
use bevy_egui::egui::{self, accesskit::Role};
use egui_kittest::{Harness, kittest::Queryable};

use super::{
    Folders,
    aiming::Aiming,
    book::Collector,
    camera::{Follow, View},
    editor::SelectedCells,
    export::Form,
    gallery::Gallery,
    insight::{Hover, Insight},
    lessons::Flight,
    library::Browser,
    maker::Maker,
    preview::Preview,
    puzzles::{Pictures, Playing},
    recovery::Recovery,
    shell::{Activity, Layout, Screen, Settings, Thumbnails},
    timeline::Sampler,
};
use crate::{
    app::{Launch, simulation::Simulation},
    engine::{
        Control, Point,
        tests::{cells_of, naive::Cells, universe},
    },
    format::Document,
    workspace::{Edit, Editor, Following, Request},
};

const FRAME: Duration = Duration::from_millis(20);

/// Runs frames until `is_done` holds. The limit only keeps a failure from hanging.
fn update_until(app: &mut App, is_done: impl Fn(&World) -> bool) {
    let start = std::time::Instant::now();
    app.update();
    while !is_done(app.world()) {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_micros(200));
        app.update();
    }
}

fn launch(name: &str) -> Launch {
    Launch {
        document: Document::from_library(&universe(), name).unwrap(),
        source: None,
        rule_folders: Vec::new(),
        frames: None,
        interval: Duration::from_millis(80),
        step: 1u8.into(),
        size: None,
        colour: None,
        theme: None,
        shows_title: false,
        to_open: None,
        is_embedded: false,
        interrupt: Control::default(),
    }
}

fn blank() -> User {
    let mut user = User::watching("glider");
    user.press("Ctrl+N");
    user
}

fn app_with(name: &str, home: Option<&Path>) -> App {
    app_of(launch(name), home)
}

fn app_of(launch: Launch, home: Option<&Path>) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    super::add_logic(
        &mut app,
        launch,
        home.map(|home| Folders { config: home.into(), data: home.into() }),
    );
    app
}

struct User(Harness<'static, App>);

impl User {
    fn watching(name: &str) -> Self {
        Self::of(app_with(name, None))
    }

    fn of(app: App) -> Self {
        let draw = |ui: &mut egui::Ui, app: &mut App| {
            Layout::show(ui, app.world_mut());
            app.update();
        };
        let mut user =
            Self(Harness::builder().with_size([1280.0, 800.0]).build_ui_state(draw, app));
        user.0.run_steps(3);
        user.settle();
        user
    }

    fn get<T: Resource>(&self) -> &T {
        self.0.state().world().resource()
    }

    fn editor(&self) -> &Editor {
        self.get::<Simulation>().editor()
    }

    fn is_following(&self) -> bool {
        self.get::<Simulation>().desk().following == Following::On
    }

    /// Waits for all that has been asked for, except a run.
    fn settle(&mut self) {
        self.0.run_steps(2);
        update_until(self.0.state_mut(), |world| {
            let is_busy = world.resource::<Simulation>().is_saving()
                || world.resource::<Preview>().is_busy()
                || world.resource::<Insight>().is_busy()
                || world.resource::<Form>().is_exporting()
                || world.resource::<Recovery>().is_busy()
                || world.resource::<Follow>().is_busy()
                || world.resource::<SelectedCells>().is_busy()
                || world.resource::<Sampler>().is_busy()
                || world.resource::<Hover>().is_busy()
                || world.resource::<Collector>().is_busy()
                || world.resource::<Gallery>().is_busy()
                || world.resource::<Maker>().is_busy()
                || world.resource::<Pictures>().is_busy()
                || world.resource::<Playing>().is_busy()
                || world.resource::<Aiming>().activity() != Activity::Idle
                || world.resource::<Flight>().activity() != Activity::Idle;
            let simulation = world.resource::<Simulation>();
            !is_busy
                && simulation.is_settled()
                && (simulation.clock().is_running || !world.resource::<View>().is_moving())
        });
        self.0.run_steps(2);
    }

    fn request(&mut self, request: Request) {
        self.0.state_mut().world_mut().resource_mut::<Simulation>().send(request);
        self.settle();
    }

    fn wait_for(&mut self, condition: impl Fn(&World) -> bool) {
        update_until(self.0.state_mut(), condition);
        self.settle();
    }

    fn run_for(&mut self, generations: u64) {
        self.request(Request::RunFor(generations.into()));
        self.wait_for(|world| !world.resource::<Simulation>().clock().is_running);
    }

    /// Clicks the last widget with this label, which is the one in a menu if that is open.
    fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    fn click_at(&mut self, pos: egui::Pos2) {
        self.0.hover_at(pos);
        for pressed in [true, false] {
            let (button, modifiers) = (egui::PointerButton::Primary, default());
            self.0.event(egui::Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.settle();
    }

    fn click_control(&mut self, role: Role, label: &str) {
        self.0.get_by_role_and_label(role, label).click();
        self.settle();
    }

    /// Types into the field that has the keyboard, and presses Enter.
    fn enter(&mut self, text: &str) {
        self.0.event(egui::Event::Text(text.into()));
        self.0.key_press(egui::Key::Enter);
        self.settle();
    }

    /// Answers the save dialog, whose folder is that of the board's file.
    fn name_file(&mut self, name: &str) {
        self.settle();
        self.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.enter(name);
    }

    fn search_library(&mut self, words: &str) {
        self.click("Library");
        self.0.get_all_by_role(Role::TextInput).last().unwrap().click();
        while self.get::<Browser>().is_busy() || self.get::<Thumbnails>().is_busy() {
            assert!(self.0.ctx.cumulative_frame_nr() < 5000);
            self.settle();
        }
        self.settle();
        self.enter(words);
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn send(&mut self, event: impl Into<WindowEvent>) {
        self.0.state_mut().world_mut().write_message(event.into());
    }

    /// Presses chords such as `Ctrl+Z`, parted by blanks, all within one frame.
    fn press(&mut self, chords: &str) {
        self.send_keys(chords);
        self.settle();
    }

    fn send_keys(&mut self, chords: &str) {
        for chord in chords.split(' ') {
            let names: Vec<_> = if chord == "+" { vec![chord] } else { chord.split('+').collect() };
            for (name, state) in [ButtonState::Pressed, ButtonState::Released]
                .into_iter()
                .flat_map(|state| names.iter().map(move |name| (name, state)))
            {
                let other = KeyCode::Unidentified(NativeKeyCode::Unidentified);
                let (key_code, logical_key) = match *name {
                    "Ctrl" => (KeyCode::ControlLeft, Key::Control),
                    "Shift" => (KeyCode::ShiftLeft, Key::Shift),
                    "CapsAsCtrl" => (KeyCode::CapsLock, Key::Control),
                    "Alt" => (KeyCode::AltLeft, Key::Alt),
                    "Left" => (KeyCode::ArrowLeft, Key::ArrowLeft),
                    "Right" => (KeyCode::ArrowRight, Key::ArrowRight),
                    "Up" => (KeyCode::ArrowUp, Key::ArrowUp),
                    "Down" => (KeyCode::ArrowDown, Key::ArrowDown),
                    "Enter" => (other, Key::Enter),
                    "Space" => (other, Key::Space),
                    "Tab" => (other, Key::Tab),
                    "Esc" => (other, Key::Escape),
                    "Delete" => (other, Key::Delete),
                    "Home" => (other, Key::Home),
                    "F2" => (other, Key::F2),
                    "F3" => (other, Key::F3),
                    "F4" => (other, Key::F4),
                    "F5" => (other, Key::F5),
                    text => (other, Key::Character(text.to_lowercase().into())),
                };
                self.send(KeyboardInput {
                    key_code,
                    logical_key,
                    state,
                    text: None,
                    repeat: false,
                    window: Entity::PLACEHOLDER,
                });
            }
        }
    }

    fn point_at(&mut self, position: Vec2) {
        self.send(CursorMoved { window: Entity::PLACEHOLDER, position, delta: None });
    }

    fn position_of(&self, cell: &Point) -> Vec2 {
        self.get::<View>().position_of(cell) + 2.0
    }

    /// Presses at the first position, moves through the rest and lets go, all within one frame.
    fn drag_through(&mut self, button: MouseButton, positions: &[Vec2]) {
        self.send_drag(button, positions);
        self.settle();
    }

    fn send_drag(&mut self, button: MouseButton, positions: &[Vec2]) {
        self.point_at(positions[0]);
        self.send(MouseButtonInput {
            button,
            state: ButtonState::Pressed,
            window: Entity::PLACEHOLDER,
        });
        positions.iter().for_each(|&position| self.point_at(position));
        self.send(MouseButtonInput {
            button,
            state: ButtonState::Released,
            window: Entity::PLACEHOLDER,
        });
    }

    fn drag(&mut self, cells: &[(i64, i64)]) {
        let positions: Vec<_> =
            cells.iter().map(|&(x, y)| self.position_of(&Point::new(x, y))).collect();
        self.drag_through(MouseButton::Left, &positions);
    }

    fn click_cells(&mut self, cells: &[(i64, i64)]) {
        cells.iter().for_each(|&cell| self.drag(&[cell]));
    }

    fn screen(&self) -> Screen {
        *self.get::<State<Screen>>().get()
    }

    fn cells(&self) -> Cells {
        cells_of(&self.get::<Simulation>().board().pattern)
    }

    fn generation(&self) -> u128 {
        self.get::<Simulation>().board().generation().try_into().unwrap()
    }
}

#[test]
fn the_order_of_systems_is_never_ambiguous() {
    use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};

    let mut app = app_with("glider", None);
    let outcome = app.world_mut().schedule_scope(Update, |world, schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
        schedule
            .initialize(world)
            .map(drop)
            .map_err(|error| error.to_string(schedule.graph(), world))
    });
    assert_eq!(outcome, Ok(()));
}

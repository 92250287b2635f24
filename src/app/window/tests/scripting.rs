//! Scripts in the window.

use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::{
    app::window::{input::Diversion, scripts::Scripts},
    source::Source,
    workspace::EditorRequest,
};

/// A user whose own folder has one script, `mine`.
struct Author {
    user: User,
    path: PathBuf,
    home: TempDir,
}

fn author(code: &str) -> Author {
    let home = TempDir::new().unwrap();
    let path = home.path().join("scripts/mine.lua");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, format!("local g = golly() {code}")).unwrap();
    Author { user: User::of(app_with("glider", Some(home.path()))), path, home }
}

impl User {
    /// `settle` would wait for the end of a script or a search.
    pub(super) fn watch_until(&mut self, is_seen: impl Fn(&Self) -> bool) {
        let start = std::time::Instant::now();
        self.0.run_steps(3);
        while !is_seen(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            self.0.step();
        }
        self.0.run_steps(3);
    }

    fn watch_to_the_end(&mut self) {
        self.watch_until(|user| !user.get::<Scripts>().is_busy());
        self.settle();
    }

    fn run_from_the_menu(&mut self) {
        self.click("Scripts");
        self.0.get_by_label_contains("Yours").click();
        self.settle();
        self.0.get_by_label_contains("mine").click();
        self.0.run_steps(3);
    }
}

#[test]
fn a_script_takes_clicks_and_keys_until_esc_and_one_undo_takes_it_all_back() {
    let Author { mut user, home: _home, .. } = author(
        "while true do
            local event = g.getevent()
            local x, y = event:match('^click (%S+) (%S+) left none')
            if x then g.setcell(x, y, 1) g.update() elseif event:find('^key') then g.show(event) g.doevent(event) end
        end",
    );
    let before = user.cells();
    user.run_from_the_menu();
    user.watch_until(|user| user.get::<Diversion>().is_on);
    for (cell, count) in [((7, 7), 6), ((-4, 2), 7)] {
        user.send_drag(MouseButton::Left, &[user.position_of(&Point::new(cell.0, cell.1))]);
        user.watch_until(|user| user.cells().len() == count);
        assert!(user.cells().contains(&cell));
    }
    user.send_keys("Ctrl+N");
    user.watch_until(|user| user.shows("key n ctrl") && user.shows("A script has the board"));
    user.send_keys("Esc");
    user.watch_to_the_end();
    assert!(user.shows("Stopped mine.lua") && user.cells().len() == 7);
    user.press("Ctrl+Z");
    assert_eq!(user.cells(), before);
    user.click_cells(&[(9, 9)]);
    assert_eq!(user.cells().len(), 6);
}

#[test]
fn a_question_is_answered_by_typing_and_an_error_shows_its_traceback() {
    let Author { mut user, home: _home, .. } = author(
        "g.run(g.getstring('How far?', '1')) g.setpos('500', '0') g.setstep(2)\nlocal function inner() g.run() end inner()",
    );
    user.run_from_the_menu();
    user.watch_until(|user| user.shows("How far?"));
    user.0.event(egui::Event::Text("44".into()));
    user.0.key_press(egui::Key::Enter);
    user.watch_to_the_end();
    assert_eq!(user.generation(), 44);
    assert!(user.get::<View>().visible_cells().contains(&Point::new(500, 0)));
    assert_eq!(user.get::<Simulation>().clock().step, 100u8.into());
    assert!(
        user.shows("mine.lua:2: g.run: argument 1 is missing") && user.shows("in local 'inner'")
    );
}

#[test]
fn a_script_that_is_opened_or_pasted_is_only_offered_and_one_in_a_link_is_not() {
    let Author { mut user, path, home: _home } = author("g.setcell(9, 9, 1)");
    user.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path });
    user.settle();
    assert!(user.shows("Run this script?"));
    user.press("Esc");
    assert!(!user.shows("Run this script?") && user.cells().len() == 5);

    let code = "local g = golly()\ng.setcell(9, 9, 1)";
    user.request(Request::Load(Source::Text { origin: "the link".into(), text: code.into() }));
    assert!(!user.shows("Run this script?"));

    user.request(EditorRequest::CopyText(code.into()).into());
    user.press("Ctrl+V");
    assert_eq!(user.cells().len(), 5);
    user.0.get_by_label("Run it").click();
    user.watch_to_the_end();
    assert_eq!(user.cells().len(), 6);
}

#[test]
fn a_key_is_bound_to_a_script_and_remembered() {
    let Author { mut user, home, .. } = author("g.run(4) g.show('Four more')");
    user.press("Ctrl+Shift+U");
    user.click("Key for mine");
    user.press("Ctrl+Z");
    assert!(user.shows("Ctrl+Z is for Undo"));
    user.press("Ctrl+1");
    drop(user);
    let mut user = User::of(app_with("glider", Some(home.path())));
    user.send_keys("Ctrl+1");
    user.watch_to_the_end();
    assert!(user.generation() == 4 && user.shows("Four more"));
    user.send_keys("Ctrl+U");
    user.watch_to_the_end();
    assert_eq!(user.generation(), 8);
}

#[test]
fn leaving_the_board_stops_a_script() {
    let Author { mut user, home: _home, .. } =
        author("g.setcell(9, 9, 1) g.update() while true do end");
    user.run_from_the_menu();
    user.watch_until(|user| user.cells().len() == 6);
    user.send_keys("Home");
    user.watch_to_the_end();
    assert_eq!(user.screen(), Screen::Title);
    assert_eq!(user.get::<Simulation>().own_board().population, 6u8.into());
}

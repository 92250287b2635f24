//! Scripts on a workspace, as the window runs them.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    time::Duration,
};

use super::*;
use crate::{
    engine::{Point, tests::universe},
    format::Document,
    workspace::{EditorRequest, LentTabs, Request, TabRequest, Workspace},
};

/// A front-end with a display. It cancels every question.
struct Screen {
    messages: Sender<Message>,
    updates: Sender<LentTabs>,
}

impl Host for Screen {
    fn tell(&mut self, message: Message) {
        let _ = self.messages.send(message);
    }

    fn ask(&mut self, _: &Question) -> Result<Option<String>, String> {
        Ok(None)
    }

    fn has_display(&self) -> bool {
        true
    }

    fn present(&mut self, tabs: LentTabs) {
        let _ = self.updates.send(tabs);
    }
}

struct Rig(Workspace);

struct Run {
    running: Running,
    messages: Receiver<Message>,
    updates: Receiver<LentTabs>,
}

impl Rig {
    fn new() -> Self {
        let glider = Document::from_library(&universe(), "glider").unwrap();
        Self(Workspace::new(glider, None, Duration::ZERO, 1u8.into()))
    }

    /// With a sixth cell, drawn by hand.
    fn unsaved() -> Self {
        let mut rig = Self::new();
        rig.ask(EditorRequest::Press(Point::new(50, 50)));
        rig.ask(EditorRequest::Release);
        rig
    }

    fn ask(&mut self, request: impl Into<Request>) -> String {
        self.0.send(request);
        while !self.0.is_settled() && self.0.lent_tabs().is_none() {
            self.0.update();
        }
        self.tabs()
    }

    fn start(&mut self, code: &str) -> Run {
        self.ask(Request::Lend);
        let ((tell, messages), (present, updates)) = (mpsc::channel(), mpsc::channel());
        let program = Program::of_text("case.lua", &format!("local g = golly() {code}"));
        let screen = Screen { messages: tell, updates: present };
        let running = Running::start(program, &self.0, Preferences::new(None), screen).unwrap();
        Run { running, messages, updates }
    }

    /// `passed` is how much time the script is told that it has had to stop in.
    fn finish(&mut self, mut run: Run, mut passed: Duration) -> Ending {
        let finished = loop {
            match run.running.wait(Duration::from_millis(5), std::mem::take(&mut passed)) {
                Some(finished) => break finished,
                None => continue,
            }
        };
        let last = finished.left.map(|(tabs, _)| tabs);
        run.updates.try_iter().chain(last).for_each(|tabs| self.0.take_in_lent(tabs));
        self.0.take_back();
        finished.ending
    }

    fn run(&mut self, code: &str) -> Ending {
        let run = self.start(code);
        self.finish(run, Duration::ZERO)
    }

    /// Once the script has called `g.show`.
    fn stop(&mut self, code: &str, passed: Duration) -> Ending {
        let run = self.start(code);
        run.messages.recv().unwrap();
        run.running.stop();
        self.finish(run, passed)
    }

    fn failure(&mut self, code: &str) -> String {
        match self.run(code) {
            Ending::Failed(problem) => problem,
            other => panic!("{code}: {other:?}"),
        }
    }

    /// The population of each, with a star if it is unsaved and brackets if it is on show.
    fn tabs(&self) -> String {
        let tabs = self.0.tabs().into_iter().map(|tab| {
            let text = format!(
                "{}{}",
                tab.board.population,
                if tab.board.is_unsaved() { "*" } else { "" }
            );
            if tab.id == self.0.tab().id { format!("[{text}]") } else { text }
        });
        Vec::from_iter(tabs).join(" ")
    }
}

#[test]
fn one_undo_takes_back_every_update_in_every_tab_and_one_redo_brings_them_back() {
    let mut rig = Rig::new();
    rig.ask(TabRequest::Duplicate);
    rig.ask(TabRequest::New);
    let before = rig.ask(TabRequest::Previous);
    assert_eq!(before, "5 [5] 0");
    let ending = rig.run(
        "g.setcell(9, 9, 1) g.update() g.run(8) g.select {0, 0, 2, 2} g.update()
        g.setlayer(0) g.dellayer() g.update()
        g.addlayer() g.putcells {0, 0, 1, 1} g.update() g.clone() g.update() g.dellayer()
        g.movelayer(2, 0) g.setcell(0, 0, 1) g.setlayer(2)",
    );
    let after = rig.tabs();
    assert_eq!((ending, after.as_str()), (Ending::Done, "1* 5* [2*]"));
    assert_eq!(rig.ask(Request::Undo), before);
    assert!(rig.0.selection().is_none() && !rig.0.can_travel(false));
    assert_eq!(rig.ask(Request::Redo), after);
    assert_eq!(rig.ask(Request::Undo), before);
}

#[test]
fn a_script_that_changes_nothing_leaves_nothing_to_undo() {
    let mut rig = Rig::new();
    assert_eq!(
        rig.run("g.setcell(9, 9, 1) g.setcell(9, 9, 0) g.run(3) g.reset() g.fit()"),
        Ending::Done
    );
    assert!(rig.tabs() == "[5]" && !rig.0.can_travel(false));
}

#[test]
fn running_is_no_edit_so_reset_still_leads_to_the_start() {
    let mut rig = Rig::new();
    rig.run("g.run(40)");
    assert!(rig.tabs() == "[5]" && *rig.0.board().generation() == 40u8.into());
    rig.run("g.setcell(99, 99, 1) g.setcell(99, 98, 1) g.run(2)");
    assert!(rig.ask(Request::Reset) == "[7*]" && *rig.0.board().generation() == 40u8.into());
}

#[test]
fn unsaved_work_stays_in_its_tab_when_a_script_replaces_or_deletes_its_layer() {
    for (code, after) in [
        (
            "g.setcell(7, 7, 1) g.update() g.new('') assert(g.numlayers() == 1) g.setcell(0, 0, 1)",
            "6* [1*]",
        ),
        ("g.addlayer() g.setlayer(0) g.dellayer()", "6* [0]"),
        ("g.clone() g.new('') g.setlayer(0) g.dellayer()", "6* [0]"),
        ("g.clone() g.setlayer(0) g.dellayer()", "[6*]"),
        ("local file = g.getdir('temp') .. 'a.rle' g.save(file, 'rle') g.open(file)", "6* [6]"),
    ] {
        let mut rig = Rig::unsaved();
        assert_eq!((rig.run(code), rig.tabs().as_str()), (Ending::Done, after), "{code}");
        assert_eq!(rig.ask(Request::Undo), if after == "[6*]" { "[5]" } else { "[6*]" }, "{code}");
    }
}

#[test]
fn a_tab_that_the_user_has_since_drawn_in_outlasts_the_undo_of_its_script() {
    let mut rig = Rig::new();
    rig.run("g.setcell(9, 9, 1) g.addlayer()");
    rig.ask(EditorRequest::Press(Point::new(0, 0)));
    rig.ask(EditorRequest::Release);
    rig.ask(TabRequest::Previous);
    assert_eq!(rig.ask(Request::Undo), "[5] 1*");
}

#[test]
fn the_user_cannot_edit_while_a_script_runs() {
    let mut rig = Rig::new();
    let run = rig.start("");
    rig.ask(Request::Clear);
    rig.finish(run, Duration::ZERO);
    assert_eq!(rig.ask(EditorRequest::Release), "[5]");
}

#[test]
fn an_endless_script_is_stopped_whatever_it_does() {
    for (code, passed) in [
        ("while true do end", 0),
        ("coroutine.wrap(function() while true do end end)()", 0),
        ("g.sleep(1e15)", 0),
        ("g.select {0, 0, 3000, 3000} g.randfill(50) g.run(1 << 60)", 0),
        ("while true do pcall(function() while true do end end) end", 2),
        ("while true do pcall(g.getpop) g.continue('') end", 2),
        ("g.check(false) while true do end", 2),
    ] {
        let mut rig = Rig::unsaved();
        let ending = rig.stop(&format!("g.show('begun') {code}"), Duration::from_secs(passed));
        assert_eq!(ending, Ending::Stopped, "{code}");
        assert!(rig.0.lent_tabs().is_none() && rig.0.can_travel(false), "{code}");
    }
}

#[test]
fn a_stopped_script_may_tidy_up() {
    let mut rig = Rig::new();
    let code = "g.setcell(9, 9, 1)
        local _, problem = pcall(function() g.show('begun') while true do end end)
        assert(not pcall(g.getpop))
        g.continue(problem) g.setcell(9, 9, 0)";
    assert_eq!((rig.stop(code, Duration::ZERO), rig.tabs().as_str()), (Ending::Stopped, "[5]"));
}

#[test]
fn cancelling_a_question_stops_the_script_and_exit_does_not_end_the_program() {
    let mut rig = Rig::new();
    assert_eq!(rig.run("g.getstring('?') g.new('')"), Ending::Stopped);
    assert_eq!(rig.run("while true do pcall(g.note, 'again') g.continue('') end"), Ending::Stopped);
    assert_eq!(
        rig.run("assert(g.query('?', '', 'a', 'b', 'c') == 'c' and g.savedialog() == '')"),
        Ending::Done
    );
    assert_eq!(rig.run("pcall(os.exit, 3) g.new('')"), Ending::Status(3));
    assert_eq!(rig.run("g.exit('No.')"), Ending::Refused("No.".into()));
    assert_eq!(rig.tabs(), "[5]");
}

#[test]
fn each_fault_is_named_with_its_place_and_no_work_is_lost() {
    let no_room = "does not fit in the memory budget of 32.0 MiB";
    let huge = "g.setalgo('HashLife') g.putcells(require('hashlife').pattern('spacefiller'), 500, 0) g.run(1 << 20)";
    for (code, cause) in [
        ("local all = {} for i = 1, 1e12 do all[i] = {i} end", no_room),
        ("local text = ('x'):rep(1e10 // 8)", no_room),
        ("g.parse('99999999999999o!')", no_room),
        ("g.select {0, 0, 1000000, 1000000} g.randfill(50)", no_room),
        ("g.select {0, 0, 1 << 50, 1 << 50} g.randfill(50)", "too large to fill"),
        (&format!("g.new('') {huge} g.getcells(g.getrect())"), no_room),
        (&format!("g.new('') {huge} g.select(g.getrect()) g.copy()"), "too large to copy"),
        (&format!("g.new('') {huge} g.hash(g.getrect())"), "limit of 2^32"),
        ("g.getcells {0, 0, math.maxinteger, 1}", "argument 1 reaches beyond the limit"),
        ("g.transform({1, 1}, 0, 0, math.maxinteger, math.maxinteger)", "beyond the limit"),
        (
            "g.setcell(1, {}, 1)",
            "case.lua:1: g.setcell: argument 2 must be a whole number, and not a table",
        ),
        ("g.setcell(1, 2)", "argument 3 is missing"),
        ("g.run(0.5)", "with no fraction"),
        (
            "g.putcells {1, 2, 'x', 4}",
            "g.putcells: argument 1 must hold only whole numbers, and its item 3",
        ),
        ("g.setrule {}", "must be a string"),
        ("g.putcells {20, 20, 1, 21, 20, 7, 0}", "there is no state 7"),
        ("g.setcell(20, 20, 1)\nerror('halfway')", "case.lua:2: halfway\nstack traceback:"),
        ("local function f() return 1 + f() end f()", no_room),
        ("local function f() return ('x'):gsub('x', f) end f()", "stack overflow"),
        ("g.overlay('create 9 9')", "g.overlay: this script needs the overlay"),
        ("local _, problem = pcall(g.setrule, 'B9') g.continue(problem)", "g.setrule:"),
        ("x = = 1", "case.lua:1: unexpected symbol"),
    ] {
        let mut rig = Rig::unsaved();
        let before = rig.0.board().clone();
        let problem = rig.failure(code);
        assert!(problem.contains(cause) && !problem.contains("prelude"), "{code}: {problem}");
        if *rig.0.board() != before {
            rig.ask(Request::Undo);
        }
        assert!(*rig.0.board() == before && rig.tabs() == "[6*]", "{code}");
    }
}

#[test]
fn no_argument_makes_any_function_panic() {
    let ending = Rig::new().run(
        "local odd = {0, -1, 1 << 60, math.mininteger, math.maxinteger, 0 / 0, 'or', '', {}, {0}, {1 << 60, 0, 1, 1}, true}
        g.setdir('rules', g.getdir('temp'))
        for name in ('open save store sleep exit continue run step note warn getstring evolve advance'):gmatch('%a+') do g[name] = nil end
        local names = {}
        for name in pairs(g) do names[#names + 1] = name end
        table.sort(names)
        for _, name in ipairs(names) do
            for _, a in ipairs(odd) do
                for _, b in ipairs(odd) do
                    pcall(g[name], a, b, b, a)
                    pcall(g[name], a, a, b)
                end
            end
        end",
    );
    assert_eq!(ending, Ending::Done);
}

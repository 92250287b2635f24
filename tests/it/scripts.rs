//! `hashlife script`. The answers in `tests/scripts` are Golly's own, from `.ci/record-scripts`.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use crate::program::{Outcome, command, finish};

/// A home folder, in which no Golly is found.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = command(self.0.path(), arguments);
        for variable in ["HOME", "XDG_DATA_HOME", "HASHLIFE_GOLLY"] {
            command.env(variable, self.0.path());
        }
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        finish(&mut self.command(arguments), b"")
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn script(&self, code: &str, arguments: &str) -> Outcome {
        self.write("case.lua", format!("local g = golly() {code}"));
        self.run(&format!("script case.lua {arguments}"))
    }

    /// The rows of the RLE that an example leaves.
    fn example(&self, arguments: &str) -> String {
        self.run(&format!("script {arguments} -o -")).success().replace('\n', " ")
    }
}

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts")
}

fn assert_prints_as_in_golly(mut command: Command, script: &Path) {
    let printed = finish(command.arg(script), b"").success();
    let recorded = fs::read_to_string(script.with_extension("out")).unwrap();
    for (ours, gollys) in printed.lines().zip(recorded.lines()) {
        assert_eq!(ours, gollys, "in {}", script.display());
    }
    assert_eq!(printed.lines().count(), recorded.lines().count(), "in {}", script.display());
}

/// `package.lua` then runs on the built-in gplus.
#[test]
#[cfg(unix)]
fn each_function_answers_as_in_golly() {
    let paths = fs::read_dir(cases()).unwrap().map(|entry| entry.unwrap().path());
    let scripts =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "lua")));
    assert!(scripts.len() >= 9);
    scripts
        .iter()
        .for_each(|script| assert_prints_as_in_golly(Home::new().command("script"), script));
}

#[test]
#[ignore = "needs Golly's scripts"]
fn gollys_own_scripts_do_what_they_do_in_golly() {
    let home = Home::new();
    for script in ["stock/all.lua", "package.lua"] {
        assert_prints_as_in_golly(
            home.command("script --golly /usr/share/golly"),
            &cases().join(script),
        );
    }
}

#[test]
fn only_print_reaches_standard_output_and_questions_take_the_answers_in_turn() {
    let outcome = Home::new().script(
        r"g.show('\27[2Jshown') g.note('noted') g.warn('warned') g.error('erred')
        print(g.getstring('?'), g.query('?', '', 'Up', 'Down'), g.savechanges('?', ''), g.getstring('?', 'usual'), g.opendialog())
        print(g.getpop(), g.getgridtype(), arg[1], ...)",
        "acorn --answer -5 --answer down --answer No -- first --second",
    );
    assert!(outcome.err.starts_with("\\u{1b}[2Jshown\nnoted\nwarned\nerred\n"), "{outcome:?}");
    assert_eq!(outcome.success(), "-5\tDown\tno\tusual\t\n7\tSquare\tfirst\tfirst\t--second\n");
}

#[test]
fn the_grid_has_the_type_of_its_rule() {
    let code = "for _, rule in ipairs(arg) do g.setrule(rule) print(g.getgridtype()) end";
    let types =
        Home::new().script(code, "-- B2/S34H B1/S1V JvN29 R2,C2,S2,B3,NL WireWorld").success();
    assert_eq!(types, "Hexagonal\nvon Neumann\nvon Neumann\nTriangular\nSquare\n");
}

#[test]
fn a_failure_names_its_cause_and_saves_nothing() {
    let home = Home::new();
    home.write("kept.rle", "x = 1, y = 1\no!");
    for (code, status, cause) in [
        ("\nlocal x = nil + 1", 1, "case.lua:2: attempt to perform arithmetic"),
        ("g.exit('No pattern.')", 1, "No pattern."),
        ("g.query('?', '')", 1, r#"the answer "maybe" is not one of Yes, No, Cancel"#),
        ("g.sound('play')", 1, "g.sound: this script needs sound"),
        ("require 'gplus.text'", 1, "install Golly"),
        ("local all = {} while true do all[#all + 1] = {} end", 1, "memory budget of 16.0 MiB"),
        ("os.exit(7)", 7, ""),
    ] {
        home.script(code, "--answer maybe --memory 16M -o kept.rle").fails_with(status, cause);
    }
    assert!(home.run("run kept.rle").success().contains("population 1"));
    home.write("case.py", "import golly");
    home.run("script case.py").fails_with(1, "only Lua");
    home.run("script absent.lua").fails_with(1, "absent.lua");
    home.run("run case.lua").fails_with(1, "`hashlife script` runs it");
    home.script("g.run(5206) g.exit()", "acorn -o kept.rle").success();
    assert!(home.run("run kept.rle").success().contains("generation 5206  population 633"));
}

#[test]
fn a_script_runs_alike_however_it_was_saved() {
    let (home, text) =
        (Home::new(), "local g = golly()\nif g then\n  print('é', g.getpop())\nend\n");
    let wide = |bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(bytes))
    };
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace("  ", "\u{a0} ").into(),
        format!("#!/usr/bin/env lua\n{text}").into(),
        [b"-- Ren\xe9\n", text.as_bytes()].concat(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ] {
        home.write("saved.LUA", &bytes);
        assert_eq!(home.run("script saved.LUA").success(), "é\t0\n", "{bytes:?}");
    }
}

#[test]
#[cfg(unix)]
fn an_endless_script_ends_on_a_signal_or_when_nobody_reads_it() {
    let home = Home::new();
    for (code, status) in [
        ("while true do end", 130),
        ("while true do g.run(1) end", 130),
        ("while true do print(1) end", 0),
    ] {
        home.write("case.lua", format!("local g = golly() print('begun') {code}"));
        let mut child = home.command("script case.lua glider").spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next();
        if status == 130 {
            Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        }
        assert_eq!(child.wait().unwrap().code(), Some(status), "{code}");
    }
}

#[test]
fn our_own_table_gives_the_published_facts() {
    let printed = Home::new().script(
        "local h = require 'hashlife'
        local ship = h.identify(h.pattern('lwss'))
        print(ship.kind, ship.period, math.abs(ship.dx + ship.dy), ship.apgcode, h.apgcode(h.pattern('xs4_33')))
        local objects, generation = h.census()
        print(generation, objects[1].name, objects[1].count, #h.library() > 50, h.library()[1].rule)
        print(h.census(h.pattern('acorn'), 1000))
        print(#h.future({-30, -30, 5, 5}, 1e15), #h.future({-300, -300, 600, 600}, '1,103') // 2, g.getgen())",
        "--rpentomino",
    );
    let lines = Vec::from_iter(printed.success().lines().map(String::from));
    assert_eq!(lines[..2], ["spaceship\t4\t2\txq4_6frc\txs4_33", "1103\tblock\t8\ttrue\tB3/S23"]);
    assert!(
        lines[2].starts_with("nil\tthe pattern does not settle") && lines[3] == "0\t116\t0",
        "{lines:?}"
    );
}

#[test]
fn the_examples_do_what_they_say() {
    let home = Home::new();
    assert!(
        home.example("tile-selection block --select 0,0,3,3 --answer 3x2")
            .contains(" 2ob2ob2o$2ob2ob2o2$2ob2ob2o$2ob2ob2o!")
    );
    assert!(home.example("mark-in-history blinker --select 0,0,2,1").contains("LifeHistory 2CA!"));

    // Gliders of each heading and phase, and a block that must stay.
    home.write(
        "fleet.rle",
        "x = 0, y = 0\nbo9bobo7b2o8bo$2bo8b2o8bobo6b2o$3o9bo8bo8bobo30$60b2o$60b2o!",
    );
    home.run("script rewind-gliders fleet.rle --answer 7 -o earlier.rle").success();
    let cells = |arguments| home.run(arguments).success();
    assert_ne!(cells("run earlier.rle"), cells("run fleet.rle"));
    let rows = |text: String| Vec::from_iter(text.lines().map(|line| line.replace(" Gen=7", "")));
    assert_eq!(rows(cells("run earlier.rle --gens 7 -o -")), rows(cells("run fleet.rle -o -")));

    // LifeWiki lists six collisions of a glider with a block, three of which leave nothing.
    let table = home.run("script glider-collisions block").err;
    let lines = Vec::from_iter(table.lines().filter(|line| line.contains(" ways)")));
    assert_eq!(
        lines[..3],
        ["1. block (8 ways)", "2. nothing (24 ways)", "3. 4 beehive (8 ways)"],
        "{table}"
    );
    assert_eq!(lines.len(), 4, "{table}");
}

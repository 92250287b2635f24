//! The console, piped and on a terminal, and the choice of front-end.

use std::process::Command;

use crate::program::{BINARY, eventually, run};

#[test]
fn piped_frames_are_plain_and_centred() {
    let frames = run("blinker --console --frames 2 --sleep 0 --size 5x3 --style braille").success();
    let expected = "generation 0  population 3\n.....\n.***.\n.....\n\
                    generation 1  population 3\n..*..\n..*..\n..*..\n\
                    finished: generation 2  population 3\n";
    assert_eq!(frames, expected);
}

#[test]
fn the_defaults_are_the_glider_and_120_frames_of_64_by_32() {
    let frames = run("--headless --sleep 0").success();
    assert_eq!((frames.lines().count(), frames.lines().nth(1).unwrap().len()), (120 * 33 + 1, 64));
    assert_eq!(frames.matches('*').count(), 120 * 5);
    assert!(frames.ends_with("finished: generation 120  population 5\n"));
}

#[test]
fn the_run_ends_when_the_pattern_dies_and_steps_can_be_huge() {
    assert!(
        run("diehard --console --frames 999 --sleep 0 --size 1x1")
            .success()
            .ends_with("died out: generation 130\n")
    );
    let huge = run("--gun --console --frames 4 --step 25e10 --sleep 0").success();
    assert!(huge.ends_with("finished: generation 1000000000000  population 166666666713\n"));
    assert_eq!(run("--console --frames 0").success(), "finished: generation 0  population 5\n");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_console_runs_and_the_window_says_what_is_missing() {
    let outcome = run("--frames 1 --sleep 0");
    assert!(outcome.err.lines().count() == 1 && outcome.err.contains("console"), "{outcome:?}");
    assert!(outcome.success().starts_with("generation 0"));
    run("--window")
        .fails_with(1, if cfg!(feature = "window") { "no display" } else { "cargo install" });
}

/// A server of its own, in this folder.
struct Tmux(tempfile::TempDir);

impl Tmux {
    fn run(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.arg("-uS").arg(self.0.path().join("socket")).args(arguments);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    }

    fn wait_for(&self, text: &str) -> String {
        eventually(|| {
            let screen = self.run(&["capture-pane", "-pJ"]);
            if screen.contains(text) { Ok(screen) } else { Err(screen) }
        })
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs tmux"]
fn the_console_ends_when_its_terminal_closes() {
    let terminal = Tmux(tempfile::tempdir().unwrap());
    terminal.run(&["new-session", "-d", BINARY, "--console", "--sleep", "999999"]);
    terminal.wait_for("generation 0 ");
    let status = format!("/proc/{}/status", terminal.run(&["display", "-p", "#{pane_pid}"]).trim());
    assert!(std::fs::exists(&status).unwrap());
    terminal.run(&["kill-server"]);
    eventually(|| match std::fs::read_to_string(&status) {
        Ok(status) if !status.contains("zombie") => Err(status),
        _ => Ok(()),
    });
}

#[test]
#[ignore = "needs tmux"]
fn on_a_terminal_keys_work_and_the_terminal_is_restored() {
    let terminal = Tmux(tempfile::tempdir().unwrap());
    let (tmux, wait_for) =
        (|arguments: &[&str]| terminal.run(arguments), |text| terminal.wait_for(text));
    let script = format!(
        "before=$(stty -g); '{BINARY}' --console --sleep 999999; echo status $?; test $before = $(stty -g) && echo restored; sleep 20"
    );
    tmux(&["new-session", "-d", "-x", "60", "-y", "20", "sh", "-c", &script]);
    wait_for("generation 0 ");
    tmux(&["send-keys", "Space", "+", "+", "n", "s"]);
    assert!(wait_for("generation 4  population 5  step 4  paused").contains('█'));
    let coloured = tmux(&["capture-pane", "-pe"]);
    assert!(
        coloured.contains("38;2;255;239;179") && coloured.matches("38;2;").count() > 1,
        "{coloured}"
    );
    for [columns, rows] in [["1", "1"], ["50", "9"]] {
        tmux(&["resize-window", "-x", columns, "-y", rows]);
    }
    tmux(&["send-keys", "["]);
    assert!(wait_for("scale 2^1:1").lines().nth(8).unwrap().starts_with("Space pause"));
    tmux(&["send-keys", "C-c"]);
    assert!(wait_for("restored").contains("status 130"));
    tmux(&["kill-server"]);
}

//! What the commands must get right with no option to help them.

use std::{fs, process::Command};

use crate::program::{BINARY, command, finish, run, run_in};

#[test]
fn cells_are_placed_before_a_bounded_grid_crops_them() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("empty.rle"), "x = 0, y = 0, rule = B3/S23:T20,20\n!").unwrap();
    let add = "run empty.rle --add gosper-glider-gun@-26,0";
    let plain = run_in(folder.path(), add).success();
    assert!(plain.contains("population 20 "), "{plain}");
    assert_eq!(run_in(folder.path(), &format!("{add} --rule Life:T20")).success(), plain);
    let turned = run("run --gun --rule Life:T10,40 --rotate cw");
    assert!(turned.out.contains("population 36 ") && turned.err.is_empty(), "{turned:?}");
}

#[test]
fn the_windows_copy_of_a_rule_does_not_shadow_gollys() {
    let home = tempfile::tempdir().unwrap();
    let table = "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n";
    for (folder, line) in [(".local/share/hashlife/rules", "000011"), (".golly/Rules", "100000")] {
        fs::create_dir_all(home.path().join(folder)).unwrap();
        fs::write(home.path().join(folder).join("Mine.rule"), format!("{table}{line}")).unwrap();
    }
    let run = || {
        let mut command = command(home.path(), "run - --gens 5");
        command.env("HOME", home.path()).env_remove("XDG_DATA_HOME");
        finish(&mut command, b"x = 1, y = 1, rule = Mine\no!")
    };
    assert!(run().out.contains("population 0 ") && run().err.is_empty());
    if cfg!(target_os = "linux") {
        fs::remove_dir_all(home.path().join(".golly")).unwrap();
        assert!(run().out.contains("population 6 ") && run().err.contains("under the copy"));
    }
}

#[test]
#[cfg(unix)]
fn the_deepest_patterns_need_no_more_stack_than_windows_gives() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "run --gun --gens 2^1199 -o far.mc",
        "run far.mc --gens 7 --flip x --rotate cw --move 1,1 --add far.mc@5,-9 -o both.mc",
        "run far.mc --rule LifeHistory --json -o marked.mc",
        "run marked.mc --rule Life --region 0,0,50,50 --gens 30 -o part.rle",
        "run glider --gens 2^1199 -o far.rle",
        "identify far.rle",
        "render far.mc --size 64x64 -o far.png",
        "render marked.mc --size 64x64 -o far.png",
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -s 1024 && exec \"$0\" {arguments}"), BINARY]);
        let output = shell.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
    }
}

#[test]
fn control_codes_in_a_name_never_reach_the_terminal() {
    let name = "a\x1B[2Jb\x07.rle";
    for arguments in [
        format!("run {name}"),
        format!("run glider {name}"),
        format!("run glider -o missing/{name}"),
        format!("run glider --rules {name}"),
        format!("run glider --add {name}@0,0"),
    ] {
        let mut command = command(std::env::temp_dir().as_path(), &arguments);
        let outcome = finish(command.env("CLICOLOR_FORCE", "1"), b"");
        assert!(outcome.err.contains(r"a\u{1b}[2Jb"), "{outcome:?}");
        assert!(!outcome.err.contains("\x1B[2J") && !outcome.err.contains('\x07'), "{outcome:?}");
    }
}

#[test]
fn a_picture_that_does_not_fit_is_named_as_the_cause() {
    run("render glider --size 8000x8000 --memory 8M -o large.png")
        .fails_with(1, "a picture of 8000x8000 pixels does not fit");
}

//! Bad input, limits, interruptions and a hostile system.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
};

use flate2::{Compression, write::GzEncoder};

use crate::program::{command, finish, run, run_in};

#[test]
fn a_bad_file_names_itself_its_line_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.lif"), "#Life 1.05\n#R 23/3/8\n***").unwrap();
    let outcome = run_in(folder.path(), "run bad.lif");
    outcome.fails_with(
        1,
        "bad.lif, line 2: rule \"23/3/8\" is not supported: it is a Generations rule",
    );
    assert!(outcome.out.is_empty());
    assert!(run_in(folder.path(), "run bad.lif --rule Life").success().contains("population 3 "));
    run("run no-such-thing").fails_with(1, "hashlife patterns");
    run("run acorn --rule B0/S").fails_with(1, "B0");
    run("run acorn --gens 2^60 -o missing/folder.rle").fails_with(1, "cannot write");
}

#[test]
fn limits_are_refused_in_words() {
    run("run acorn --gens 2^1201").fails_with(1, "limit of 2^1200");
    run("run --soup 9000000x9000000 --seed 1 --memory 1G").fails_with(1, "memory budget");
    run("run --gun --gens 1e12 -o - --format rle").fails_with(1, ".mc");
    let mut member = GzEncoder::new(Vec::new(), Compression::default());
    member.write_all(&b"4096o$\r\n".repeat(1 << 20)).unwrap();
    let bomb = member.finish().unwrap().repeat(129);
    finish(&mut command(".".as_ref(), "run -"), &bomb).fails_with(1, "limit of 1 GiB");

    // A file can be measured whole, even if it starts with much that does not swell.
    let folder = tempfile::tempdir().unwrap();
    let mut plain = GzEncoder::new(Vec::new(), Compression::none());
    plain.write_all(&b"not a pattern\n".repeat(1 << 20)).unwrap();
    fs::write(folder.path().join("late.gz"), [plain.finish().unwrap(), bomb].concat()).unwrap();
    run_in(folder.path(), "run late.gz").fails_with(1, "limit of 1 GiB");
}

#[test]
fn the_deepest_tree_is_loaded_run_and_saved() {
    let levels: String =
        (5..=1270).map(|level| format!("{level} {0} 0 0 {0}\n", level - 3)).collect();
    let tree = format!("[M2]\n$$$..***$\n4 1 0 0 0\n{levels}");
    let saved =
        finish(&mut command(".".as_ref(), "run - --gens 2^40 -o - --format mc"), tree.as_bytes())
            .success();
    let population = hashlife::BigUint::from(3u8) << 1266u32;
    assert!(
        finish(&mut command(".".as_ref(), "run -"), saved.as_bytes())
            .success()
            .contains(&format!("population {population} "))
    );
}

#[test]
fn running_out_of_memory_keeps_the_last_good_generation() {
    let folder = tempfile::tempdir().unwrap();
    let start = "run --soup 64x64 --seed 1 --rule Seeds";
    let stopped = run_in(folder.path(), &format!("{start} --gens 1e9 --memory 1M -o last.mc"));
    stopped.fails_with(1, "does not fit in the memory budget");
    assert_eq!(run_in(folder.path(), "run last.mc").success(), stopped.out);
    assert_eq!(
        run(&format!("{start} --gens {}", stopped.out.split(' ').nth(1).unwrap())).success(),
        stopped.out
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let endless = ["run --glider --gens 1e12 --every 1", "--console --frames 1e12 --sleep 0"];
    for arguments in &endless[..1 + usize::from(cfg!(feature = "console"))] {
        let mut child = command(".".as_ref(), arguments).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        io::Read,
        process::{Command, Stdio},
    };

    use super::*;
    use crate::program::{BINARY, eventually};

    #[test]
    fn ctrl_c_reports_and_saves_the_last_generation() {
        let folder = tempfile::tempdir().unwrap();
        let arguments =
            "run --soup 200x200 --seed 1 --rule B2/S --gens 1e9 --every 100 -o part.rle";
        let mut child = command(folder.path(), arguments).spawn().unwrap();
        let (mut out, mut reports) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        (0..2).for_each(|_| assert!(out.read_line(&mut reports).unwrap() > 0));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        out.read_to_string(&mut reports).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(
            run_in(folder.path(), "run part.rle").success().lines().last(),
            reports.lines().last()
        );
    }

    #[test]
    fn a_run_under_nohup_survives_a_hang_up() {
        // It prints more than a pipe holds, so it cannot finish before the signal comes.
        let mut nohup = Command::new("nohup");
        nohup.args([BINARY, "run", "--glider", "--gens", "9000", "--every", "1"]);
        let mut child = nohup.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let mut reports = BufReader::new(child.stdout.take().unwrap()).lines();
        reports.next();
        Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
        assert_eq!(reports.count(), 9000);
        assert!(child.wait().unwrap().success());
    }

    #[test]
    fn a_kill_during_a_save_leaves_the_old_file_whole() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("kept.rle.gz"), "3o!").unwrap();
        let mut child =
            command(folder.path(), "run --soup 9000x9000 --seed 1 -o kept.rle.gz").spawn().unwrap();
        eventually(|| {
            (fs::read_dir(folder.path()).unwrap().count() == 2)
                .then_some(())
                .ok_or("no draft".into())
        });
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(fs::read(folder.path().join("kept.rle.gz")).unwrap(), b"3o!");
    }

    #[test]
    fn a_full_disk_is_reported() {
        run("run acorn -o /dev/full --format rle").fails_with(1, "No space left");
        let mut full = command(".".as_ref(), "run acorn");
        finish(full.stdout(fs::File::create("/dev/full").unwrap()), b"")
            .fails_with(1, "No space left");
    }

    #[test]
    fn a_limit_on_the_process_lowers_the_default_budget() {
        let script = format!("ulimit -d 400000; exec '{BINARY}' run --soup 60000x60000 --seed 1");
        let output = Command::new("sh").args(["-c", &script]).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("budget of 195.3 MiB"),
            "{output:?}"
        );
    }
}

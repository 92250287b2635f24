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
    fs::write(folder.path().join("bad.lif"), "#Life 1.05\n#R 23/03/3\n***").unwrap();
    let outcome = run_in(folder.path(), "run bad.lif");
    outcome.fails_with(1, "bad.lif, line 2: rule \"23/03/3\" is not supported");
    assert!(outcome.out.is_empty());
    assert!(run_in(folder.path(), "run bad.lif --rule Life").success().contains("population 3 "));
    run("run no-such-thing").fails_with(1, "hashlife patterns");
    run("run acorn --rule B0/S/3").fails_with(1, "B0");
    run("run acorn --gens 2^60 -o missing/folder.rle").fails_with(1, "no folder missing");
    run("run zz_LINEAR").fails_with(1, "holds no cells");
}

#[test]
fn limits_are_refused_in_words() {
    run("run acorn --rule Life:T2000000001").fails_with(1, "limit of 2,000,000,000 cells");
    run("run acorn --rule R501,C2,S,B1").fails_with(1, "500");
    run("census acorn --rule Life:T64").fails_with(1, "bounded grid");
    run("run acorn --gens 2^1201").fails_with(1, "limit of 2^1200");
    run("run --soup 9000000x9000000 --seed 1 --memory 1G").fails_with(1, "memory budget");
    run("run --gun --gens 1e12 -o - --format rle").fails_with(1, "250 million cells");
    run("render glider -o big.png --size 8000x8000 --memory 16M").fails_with(1, "memory budget");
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
        path::Path,
        process::{Command, Stdio},
    };

    use super::*;
    use crate::program::{BINARY, Outcome, eventually};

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
    fn two_signals_close_together_are_one() {
        let folder = tempfile::tempdir().unwrap();
        let arguments = "run --soup 4000x4000 --seed 4 --rule Seeds --gens 1e9 --every 1 -o t.rle";
        let mut child = command(folder.path(), arguments).spawn().unwrap();
        let mut reports = BufReader::new(child.stdout.take().unwrap()).lines();
        let first = reports.next();
        // Apart enough to be delivered twice, and the second while the save is under way.
        shell(folder.path(), &format!("kill {0}; sleep 0.01; kill {0}", child.id()));
        let last = reports.last().or(first).unwrap().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(run_in(folder.path(), "run t.rle").success().trim_end(), last);
    }

    /// Runs a script, in which `$0` is the program.
    fn shell(folder: &Path, script: &str) -> Outcome {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, BINARY]).current_dir(folder);
        finish(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), b"")
    }

    #[test]
    fn an_open_file_is_written_to_and_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let script = r#"echo first > log
            "$0" run glider -o /dev/stdout --format cells >> log
            "$0" run block -o /dev/fd/3 --format cells 3>> log > /dev/null
            grep -v '^!' log"#;
        let log = shell(folder.path(), script).success();
        assert!(
            log.starts_with("first\n.O\n..O\nOOO\ngeneration 0") && log.ends_with("\nOO\nOO\n"),
            "{log}"
        );
    }

    #[test]
    fn a_dangling_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let script = r#"mkdir in; ln -s ../target.rle in/link.rle; "$0" run glider -o in/link.rle"#;
        shell(folder.path(), script).success();
        assert!(folder.path().join("in/link.rle").is_symlink());
        assert!(run_in(folder.path(), "run target.rle").success().contains("population 5 "));
    }

    #[test]
    fn a_limit_on_file_size_fails_a_save_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        shell(folder.path(), r#"ulimit -f 1; exec "$0" run --soup 99x99 --seed 1 -o s.rle"#)
            .fails_with(1, "too large");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    /// The groups are files of the test's own, seen only within a private mount namespace.
    #[test]
    #[ignore = "needs user namespaces"]
    fn a_nested_control_group_lowers_the_default_budget() {
        let folder = tempfile::tempdir().unwrap();
        let inside = r#"set -e
            for group in groups groups/job groups/job/step; do
                mkdir $group
                echo max > $group/memory.max
                echo 0 > $group/memory.current
                echo 'anon 0' > $group/memory.stat
            done
            echo 209715200 > groups/job/memory.max
            echo 0::/job/step > cgroup
            echo '1 0 0:1 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw' > mountinfo
            mount --bind groups /sys/fs/cgroup
            mount --bind cgroup /proc/$$/cgroup
            mount --bind mountinfo /proc/$$/mountinfo
            exec "$0" run --soup 60000x60000 --seed 1"#;
        fs::write(folder.path().join("inside"), inside).unwrap();
        shell(folder.path(), r#"unshare -rm sh -c "$(cat inside)" "$0""#)
            .fails_with(1, "budget of 100.0 MiB");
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

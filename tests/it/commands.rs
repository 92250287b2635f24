//! The subcommands keep the command-line contract.

use std::{fs, io::Cursor};

use crate::program::{command, finish, run, run_in};

#[test]
fn run_reports_in_json() {
    assert_eq!(
        run("run --rpentomino --gens 1,103 --json").success(),
        r#"{"generation":"1103","population":"116","rule":"B3/S23","bounds":{"x":"-240","y":"-258","width":"501","height":"525"}}"#.to_owned() + "\n"
    );
    assert!(
        run("run diehard --gens 2^100 --json")
            .success()
            .contains(r#""population":"0","rule":"B3/S23","bounds":null"#)
    );
    assert!(
        run("--threads 3 run --gun --gens 1e12 --kernel portable")
            .success()
            .contains("population 166666666713 ")
    );
}

#[test]
fn every_reports_the_start_each_interval_and_the_end() {
    let generations = |arguments| -> Vec<String> {
        run(arguments)
            .success()
            .lines()
            .map(|line| line.split(' ').nth(1).unwrap().into())
            .collect()
    };
    assert_eq!(generations("run xq4_153 --gens 10 --every 4"), ["0", "4", "8", "10"]);
    assert_eq!(generations("run xq4_153 --gens 8 --every 4"), ["0", "4", "8"]);
    assert_eq!(generations("run xq4_153 --every 4"), ["0"]);
}

#[test]
fn a_run_continues_from_its_file_and_a_file_wins_over_the_library() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments).success();
    let whole = run("run acorn --rule HighLife --gens 900");
    for file in ["half.rle", "half.mc.gz", "glider --format mc"] {
        run(&format!("run acorn --rule HighLife --gens 400 -o {file}"));
        assert_eq!(run(&format!("run {} --gens 500", file.split(' ').next().unwrap())), whole);
    }
}

#[test]
fn life_105_moves_to_sixteen_unless_told_not_to() {
    let place = |arguments| {
        finish(&mut command(".".as_ref(), arguments), b"#Life 1.05\n#P -7 4\n***\n#P -9 6\n*")
            .success()
    };
    assert!(place("run -").ends_with("5x3 at 16,16\n"));
    assert!(place("run - --keep-position").ends_with("5x3 at -9,4\n"));
}

#[test]
fn a_region_is_all_that_is_reported_and_written() {
    assert!(run("run --gun --gens 3e12 --region -1,0,40,9").success().contains("population 36 "));
    assert_eq!(
        run("run --gun --region 0,0,5,9 -o - --format cells")
            .success()
            .lines()
            .filter(|line| !line.starts_with('!'))
            .collect::<Vec<_>>(),
        ["OO", "OO"]
    );
}

#[test]
fn a_seed_gives_the_same_soup_in_every_release() {
    let rows = run("run --soup 8x3 --seed 7 --density 0.4 -o -").success();
    assert_eq!(rows.lines().last(), Some("2bo2bo$o$2bobo2bo!"));
    let drawn = run("run --soup 40x40");
    let seed = drawn.err.split_whitespace().last().unwrap();
    assert_eq!(run(&format!("run --soup 40x40 --seed {seed}")).success(), drawn.out);
}

#[test]
fn identify_and_census_report_in_json() {
    let glider = r#"{"kind":"spaceship","since":"0","period":"4","dx":"1","dy":"1","apgcode":"xq4_153","name":"glider""#;
    assert!(run("identify --glider --json").success().starts_with(glider));
    assert!(
        run("identify acorn --max-gens 50 --json")
            .success()
            .starts_with(r#"{"kind":"unknown","since":null,"period":null"#)
    );
    let census =
        r#"{"generation":"1103","objects":[{"apgcode":"xs4_33","name":"block","count":"8"},"#;
    assert!(run("census --rpentomino --json").success().starts_with(census));
    run("census acorn --max-gens 99").fails_with(1, "does not settle");
    assert!(
        run("census --gun")
            .success()
            .starts_with("grows for ever from generation 0, when it is 1 object\n")
    );
}

#[test]
fn render_draws_a_png_and_a_looping_gif() {
    let folder = tempfile::tempdir().unwrap();
    let render = |arguments: &str, file| {
        run_in(folder.path(), &format!("render {arguments} -o {file}")).success();
        Cursor::new(fs::read(folder.path().join(file)).unwrap())
    };
    let mut png = png::Decoder::new(render(
        "--glider --gens 4 --region 1,1,3,3 --size 3x3 --colour red",
        "a.png",
    ))
    .read_info()
    .unwrap();
    let mut pixels = [0; 9];
    png.next_frame(&mut pixels).unwrap();
    assert_eq!(pixels.map(|shade| shade / 255), [0, 1, 0, 0, 0, 1, 1, 1, 1]);
    assert_eq!(png.info().palette.as_ref().unwrap()[765..], [255, 96, 96]);

    let mut gif = gif::Decoder::new(render("blinker --frames 3 --sleep 250", "b.gif")).unwrap();
    let frames: Vec<_> = std::iter::from_fn(|| gif.read_next_frame().unwrap().cloned()).collect();
    assert_eq!((frames.len(), frames[0].delay, gif.repeat()), (3, 25, gif::Repeat::Infinite));
    assert!(frames[0].buffer != frames[1].buffer && frames[0].buffer == frames[2].buffer);
}

#[test]
fn the_library_is_listed_and_searched() {
    let found = run("patterns GOSPER").success();
    assert!(
        found.contains("gosper-glider-gun")
            && found.contains("puffer-train")
            && !found.contains("acorn")
    );
    run("patterns nothing-like-this").fails_with(1, "no pattern matches");
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    assert!(run("--help").success().contains("Examples:"));
    assert!(run("completions bash").success().contains("--keep-position"));
}

#[test]
fn misuse_is_status_two() {
    for arguments in [
        "run",
        "run --gun --glider",
        "run acorn --soup 9x9",
        "run acorn --gens 1.5",
        "run acorn --gens=-1",
        "run acorn --every 0",
        "run acorn --seed 1",
        "run acorn --memory 12",
        "run acorn -o acorn.doc",
        "render acorn -o acorn.jpg",
        "--gun run acorn",
        "--console --window",
    ] {
        let outcome = run(arguments);
        assert!(
            outcome.status == Some(2) && outcome.out.is_empty() && !outcome.err.is_empty(),
            "{arguments}: {outcome:?}"
        );
    }
}

#[test]
fn states_are_counted_and_rules_are_found_in_a_given_folder() {
    let report = run("run history-gun --gens 1 --json").success();
    assert!(report.contains(r#""population":"39","rule":"LifeHistory""#), "{report}");
    assert!(
        report.contains(r#""states":{"1":"39","2":"#)
            && !run("run gun --json").success().contains("states")
    );
    run("census langtons-ant").fails_with(1, "two states");
    run("run glider --rule Nowhere").fails_with(1, "no Nowhere.rule in");
    run("run glider --rules no-such-folder").fails_with(2, "no such folder");

    let folder = tempfile::tempdir().unwrap();
    let table =
        "@RULE Ageing\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n";
    std::fs::write(folder.path().join("Ageing.rule"), table).unwrap();
    let report =
        run_in(folder.path(), "run glider --rule Ageing --rules . --gens 1 --json").success();
    assert!(report.contains(r#""states":{"1":"3","2":"2"}"#), "{report}");

    let embedded = format!("x = 1, y = 1\no!\n{}", table.replace("1002", "1000"));
    std::fs::write(folder.path().join("a.rle"), embedded.replace("Ageing", "Own")).unwrap();
    std::fs::write(folder.path().join("b.rle"), embedded).unwrap();
    for arguments in ["run a.rle --rule Own --gens 1", "run b.rle --rule Ageing --gens 1"] {
        assert!(run_in(folder.path(), arguments).success().contains("population 0"), "{arguments}");
    }
}

#[test]
fn patterns_are_flipped_turned_moved_and_added_in_that_order() {
    let cells = |arguments: &str| run(&format!("run {arguments} -o -")).success();
    // The code is the L below, with its corner at (0, 0).
    //   o.
    //   o.
    //   oo
    for (flags, position, rows) in [
        ("--flip x", "0,0", "bo$bo$2o!"),
        ("--flip y", "0,0", "2o$o$o!"),
        ("--rotate cw", "0,0", "3o$o!"),
        ("--rotate ccw", "0,0", "2bo$3o!"),
        ("--rotate 180", "0,0", "2o$bo$bo!"),
        ("--move -3,1e1 --rotate cw --flip x", "-3,10", "o$3o!"),
        ("--add block@-3,0 --add xs1_1@4,2 --move 1,0", "-3,0", "2o2bo$2o2bo$4b2obo!"),
    ] {
        let saved = cells(&format!("xs4_74 {flags}"));
        assert!(saved.contains(&format!("Pos={position}\n")), "{flags}: {saved}");
        assert_eq!(saved.lines().last(), Some(rows), "{flags}");
    }
    assert!(cells("glider").contains("#N") && !cells("glider --add block@9,9").contains("#N"));
    run("run glider --add block").fails_with(2, "glider@10,-4");
    run("run glider --add missing.rle@0,0").fails_with(1, "missing.rle");
    let cropped = run("run block --rule Life:P8 --add block@3,0");
    assert!(cropped.err.contains("left out 2") && cropped.success().contains("population 6 "));
}

#[test]
fn csv_has_a_header_and_leaves_an_empty_boards_bounds_blank() {
    assert_eq!(
        run("run xs2_3 --move -5,2 --gens 1 --every 1 --csv").success(),
        "generation,population,x,y,width,height\n0,2,-5,2,1,2\n1,0,,,,\n"
    );
    run("run glider --csv --json").fails_with(2, "--json");
}

#[test]
fn identify_and_census_take_a_region() {
    let scene = "pulsar --add glider@40,0";
    let report = run(&format!("identify {scene} --region 0,0,20,20 --json")).success();
    assert!(report.trim_end().ends_with(concat!(
        r#""growth":null,"lifespan":"0","mod":"3","heat":"42.67","min_population":"48","#,
        r#""max_population":"72","volatility":"0.73","strict_volatility":"0.73","#,
        r#""min_rule":"B3ainq/S2-cn3ejnr","max_rule":"B2i34-aeiwz56-in78/S01c234-jny5-e678","#,
        r#""source_period":null,"source_speed":null}"#
    )));
    let census = run(&format!("census {scene} --region 30,-5,20,20")).success();
    assert!(census.contains("glider") && !census.contains("pulsar"));
}

#[test]
fn a_near_miss_points_to_the_right_command() {
    for (arguments, advice) in [
        ("convert a b", "`hashlife run PATTERN -o FILE`"),
        ("a.rle b.mc", "`hashlife run PATTERN -o FILE`"),
        ("idenitfy glider", "`hashlife identify PATTERN`"),
        ("glider --gens 5", "`hashlife run PATTERN --gens N`"),
        ("run glider -o a.png", "`hashlife render`"),
        ("render glider -o a.rle", "`hashlife run`"),
    ] {
        run(arguments).fails_with(2, advice);
    }
    run("run glider b.mc").fails_with(1, "`hashlife run PATTERN -o FILE`");
    run("list").fails_with(1, "`hashlife patterns [WORD]`");
}

//! Readers and writers: round trips, untidy files, refusals and mutations.

pub(crate) mod bundles;
mod grids;
mod pasted;
mod rule_files;
mod states;
mod untidy;
mod viewer_rules;

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use num_bigint::{BigInt, BigUint};

use super::{Document, Format, LoadError, LoadOptions, Notes, SaveError, apgcode};
use crate::engine::{
    Error, Pattern, Point, Rect, Soup, Universe,
    tests::{
        Dice, cells_of,
        naive::{Cells, Naive},
        pattern_of, universe, universe_with,
    },
};

const FORMATS: [Format; 4] = [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life105];
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const GLIDERS: [&str; 7] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Glider\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (a program)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "[M2]\n1 0 0 0 1\n1 0 0 1 1\n1 1 0 1 0\n2 0 0 1 0\n2 2 3 0 0\n3 0 4 0 5\n",
    "xq4_456\n",
];

fn read(universe: &Universe, bytes: &[u8]) -> Result<Document, LoadError> {
    Document::read(
        universe,
        bytes,
        "test",
        &LoadOptions { keep_position: true, ..LoadOptions::default() },
    )
}

fn written(document: &Document, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(format, &mut bytes).unwrap();
    bytes
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn at_origin(pattern: &Pattern) -> Cells {
    cells_of(
        &pattern
            .translate(
                &(&Point::default()
                    - pattern
                        .bounds()
                        .unwrap_or_else(|| Rect::spanning(Point::default(), Point::default()))
                        .min()),
            )
            .unwrap(),
    )
}

#[test]
fn every_writer_keeps_all_that_its_format_can() {
    let universe = universe();
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let pattern = pattern_of(&universe, &dice.cells(seed as usize % 10, 200));
        let pattern = pattern
            .with_rule(Naive::of_kind(seed, &mut dice).rule())
            .unwrap()
            .with_generation(BigUint::from(seed) << 90u8)
            .unwrap();
        let notes = Notes {
            name: Some("A name".into()),
            author: Some("Ünïcode".into()),
            comments: vec![
                "One".into(),
                String::new(),
                "  Two!".into(),
                "hashlife: generation = 1".into(),
            ],
            ..Notes::default()
        };
        let document = Document { notes, ..Document::new(pattern.clone()) };
        for format in FORMATS {
            let again = read(&universe, &written(&document, format)).unwrap();
            let trimmed = |notes: &Notes| Notes {
                comments: notes
                    .comments
                    .iter()
                    .map(|line| line.replace(" hashlife", "hashlife"))
                    .collect(),
                ..notes.clone()
            };
            assert_eq!(
                (&trimmed(&again.notes), &again.warnings),
                (&document.notes, &Vec::new()),
                "{format}"
            );
            assert_eq!(at_origin(&again.pattern), at_origin(&pattern), "{format}, seed {seed}");
            assert!(
                again.pattern.has_same_cells(&pattern) && again.pattern.rule() == pattern.rule(),
                "{format}, seed {seed}"
            );
            assert_eq!(again.pattern.generation(), pattern.generation());
        }
        let cells = at_origin(&pattern);
        let code = format!(
            "xs1_0{}",
            apgcode::encode(cells.iter().copied().map(crate::engine::Spot::live), 2)
        );
        assert_eq!(
            at_origin(
                &read(
                    &universe,
                    code.replacen("_0", "_", usize::from(!cells.is_empty())).as_bytes()
                )
                .unwrap()
                .pattern
            ),
            cells
        );
    }
}

#[test]
fn untidy_files_read_as_clean_ones() {
    let universe = universe();
    for clean in GLIDERS {
        let expected = cells_of(&read(&universe, clean.as_bytes()).unwrap().pattern);
        assert_eq!(at_origin(&pattern_of(&universe, &expected)), Cells::from(GLIDER), "{clean}");
        let (head, tail) = clean.as_bytes().split_at(5);
        let variants = [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            format!("\u{FEFF}{}", clean.trim_end()).into_bytes(),
            format!("{clean}\x1A").into_bytes(),
            format!("\n  {}", clean.replace('\n', " \t\n  ")).into_bytes(),
            clean.replace(' ', "\u{A0}").into_bytes(),
            clean.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect(),
            format!("```rle\n{clean}```\n").into_bytes(),
            format!("[code]{}[/code]", clean.trim_end()).into_bytes(),
            format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            [gzipped(head), gzipped(tail)].concat(),
            format!("Look at this one:\n\n{clean}").into_bytes(),
            format!("Look at this one\n{clean}\nWhat do you think of it?").into_bytes(),
            format!("{}{clean}", "A long story.\n".repeat(200)).into_bytes(),
            format!("Someone wrote:\n> > {}\nNice!", clean.replace('\n', "\n> > ")).into_bytes(),
            format!("{{{{LV:Viewer|{clean}[[ ZOOM 4 ]]}}}}").into_bytes(),
            format!("Hello\n***\n1. First\n```\n{clean}```\n...\n-- Me").into_bytes(),
            clean.replace('$', r"\$").replace('*', r"\*").into_bytes(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).chain([b'\n']).collect(),
        ];
        for (number, variant) in variants.iter().enumerate() {
            let document = read(&universe, variant)
                .unwrap_or_else(|error| panic!("variant {number} of {clean}: {error}"));
            assert_eq!(cells_of(&document.pattern), expected, "variant {number} of {clean}");
        }
    }
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    let universe = universe();
    let deep = "[M2]\n1281 0 0 0 0";
    let long = format!("#CXRLE Gen={}\no!", "9".repeat(401));
    for (text, line, cause) in [
        ("", None, "empty"),
        ("#C only\n", None, "no pattern"),
        ("<html>3o!</html>", Some(1), "web page"),
        ("{\"error\": 404}", Some(1), "JSON"),
        ("Dear reader,\nthis is prose.", Some(1), "expected a pattern"),
        ("local g = golly()\nx = 1, y = 1\no!", Some(1), "script"),
        ("\x1B[32m#CXRLE Pos=1,1\nx = 1, y = 1\no!", Some(1), "control codes"),
        ("PK\x03\x04", None, "zip"),
        ("x = 1, y = 1\n\n2o$\n2k!", Some(4), "expected cells"),
        ("x = 1, y = 1, rule = 3D5..7/6\no!", Some(1), "three-dimensional"),
        ("x = 1, y = 1\nB!", Some(2), "state 2"),
        ("x = 1, y = 1\n99999999999999999999o!", Some(2), "limit"),
        ("#Life 1.05\r\n#P 4 north\r\n*", Some(2), "position"),
        ("#Life 1.06\n1 2\n3", Some(3), "two whole numbers"),
        (".O\nO?O", Some(2), "row"),
        ("[M2]\n*$\n4 2 0 0 0", Some(3), "not defined"),
        ("[M2]\n*$\n5 1 0 0 0", Some(3), "level"),
        ("[M2]\n.........*$", Some(2), "8x8"),
        (deep, Some(2), "1280 levels"),
        (&long, Some(1), "400 digits"),
        ("xq4_15y", Some(1), "apgcode"),
    ] {
        let error = read(&universe, text.as_bytes()).expect_err(text);
        assert!(error.line() == line && error.to_string().contains(cause), "{text:?} gave {error}");
    }
    let whole = gzipped(GLIDERS[0].as_bytes());
    assert!(
        read(&universe, &whole[..whole.len() - 3]).unwrap_err().to_string().contains("cut off")
    );
}

#[test]
fn doubtful_files_load_with_a_warning() {
    let universe = universe();
    for (text, warning) in [
        ("x = 1, y = 1\n3o", "missing"),
        ("x = 1, y = 1, rule = LifeHistory\nAG!", "the rule lacks"),
        ("o!\nx = 1, y = 1\no!", "more than one"),
    ] {
        assert!(read(&universe, text.as_bytes()).unwrap().warnings[0].contains(warning), "{text}");
    }
    let highlife = read(&universe, b"x = 1, y = 1, rule = B36/S23\no!").unwrap();
    assert!(highlife.write(Format::Plaintext, Vec::new()).unwrap()[0].contains("B36/S23"));
}

#[test]
fn mutated_files_are_refused_or_survive_a_round_trip() {
    let (universe, mut dice, mut loaded) = (universe(), Dice::new(7), 0);
    let alphabet = b"0123456789 \n\r-$!#.*boOAPRGxyz=,\xFF\0[<`";
    for round in 0..3000 {
        let mut bytes = GLIDERS[round % GLIDERS.len()].as_bytes().to_vec();
        for _ in 0..=dice.below(3) {
            let (at, byte) = (dice.below(bytes.len()), alphabet[dice.below(alphabet.len())]);
            drop(bytes.splice(at..at + dice.below(2), vec![byte; [1, 1, 2, 12][dice.below(4)]]));
        }
        if let Ok(document) = read(&universe, &bytes) {
            let again = read(&universe, &written(&document, Format::Macrocell)).unwrap();
            assert!(
                again.pattern.has_same_cells(&document.pattern),
                "{:?}",
                String::from_utf8_lossy(&bytes)
            );
            loaded += 1;
        }
    }
    assert!((300..2700).contains(&loaded), "{loaded}");
}

#[test]
fn a_comment_never_becomes_cells_or_a_directive() {
    let universe = universe();
    let hostile = "a\n3o!\r#R 2/2\r\n#P 9 9\n***\nXRLE Gen=5\nName: x\x1A\u{85}OO[/code]";
    let notes = Notes {
        name: None,
        author: Some(hostile.into()),
        comments: vec![hostile.into(), "o".repeat(30_000)],
        ..Notes::default()
    };
    let document =
        Document { notes, ..Document::new(Pattern::from_cells(&universe, GLIDER).unwrap()) };
    for format in FORMATS {
        let bytes = written(&document, format);
        let again = read(&universe, &bytes).unwrap();
        assert!(
            again.pattern.has_same_cells(&document.pattern) && again.pattern.rule().is_life(),
            "{format}"
        );
        assert_eq!((again.pattern.generation().bits(), again.notes.name), (0, None), "{format}");
        assert!(bytes.split(|&byte| byte == b'\n').all(|line| line.len() < 2100));
    }
}

#[test]
fn huge_things_take_little_time_or_are_refused() {
    let universe = universe();
    let long_row = read(&universe, b"x = 1, y = 1\n4000000000000o!").unwrap();
    assert_eq!(long_row.pattern.population(), 4_000_000_000_000u64.into());
    for format in [Format::Rle, Format::Plaintext, Format::Life105] {
        assert!(matches!(long_row.write(format, Vec::new()), Err(SaveError::TooBig(_))));
    }
    let far = Point::new(BigInt::from(1) << 1000, -7);
    let far =
        Document::new(Pattern::from_cells(&universe, GLIDER).unwrap().translate(&far).unwrap());
    for format in [Format::Rle, Format::Macrocell] {
        assert!(
            read(&universe, &written(&far, format)).unwrap().pattern.has_same_cells(&far.pattern)
        );
    }
    for one_long_line in
        [format!("{}!", "ob".repeat(600_000)), format!("{}\n", "O.".repeat(600_000))]
    {
        let pattern = read(&universe, one_long_line.as_bytes()).unwrap().pattern;
        assert_eq!(
            (pattern.population(), pattern.bounds().unwrap().width()),
            (600_000u32.into(), 1_199_999u32.into())
        );
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_litter() {
    let (universe, folder) = (universe(), tempfile::tempdir().unwrap());
    let path = folder.path().join("kept.rle.gz");
    let glider = read(&universe, GLIDERS[0].as_bytes()).unwrap();
    glider.save(&path).unwrap();
    assert!(read(&universe, b"4000000000000o!").unwrap().save(&path).is_err());
    assert!(
        Document::load(&universe, &path, &LoadOptions::default())
            .unwrap()
            .pattern
            .has_same_cells(&glider.pattern)
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// Large enough to be shared among threads, and wrapped without regard to counts.
#[test]
fn a_large_file_gives_the_same_cells_on_one_thread_or_two() {
    let (mut dice, mut body, mut cells) = (Dice::new(1), String::new(), Vec::new());
    let (mut x, mut y) = (0, 0);
    while body.len() < 2 << 20 {
        let longest = [2, 9, 40][dice.below(3)];
        let count = 1 + dice.below(longest) as i64;
        if count > 1 || dice.below(20) == 0 {
            body += &count.to_string();
        }
        match dice.below(40) {
            0 => (x, y, body) = (0, y + count, body + "$"),
            1..=4 => {
                cells.extend((x..x + count).map(|x| (x, y)));
                (x, body) = (x + count, body + "o");
            }
            _ => (x, body) = (x + count, body + "b"),
        }
    }
    let mut lines: Vec<&[u8]> = body.as_bytes().chunks(70).collect();
    lines.insert(lines.len() / 2, b"#C A comment in the middle");
    let text = [b"x = 0, y = 0\n", &lines.join(&b'\n')[..], b"!"].concat();
    for threads in [1, 2] {
        let universe = universe_with(64 << 20, threads);
        let expected = Pattern::from_cells(&universe, cells.iter().copied()).unwrap();
        assert!(read(&universe, &text).unwrap().pattern.has_same_cells(&expected));
        for overflow in ["b", "$"].map(|letter| format!("$9999999999999999999{letter}$")) {
            let (early, late) = text.split_at(300_000);
            let error = read(&universe, &[early, overflow.as_bytes(), late].concat()).unwrap_err();
            assert!(error.to_string().contains("limit of 2^62"), "{error}");
        }
    }
}

#[test]
fn whatever_comments_are_saved_can_be_opened() {
    let universe = universe_with(256 << 20, 1);
    let glider = Document::new(Pattern::from_cells(&universe, GLIDER).unwrap());
    for (lines, length, is_whole) in
        [(100_000, 100, true), (30, 1 << 20, true), (40, 1 << 20, false)]
    {
        let notes = Notes { comments: vec!["c".repeat(length); lines], ..Notes::default() };
        let document = Document { notes, ..glider.clone() };
        for format in [Format::Rle, Format::Plaintext] {
            let mut bytes = Vec::new();
            let warnings = document.write(format, &mut bytes).unwrap();
            let kept: usize =
                read(&universe, &bytes).unwrap().notes.comments.iter().map(String::len).sum();
            assert_eq!(
                (kept == lines * length, warnings.is_empty()),
                (is_whole, is_whole),
                "{format}"
            );
        }
    }
}

#[test]
fn a_hexagonal_map_is_saved_in_86_characters_and_a_lopsided_one_is_read_with_a_warning() {
    let universe = universe();
    let lopsided = read(&universe, b"x = 1, y = 1, rule = MAPIAAAAAAAAAAAAAAAAAAAAA\no!").unwrap();
    assert!(lopsided.warnings[0].contains("Golly"));
    assert_eq!(lopsided.pattern.rule().to_string().len(), 3 + 22);
    for format in [Format::Rle, Format::Macrocell, Format::Life105] {
        let text = String::from_utf8(written(&lopsided, format)).unwrap();
        assert_eq!(text.split_once("MAP").unwrap().1.find('\n'), Some(86), "{format}");
        let again = read(&universe, text.as_bytes()).unwrap();
        assert!(again.pattern.rule() == lopsided.pattern.rule() && again.warnings.is_empty());
    }
    let even = read(&universe, b"x = 1, y = 1, rule = MAPFgFoF2gXgH5oF4B+gH4A6A\no!").unwrap();
    assert_eq!(even.warnings, [""; 0]);
}

#[test]
fn a_load_that_runs_out_of_memory_says_so_in_its_type() {
    let soup = Soup { width: 4096, height: 4096, density: 0.5, seed: 1 };
    let text = written(&Document::new(soup.generate(&universe()).unwrap()), Format::Macrocell);
    let error = read(&universe_with(1 << 20, 1), &text).unwrap_err();
    assert!(matches!(error.engine_error(), Some(Error::OutOfMemory { .. })), "{error}");
    assert_eq!(read(&universe(), b"prose").unwrap_err().engine_error(), None);
}

/// The reader is given a second piece of input only once another thread has collected.
#[test]
fn a_macrocell_reader_that_waits_for_input_stalls_nobody() {
    let universe = universe_with(4 << 20, 1);
    let (input, mut output) = std::io::pipe().unwrap();
    std::thread::scope(|scope| {
        let reader =
            scope.spawn(|| Document::read(&universe, input, "a pipe", &LoadOptions::default()));
        output.write_all(format!("[M2]\n{}", "***$\n".repeat(40_000)).as_bytes()).unwrap();
        let (done, finished) = std::sync::mpsc::channel();
        let universe = &universe;
        scope.spawn(move || {
            for seed in 0..8 {
                Soup { width: 2048, height: 2048, density: 0.5, seed }.generate(universe).unwrap();
            }
            done.send(())
        });
        // The limit only keeps a failure from hanging.
        let outcome = finished.recv_timeout(std::time::Duration::from_secs(60));
        output.write_all(b"4 1 0 0 40000\n").unwrap();
        drop(output);
        assert_eq!(outcome, Ok(()));
        assert_eq!(reader.join().unwrap().unwrap().pattern.population(), 6u8.into());
    });
}

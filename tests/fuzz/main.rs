//! Fuzzes the reader that `FUZZ_TARGET` names, or the rule parser. Whatever loads must also come
//! back the same from every writer.

#![no_main]

use std::sync::LazyLock;

use hashlife::{Document, Format, LoadOptions, Options, Rule, Universe};

/// What makes the input reach that reader; `None` for the rule parser.
static OPENING: LazyLock<Option<&str>> = LazyLock::new(|| {
    match std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target").as_str() {
        "rle" => Some(""),
        "macrocell" => Some("[M2]\n"),
        "plaintext" => Some("!\n"),
        "life105" => Some("#Life 1.05\n"),
        "life106" => Some("#Life 1.06\n"),
        "apgcode" => Some("x"),
        _ => None,
    }
});

static UNIVERSE: LazyLock<Universe> = LazyLock::new(|| {
    let mut options = Options::default();
    options.memory = Some(64 << 20);
    Universe::with_options(&options).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match *OPENING {
    Some(opening) => file(&[opening.as_bytes(), bytes].concat()),
    None => {
        if let Ok(rule) = String::from_utf8_lossy(bytes).parse::<Rule>() {
            assert_eq!(rule.to_string().parse(), Ok(rule));
        }
    }
});

fn file(bytes: &[u8]) {
    let mut options = LoadOptions::default();
    options.keep_position = true;
    let read = |bytes: &[u8]| Document::read(&UNIVERSE, bytes, "input", &options);
    let Ok(document) = read(bytes) else { return };
    let is_small = document.pattern.population() < 2000u32.into();
    let formats = [Format::Macrocell, Format::Rle, Format::Life105];
    for format in formats.into_iter().take(if is_small { 3 } else { 1 }) {
        let mut written = Vec::new();
        if document.write(format, &mut written).is_ok() {
            let again = read(&written).unwrap().pattern;
            assert!(again.has_same_cells(&document.pattern), "{format}");
            assert_eq!(again.rule(), document.pattern.rule(), "{format}");
        }
    }
}

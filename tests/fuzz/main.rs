//! Fuzzes the reader that `FUZZ_TARGET` names, or the rule parser. Whatever loads must also come
//! back the same from every writer.

#![no_main]

use std::sync::LazyLock;

use hashlife::{BigUint, Document, Format, LoadOptions, Options, Rule, Universe};

/// What makes the input reach that reader; `None` for the rule parser.
static OPENING: LazyLock<Option<&str>> = LazyLock::new(|| {
    match std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target").as_str() {
        "rle" => Some(""),
        "macrocell" => Some("[M2]\n"),
        "plaintext" => Some("!\n"),
        "life105" => Some("#Life 1.05\n"),
        "life106" => Some("#Life 1.06\n"),
        "mcell" => Some("#MCell\n"),
        "zip" => Some("PK\x03\x04"),
        "grid" => Some("x = 3, y = 3, rule = "),
        "viewer" => Some("x = 3, y = 1\n3o!\n[[ "),
        "apgcode" => Some("x"),
        "table" => Some("x = 2, y = 2, rule = A\nA$2A!\n@RULE A\n@TABLE\n"),
        "tree" => Some("x = 2, y = 2, rule = A\nA$2A!\n@RULE A\n@TREE\n"),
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
    let (pattern, is_embedded) =
        (&document.pattern, bytes.contains(&b'@') || bytes.starts_with(b"PK"));
    let is_small = pattern.state_counts().into_values().sum::<BigUint>() < 2000u32.into();
    let is_bounded = pattern.rule().grid_size() != [None; 2];
    if is_small
        && (is_embedded || is_bounded || pattern.has_pastes())
        && pattern.rule().range() < 20
    {
        let _ = pattern.advance(3u8);
    }
    // Cells outside a grid are not kept.
    if is_bounded && !document.warnings.is_empty() {
        return;
    }
    let formats = [
        (Format::Macrocell, !is_embedded),
        (Format::Rle, is_small),
        (Format::Life105, is_small && !is_embedded && pattern.rule().states() == 2),
    ];
    for (format, _) in formats.into_iter().filter(|(_, keeps_all)| *keeps_all) {
        let mut written = Vec::new();
        if document.write(format, &mut written).is_ok() {
            let again = read(&written).unwrap().pattern;
            assert!(again.has_same_cells(&document.pattern), "{format}");
            assert_eq!(again.rule(), document.pattern.rule(), "{format}");
            assert_eq!(again.has_pastes(), document.pattern.has_pastes(), "{format}");
        }
    }
}

//! Zip files.

use super::*;

const RULE: &str = "@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n";

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn open(zip: &[u8], entry: Option<&str>) -> Result<Document, LoadError> {
    let options = LoadOptions { entry: entry.map(String::from), ..LoadOptions::default() };
    Document::read(&universe(), zip, "a.zip", &options)
}

#[test]
fn the_only_pattern_opens_whatever_lies_beside_it() {
    let glider = GLIDERS[0].as_bytes();
    let zip = zipped(&[
        ("README.txt", b"A glider, for you.\nEnjoy it."),
        ("run.lua", glider),
        ("__MACOSX/._glider.rle", glider),
        ("stray.ruel", b"@RULE Stray\n@TABLE"),
        ("picture.png", b"\x89PNG\r\n\x1a\n\0\0"),
        ("deep/glider", &gzipped(glider)),
    ]);
    let document = open(&zip, None).unwrap();
    assert_eq!((cells_of(&document.pattern), document.warnings), (GLIDER.into(), vec![]));
}

#[test]
fn one_of_several_is_chosen_by_its_name() {
    let zip = zipped(&[("b/x.rle", b"2o!"), ("a/x.rle", b"o!"), ("a/\x1b[2Jy.rle", b"3o!")]);
    let refusal = open(&zip, None).unwrap_err();
    assert_eq!(refusal.entries(), ["a/x.rle", "a/\u{FFFD}[2Jy.rle", "b/x.rle"]);
    for (entry, population) in [("b/x.rle", 2u8), ("a\\x.rle", 1), ("\u{FFFD}[2Jy.rle", 3)] {
        assert_eq!(open(&zip, Some(entry)).unwrap().pattern.population(), population.into());
    }
    assert_eq!(open(&zip, Some("x.rle")).unwrap_err().entries().len(), 2);
    assert_eq!(open(&zip, Some("z.rle")).unwrap_err().entries().len(), 3);
}

#[test]
fn a_bundled_rule_wins_and_goes_into_what_is_saved() {
    let pattern = b"x = 1, y = 1, rule = WireWorld:T5\nA!";
    let zip = zipped(&[("p.rle", pattern), ("Rules/WireWorld.rule", RULE.as_bytes())]);
    let document = open(&zip, None).unwrap();
    let again = read(&universe(), &written(&document, Format::Rle)).unwrap();
    for pattern in [document.pattern, again.pattern] {
        assert_eq!((pattern.rule().states(), pattern.rule().grid_size()), (3, [Some(5); 2]));
        assert_eq!(pattern.advance(1u8).unwrap().state(&Point::default()), 2);
    }
}

#[test]
fn faults_name_the_zip_the_entry_and_the_cause() {
    let whole = zipped(&[("p.rle", b"o!")]);
    // The size that the index declares for its first entry.
    let size = memchr::memmem::find(&whole, b"PK\x01\x02").unwrap() + 24;
    let declaring =
        |bytes: u32| [&whole[..size], &bytes.to_le_bytes(), &whole[size + 4..]].concat();
    let bad_rule = [
        ("p.rle", &b"x = 1, y = 1, rule = Mine\no!"[..]),
        ("Mine.rule", b"@RULE Mine\n@TABLE\nn_states:1"),
    ];
    for (zip, cause) in [
        (zipped(&[]), "a.zip: the zip holds no pattern"),
        (zipped(&[("a.py", b"o!")]), "script, which is never run"),
        (zipped(&[("d/p.rle", b"x = 1, y = 1\nk!")]), "a.zip/d/p.rle, line 2: expected cells"),
        (zipped(&bad_rule), "Mine.rule, line 3"),
        (whole[..whole.len() - 30].into(), "damaged or cut off"),
        (declaring(2 << 30), "limit of 1 GiB"),
        (declaring(1), "larger than its declared"),
    ] {
        let error = open(&zip, None).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(open(b"o!", Some("p.rle")).unwrap_err().to_string().contains("not a zip"));
}

//! LifeViewer's and Catagolue's names and spellings.

use crate::{
    engine::tests::universe,
    format::{Document, LoadError, LoadOptions},
    rule::{Rule, RuleError, names_like, viewer_names},
};

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn in_a_file(name: &str) -> Result<Document, LoadError> {
    let text = format!("x = 1, y = 1, rule = {name}\no!");
    Document::read(&universe(), text.as_bytes(), "test", &LoadOptions::default())
}

#[test]
fn every_name_whose_family_runs_gives_its_rule() {
    let (mut running, mut refused) = (0, 0);
    for (name, spelling) in viewer_names().filter(|&(name, _)| name != "Majority") {
        match spelling.parse::<Rule>() {
            Ok(expected) => {
                assert_eq!(rule(name), expected, "{name}");
                assert_eq!(rule(&expected.to_string()), expected, "{name}");
                // An installed Golly has tables for a few of these names.
                let loaded = in_a_file(&format!("{name}:T500"))
                    .unwrap_or_else(|error| panic!("{name}: {error}"));
                let loaded = loaded.pattern.rule();
                assert!(loaded.file().is_some() || loaded.unbounded() == expected, "{name}");
                running += 1;
            }
            Err(error) => {
                let cause = match spelling {
                    "W45" => "odd Wolfram",
                    // LifeViewer's list has a letter with no count here, which Golly refuses too.
                    "234e/e3/3" => "unexpected 'e'",
                    _ => "(PCA)",
                };
                assert!(error.to_string().contains(cause), "{name}: {error}");
                assert!(in_a_file(name).unwrap_err().to_string().contains(cause), "{name}");
                refused += 1;
            }
        }
    }
    assert_eq!((running, refused), (629, 16));
}

#[test]
fn the_exact_name_comes_before_another_case_and_that_before_a_loose_one() {
    for (name, spelling) in [
        ("BoatLife", "B3-knqy/S2-n3-ey4akwy5aik6kn"),
        ("boatLife", "B3ainqy4aeq5ejn8/S2-in3-aek4aciq5ae6-c7c8"),
        ("BOATLIFE", "B3-knqy/S2-n3-ey4akwy5aik6kn"),
        ("hex life", "B2o3m56/S2-p4oH"),
        ("hexlife", "B3o/S234-o6H"),
        ("Conway--", "B3/S2-ei3"),
        ("walled-cities", "B45678/S2345"),
        ("Bugs", "B3567/S15678"),
        ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
        ("9:43 at Knight:T20", "237/34578/4:T20"),
        ("Life|Seeds", "B3/S23|B2/S"),
        ("Hex LifeHistory", "B2o3m56/S2-p4oHHistory"),
    ] {
        assert_eq!(rule(name), rule(spelling), "{name}");
    }
    assert!("hex-life".parse::<Rule>().is_err());
    assert_eq!(names_like("critt")[0].0, "Critters");
    assert_eq!(names_like("majority"), [("Majority", "R4,C0,M1,S41..81,B41..81,NM")]);
}

#[test]
fn majority_in_a_file_has_to_be_chosen() {
    let error = in_a_file("Majority:T40").unwrap_err();
    assert_eq!(error.rules(), ["R4,C0,M1,S41..81,B41..81,NM:T40,40", "B45678/S5678:T40,40"]);
    assert!(error.to_string().contains("B45678/S5678:T40,40 in LifeViewer"), "{error}");
}

#[test]
fn spellings_come_out_as_lifeviewer_reads_them() {
    for (spelled, canonical) in [
        ("b2os2m34h", "B2o/S2m34H"),
        ("B2om3-mp/S4ompH", "B2-p3o/S4H"),
        ("B2omp/S34H", "B2/S34H"),
        ("g4b2os2m34h", "2m34/2o/4H"),
        ("B2o/S2m34/C4H", "2m34/2o/4H"),
        ("b2s12ht", "B2/S12HT"),
        ("12/2/3HT", "12/2/3HT"),
        ("b54/s43xl", "B45/S34XL"),
        ("XZ/4L", "B4/SXZL"),
        ("B45/S34/C3LV", "34/45/3LV"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"),
        ("23/3 | b36s125", "B3/S23|B36/S125"),
        ("B2/S34H|B/SH", "B2/S34H|B/SH"),
        ("Life|HighLifeSuper:t8", "B3/S23|B36/S23Super:T8,8"),
        ("Life|B3/S23", "B3/S23"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g3r2b7t9s7t12", "R2,C3,M1,S7..12,B7..9,NM"),
        ("r2b0010c0s000370z", "R2,C0,S0,5-7,9-10,B7-8,13"),
    ] {
        assert_eq!(rule(spelled).to_string(), canonical);
    }
}

#[test]
fn a_family_that_is_lacking_is_named_and_a_malformed_rule_says_why() {
    let refusal = |text: &str| in_a_file(text).unwrap_err().rule_error().cloned().unwrap();
    for (text, family) in [
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", "PCA"),
        ("R2,C2,S5-9,B7-8History", "rule with History"),
        ("R2,C2,S5-9,B7-8|R2,C2,S6-9,B8History", "rule with History"),
        ("Bosco's RuleSuper", "rule with Super"),
        ("3D5..7/6", "three-dimensional"),
        ("34/045/3L", "Generations rule with B0"),
    ] {
        assert!(
            matches!(refusal(text), RuleError::Unsupported { family: found, .. } if found.contains(family)),
            "{text}"
        );
    }
    for (text, cause) in [
        ("M0,1,2", "sixteen numbers"),
        ("M1,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "starts with 0"),
        ("B4/S3LE", "4 neighbours"),
        ("B1o/S2H", "cannot follow 1"),
        ("B3/S23|B2/S34H", "one family"),
        ("B3/S23|B03/S2", "B0"),
        ("Life|Life|Seeds", "two parts"),
        ("BBM:T9,8", "even sides"),
        ("BBM:K8*,8", "plane (P) or a torus"),
        ("B45/S34LHistory", "not a Margolus or a triangular"),
        ("r2b10c0s370", "6 hex digits"),
    ] {
        assert!(
            matches!(refusal(text), RuleError::Malformed { cause: found, .. } if found.contains(cause)),
            "{text}: {}",
            refusal(text)
        );
    }
}

#[test]
fn icons_are_read_at_their_largest_and_the_last_serves_the_rest() {
    let picture = |rows: &[&str]| {
        let header = format!("{} {} 2 1", rows[0].len(), rows.len());
        let lines = [&header[..], ". c #000000", "A c #FFFF80800000"]
            .into_iter()
            .chain(rows.iter().copied());
        format!(
            "XPM\n/* a remark */\n{}",
            String::from_iter(lines.map(|line| format!("\"{line}\"\n")))
        )
    };
    let with_icons = |icons: &str| {
        let text = format!(
            "x = 0, y = 0, rule = T\n!\n@RULE T\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n@ICONS\n{icons}"
        );
        Document::read(&universe(), text.as_bytes(), "", &LoadOptions::default())
            .unwrap()
            .pattern
            .rule()
            .clone()
    };
    let both = with_icons(&(picture(&["A"]) + &picture(&["A.", "..", "..", ".A"])));
    let (icons, orange) = (both.icons().unwrap(), [255, 128, 0]);
    assert_eq!(
        (icons.side, icons.is_coloured, icons.of_state(1)[0], icons.of_state(3)[3]),
        (2, true, orange, orange)
    );
    assert!(with_icons("circles").icons().is_some_and(|icons| !icons.is_coloured));
    assert!(with_icons(&picture(&["A.", "B"])).icons().is_none());

    let machine = rule("Nobili32");
    let pictures = hashbrown::HashSet::<_>::from_iter(
        (1..32).map(|state| machine.icons().unwrap().of_state(state)),
    );
    assert_eq!(pictures.len(), 31);
}

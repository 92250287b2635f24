//! Patterns in the fragment of an address: `#acorn`, `#xq4_153`, or
//! `#rle=bo$2bo$3o!&rule=B3/S23&pos=-1,-1&gen=0&view=0,0,4`, of which only `rle` is needed.
//! Any LifeViewer script follows the cells. With `&embed`, a page shows only the board.
//! `#puzzle=` is followed by the text of a puzzle, packed.

use super::{Source, puzzle};
use crate::{
    count,
    engine::Point,
    format::{Document, Format, apgcode::is_apgcode},
    library,
    rule::Rule,
};

/// Browsers take more, but forums and mail programs do not.
pub(super) const MAX_BYTES: usize = 32_000;
const TOO_LARGE: &str = "This pattern is too large for a link: save it as a file";

pub(crate) struct Link {
    pub source: Source,
    /// The middle cell and the zoom.
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    pub view: Option<(Point, f64)>,
}

/// A page's address, and what is to lead there.
#[derive(Clone, Debug)]
pub(crate) struct LinkTarget {
    pub address: String,
    /// The HTML of an `iframe`, and not a bare link.
    pub is_embedded: bool,
}

impl LinkTarget {
    pub fn text_for(
        &self,
        document: Document,
        middle: &Point,
        zoom: f64,
    ) -> Result<String, &'static str> {
        // A script's own view suits a frame of another size, and goes on from there.
        let has_view = document.notes.show().is_some_and(|show| show.has_view());
        let view = (!has_view).then_some((middle, zoom));
        let link = format!("{}#{}", self.address, fragment(document, view)?);
        if !self.is_embedded {
            return Ok(link);
        }
        let source = format!("{link}&embed").replace('&', "&amp;").replace('"', "&quot;");
        Ok(format!(
            r#"<iframe src="{source}" width="560" height="480" loading="lazy" title="A cellular automaton"></iframe>"#
        ))
    }
}

/// `view` is the middle cell and the zoom.
fn fragment(document: Document, view: Option<(&Point, f64)>) -> Result<String, &'static str> {
    let mut scripted = Document::new(document.pattern);
    document.notes.show().inspect(|show| scripted.notes.set_show(show));
    let pattern = &scripted.pattern;
    // The rule's file goes along, since whoever follows the link may not have it.
    let rule_file = pattern.rule().unshared_file().map(|file| format!("\n{}", file.essentials()));

    // A full slice refuses more, which ends the writing early.
    let mut buffer =
        vec![0; MAX_BYTES + pattern.rule().travelling_file().map_or(0, |file| file.text.len() + 2)];
    let capacity = buffer.len();
    let mut room = &mut buffer[..];
    let generation = pattern.generation().clone();
    scripted.write(Format::Rle, &mut room).map_err(|_| TOO_LARGE)?;
    let length = capacity - room.len();
    let text = String::from_utf8_lossy(&buffer[..length]);
    let mut lines = text.lines();
    let above = lines.clone().take_while(|line| line.starts_with('#'));
    let script = String::from_iter(above.filter_map(|line| line.strip_prefix("#C")));
    let position =
        lines.clone().next().and_then(|line| line.split_once("Pos=")?.1.split(' ').next());
    let rule = lines.find(|line| line.starts_with('x')).and_then(|line| line.split_once("rule = "));
    let mut fields = form_urlencoded::Serializer::new(String::new());
    let cells = String::from_iter(lines.take_while(|line| !line.is_empty()));
    fields.append_pair("rle", &(cells + &script + &rule_file.unwrap_or_default()));
    fields.extend_pairs(rule.map(|(_, rule)| ("rule", rule)));
    fields.extend_pairs(position.map(|position| ("pos", position)));
    fields.extend_pairs((generation.bits() > 0).then(|| ("gen", generation.to_string())));
    fields.extend_pairs(view.map(|(Point { x, y }, zoom)| ("view", format!("{x},{y},{zoom:.3}"))));
    // Commas are safe in a fragment, and easier to read.
    let fragment = fields.finish().replace("%2C", ",");
    if fragment.len() > MAX_BYTES { Err(TOO_LARGE) } else { Ok(fragment) }
}

/// The fragment of a text that is nothing but an address.
pub(super) fn fragment_of(text: &str) -> Option<&str> {
    let (address, fragment) = text.trim().split_once('#')?;
    let is_address = address.starts_with("http://") || address.starts_with("https://");
    (is_address && !text.trim().contains(char::is_whitespace)).then_some(fragment)
}

/// A `+` stands for a blank in a form, but is part of rules such as `Life:T30+2,20`.
fn rule_in(fragment: &str, cells: &str) -> Option<String> {
    let [literal, blanked] = [fragment.replace('+', "%2B"), fragment.into()].map(|fragment| {
        let mut fields = form_urlencoded::parse(fragment.as_bytes());
        fields.find(|(key, _)| key == "rule").map(|(_, rule)| rule.into_owned())
    });
    let (literal, blanked) = literal.zip(blanked)?;
    let (name, grid) = literal.split_at(literal.find(':').unwrap_or(literal.len()));
    let blanked = &blanked[..name.len()];
    let is_known =
        |name: &str| name.parse::<Rule>().is_ok() || cells.contains(&format!("@RULE {name}\n"));
    Some(format!("{}{grid}", if !is_known(name) && is_known(blanked) { blanked } else { name }))
}

/// A fragment is never taken for the name of a file.
pub(crate) fn parse(fragment: &str) -> Result<Link, &'static str> {
    let fields = Vec::from_iter(form_urlencoded::parse(fragment.as_bytes()));
    let field = |name| fields.iter().find(|(key, _)| key == name).map(|(_, value)| value);
    let text = |text: String| Source::Text { origin: "the link".into(), text: text.into() };
    let source = match (
        field("rle"),
        fields.iter().map(|(key, _)| key.trim()).find(|&key| key != "embed"),
    ) {
        _ if let Some(packed) = field("puzzle") => text(puzzle::unpack(packed)?),
        (Some(cells), _) => {
            let extended = [("Pos", field("pos")), ("Gen", field("gen"))];
            let extended = String::from_iter(
                extended.into_iter().filter_map(|(key, value)| Some(format!(" {key}={}", value?))),
            );
            let rule = rule_in(fragment, cells).unwrap_or_else(|| "B3/S23".into());
            text(format!("#CXRLE{extended}\nx = 0, y = 0, rule = {rule}\n{cells}"))
        }
        (None, Some(name)) if library::find(name).is_some() => Source::Library(name.into()),
        (None, Some(code)) if is_apgcode(code) => text(code.into()),
        _ => {
            return Err(
                "This link has no pattern: it needs a library name, an apgcode or rle= after its #",
            );
        }
    };
    let view = field("view").and_then(|view| {
        let (cell, zoom) = view.rsplit_once(',')?;
        let [x, y] = count::parse_signed_list(cell)?.try_into().ok()?;
        Some((Point { x, y }, zoom.parse().ok().filter(|zoom: &f64| zoom.is_finite())?))
    });
    Ok(Link { source, view })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{Pattern, tests::universe},
        format::LoadOptions,
    };

    #[test]
    fn a_link_brings_back_the_cells_rule_generation_and_view() {
        let (universe, middle) = (universe(), Point::new(-7, 1_000_000));
        let texts = [
            "x = 0, y = 0\n!",
            "#CXRLE Pos=-90,4000 Gen=12\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
            "x = 3, y = 1, rule = LifeHistory\nABC!",
            "x = 3, y = 1, rule = B3/S23:T30+2,20\n3o!",
            "x = 3, y = 1, rule = R2,C0,S2-3,B3,N+\n3o!",
        ];
        let gun = Document::from_library(&universe, "gosper-glider-gun").unwrap().pattern;
        let read = |text: &str| {
            Document::read(&universe, text.as_bytes(), "", &LoadOptions::default()).unwrap()
        };
        for pattern in texts.map(|text| read(text).pattern).into_iter().chain(gun.advance(900u32)) {
            let link = fragment(Document::new(pattern.clone()), Some((&middle, -2.5))).unwrap();
            assert!(
                link.bytes().all(|c| c.is_ascii_alphanumeric() || b"=&,.-_%*+".contains(&c)),
                "{link}"
            );
            let Link { source, view } = parse(&link).unwrap();
            let opened = source.load(&universe, &LoadOptions::default()).unwrap();
            assert!(opened.pattern.has_same_cells(&pattern), "{link}");
            assert_eq!(
                (opened.pattern.rule(), opened.pattern.generation()),
                (pattern.rule(), pattern.generation())
            );
            assert_eq!((view, opened.warnings), (Some((middle.clone(), -2.5)), vec![]), "{link}");
        }
        assert!(
            fragment(Document::new(gun.advance(1_000_000u32).unwrap()), None)
                .unwrap_err()
                .contains("too large")
        );
    }

    #[test]
    fn a_link_holds_a_rule_that_came_from_a_file_and_can_be_pasted() {
        let (universe, folder) = (universe(), tempfile::tempdir().unwrap());
        let table = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n000011 # east";
        let icons = "\"..A..\"\n".repeat(10_000);
        std::fs::write(folder.path().join("My Rule.rule"), format!("{table}\n@ICONS\n{icons}"))
            .unwrap();
        let rule = Rule::find("My Rule", &[folder.path().into()]).unwrap();
        let seed = Pattern::from_cells(&universe, [(0, 0)]).unwrap().numbered_for(rule);
        let link =
            format!("https://example.org/life/#{}\n", fragment(Document::new(seed), None).unwrap());
        let opened = Source::pasted(link.into()).load(&universe, &LoadOptions::default()).unwrap();
        assert_eq!(opened.pattern.advance(5u8).unwrap().population(), 6u8.into());
    }

    #[test]
    fn a_plus_in_a_typed_rule_is_a_blank_only_within_a_name() {
        for (typed, rule) in [
            ("Life:T30+2,20", "B3/S23:T30+2,20"),
            ("R2,C0,S2-3,B3,N+", "R2,C0,S2-3,B3,N+"),
            ("MAPFgFoF2gXgH5oF4B+gH4A6A", "MAPFgFoF2gXgH5oF4B+gH4A6A"),
            ("Star+Wars:T30+2,20", "345/2/4:T30+2,20"),
        ] {
            let source = parse(&format!("rle=o!&rule={typed}")).unwrap().source;
            let opened = source.load(&universe(), &LoadOptions::default()).unwrap();
            assert_eq!(*opened.pattern.rule(), rule.parse().unwrap());
        }
    }

    #[test]
    fn a_typed_link_names_a_pattern_and_never_a_file() {
        let population = |link: &str| {
            let Link { source, .. } = parse(link).ok()?;
            u32::try_from(
                source.load(&universe(), &LoadOptions::default()).ok()?.pattern.population(),
            )
            .ok()
        };
        for (link, cells) in [
            ("acorn", Some(7)),
            ("Gosper%20glider%20gun&view=1,2,NaN", Some(36)),
            ("xq4_153&view=1,2", Some(5)),
            ("rle=bo$2bo$3o!&view=1e400,0,1", Some(5)),
            ("rle=3o!&rule=B9", None),
            ("Cargo.toml", None),
            ("-", None),
            ("%FF&=", None),
        ] {
            assert_eq!(population(link), cells, "{link}");
        }
    }
}

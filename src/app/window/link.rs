//! Patterns in the fragment of an address: `#acorn`, `#xq4_153`, or
//! `#rle=bo$2bo$3o!&rule=B3/S23&pos=-1,-1&gen=0&view=0,0,4`, of which only `rle` is needed.

use bevy::prelude::*;

use super::{
    Phase, UserAction,
    camera::{Aim, View},
    notices::Notices,
};
use crate::{
    app::{
        simulation::{Request, SimulationEvent},
        task::TaskError,
    },
    count,
    engine::{Pattern, Point},
    format::{Document, Format, apgcode::is_apgcode},
    library,
    source::Source,
};

/// Browsers take more, but forums and mail programs do not.
const MAX_BYTES: usize = 32_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open.in_set(Phase::Sample));
}

/// Where links lead. Only a page has one.
#[derive(Resource)]
pub(super) struct PageAddress(pub String);

pub(super) fn fragment(pattern: Pattern, aim: &Aim) -> Result<String, TaskError> {
    let too_large = || TaskError::new("This pattern is too large for a link: save it as a file");
    // A full slice refuses more, which ends the writing early.
    let mut buffer = vec![0; MAX_BYTES];
    let mut room = &mut buffer[..];
    let generation = pattern.generation().clone();
    Document::new(pattern).write(Format::Rle, &mut room).map_err(|_| too_large())?;
    let length = MAX_BYTES - room.len();
    let text = String::from_utf8_lossy(&buffer[..length]);
    let mut lines = text.lines();
    let position =
        lines.clone().next().and_then(|line| line.split_once("Pos=")?.1.split(' ').next());
    let rule = lines.find(|line| line.starts_with('x')).and_then(|line| line.split_once("rule = "));
    // Any rule file follows the cells, and needs its line ends.
    let rest = Vec::from_iter(lines).join("\n");
    let (cells, below) = rest.split_once('!').unwrap_or((&rest, ""));

    let mut fields = form_urlencoded::Serializer::new(String::new());
    fields.append_pair("rle", &format!("{}!{below}", cells.replace('\n', "")));
    fields.extend_pairs(rule.map(|(_, rule)| ("rule", rule)));
    fields.extend_pairs(position.map(|position| ("pos", position)));
    fields.extend_pairs((generation.bits() > 0).then(|| ("gen", generation.to_string())));
    let Point { x, y } = aim.nearest_corner();
    // Commas are safe in a fragment, and easier to read.
    let fragment = format!("{}&view={x},{y},{:.3}", fields.finish().replace("%2C", ","), aim.zoom);
    if fragment.len() > MAX_BYTES { Err(too_large()) } else { Ok(fragment) }
}

/// It is never the name of a file.
fn parse(fragment: &str) -> Result<(Source, Option<Aim>), &'static str> {
    let fields = Vec::from_iter(form_urlencoded::parse(fragment.as_bytes()));
    let field = |name| fields.iter().find(|(key, _)| key == name).map(|(_, value)| value);
    let text = |text: String| Source::Text { origin: "the link".into(), text: text.into() };
    let source = match (field("rle"), fields.first().map(|(key, _)| key.trim())) {
        (Some(cells), _) => {
            let extended = [("Pos", field("pos")), ("Gen", field("gen"))];
            let extended = String::from_iter(
                extended.into_iter().filter_map(|(key, value)| Some(format!(" {key}={}", value?))),
            );
            let rule = field("rule").map_or("B3/S23", |rule| rule);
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
    let aim = field("view").and_then(|view| {
        let (cell, zoom) = view.rsplit_once(',')?;
        let [x, y] = count::parse_signed_list(cell)?.try_into().ok()?;
        Aim::at_corner(&Point { x, y }, zoom.parse().ok()?)
    });
    Ok((source, aim))
}

fn open(
    mut actions: MessageReader<UserAction>,
    mut events: MessageReader<SimulationEvent>,
    mut view: ResMut<View>,
    mut notices: ResMut<Notices>,
    mut requests: MessageWriter<Request>,
    mut loading: Local<Option<(Source, Option<Aim>)>>,
) {
    for event in events.read() {
        if let SimulationEvent::Loaded { source, .. } = event {
            view.opening_aim = loading.take_if(|(ours, _)| ours == source).and_then(|(_, aim)| aim);
        }
    }
    for action in actions.read() {
        let UserAction::OpenLink(fragment) = action else { continue };
        match parse(fragment) {
            Ok(link) => _ = requests.write(Request::Load(loading.insert(link).0.clone())),
            Err(cause) => notices.complain(cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::tests::universe, format::LoadOptions};

    #[test]
    fn a_link_brings_back_the_cells_rule_generation_and_view() {
        let (universe, aim) =
            (universe(), Aim::at_corner(&Point::new(-7, 1_000_000), -2.5).unwrap());
        let texts = [
            "x = 0, y = 0\n!",
            "#CXRLE Pos=-90,4000 Gen=12\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
            "x = 3, y = 1, rule = LifeHistory\nABC!",
            "x = 3, y = 1, rule = B3/S23:T30+2,20\n3o!",
            "x = 3, y = 1, rule = R2,C0,S2-3,B3,N+\n3o!",
        ];
        let gun = Document::from_library(&universe, "gosper-glider-gun").unwrap().pattern;
        let read = |text: &str| Document::read(&universe, text.as_bytes(), "", &default()).unwrap();
        for pattern in texts.map(|text| read(text).pattern).into_iter().chain(gun.advance(900u32)) {
            let link = fragment(pattern.clone(), &aim).unwrap();
            assert!(
                link.bytes().all(|c| c.is_ascii_alphanumeric() || b"=&,.-_%*+".contains(&c)),
                "{link}"
            );
            let (source, view) = parse(&link).unwrap();
            let opened = source.load(&universe, &LoadOptions::default()).unwrap();
            assert!(opened.pattern.has_same_cells(&pattern), "{link}");
            assert_eq!(
                (opened.pattern.rule(), opened.pattern.generation()),
                (pattern.rule(), pattern.generation())
            );
            assert_eq!((view, opened.warnings), (Some(aim.clone()), vec![]), "{link}");
        }
        assert!(
            fragment(gun.advance(1_000_000u32).unwrap(), &aim)
                .unwrap_err()
                .message
                .contains("too large")
        );
    }

    #[test]
    fn a_typed_link_names_a_pattern_and_never_a_file() {
        let population = |link: &str| {
            let (source, aim) = parse(link).ok()?;
            assert_eq!(aim, None, "{link}");
            u32::try_from(source.load(&universe(), &default()).ok()?.pattern.population()).ok()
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

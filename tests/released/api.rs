//! A program that uses the whole public API of the first release. It must go on compiling and
//! passing as it is: a change that needs an edit here breaks other people's programs too.

use std::{
    fmt::{Debug, Display},
    hash::Hash,
    num::NonZeroUsize,
    process::ExitCode,
};

use hashlife::{
    BigInt, BigUint, Control, Document, Error, Format, Kernel, LoadError, LoadOptions, Notes,
    Options, Pattern, Point, Raster, Rect, Rule, RuleError, Runner, SaveError, Soup, Symmetry,
    Universe, Viewport,
};

type Outcome = Result<(), Box<dyn std::error::Error>>;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn universe() -> Result<Universe, Error> {
    let mut options = Options::default();
    (options.memory, options.threads, options.kernel) =
        (Some(16usize << 20), NonZeroUsize::new(2), Kernel::Portable);
    Universe::with_options(&options)
}

#[test]
fn the_types_keep_their_traits_and_variants() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn value<T: Clone + Debug + Eq + Send + Sync>() {}
    fn key<T: Hash>() {}
    fn copied<T: Copy + Debug + PartialEq>() {}
    fn default<T: Default>() {}
    fn shown<T: Display>() {}
    fn error<T: std::error::Error + Send + Sync + 'static>() {}
    fn sent<T: Debug + Send>() {}
    let _ = [
        shared::<Universe>,
        shared::<Pattern>,
        shared::<Document>,
        shared::<Control>,
        shared::<Options>,
        shared::<LoadOptions>,
    ];
    let _ = [
        value::<Point>,
        value::<Rect>,
        value::<Viewport>,
        value::<Raster>,
        value::<Notes>,
        value::<Rule>,
        value::<Error>,
        value::<LoadError>,
        value::<RuleError>,
        value::<Format>,
        value::<Kernel>,
        value::<Symmetry>,
    ];
    let _ = [
        key::<Point>,
        key::<Rect>,
        copied::<Soup>,
        copied::<Format>,
        copied::<Kernel>,
        copied::<Symmetry>,
        sent::<Runner>,
    ];
    let _ =
        [default::<Point>, default::<Raster>, default::<Notes>, shown::<Format>, shown::<Kernel>];
    let _ = [error::<Error>, error::<LoadError>, error::<SaveError>, error::<RuleError>];
    let _: fn() -> ExitCode = hashlife::main;
    let _ = [
        Error::OutOfMemory { budget: 1usize },
        Error::TooWide,
        Error::TooLong,
        Error::Cancelled,
        Error::KernelUnavailable(Kernel::Avx2),
        Error::ForeignPattern,
    ];
    let _ = [
        SaveError::UnknownSuffix,
        SaveError::TooBig(Format::Rle),
        SaveError::Io(std::io::ErrorKind::Other.into()),
    ];
    let _: SaveError = std::io::Error::other("").into();
    let kernels = [Kernel::default(), Kernel::Auto, Kernel::Portable, Kernel::Avx2, Kernel::Avx512];
    assert_eq!(kernels[0], kernels[1]);
}

#[test]
fn patterns_are_edited_and_measured() -> Outcome {
    let universe = universe()?;
    assert!(
        universe.memory_used() <= universe.memory_budget() && Universe::new()?.memory_budget() > 0
    );
    let glider = Pattern::from_cells(&universe, GLIDER)?;
    let bounds: Rect = glider.bounds().ok_or("no bounds")?;
    assert_eq!(
        bounds,
        Rect::spanning(Point::new(2, 2), Point { x: BigInt::ZERO, y: BigInt::ZERO })
    );
    assert_eq!(
        &(bounds.max() - bounds.min()) + &Point::new(1, 1),
        Point::new(bounds.width(), bounds.height())
    );
    assert!(bounds.contains(&Point::default()) && !glider.is_alive(&Point::default()));
    assert!(glider.advance(4u8)?.has_same_cells(&glider.translate(&Point::new(1, 1))?));

    let solid = Pattern::empty(glider.universe()).fill(&bounds)?;
    assert_eq!(solid.difference(&glider)?.population(), BigUint::from(4u8));
    assert!(solid.union(&glider)?.crop(&bounds)?.clear(&bounds)?.is_empty());
    assert_eq!(glider.set_cell(&Point::default(), true)?.population(), 6u8.into());
    let turned = glider.transform(Symmetry::CLOCKWISE)?.transform(Symmetry::ANTICLOCKWISE)?;
    assert!(turned.has_same_cells(&glider));
    let all: [Symmetry; 8] = Symmetry::ALL;
    assert!(all.contains(&Symmetry::FLIP_X) && all.contains(&Symmetry::FLIP_Y));

    let viewport = Viewport {
        corner: Viewport::pixel_of(bounds.min(), 0),
        shift: 0u32,
        width: 3u16,
        height: 3u16,
    };
    assert_eq!(viewport, Viewport::centred_on(&Point::new(1, 1), 0, 3, 3));
    let raster = glider.rasterise(&viewport);
    assert_eq!(raster.rows().next(), Some(&[0, 255, 0][..]));
    assert!(raster.shades().iter().all(|&shade| shade == 0 || shade >= Raster::FAINTEST));

    let soup = Soup { width: 16u32, height: 16u32, density: 0.5f64, seed: 7u64 };
    assert_eq!(soup.generate(&universe)?.population(), 133u32.into());
    Ok(())
}

#[test]
fn runners_advance_and_rules_parse() -> Outcome {
    let acorn = Document::from_library(&universe()?, "acorn")?.pattern;
    let (mut runner, control) = (Runner::new(acorn.with_generation(10u8)?), Control::default());
    runner.advance(&5206u32.into(), &control)?;
    assert_eq!((runner.population()?, runner.generation()), (633u32.into(), &5216u32.into()));
    assert_eq!(runner.bounds()?, runner.pattern()?.bounds());
    let _: Option<BigUint> = control.generation();
    control.cancel();
    let mut cone =
        Runner::for_region(acorn.clone(), acorn.bounds().ok_or("no bounds")?, &99u8.into());
    assert!(
        control.is_cancelled() && cone.advance(&99u8.into(), &control) == Err(Error::Cancelled)
    );

    assert!(Rule::default().is_life() && acorn.rule().is_life());
    assert_eq!(acorn.with_rule("HighLife".parse()?)?.rule().to_string(), "B36/S23");
    let cause = |error: RuleError| match error {
        RuleError::Unsupported { rule, family } => rule + family,
        RuleError::Malformed { rule, cause } => rule + &cause,
        _ => String::new(),
    };
    assert!("B9".parse::<Rule>().map_err(cause).is_err_and(|cause| cause.starts_with("B9")));
    Ok(())
}

#[test]
fn documents_are_read_and_written() -> Outcome {
    let (universe, folder) = (universe()?, tempfile::tempdir()?);
    let mut document = Document::new(Pattern::from_cells(&universe, GLIDER)?);
    (document.notes.name, document.notes.author) = (Some("A".into()), Some("B".into()));
    document.notes.comments = vec![String::from("C")];
    let mut options = LoadOptions::default();
    (options.rule, options.keep_position, options.control) =
        (Some(Rule::default()), true, Control::default());
    for (name, format) in [
        ("a.rle", Format::Rle),
        ("a.mc.gz", Format::Macrocell),
        ("a.cells", Format::Plaintext),
        ("a.lif", Format::Life105),
    ] {
        let path = folder.path().join(name);
        assert_eq!(Format::of_path(&path), Some(format));
        let mut text = Vec::new();
        let warnings: [Vec<String>; 3] = [
            document.save(&path)?,
            document.save_as(&path, format)?,
            document.write(format, &mut text)?,
        ];
        assert!(warnings.concat().is_empty());
        for again in [
            Document::load(&universe, &path, &options)?,
            Document::read(&universe, &text[..], name, &options)?,
        ] {
            assert!(again.pattern.has_same_cells(&document.pattern) && again.warnings.is_empty());
            assert_eq!(
                (again.notes, again.pattern.generation()),
                (document.notes.clone(), &BigUint::ZERO)
            );
        }
    }
    let refusal = Document::read(&universe, &b"x = 1, y = 1\n2k!"[..], "post", &options).err();
    assert_eq!(refusal.and_then(|error| error.line()), Some(2u64));
    Ok(())
}

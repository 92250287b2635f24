//! The waits that a user of the window feels.

use std::{hint::black_box, time::Instant};

use hashlife::{Document, LoadOptions, Pattern, Point, Rect, Universe, Viewport};

use crate::{
    peers::hashlife_with,
    process::{print_heading, race, ratio},
    workloads::{Setup, Workload, present},
};

fn median_milliseconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [(); 5].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    });
    times.sort_by(f64::total_cmp);
    times[2]
}

/// The middle of the most populous square, found by halving: the slowest place to draw.
fn crowded_spot(pattern: &Pattern) -> Point {
    let mut rect = pattern.bounds().unwrap();
    while rect.width().max(rect.height()) > 256u32.into() {
        let (min, max) = (rect.min(), rect.max());
        let middle = Point::new((&min.x + &max.x) / 2, (&min.y + &max.y) / 2);
        let corners = [
            min.clone(),
            max.clone(),
            Point::new(min.x.clone(), max.y.clone()),
            Point::new(max.x.clone(), min.y.clone()),
        ];
        let quarters = corners.map(|corner| Rect::spanning(corner, middle.clone()));
        rect = quarters
            .into_iter()
            .max_by_key(|quarter| pattern.crop(quarter).unwrap().population())
            .unwrap();
    }
    rect.min().clone()
}

pub fn raster(setup: &Setup) -> Vec<String> {
    print_heading(&["1920x1080 view of", "Slowest zoom, cells a pixel", "Milliseconds"]);
    let giant = |name| Workload::new(setup.conformance.join(format!("giants/{name}.mc.gz")), None);
    for workload in present(["caterpillar", "gemini", "pi", "waterbear"].map(giant).into()) {
        let pattern =
            Document::load(&Universe::new().unwrap(), &workload.file, &LoadOptions::default())
                .unwrap()
                .pattern;
        black_box(pattern.population());
        let spot = crowded_spot(&pattern);
        let time_at = |shift| {
            median_milliseconds(|| {
                pattern.rasterise(&Viewport::centred_on(&spot, shift, 1920, 1080))
            })
        };
        let (shift, slowest) = (0..24)
            .map(|shift| (shift, time_at(shift)))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap();
        println!(
            "| {} | {} | {slowest:.1} |",
            workload.name.trim_start_matches("load "),
            1u32 << shift
        );
    }
    Vec::new()
}

pub fn time_travel(_: &Setup) -> Vec<String> {
    const FAR: u64 = 1_000_000_000_000;
    let mut populations = Vec::new();
    // With nothing remembered and no checkpoint but the start, this is the timeline's worst case.
    let back = median_milliseconds(|| {
        let gun = Document::from_library(&Universe::new().unwrap(), "gun").unwrap().pattern;
        populations = [FAR, FAR - 1]
            .map(|generation| gun.advance(generation).unwrap().population().to_string())
            .into();
    });
    println!(
        "The gun to 1e12 and a step back, from nothing: {back:.1} ms, with {populations:?} cells"
    );
    let whole = "--soup 4096x4096 --seed 1 --gens 500";
    let [region, whole] = race(
        [format!("{whole} --region 2000,2000,128,128"), whole.into()]
            .map(|run| Some(hashlife_with(&run))),
    );
    let share = ratio(&region, &whole).unwrap_or(f64::NAN);
    println!(
        "A 128x128 region of a 4096² soup at +500: {region} s, or {share:.2} of the whole run's {whole} s"
    );
    Vec::from_iter(
        (populations != ["166666666713", "166666666707"]).then(|| "the gun at 1e12".into()),
    )
}

//! hashlife beside its peers.

use hashlife::{Document, LoadOptions, Universe};

use crate::{
    peers::{bgolly, gol_engines, hashlife, lifelib},
    process::{disagreement, faster, geometric_mean, print_heading, race, ratio, times},
    workloads::{Setup, Workload, present},
};

fn print_mean(ratios: &[f64]) {
    let mean = geometric_mean(ratios);
    println!("\nGeometric mean against bgolly, over {} workloads: {mean:.1}x", ratios.len());
}

pub fn twelve(setup: &Setup) -> Vec<String> {
    let (mut ratios, mut faults, mut dissents) = (Vec::new(), Vec::new(), Vec::new());
    let mut with_avx2 = Vec::new();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    print_heading(&[
        "Workload",
        "hashlife",
        "bgolly HashLife",
        "bgolly QuickLife",
        "lifelib",
        "gol_engines",
        "Against bgolly",
        "With AVX2",
        "Against the others",
        "Peak MB",
        "bgolly HashLife MB",
    ]);
    for workload in setup.twelve() {
        let macrocell = setup.scratch.path().join("peer.mc");
        let document =
            Document::load(&Universe::new().unwrap(), &workload.file, &LoadOptions::default());
        Document::new(document.unwrap().pattern).save(&macrocell).unwrap();
        let outcomes = race([
            hashlife(&workload, ""),
            hashlife(&workload, "--kernel avx2"),
            bgolly(&workload, "HashLife"),
            bgolly(&workload, "QuickLife"),
            lifelib(&workload, &macrocell),
            gol_engines(&workload, &macrocell, 1),
            gol_engines(&workload, &macrocell, cores),
        ]);
        // bgolly is the judge. A peer that differs from it is reported, and its time still counts.
        faults.extend(disagreement(&workload.name, &outcomes[..4]));
        dissents.extend(disagreement(&workload.name, &outcomes));
        let [ours, avx2, hashed, quick, lifelib, serial, parallel] = outcomes;
        let engines = faster(serial, parallel);
        let [golly, avx2] =
            [&ours, &avx2].map(|ours| ratio(&faster(hashed.clone(), quick.clone()), ours));
        with_avx2.extend(avx2);
        let others = times(ratio(&faster(lifelib.clone(), engines.clone()), &ours));
        ratios.extend(golly);
        println!(
            "| {} | {ours} | {hashed} | {quick} | {lifelib} | {engines} | {} | {} | {others} | {} | {} |",
            workload.name,
            times(golly),
            times(avx2),
            ours.peak(),
            hashed.peak(),
        );
    }
    print_mean(&ratios);
    println!("With AVX2: {:.1}x", geometric_mean(&with_avx2));
    dissents.iter().for_each(|dissent| println!("Populations differ, in the order run: {dissent}"));
    faults
}

pub fn classics(setup: &Setup) -> Vec<String> {
    let runs = [("PRIMES.LIF", 18), ("PUFTRAIN.LIF", 18), ("LINEPUF.LIF", 14)];
    let workload = |(file, exponent)| {
        Workload::new(setup.conformance.join("lifep").join(file), Some(exponent))
    };
    against_bgolly(runs.map(workload).into(), false)
}

pub fn files(setup: &Setup) -> Vec<String> {
    let loads = [setup.conformance.join("giants/caterpillar.mc.gz"), setup.soup(4096, "B3/S23")];
    let mut faults = against_bgolly(loads.map(|file| Workload::new(file, None)).into(), true);
    println!();
    let rules =
        ["B3/S2-i34q", "B36/S23"].map(|rule| Workload::new(setup.soup(1024, rule), Some(10)));
    faults.extend(against_bgolly(rules.into(), false));
    faults
}

/// A giant that is bound by memory, and single steps that are too short to share.
pub fn hard(setup: &Setup) -> Vec<String> {
    let soup = Workload::new(setup.soup(768, "B3/S23"), Some(11)).singly();
    print_heading(&["Workload", "hashlife", "bgolly", "Ratio"]);
    let row = |workload: &Workload| {
        let algorithm = if workload.singly { "QuickLife" } else { "HashLife" };
        let outcomes = race([hashlife(workload, ""), bgolly(workload, algorithm)]);
        let [ours, theirs] = &outcomes;
        println!("| {} | {ours} | {theirs} | {} |", workload.name, times(ratio(theirs, ours)));
        disagreement(&workload.name, &outcomes)
    };
    present(vec![setup.gemini(14), soup]).iter().filter_map(row).collect()
}

/// On a bounded grid bgolly's `step` goes one generation, whatever it is asked for.
pub fn torus(setup: &Setup) -> Vec<String> {
    print_heading(&["Workload", "hashlife", "bgolly QuickLife", "Ratio"]);
    let workload = Workload::new(setup.soup(1024, "B3/S23:T1024,1024"), Some(12));
    let singly = workload.clone().singly();
    let outcomes = race([hashlife(&workload, ""), bgolly(&singly, "QuickLife")]);
    let faults = Vec::from_iter(disagreement(&workload.name, &outcomes));
    let [ours, quick] = outcomes;
    println!("| {} | {ours} | {quick} | {} |", workload.name, times(ratio(&quick, &ours)));
    faults
}

fn against_bgolly(workloads: Vec<Workload>, with_quicklife: bool) -> Vec<String> {
    let (mut ratios, mut faults) = (Vec::new(), Vec::new());
    print_heading(&[
        "Workload",
        "hashlife",
        if with_quicklife { "bgolly's faster" } else { "bgolly HashLife" },
        "Ratio",
    ]);
    for workload in present(workloads) {
        let quick = bgolly(&workload, "QuickLife").filter(|_| with_quicklife);
        let outcomes = race([hashlife(&workload, ""), bgolly(&workload, "HashLife"), quick]);
        faults.extend(disagreement(&workload.name, &outcomes));
        let [ours, hashed, quick] = outcomes;
        let theirs = faster(hashed, quick);
        ratios.extend(ratio(&theirs, &ours));
        println!("| {} | {ours} | {theirs} | {} |", workload.name, times(ratio(&theirs, &ours)));
    }
    print_mean(&ratios);
    faults
}

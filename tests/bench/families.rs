//! LifeViewer's families of two states, beside a non-totalistic rule.

use crate::{
    peers::hashlife_with,
    process::{print_heading, race, ratio, times},
    workloads::Setup,
};

/// A soup stays chaotic under each of these, so none gains by settling.
const NON_TOTALISTIC: &str = "B34-a/S23-q4";
const FAMILIES: [(&str, &str); 5] = [
    ("Isotropic hexagonal", "B24o/S2m3H"),
    ("Tripod", "B1/S1HT"),
    ("Alternating", "B34-a/S23-q4|B34/S34"),
    ("Margolus", "Critters"),
    ("Triangular", "B456/S345L"),
];
const LEAST_SPEED: f64 = 0.5;

pub fn soups(_: &Setup) -> Vec<String> {
    print_heading(&["Family", "Rule", "Speed on a torus, 2^14", "On the open plane, 2^11"]);
    let mut faults = Vec::new();
    for (family, rule) in FAMILIES {
        let speeds = [(":T512", "2^14"), ("", "2^11")].map(|(grid, generations)| {
            let run =
                |rule| format!("--soup 512x512 --seed 1 --rule {rule}{grid} --gens {generations}");
            let [ours, usual] =
                race([rule, NON_TOTALISTIC].map(|rule| Some(hashlife_with(&run(rule)))));
            ratio(&usual, &ours)
        });
        println!(
            "| {family} | `{}` | {} | {} |",
            rule.replace('|', "\\|"),
            times(speeds[0]),
            times(speeds[1])
        );
        // On the open plane the rules also differ in how fast their soups spread.
        faults.extend(
            (speeds[0] < Some(LEAST_SPEED)).then(|| format!("{family} has under half the speed")),
        );
    }
    faults
}

//! The peer of the section `search`, which builds it against the first release's library. It takes
//! the census of each line of standard input, a soup in RLE, and prints the seconds that took.

use std::{io::stdin, time::Instant};

use hashlife::{Control, Document, LoadOptions, Options, Universe, census};

fn main() {
    let mut options = Options::default();
    options.threads = Some(1.try_into().unwrap());
    let universe = Universe::with_options(&options).unwrap();
    let read =
        |line: String| Document::read(&universe, line.as_bytes(), "soup", &LoadOptions::default());
    let soups = Vec::from_iter(stdin().lines().map(|line| read(line.unwrap()).unwrap().pattern));
    let began = Instant::now();
    for soup in &soups {
        census(soup, &100_000u32.into(), &Control::default()).unwrap();
    }
    println!("{}", began.elapsed().as_secs_f64());
}

//! Direct matching against the decision diagram, which the engine's tests hold to a naive matcher.

use super::{Allowance, Origin, RuleFile, direct, matching, transitions};
use crate::{engine::tests::Dice, rule::Diagram};

/// With few states and variables, so that lines match often, and in several ways at once.
fn random_table(dice: &mut Dice) -> String {
    let (neighbourhood, inputs, symmetries) = [
        ("Moore", 9, &["none", "rotate4", "rotate8reflect", "reflect_horizontal", "permute"][..]),
        ("vonNeumann", 5, &["rotate4reflect", "permute"]),
        ("hexagonal", 7, &["rotate3", "rotate6reflect", "permute"]),
        ("oneDimensional", 3, &["reflect", "permute"]),
    ][dice.below(4)];
    let symmetries = symmetries[dice.below(symmetries.len())];
    let mut text =
        format!("@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\n");
    text += "var a={2,1,3}\nvar b={3,0,1,2}\nvar c={1,0}\n";
    for _ in 0..1 + dice.below(30) {
        let words = ["a", "b", "c", "0", "1", "{0,1,2,3}", "{0,1,2,3}", "{0,1,2,3}", "{0,2,3}"];
        let line = Vec::from_iter((0..inputs).map(|_| words[dice.below(words.len())]));
        let output = Some(line[dice.below(inputs)]).filter(|word| word.len() == 1);
        text += &format!("{},{}\n", line.join(","), output.unwrap_or("3"));
    }
    text
}

#[test]
fn direct_matching_decides_as_the_diagram_does() {
    let mut changes = 0;
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let file =
            RuleFile { text: random_table(&mut dice), origin: Origin::Embedded, lines_above: 0 };
        let (heading, lines) = file.section(&["@TABLE"]).unwrap();
        let allowance = &mut { Allowance::UNLIMITED };
        let table = transitions::read(heading, lines, allowance).ok().unwrap();
        let diagram = matching::compile(&table, allowance).ok().unwrap();
        let direct: Diagram = direct::diagram_of(table, allowance).ok().unwrap();
        assert!(direct.can_spread() || !diagram.can_spread());
        for _ in 0..1000 {
            let states = 1 + dice.below(4);
            let cells = Vec::from_iter(diagram.inputs.iter().map(|_| dice.below(states) as u8));
            let next = diagram.decide(&cells);
            assert_eq!(direct.decide(&cells), next, "{cells:?} in {}", file.text);
            let is_quiet = cells.iter().all(|&state| direct.unsettles[usize::from(state)] == 0);
            assert!(next == cells[0] || !is_quiet || diagram.next_state(|_| 0) != 0);
            changes += usize::from(next != cells[0]);
        }
    }
    assert!(changes > 10_000, "{changes}");
}

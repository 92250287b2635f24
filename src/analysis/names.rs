//! The names of the common objects of Conway's Life.

use crate::rule::Rule;

pub(super) const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs9_25ako", "very long boat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs12_raar", "table on table"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp5_idiidiz01w1", "octagon 2"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp8_4b23021eaz57840c4d2", "Kok's galaxy"),
    ("xp14_j9d0d9j", "tumbler"),
    ("xp30_w33z8kqrqk8zzzw33", "queen bee shuttle"),
    ("xp46_033y133zzzckgsxsgkczz0cc", "twin bees shuttle"),
    ("xq7_3nw17862z6952", "loafer"),
    ("xq7_7dfxg88gxfd7zw123u2222u321", "weekender"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
    ("xq12_fh1i0i1hfzw8sms8zxfjf", "Schick engine"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp3_4hh186z07", "caterer"),
    ("xp4_37bkic", "mold"),
    ("xp4_gg0g88bbgz11078c9a7066zy033", "pinwheel"),
    ("xp5_3pmwmp3zx11", "fumarole"),
    ("xp6_ccb7w66z066", "unix"),
    ("xp9_32acxca23zy0cuczggkcxckggz1y51", "worker bee"),
    ("xs19_4aar0rbzx121", "eater 2"),
    ("xs31_6952gg2u08k8z064k5421zw121", "eater 3"),
    ("xq3_mhqkzarahh0heezdhb5", "dart"),
    ("xq3_3u0228mc53bgzof0882d6koq1", "turtle"),
    ("xq4_go217z1b6koox84szy323", "crab"),
    ("xq4_3518ow8c4624zwgc2e0kt288zw33", "Canada goose"),
    ("xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421", "spider"),
    ("xq16_gcbgzvgg826frc", "Coe ship"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

const GROWTH_NAMES: &[(&str, &str)] = &[
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];

/// A shape keeps its name in any rule where it has the same period, as Life people use them.
/// Only the rarer names are particular to Conway's rule.
pub(crate) fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let is_universal = apgcode.starts_with("xs") || ["xp2_7", "xq4_153"].contains(&apgcode);
    NAMES
        .iter()
        .chain(GROWTH_NAMES)
        .find(|(code, _)| *code == apgcode && (is_universal || rule.is_life()))
        .map(|&(_, name)| name)
}

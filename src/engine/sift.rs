//! Picking out the lookups that failed, without a branch for each.

use super::leaf::set_bits;

/// The most that can be sifted at once, so that a byte numbers them.
pub(super) const ROOM: usize = 256;

/// Lists the numbers below `count` that pass `test`, in order.
///
/// The answers are first gathered as bits. To list them at once would make a store's address depend
/// on a cache miss, and the loads after it were seen to wait.
#[inline(always)]
pub(super) fn sift(
    count: usize,
    list: &mut [u8; ROOM],
    mut test: impl FnMut(usize) -> bool,
) -> &[u8] {
    let mut len = 0;
    for first in (0..count.min(ROOM)).step_by(64) {
        let numbers = first..count.min(ROOM).min(first + 64);
        let bits = numbers.rev().fold(0u64, |bits, number| 2 * bits + u64::from(test(number)));
        for bit in set_bits(bits) {
            list[len % ROOM] = (first + bit) as u8;
            len += 1;
        }
    }
    &list[..len]
}

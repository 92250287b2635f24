//! Generations, on the planes of one row.

/// `next` is what the two-state rule makes of the cells in state 1. A cell that is born or fails
/// to survive counts up, and the last state wraps to 0.
#[inline(always)]
pub(super) fn decay(planes: &mut [u64], next: u64, last_state: u8) {
    let mut dying = 0;
    for plane in &planes[1..] {
        dying |= plane;
    }
    let (mut carry, mut is_last) = (dying | planes[0] ^ next, dying);
    for (index, plane) in planes.iter().enumerate() {
        is_last &= plane | u64::from(last_state >> index & 1).wrapping_sub(1);
    }
    for plane in planes {
        (*plane, carry) = ((*plane ^ carry) & !is_last, carry & *plane);
    }
}

//! Small sets, with a bit for each member.

/// The members of `set`, lowest first.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The members of a `set` that has `COUNT` of them, all below 16.
#[inline(always)]
pub(super) fn member_array<const COUNT: usize>(mut set: u32) -> [usize; COUNT] {
    let mut members = [0; COUNT];
    for member in &mut members {
        *member = set.trailing_zeros() as usize % 16;
        set &= set - 1;
    }
    members
}

/// Every set of `size` numbers below `limit`, in ascending order.
#[inline(always)]
pub(super) fn combinations(size: u32, limit: u32) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> limit == 0)
}

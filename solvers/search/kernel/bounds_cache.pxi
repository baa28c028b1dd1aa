# Bounds on the solo player's tricks, remembered at the start of a trick.
#
# This is partition search: an entry holds for every deal with the same suit lengths in which
# the cards that won a trick by rank, and those above them, lie in the same hands. Marked cards
# must be at the same places and in the same hands too, whether or not their ranks mattered.

cdef inline uint64_t shape_of(const Rules* rules, const Deal* deal, int solo) noexcept nogil:
    """The solo player and the history go in bits that the lengths or the cards leave free."""
    cdef uint64_t history = deal.history
    if rules.relative:
        return deal.lengths | solo << 12 | (history & 15) << 28 | history >> 4 << 44
    return deal.hand[0] | deal.hand[1] | deal.hand[2] | solo | history << LANE_BITS


cdef inline Bucket* bucket_for(Search* search, uint64_t shape, const Deal* deal) noexcept nogil:
    return search.bounds + (scrambled(shape ^ marks_mixed(search.rules, deal)) & search.bucket_mask)


cdef inline bint is_for(
    const Search* search, const Bucket* bucket, uint64_t shape, const Deal* deal
) noexcept nogil:
    if bucket.shape != shape or bucket.age != search.age:
        return False
    return same_marks(search.rules, search.bucket_marks + (bucket - search.bounds), &deal.marks)


cdef inline Cards from_the_top(Cards cards) noexcept nogil:
    """Those that run down from the top of their lane without a gap."""
    cdef Cards every = in_every_lane(CARD_BITS), gaps = ~cards & every
    # Each gap is smeared down its lane. No step is longer than the spare bits between lanes.
    gaps |= gaps >> 1 & every
    gaps |= gaps >> 2 & every
    gaps |= gaps >> 4 & every
    gaps |= gaps >> 4 & every
    return cards & ~gaps


cdef inline bint recall(
    const Search* search, const Bucket* bucket, uint64_t shape, const Deal* deal, int need,
    Cards* verdict,
) noexcept nogil:
    cdef Cards first = deal.hand[0] | deal.hand[2], second = deal.hand[1] | deal.hand[2], ranks
    cdef const Bound* entry
    cdef int index, at_least, at_most
    if not is_for(search, bucket, shape, deal):
        return False
    for index in range(bucket.used):
        entry = &bucket.entries[index]
        ranks = (entry.first_or_third | entry.second_or_third) & in_every_lane(CARD_BITS)
        if (entry.first_or_third ^ first | entry.second_or_third ^ second) & ranks:
            continue
        at_least, at_most = entry.first_or_third & 15, entry.second_or_third & 15
        if at_least >= need or at_most < need:
            ranks = from_the_top(ranks) if search.rules.planes else ranks
            verdict[0] = ranks | (at_least >= need)
            return True
    return False


cdef inline void remember(
    const Search* search, Bucket* bucket, uint64_t shape, const Deal* deal, int need, Cards verdict
) noexcept nogil:
    cdef bint reached = verdict & REACHED
    cdef Cards cards = verdict | marked(search.rules, deal)
    cdef Bound entry
    entry.first_or_third = (deal.hand[0] | deal.hand[2]) & cards | (need if reached else 0)
    entry.second_or_third = (deal.hand[1] | deal.hand[2]) & cards | (15 if reached else need - 1)
    if not is_for(search, bucket, shape, deal):
        if search.rules.planes:
            search.bucket_marks[bucket - search.bounds] = deal.marks
        bucket.shape, bucket.age = shape, search.age
        bucket.used = bucket.next_out = 0
    bucket.entries[bucket.next_out] = entry
    bucket.next_out = bucket.next_out + 1 if bucket.next_out + 1 < BUCKET_ENTRIES else 0
    bucket.used += bucket.used < BUCKET_ENTRIES

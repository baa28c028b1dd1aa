# Bounds on the solo player's tricks, remembered at the start of a trick.
#
# This is partition search: an entry holds for every deal with the same suit lengths in which
# the cards that won a trick by rank, and those above them, lie in the same hands.

cdef inline uint64_t shape_of(const Rules* rules, const Deal* deal, int solo) noexcept nogil:
    if rules.relative:
        return deal.lengths | solo << 12
    return deal.hand[0] | deal.hand[1] | deal.hand[2] | solo


cdef inline Bucket* bucket_for(Search* search, uint64_t shape) noexcept nogil:
    return search.bounds + (scrambled(shape) & search.bucket_mask)


cdef inline bint recall(
    const Search* search, const Bucket* bucket, uint64_t shape, const Deal* deal, int need,
    Cards* verdict,
) noexcept nogil:
    cdef Cards first = deal.hand[0] | deal.hand[2], second = deal.hand[1] | deal.hand[2], ranks
    cdef const Bound* entry
    cdef int index, at_least, at_most
    if bucket.shape != shape or bucket.age != search.age:
        return False
    for index in range(bucket.used):
        entry = &bucket.entries[index]
        ranks = (entry.first_or_third | entry.second_or_third) & in_every_lane(CARD_BITS)
        if (entry.first_or_third ^ first | entry.second_or_third ^ second) & ranks:
            continue
        at_least, at_most = entry.first_or_third & 15, entry.second_or_third & 15
        if at_least >= need or at_most < need:
            verdict[0] = ranks | (at_least >= need)
            return True
    return False


cdef inline void remember(
    const Search* search, Bucket* bucket, uint64_t shape, const Deal* deal, int need, Cards verdict
) noexcept nogil:
    cdef bint reached = verdict & REACHED
    cdef Bound entry
    entry.first_or_third = (deal.hand[0] | deal.hand[2]) & verdict | (need if reached else 0)
    entry.second_or_third = (deal.hand[1] | deal.hand[2]) & verdict | (15 if reached else need - 1)
    if bucket.shape != shape or bucket.age != search.age:
        bucket.shape, bucket.age = shape, search.age
        bucket.used = bucket.next_out = 0
    bucket.entries[bucket.next_out] = entry
    bucket.next_out = bucket.next_out + 1 if bucket.next_out + 1 < BUCKET_ENTRIES else 0
    bucket.used += bucket.used < BUCKET_ENTRIES

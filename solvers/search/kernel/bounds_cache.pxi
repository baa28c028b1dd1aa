# Bounds on the solo player's tricks, remembered at the start of a trick.
#
# This is partition search: an entry holds for every deal with the same suit lengths in which
# the cards that won a trick by rank, and those above them, lie in the same hands. They must
# have the same marks, and each hand as many small cards of each suit and mark. For the two
# commonest marks that is a count. Cards with any other must be at the same places.
#
# Bounds are numbered as they come and kept in a ring, so the newest push out the oldest, and a
# short search stays in a little memory. Those with one hash are chained, newest first.

cdef enum:
    LONGEST_CHAIN = 48
    LAST_BOUND = 1 << 30  # The numbering starts again here, well before it would overflow.


cdef inline uint64_t shape_of(
    const Rules* rules, const Deal* deal, int solo, bint plain
) noexcept nogil:
    """The solo player and the history go in bits that the lengths or the cards leave free."""
    cdef uint64_t history = deal.history, shape = solo << 12
    cdef int lane
    for lane in range(LANES):
        shape |= deal.suits[lane].lengths << lane * LANE_BITS
    if plain:
        return shape
    if rules.relative:
        return shape | (history & 7) << 28 | history >> 3 << 44
    return deal.others[0] | deal.others[1] | solo | history << LANE_BITS


cdef inline Marks shape_of_marks(const Deal* deal) noexcept nogil:
    """The first plane gives way to how many of its cards each hand has in each suit."""
    cdef Marks marks = deal.marks
    cdef int turn
    marks.planes[0] = 0
    for turn in range(3):
        marks.planes[0] |= lengths_of(hand_of(deal, turn) & deal.marks.planes[0]) << 4 * turn
    return marks


cdef inline uint32_t* chain_for(
    const Search* search, uint64_t shape, const Marks* marks, const Deal* deal, bint plain
) noexcept nogil:
    if not plain:
        if search.rules.planes:
            shape ^= marks_mixed(marks)
        elif not search.rules.relative:  # Every rank matters, so no other deal need share a chain.
            shape ^= scrambled(deal.others[0]) + 3 * scrambled(deal.others[1])
    return search.latest_bounds + (scrambled(shape) & search.latest_mask)


cdef void forget_bounds(Search* search) noexcept nogil:
    """Numbers skip a whole turn of the ring, which leaves every bound too old to be read."""
    if search.next_bound >= LAST_BOUND:
        memset(search.latest_bounds, 0, (search.latest_mask + <size_t>1) * sizeof(uint32_t))
        search.next_bound = 0
    search.next_bound = (search.next_bound | search.bound_mask) + search.bound_mask + 2
    search.first_bound = search.next_bound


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
    const Search* search, uint32_t number, uint64_t shape, const Marks* marks, const Deal* deal,
    int need, Cards* verdict, bint plain,
) noexcept nogil:
    cdef const Rules* rules = search.rules
    cdef const Bound* bound
    cdef uint32_t oldest = search.next_bound - search.bound_mask - 1, slot
    cdef Cards ranks, differences
    cdef int _step, at_least, at_most
    for _step in range(LONGEST_CHAIN):
        if number < oldest:
            break
        slot = number & search.bound_mask
        bound = search.bounds + slot
        number = bound.earlier
        ranks = (bound.not_first | bound.not_second) & in_every_lane(CARD_BITS)
        differences = bound.not_first ^ deal.others[0] | bound.not_second ^ deal.others[1]
        at_least, at_most = bound.not_first & 15, bound.not_second & 15
        # One test for all, since a branch for each would often be mispredicted.
        if differences & ranks | bound.shape ^ shape | (at_least < need) & (need <= at_most):
            continue
        if not plain and rules.planes:
            if search.bound_marks[slot].marked != deal.marks.planes[0] & ranks or memcmp(
                &search.bound_marks[slot].shape, marks, sizeof(Marks)
            ):
                continue
            ranks = from_the_top(ranks)
        verdict[0] = ranks | (at_least >= need)
        return True
    return False


cdef inline void remember(
    Search* search, uint32_t* chain, uint64_t shape, const Marks* marks, const Deal* deal,
    int need, Cards verdict, bint plain,
) noexcept nogil:
    cdef bint reached = verdict & REACHED
    cdef Cards cards = verdict if plain else verdict | rarely_marked(search.rules, deal)
    cdef uint32_t slot
    if rarely(search.next_bound >= LAST_BOUND):
        forget_bounds(search)
    slot = search.next_bound & search.bound_mask
    search.bounds[slot] = Bound(
        shape=shape,
        not_first=deal.others[0] & cards | (need if reached else 0),
        not_second=deal.others[1] & cards | (15 if reached else need - 1),
        earlier=chain[0],
    )
    if not plain and search.rules.planes:
        search.bound_marks[slot] = BoundMarks(shape=marks[0], marked=deal.marks.planes[0] & cards)
    chain[0] = search.next_bound
    search.next_bound += 1

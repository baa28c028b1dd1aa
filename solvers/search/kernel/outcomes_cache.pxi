# What is known of the outcomes at the start of a trick: a set of splits that holds them all,
# with EXACT if it holds no others. Zero is nothing known.

cdef enum:
    TIES_SHIFT = 48  # Above three side suits of 16 bits.
    AGE_SHIFT = 50
    OLDEST = (1 << 64 - AGE_SHIFT) - 1
    EXACT_SHIFT = 63


cdef inline Key key_of(const Search* search, const Deal* deal) noexcept nogil:
    """Who holds each card. Side suits that are alike are sorted."""
    cdef Cards first = deal.hand[0] | deal.hand[2], second = deal.hand[1] | deal.hand[2]
    cdef Cards sides = first & in_every_lane(0xFF00) | second >> 8 & in_every_lane(0xFF)
    cdef uint64_t one = sides >> 16 & 0xFFFF, two = sides >> 32 & 0xFFFF, three = sides >> 48
    cdef uint32_t first_suit = first & 0xFFFF | (second & 0xFFFF) << 16 | deal.history
    cdef uint64_t mixed = marks_mixed(search.rules, deal)
    if search.rules.sides_alike:
        one, two = min(one, two), max(one, two)
        two, three = min(two, three), max(two, three)
        one, two = min(one, two), max(one, two)
    sides = one | two << 16 | three << 32
    return Key(
        side_suits=sides | <uint64_t>search.ties << TIES_SHIFT | <uint64_t>search.age << AGE_SHIFT,
        first_suit=first_suit,
        shelf=scrambled(sides ^ first_suit * 0xD6E8FEB86659FD93ULL ^ mixed) & search.shelf_mask,
    )


cdef inline bint is_kept_at(
    const Search* search, int index, Key key, const Deal* deal
) noexcept nogil:
    cdef const Shelf* shelf = search.shelves + key.shelf
    cdef const Marks* marks = search.shelf_marks + key.shelf * SHELF_ENTRIES + index
    cdef bint is_same = not (
        shelf.side_suits[index] ^ key.side_suits | shelf.first_suit[index] ^ key.first_suit
    )
    if search.rules.planes and is_same:
        return same_marks(search.rules, marks, &deal.marks)
    return is_same


cdef inline uint64_t recall_outcomes(
    const Search* search, Key key, const Deal* deal
) noexcept nogil:
    cdef const Shelf* shelf = search.shelves + key.shelf
    cdef uint64_t known = 0
    cdef int index
    for index in range(SHELF_ENTRIES):
        known |= shelf.known[index] & -<uint64_t>is_kept_at(search, index, key, deal)
    return known


cdef inline uint64_t recall_under_any_ties(
    const Search* search, Key key, const Deal* deal
) noexcept nogil:
    key.side_suits &= ~(<uint64_t>3 << TIES_SHIFT)
    return recall_outcomes(search, key, deal)


cdef inline void remember_outcomes(
    Search* search, Key key, const Deal* deal, uint64_t known
) noexcept nogil:
    cdef Shelf* shelf = search.shelves + key.shelf
    cdef int index
    for index in range(SHELF_ENTRIES):
        if is_kept_at(search, index, key, deal):
            shelf.known[index] = known
            return
    index = shelf.next_out
    shelf.next_out = index + 1 if index + 1 < SHELF_ENTRIES else 0
    shelf.side_suits[index], shelf.first_suit[index] = key.side_suits, key.first_suit
    shelf.known[index] = known
    if search.rules.planes:
        search.shelf_marks[key.shelf * SHELF_ENTRIES + index] = deal.marks

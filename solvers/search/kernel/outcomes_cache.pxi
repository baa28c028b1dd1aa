# What is known of the outcomes at the start of a trick. An entry is one word, and zero if nothing
# is known. For a short ending its low half is the possible splits, and its high half the certain.
# A longer one needs the whole word for the possible, and has a second entry for the certain.
#
# A deal's key has a lane for each suit. Its high byte is the cards that the leader lacks, and its
# low byte those that the second hand lacks. The tie rule moves a key to a neighbouring shelf.
#
# The cache starts small, so that a short search stays near the processor, and doubles as it fills.

cdef enum:
    CERTAIN = TIE_RULES  # In place of a tie rule, for that second entry.
    LONGEST_SORTED = 5  # Longer hands seldom meet again with their side suits exchanged.
    FEWEST_SHELVES = 256
    ENTRIES_TO_DOUBLE_AT = 2  # On average for a shelf, so that few have been pushed out.


cdef inline uint64_t key_of(const Deal* deal, int leader) noexcept nogil:
    cdef Cards tops = in_every_lane(0xFF00)
    return deal.others[leader] & tops | (deal.others[leader + 1] & tops) >> 8


cdef inline uint64_t with_sides_sorted(uint64_t key) noexcept nogil:
    """Under plain rules, deals that differ only by an exchange of side suits share a key."""
    cdef uint64_t one = key >> 16 & 0xFFFF, two = key >> 32 & 0xFFFF, three = key >> 48
    cdef uint64_t low = min(one, two, three), high = max(one, two, three)
    return key & 0xFFFF | low << 16 | (one ^ two ^ three ^ low ^ high) << 32 | high << 48


cdef inline Past past_of(const Rules* rules, const Deal* deal) noexcept nogil:
    cdef Past past
    cdef int plane
    for plane in range(MOST_PLANES):
        past.marks.planes[plane] = deal.marks.planes[plane] if rules.planes else 0
    past.history = deal.history
    past.ninth_and_tenth = (deal.others[0] & 255) << 8 | deal.others[1] & 255
    return past


cdef inline Past* past_at(const Search* search, const Branch* end, bint plain) noexcept nogil:
    """NULL where the rules need none."""
    if plain or not search.rules.needs_past:
        return NULL
    return <Past*>search.end_pasts + (end - search.ends)


cdef inline void deal_after(
    const Search* search, const Branch* end, int size, Deal* deal, bint plain
) noexcept nogil:
    """The deal of that size which a full trick leaves, read back from its key."""
    cdef const Past* past = past_at(search, end, plain)
    cdef Cards not_first = end.key & in_every_lane(0xFF00), not_second = (end.key ^ not_first) << 8
    deal.size, deal.history = size, 0
    if past:
        not_first |= past.ninth_and_tenth >> 8
        not_second |= past.ninth_and_tenth & 255
        deal.marks, deal.history = past.marks, past.history
    set_hands(deal, not_first, not_second)
    find_suits(search, deal, plain)


cdef inline uint32_t hash_of(uint64_t key, const Past* past) noexcept nogil:
    if past:
        key ^= marks_mixed(&past.marks)
        key += (past.history << 16 | past.ninth_and_tenth) * 0xD6E8FEB86659FD93ULL
    return scrambled(key)


cdef inline Shelf* shelf_for(const Search* search, const Branch* end, int ties) noexcept nogil:
    return search.shelves + ((end.hash ^ ties) & search.shelf_mask)


cdef inline Past* pasts_on(const Search* search, const Shelf* shelf) noexcept nogil:
    return search.pasts + (shelf - search.shelves) * SHELF_ENTRIES


cdef inline int entry_for(
    const Search* search, const Shelf* shelf, uint64_t key, const Past* past
) noexcept nogil:
    """Its index on the shelf, or SHELF_ENTRIES if it is not there."""
    cdef int index
    for index in range(SHELF_ENTRIES):
        if shelf.keys[index] == key:
            if past == NULL or memcmp(pasts_on(search, shelf) + index, past, sizeof(Past)) == 0:
                return index
    return SHELF_ENTRIES


cdef inline uint64_t entry_of(
    const Search* search, const Branch* end, int ties, bint plain
) noexcept nogil:
    cdef const Shelf* shelf = shelf_for(search, end, ties)
    cdef const Past* past = past_at(search, end, plain)
    cdef uint64_t known = 0
    cdef int index
    if past:
        index = entry_for(search, shelf, end.key, past)
        return shelf.known[index] if index < SHELF_ENTRIES else 0
    for index in range(SHELF_ENTRIES):
        if plain:
            known = if_equal(shelf.keys[index], end.key, shelf.known[index], known)
        else:  # Negating a match gives a mask of all ones.
            known |= shelf.known[index] & -<uint64_t>(shelf.keys[index] == end.key)
    return known


cdef inline Known recall_outcomes(
    const Search* search, const Branch* end, int size, int ties, bint plain
) noexcept nogil:
    cdef uint64_t entry = entry_of(search, end, ties, plain)
    if size <= MOST_IN_HALF_A_WORD:
        return Known(possible=<uint32_t>entry, certain=entry >> 32)
    return knowing(entry, entry_of(search, end, CERTAIN, plain) if ties == ANY_TIES else 0)


cdef inline void put_first(
    const Search* search, Shelf* shelf, uint64_t key, uint64_t known, const Past* past
) noexcept nogil:
    """The oldest entry drops off the end."""
    cdef Past* pasts = pasts_on(search, shelf)
    cdef int index
    for index in range(SHELF_ENTRIES - 1, 0, -1):
        shelf.keys[index], shelf.known[index] = shelf.keys[index - 1], shelf.known[index - 1]
    shelf.keys[0], shelf.known[0] = key, known
    if past:
        memmove(pasts + 1, pasts, (SHELF_ENTRIES - 1) * sizeof(Past))
        pasts[0] = past[0]


cdef void double_shelves(Search* search) noexcept nogil:
    """One more bit of the hash counts, so each shelf's entries stay or move to one new shelf."""
    cdef uint64_t number, new_bit = search.shelf_mask + 1
    cdef Past pasts[SHELF_ENTRIES]
    cdef const Past* past = NULL
    cdef Shelf old
    cdef Shelf* shelf
    cdef int index
    search.shelf_mask += new_bit
    for number in range(new_bit):
        old = search.shelves[number]
        memset(search.shelves + number, 0, sizeof(Shelf))
        memset(search.shelves + number + new_bit, 0, sizeof(Shelf))
        if search.rules.needs_past:
            memcpy(pasts, pasts_on(search, search.shelves + number), sizeof(pasts))
        for index in range(SHELF_ENTRIES - 1, -1, -1):
            if old.keys[index]:
                past = &pasts[index] if search.rules.needs_past else NULL
                shelf = search.shelves + number + (hash_of(old.keys[index], past) & new_bit)
                put_first(search, shelf, old.keys[index], old.known[index], past)


cdef inline void keep_entry(
    Search* search, const Branch* end, int ties, uint64_t entry, bint may_be_kept, bint plain
) noexcept nogil:
    cdef Shelf* shelf = shelf_for(search, end, ties)
    cdef const Past* past = past_at(search, end, plain)
    cdef int index = entry_for(search, shelf, end.key, past) if may_be_kept else SHELF_ENTRIES
    if index < SHELF_ENTRIES:
        shelf.known[index] = entry
        return
    put_first(search, shelf, end.key, entry, past)
    search.kept += 1
    if search.kept > ENTRIES_TO_DOUBLE_AT * search.shelf_mask:
        if search.shelf_mask + 1 < search.most_shelves:
            double_shelves(search)


cdef inline void remember_outcomes(
    Search* search, const Branch* end, int size, bint was_kept, bint plain
) noexcept nogil:
    cdef uint64_t entry = end.known.possible
    if size <= MOST_IN_HALF_A_WORD:
        entry |= end.known.certain << 32
    elif search.ties == ANY_TIES and end.known.certain:
        keep_entry(search, end, CERTAIN, end.known.certain, True, plain)
    keep_entry(search, end, search.ties, entry, was_kept, plain)


cdef void forget_outcomes(Search* search) noexcept nogil:
    cdef uint64_t shelves = min(<uint64_t>FEWEST_SHELVES, search.most_shelves)
    if search.kept:
        memset(search.shelves, 0, shelves * sizeof(Shelf))
    search.shelf_mask, search.kept, search.has_outcomes = shelves - 1, 0, False

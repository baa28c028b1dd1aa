# Keys for the caches of exact values, which `best_play` and `outcomes` keep at trick starts.

cdef enum:
    AGE_SHIFT = 50  # Above the side suits and two bits for the question.
    OLDEST = (1 << 64 - AGE_SHIFT) - 1


cdef struct Key:
    uint64_t side_suits
    uint32_t first_suit


cdef inline Key key_of(const Search* search, const Deal* deal, int question) noexcept nogil:
    """Who holds each card. With relative ranks the side suits are sorted, being alike."""
    cdef Cards first = deal.hand[0] | deal.hand[2], second = deal.hand[1] | deal.hand[2]
    cdef Cards sides = first & in_every_lane(0xFF00) | second >> 8 & in_every_lane(0xFF)
    cdef uint64_t one = sides >> 16 & 0xFFFF, two = sides >> 32 & 0xFFFF, three = sides >> 48
    if search.rules.relative:
        one, two = min(one, two), max(one, two)
        two, three = min(two, three), max(two, three)
        one, two = min(one, two), max(one, two)
    sides = one | two << 16 | three << 32 | <uint64_t>question << 48
    return Key(
        side_suits=sides | <uint64_t>search.age << AGE_SHIFT,
        first_suit=first & 0xFFFF | (second & 0xFFFF) << 16,
    )


cdef inline uint64_t slot_of(const Search* search, Key key) noexcept nogil:
    cdef uint64_t ageless = key.side_suits << 64 - AGE_SHIFT
    return scrambled(ageless ^ key.first_suit * 0xD6E8FEB86659FD93ULL) & search.known_mask

# Tricks that a side takes whatever happens, which settle many positions without a search.
#
# Each test gives 0, or PROVED with the cards whose ranks the proof used.

cdef enum:
    PROVED = 1


cdef void fill_sure_trumps(Search* search) noexcept nogil:
    """A trump loses only to a higher one, and each higher one captures at most one.

    A pattern is a marker bit, then one bit a trump from the top, set for ours.
    """
    cdef int pattern, place, lead, best
    for pattern in range(1, TRUMP_PATTERNS):
        lead = best = 0
        for place in range(highest(pattern) - 1, -1, -1):
            lead += 1 if pattern >> place & 1 else -1
            best = max(best, lead)
        search.sure_trumps[pattern] = best


cdef inline int sure_trumps(const Search* search, Cards ours, Cards theirs) noexcept nogil:
    cdef Cards both = (ours | theirs) & search.rules.trumps
    cdef int marker = 1 << count(search.fast_bits, both)
    return search.sure_trumps[marker | extract(search.fast_bits, ours, both)]


cdef inline Cards trump_ranks(
    const Search* search, Cards ours, Cards theirs, int wanted
) noexcept nogil:
    """The fewest top trumps that show `wanted` sure tricks. There must be that many."""
    cdef int place = TOP + 1, lead = 0
    ours &= search.rules.trumps
    theirs &= search.rules.trumps
    if wanted <= 0 or count(search.fast_bits, ours) - count(search.fast_bits, theirs) >= wanted:
        return 0
    while lead < wanted:
        place -= 1
        lead += <int>(ours >> place & 1) - <int>(theirs >> place & 1)
    return at_or_above(place)


cdef inline int top_run(Cards hand, int lane) noexcept nogil:
    return TOP - highest(~hand >> lane * LANE_BITS & 0xFFFF)


cdef inline int cashable(
    const Search* search, const Deal* deal, int solo, int wanted, int* in_trumps, Cards* ranks
) noexcept nogil:
    """Side tricks, up to what is `wanted`, that the leader cashes after its top trumps.

    Raises `in_trumps` if drawing trumps shows more, and puts the cards cashed in `ranks`.
    """
    cdef const Rules* rules = search.rules
    cdef int lane, cashed, longest, turn, by_length, rounds = 0, sides = 0, limit = MOST_TRICKS
    cdef uint64_t safe_rounds = deal.lengths  # A hand that cannot ruff never runs out.
    cdef uint64_t harmless = in_every_lane(0xFF0)
    if rules.trumps:
        rounds = min(top_run(deal.hand[0], 0), max(length(deal, 1, 0), length(deal, 2, 0)))
        by_length = length(deal, 0, 0)
        for turn in range(1, 3):
            if length(deal, turn, 0) <= rounds:
                continue
            if solo == 0 or solo == turn:
                by_length -= length(deal, turn, 0) - rounds
            elif rules.only_follow:  # A partner discards, until only trumps are left.
                limit = deal.size - length(deal, turn, 0)
                continue
            harmless &= ~in_every_lane(15 << 4 * turn)
        in_trumps[0] = max(in_trumps[0], by_length)
    safe_rounds |= harmless
    ranks[0] = top_cards(0, rounds)
    limit = min(limit, max(wanted - in_trumps[0], 0))
    for lane in range(1 if rules.trumps else 0, LANES):
        longest = max(length(deal, 1, lane), length(deal, 2, lane))
        cashed = top_run(deal.hand[0], lane)
        cashed = length(deal, 0, lane) if cashed >= longest else cashed
        for turn in range(1, 3):
            cashed = min(cashed, <int>(safe_rounds >> lane * LANE_BITS + 4 * turn & 15))
        cashed = min(cashed, limit - sides)
        ranks[0] |= top_cards(lane, min(cashed, longest))
        sides += cashed
    return sides


cdef inline Cards side_is_sure_of(
    const Search* search, const Deal* deal, int solo, bint is_solo, int wanted
) noexcept nogil:
    """Whether the solo player, or else the defence, takes `wanted` tricks by force."""
    cdef Cards ours = deal.hand[solo], ranks = 0
    cdef Cards first = deal.hand[turn_after(solo, 1)], second = deal.hand[turn_after(solo, 2)]
    cdef Cards theirs = first | second
    cdef int sure, other, in_trumps, sides
    if is_solo:
        sure = sure_trumps(search, ours, theirs)
    else:  # The defenders' trumps may fall together, so only the better hand counts.
        theirs = ours
        sure, other = sure_trumps(search, first, theirs), sure_trumps(search, second, theirs)
        ours = first if sure >= other else second
        sure = max(sure, other)
    if sure >= wanted:
        return PROVED | trump_ranks(search, ours, theirs, wanted)
    if is_solo != (solo == 0) or deal.size > search.rules.cashing_size:
        return 0
    in_trumps = sure
    sides = cashable(search, deal, solo, wanted, &in_trumps, &ranks)
    if sides + in_trumps < wanted:
        return 0
    return PROVED | ranks | (trump_ranks(search, ours, theirs, sure) if in_trumps == sure else 0)

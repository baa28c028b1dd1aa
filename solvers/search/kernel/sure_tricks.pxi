# Tricks that a side takes whatever happens, which settle many positions without a search.
#
# A yes/no test gives 0, or PROVED with the cards whose ranks the proof used.

cdef enum:
    PROVED = 1


cdef TrumpRace trump_race(int ours, int theirs) noexcept nogil:
    """A trump loses only to a higher one, and each higher one captures at most one."""
    cdef int place, lead = 0, best_lead = 0
    for place in range(LONGEST_SUIT - 1, -1, -1):
        lead += (ours >> place & 1) - (theirs >> place & 1)
        best_lead = max(best_lead, lead)
    return TrumpRace(lead=lead, best_lead=best_lead)


cdef void fill_sure_trumps(Search* search) noexcept nogil:
    """A pattern is a marker bit, then one bit a trump from the top, set for ours."""
    cdef int size, ours, theirs
    for size in range(LONGEST_SUIT + 1):
        for ours in range(1 << size):
            theirs = ~ours & (1 << size) - 1
            search.sure_trumps[1 << size | ours] = trump_race(ours, theirs).best_lead
    for ours in range(1 << HALF_SUIT):
        for theirs in range(1 << HALF_SUIT):
            search.half_races[ours][theirs] = trump_race(ours, theirs)


cdef inline int sure_trumps(const Search* search, Cards ours, Cards theirs) noexcept nogil:
    """The tricks that our trumps take against theirs, whatever anyone leads."""
    cdef Cards both = (ours | theirs) & search.rules.trumps
    cdef TrumpRace upper, lower
    if search.use_pext:
        return search.sure_trumps[1 << count(search.use_popcnt, both) | pext(ours, both)]
    ours = (ours & both) >> LANE_BITS - LONGEST_SUIT
    theirs = (theirs & both) >> LANE_BITS - LONGEST_SUIT
    upper = search.half_races[ours >> HALF_SUIT][theirs >> HALF_SUIT]
    lower = search.half_races[ours % (1 << HALF_SUIT)][theirs % (1 << HALF_SUIT)]
    return max(<int>upper.best_lead, upper.lead + lower.best_lead)


cdef inline int sure_against_both(const Search* search, const Deal* deal, int turn) noexcept nogil:
    """The same for one hand against the other two, where the trumps have no gaps to close."""
    cdef Cards live = (deal.hand[0] | deal.hand[1] | deal.hand[2]) & search.rules.trumps
    cdef Cards marker = card_at(LANE_BITS)
    return search.sure_trumps[(deal.hand[turn] & live | marker) >> lowest(live | marker)]


cdef inline Cards trump_ranks(
    const Search* search, Cards ours, Cards theirs, int wanted
) noexcept nogil:
    """The fewest top trumps that show `wanted` sure tricks. There must be that many."""
    cdef int place = TOP + 1, lead = 0
    ours &= search.rules.trumps
    theirs &= search.rules.trumps
    if wanted <= max(0, count(search.use_popcnt, ours) - count(search.use_popcnt, theirs)):
        return 0
    while lead < wanted:
        place -= 1
        lead += <int>(ours >> place & 1) - <int>(theirs >> place & 1)
    return at_or_above(place)


cdef inline int top_run(Cards hand, int lane) noexcept nogil:
    return TOP - highest(~hand >> lane * LANE_BITS & 0xFFFF)


cdef inline int cards_to_lead(
    const Search* search, const Deal* deal, int turn, Cards free, int lane
) noexcept nogil:
    if free == deal.hand[turn]:
        return length(deal, turn, lane)
    return count(search.use_popcnt, free & lane_cards(lane))


cdef inline int cashable(
    const Search* search, const Deal* deal, int solo, int wanted, int* in_trumps, Cards* ranks
) noexcept nogil:
    """Side tricks, up to what is `wanted`, that the leader cashes after its top trumps.

    Raises `in_trumps` if drawing trumps shows more, and puts the cards cashed in `ranks`.
    """
    cdef const Rules* rules = search.rules
    cdef int lane, cashed, longest, turn, by_length, rounds = 0, sides = 0, limit = MOST_TRICKS
    cdef int left
    cdef bint is_partner, discards
    cdef uint64_t safe_rounds = deal.lengths  # A hand that cannot ruff never runs out.
    cdef uint64_t harmless = in_every_lane(0xFF0)
    cdef Cards free = free_to_lead(rules, deal, 0)
    if rules.trumps:
        rounds = min(top_run(free, 0), max(length(deal, 1, 0), length(deal, 2, 0)))
        by_length = length(deal, 0, 0)
        for turn in range(1, 3):
            left = max(length(deal, turn, 0) - rounds, 0)
            is_partner = (solo != 0) & (solo != turn)
            by_length -= 0 if is_partner else left
            # A partner who is free to discard does so, until only trumps are left.
            discards = is_partner & stage_of(rules, deal).only_follow & (left > 0)
            limit = deal.size - length(deal, turn, 0) if discards else limit
            harmless ^= in_every_lane(15 << 4 * turn) & -<uint64_t>((left > 0) & (not discards))
        in_trumps[0] = max(in_trumps[0], by_length)
    safe_rounds |= harmless
    ranks[0] = top_cards(0, rounds)
    limit = min(limit, max(wanted - in_trumps[0], 0))
    for lane in range(LANES):
        if lane == 0 and rules.trumps:
            continue
        longest = max(length(deal, 1, lane), length(deal, 2, lane))
        cashed = top_run(free, lane)
        cashed = cards_to_lead(search, deal, 0, free, lane) if cashed >= longest else cashed
        for turn in range(1, 3):
            cashed = min(cashed, <int>(safe_rounds >> lane * LANE_BITS + 4 * turn & 15))
        cashed = min(cashed, limit - sides)
        ranks[0] |= top_cards(lane, min(cashed, longest))
        sides += cashed
    return sides


cdef inline int once_in(
    const Search* search, const Deal* deal, int turn, int wanted, Cards* ranks
) noexcept nogil:
    """Tricks, up to what is `wanted`, for a hand that must get the lead and then cashes.

    With more trumps than the others together it ruffs in, and each of theirs spoils one winner
    at most. With no trumps about, it keeps its top cards while they run the suits it cannot stop.
    """
    cdef int first = turn_after(turn, 1), second = turn_after(turn, 2)
    cdef int ours = 0, theirs = 0, unstopped = 0, stoppers = 0, lane, longest, cashed, sure
    cdef bint stops
    cdef Cards free
    if search.rules.trumps:
        ours, theirs = length(deal, turn, 0), length(deal, first, 0) + length(deal, second, 0)
    if not stage_of(search.rules, deal).only_follow or theirs >= max(ours, 1):
        return 0
    sure = min(ours - theirs, wanted)
    ranks[0] = 0
    free = free_to_lead(search.rules, deal, turn)
    for lane in range(LANES):
        if lane == 0 and search.rules.trumps:
            continue
        longest = max(length(deal, first, lane), length(deal, second, lane))
        cashed = top_run(free, lane)
        stops = (cashed > 0) & (longest > 0) & (ours == 0)
        stoppers += stops
        unstopped += 0 if cashed else longest
        cashed = cards_to_lead(search, deal, turn, free, lane) if cashed >= longest else cashed
        cashed = min(cashed, wanted - sure)
        ranks[0] |= top_cards(lane, max(min(cashed, longest), <int>stops))
        sure += cashed
    if ours:
        return sure
    return min(sure, deal.size - unstopped) if deal.size - unstopped >= stoppers else 0


cdef inline Cards side_is_sure_of(
    const Search* search, const Deal* deal, int solo, bint is_solo, int wanted
) noexcept nogil:
    """Whether the solo player, or else the defence, takes `wanted` tricks by force."""
    cdef Cards ours = deal.hand[solo], ranks = 0
    cdef Cards first = deal.hand[turn_after(solo, 1)], second = deal.hand[turn_after(solo, 2)]
    cdef Cards theirs = first | second
    cdef int sure, other, in_trumps, sides
    if is_solo:
        sure = sure_against_both(search, deal, solo)
    else:  # The defenders' trumps may fall together, so only the better hand counts.
        theirs = ours
        sure, other = sure_trumps(search, first, theirs), sure_trumps(search, second, theirs)
        ours = first if sure >= other else second
        sure = max(sure, other)
    if sure >= wanted:
        return PROVED | trump_ranks(search, ours, theirs, wanted)
    if is_solo and solo:
        return PROVED | ranks if once_in(search, deal, solo, wanted, &ranks) >= wanted else 0
    if is_solo != (solo == 0) or not stage_of(search.rules, deal).follow_first:
        return 0
    in_trumps = sure
    sides = cashable(search, deal, solo, wanted, &in_trumps, &ranks)
    if sides + in_trumps < wanted:
        return 0
    return PROVED | ranks | (trump_ranks(search, ours, theirs, sure) if in_trumps == sure else 0)


cdef inline uint64_t with_sure_tricks(const Search* search, const Deal* deal) noexcept nogil:
    """The splits, of nine tricks or fewer, that give each player what they are sure of."""
    cdef const SplitTables* splits = &search.splits[deal.size]
    cdef Cards ranks
    cdef int leaders, sides = 0
    if not search.rules.relative:
        return splits.at_least[0][0].low
    leaders = sure_against_both(search, deal, 0)
    if stage_of(search.rules, deal).follow_first:
        sides = cashable(search, deal, 0, deal.size, &leaders, &ranks)
    return (
        splits.at_least[0][leaders + sides].low
        & splits.at_least[1][sure_against_both(search, deal, 1)].low
        & splits.at_least[2][sure_against_both(search, deal, 2)].low
    )


cdef inline uint64_t with_late_tricks(const Search* search, const Deal* deal) noexcept nogil:
    """The same for what the other two take once in. It costs too much to ask of every deal."""
    cdef const SplitTables* splits = &search.splits[deal.size]
    cdef Cards ranks
    if not search.rules.relative:
        return splits.at_least[0][0].low
    return (
        splits.at_least[1][once_in(search, deal, 1, deal.size, &ranks)].low
        & splits.at_least[2][once_in(search, deal, 2, deal.size, &ranks)].low
    )

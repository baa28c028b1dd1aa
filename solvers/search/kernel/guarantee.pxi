# Can one player, against both others, reach a target? A yes/no search on a trick count.
#
# A verdict is REACHED or not, together with the cards whose ranks it depended on. In each
# lane those run down from the top without a gap.

cdef enum:
    REACHED = 1
    NO_VERDICT = 2


cdef inline Cards reaches(Search* search, Deal* deal, Goal goal, bint plain) noexcept nogil:
    """The verdict at the start of a trick, for a goal that is neither met nor lost yet."""
    cdef const Rules* rules = search.rules
    cdef uint64_t shape
    cdef Marks marks
    cdef uint32_t* chain
    cdef Cards verdict = 0

    # 1. The last trick plays itself.
    if deal.size == 1:
        return last_verdict(rules, deal, goal.solo)
    search.nodes += 1
    find_suits(search, deal, plain)
    shape = shape_of(rules, deal, goal.solo, plain)
    if not plain and rules.planes:
        marks = shape_of_marks(deal)
    chain = chain_for(search, shape, &marks, deal, plain)
    prefetch(search.bounds + (chain[0] & search.bound_mask))  # It arrives during the next step.

    # 2. One side may have enough sure tricks.
    if (plain or rules.relative) and is_sure(search, deal, goal, &verdict, plain):
        return verdict

    # 3. The same position, or one that differs only in small cards, may be known.
    if recall(search, chain[0], shape, &marks, deal, goal.need, &verdict, plain):
        return verdict

    # 4. Otherwise try the leads, and remember the result.
    if plain or search.is_plain:
        verdict = try_plain_leads(search, deal, goal)
    else:
        verdict = try_leads(search, deal, goal)
    remember(search, chain, shape, &marks, deal, goal.need, verdict, plain)
    return verdict


cdef Cards last_verdict(const Rules* rules, const Deal* deal, int solo) noexcept nogil:
    cdef Trick trick = last_trick(rules, deal)
    return deciding_ranks(rules, trick, False) | (trick.winner == solo)


cdef Cards try_leads(Search* search, const Deal* deal, Goal goal) noexcept nogil:
    """The one call of each trick: all three turns are compiled into it."""
    return try_cards(search, deal, goal, no_trick(deal), False, <Leader*>NULL)


cdef Cards try_plain_leads(Search* search, const Deal* deal, Goal goal) noexcept nogil:
    return try_cards(search, deal, goal, no_trick(deal), True, <Leader*>NULL)


cdef inline Cards try_cards(
    Search* search, const Deal* deal, Goal goal, Trick trick, bint plain, const Hand* _hand
) noexcept nogil:
    """The verdict with the given hand on turn."""
    cdef const Rules* rules = search.rules
    cdef int turn = turn_of(_hand)
    cdef Cards hoped = REACHED if turn == goal.solo else 0
    cdef Cards hand = hand_of(deal, turn), untried = choices(rules, deal, trick, turn, plain)
    cdef Cards verdict, ranks = 0, binding = 0, run, small
    cdef bint has_hope = search.expected != hoped ^ REACHED
    cdef int place
    cdef Trick played
    if turn and not plain and rules.ranks_bind and hand & lane_cards(trick.winning >> 4):
        binding = at_or_above(trick.winning)
    while True:
        # 1. Choose a card. The side that failed last will probably fail with all, in any order.
        if has_hope & (untried & untried - 1 != 0):
            place = best_card(search, deal, goal, trick, turn, untried, plain)
        else:
            place = lowest(untried) if turn else highest(untried)

        # 2. Play it. One card that works is enough.
        played = with_card(rules, deal, trick, turn, place, plain)
        if Hand is Leader:
            verdict = try_cards(search, deal, goal, played, plain, <Second*>NULL)
        elif Hand is Second:
            verdict = try_cards(search, deal, goal, played, plain, <Third*>NULL)
        else:
            verdict = after_trick(search, deal, goal, played, plain)
        verdict |= binding
        if verdict & REACHED == hoped:
            return verdict
        search.expected = hoped ^ REACHED

        # 3. It stood for its whole run, so if any of the run mattered, all of it does.
        run = run_from(hand | trick.cards & ~card_at(trick.winning), place)
        verdict |= at_or_above(place) & -<Cards>(verdict & run != 0)
        ranks |= verdict

        # 4. If its rank did not matter, it speaks for the other small cards of its suit and mark.
        small = lane_cards(place >> 4) & ~verdict
        if not plain and rules.planes:
            small &= marked_like(rules, deal, place)
        untried &= ~(small if small >> place & 1 else card_at(place))
        if not untried:
            return ranks


cdef inline Cards run_from(Cards cards, int place) noexcept nogil:
    # Adding the card's bit carries through its run, and clears just that.
    return cards & ~(cards + card_at(place))


cdef inline Cards deciding_ranks(const Rules* rules, Trick trick, bint plain) noexcept nogil:
    """The winner's rank mattered if it beat a card of its own suit."""
    cdef Cards rivals = trick.cards & lane_cards(trick.winning >> 4)
    if not (plain or rules.relative):
        return rules.pack
    return at_or_above(trick.winning) & -<Cards>(rivals & rivals - 1 != 0)


cdef inline Cards after_trick(
    Search* search, const Deal* deal, Goal goal, Trick trick, bint plain
) noexcept nogil:
    cdef const Rules* rules = search.rules
    cdef Cards deciding = deciding_ranks(rules, trick, plain)
    cdef Deal after
    cdef Gaps gaps
    goal.need -= trick.winner == goal.solo
    if goal.need == 0 or goal.need >= deal.size:
        return deciding | (goal.need == 0)
    goal.solo = turn_after(goal.solo, 3 - trick.winner)
    gaps = finish_trick(rules, deal, trick, &after, plain)
    return opened_up(reaches(search, &after, goal, plain), gaps) | deciding


cdef Cards verdict_from(
    Search* search, const Deal* deal, Goal goal, Trick trick, int turn
) noexcept nogil:
    """The same question at any point of a trick, for any goal."""
    cdef Deal copy = deal[0]
    if goal.need <= 0 or goal.need > deal.size:
        return goal.need <= 0
    search.expected = NO_VERDICT
    if turn == 0:
        return reaches(search, &copy, goal, False)
    if turn == 1:
        return try_cards(search, deal, goal, trick, False, <Second*>NULL)
    return try_cards(search, deal, goal, trick, False, <Third*>NULL)


cdef inline void prefetch_all(const void* start, size_t size) noexcept nogil:
    cdef size_t line
    for line in range(size // CACHE_LINE):
        prefetch(<const char*>start + line * CACHE_LINE)


cdef void prepare_for_deal(Search* search) noexcept nogil:
    """Before the guarantees of a full deal, which are worth a few microseconds of care."""
    # Bounds from other deals lengthen the chains more than they help.
    if search.next_bound - search.first_bound > search.latest_mask // 4:
        forget_bounds(search)
    # These are read at random. If other work has pushed them out of the processor's cache,
    # fetching them in order is far quicker than missing them one by one.
    prefetch_all(search.weights, WEIGHT_COUNT)
    prefetch_all(search.latest_bounds, search.latest_mask * sizeof(uint32_t))


cdef void prepare_for_table(const Search* search, int freedom) noexcept nogil:
    """The same for the facts about suits, which take longer, and so only before several deals."""
    prefetch_all(search.suits, USUAL_PATTERNS * sizeof(Suit))
    prefetch_all(search.trumps[freedom], USUAL_PATTERNS * sizeof(Trumps))


cdef int guarantee(
    Search* search, const Deal* deal, Trick trick, int turn, int solo
) noexcept nogil:
    """Step the target from a first guess until the verdict turns."""
    cdef int at_least = 0, at_most = deal.size, target = first_guess(search, deal, solo)
    while at_least < at_most:
        if verdict_from(search, deal, Goal(solo=solo, need=target), trick, turn) & REACHED:
            at_least = target
            target += 1
        else:
            target -= 1
            at_most = target
    return at_least

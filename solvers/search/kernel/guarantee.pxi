# Can one player, against both others, reach a target? A yes/no search on a trick count.
#
# A verdict is REACHED or not, together with the cards whose ranks it depended on. In each
# lane those run down from the top without a gap.

cdef enum:
    REACHED = 1


cdef Cards reaches(Search* search, const Deal* deal, Goal goal) noexcept nogil:
    """The verdict at the start of a trick, for a goal that is neither met nor lost yet."""
    cdef const Rules* rules = search.rules
    cdef uint64_t shape = shape_of(rules, deal, goal.solo)
    cdef Bucket* bucket = bucket_for(search, shape, deal)
    cdef Cards verdict
    cdef Trick trick

    # 1. The last trick plays itself.
    if deal.size == 1:
        trick = last_trick(rules, deal)
        return deciding_ranks(rules, trick) | (trick.winner == goal.solo)
    search.nodes += 1
    prefetch(bucket)

    # 2. One side may have enough sure tricks.
    if rules.relative:
        verdict = side_is_sure_of(search, deal, goal.solo, True, goal.need)
        if verdict:
            return verdict
        verdict = side_is_sure_of(search, deal, goal.solo, False, deal.size - goal.need + 1)
        if verdict:
            return verdict ^ PROVED

    # 3. The same position, or one that differs only in small cards, may be known.
    if recall(search, bucket, shape, deal, goal.need, &verdict):
        return verdict

    # 4. Otherwise try the leads, and remember the result.
    verdict = try_cards(search, deal, goal, no_trick(deal), <Leader*>NULL)
    remember(search, bucket, shape, deal, goal.need, verdict)
    return verdict


cdef Cards try_cards(
    Search* search, const Deal* deal, Goal goal, Trick trick, const Hand* _hand
) noexcept nogil:
    """The verdict with the given hand on turn."""
    cdef const Rules* rules = search.rules
    cdef int turn = turn_of(_hand)
    cdef Cards hoped = REACHED if turn == goal.solo else 0
    cdef Cards hand = deal.hand[turn], untried = choices(rules, deal, trick, turn)
    cdef Cards verdict, ranks = 0, binding = 0, singled_out = marked(rules, deal)
    cdef int scored[MOST_TRICKS]
    cdef int place, left = scored_choices(search, deal, goal, trick, turn, untried, scored)
    cdef Trick played
    if turn and rules.ranks_bind and hand & lane_cards(trick.winning >> 4):
        binding = at_or_above(trick.winning)
    while untried:
        place = take_best(scored, left)
        left -= 1
        if not untried >> place & 1:
            continue
        played = with_card(rules, deal, trick, turn, place)
        if Hand is Leader:
            verdict = try_cards(search, deal, goal, played, <Second*>NULL)
        elif Hand is Second:
            verdict = try_cards(search, deal, goal, played, <Third*>NULL)
        else:
            verdict = after_trick(search, deal, goal, played)
        verdict |= binding
        if verdict & REACHED == hoped:
            return verdict
        # The card stood for its whole run, so if any of the run mattered, all of it does.
        if verdict & run_from(hand | trick.cards & ~card_at(trick.winning), place):
            verdict |= at_or_above(place)
        ranks |= verdict
        # A card whose rank did not matter speaks for the other small cards of its suit, unless
        # the rules single out either.
        if verdict >> place & 1 or singled_out >> place & 1:
            untried &= ~card_at(place)
        else:
            untried &= verdict | singled_out | ~lane_cards(place >> 4)
    return ranks


cdef inline Cards run_from(Cards cards, int place) noexcept nogil:
    return cards & ~(cards + card_at(place))


cdef inline Cards deciding_ranks(const Rules* rules, Trick trick) noexcept nogil:
    """The winner's rank mattered if it beat a card of its own suit."""
    cdef Cards rivals = trick.cards & lane_cards(trick.winning >> 4)
    if not rules.relative:
        return rules.pack
    return at_or_above(trick.winning) if rivals & rivals - 1 else 0


cdef inline Cards after_trick(
    Search* search, const Deal* deal, Goal goal, Trick trick
) noexcept nogil:
    cdef const Rules* rules = search.rules
    cdef Cards verdict, gone = trick.cards
    cdef Deal after
    cdef int place, _card
    goal.need -= trick.winner == goal.solo
    if goal.need == 0 or goal.need >= deal.size:
        return deciding_ranks(rules, trick) | (goal.need == 0)
    goal.solo = turn_after(goal.solo, 3 - trick.winner)
    finish_trick(rules, deal, trick, &after)
    verdict = reaches(search, &after, goal)
    if rules.relative:  # Put the played cards back among the ranks that mattered.
        for _card in range(3):
            place = highest(gone)
            gone ^= card_at(place)
            verdict |= (verdict & (rules.below[place] | card_at(place))) >> 1
    return verdict | deciding_ranks(rules, trick)


cdef bint reaches_from(
    Search* search, const Deal* deal, Goal goal, Trick trick, int turn
) noexcept nogil:
    """The same question at any point of a trick, for any goal."""
    if goal.need <= 0 or goal.need > deal.size:
        return goal.need <= 0
    if turn == 0:
        return reaches(search, deal, goal) & REACHED
    if turn == 1:
        return try_cards(search, deal, goal, trick, <Second*>NULL) & REACHED
    return try_cards(search, deal, goal, trick, <Third*>NULL) & REACHED


cdef int guarantee(
    Search* search, const Deal* deal, Trick trick, int turn, int solo
) noexcept nogil:
    """Step the target from a first guess until the verdict turns."""
    cdef int at_least = 0, at_most = deal.size, target = first_guess(search, deal, solo)
    while at_least < at_most:
        if reaches_from(search, deal, Goal(solo=solo, need=target), trick, turn):
            at_least = target
            target += 1
        else:
            target -= 1
            at_most = target
    return at_least

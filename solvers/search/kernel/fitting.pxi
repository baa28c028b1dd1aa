# For tools/fit_weights.py: one line of a proof, with what each card along it costs.

cdef enum:
    SMALLEST_ENDING = 3
    TRICK_COST = 2  # What trying a card costs, in nodes, even when it is settled at once.


cdef Cards verdict_after(
    Search* search, const Deal* deal, Goal goal, Trick played, int turn
) noexcept nogil:
    if turn == 2:
        return after_trick(search, deal, goal, played, False)
    return verdict_from(search, deal, goal, played, turn + 1)


cdef void walk_proof(
    Search* search, Start start, Goal goal, random, features, costs, sizes
) except *:
    """Wherever some card works, add each card's features and the cost of trying it first."""
    cdef const Rules* rules = search.rules
    cdef Deal deal = start.deal, after = deal
    cdef Trick trick = start.trick
    cdef int turn = start.turn, index, tried, working, feature, chosen
    cdef Trick played[MOST_TRICKS]
    cdef const int8_t* found[MOST_TRICKS][FEATURES]
    cdef double nodes[MOST_TRICKS]
    cdef double odds[MOST_TRICKS]
    cdef bint works[MOST_TRICKS]
    cdef double retry, total
    cdef uint64_t before
    cdef Situation situation
    cdef Cards cards, verdict = 0
    while deal.size >= SMALLEST_ENDING and 0 < goal.need <= deal.size:
        find_suits(search, &deal, False)
        if turn == 0 and rules.relative and is_sure(search, &deal, goal, &verdict, False):
            return
        cards = choices(rules, &deal, trick, turn, False)
        situation = situation_of(search, &deal, goal, trick, turn, cards)
        tried = working = chosen = 0
        retry = total = 0
        while cards:
            card_weights(rules, &deal, situation, turn, cards & -cards, found[tried], False)
            played[tried] = with_card(rules, &deal, trick, turn, lowest(cards), False)
            cards &= cards - 1
            tried += 1
        for index in range(tried if tried > 1 else 0):
            forget_bounds(search)
            before = search.nodes
            verdict = verdict_after(search, &deal, goal, played[index], turn)
            works[index] = verdict & REACHED == (turn == goal.solo)
            nodes[index] = search.nodes - before + TRICK_COST
            working += works[index]
            retry += nodes[index] * works[index]
        for index in range(tried if tried > 1 else 0):
            odds[index] = works[index] / nodes[index] ** 2 if working else nodes[index]
            total += odds[index]
            if random() * total < odds[index]:  # So each ends up chosen in proportion to its odds.
                chosen = index
            if working:
                for feature in range(FEATURES):
                    features.append(found[index][feature] - search.weights)
                costs.append(nodes[index] + (0 if works[index] else retry / working))
        if working:
            sizes.append(tried)
        trick, turn = played[chosen], turn + 1
        if turn == 3:
            goal.need -= trick.winner == goal.solo
            goal.solo = turn_after(goal.solo, 3 - trick.winner)
            finish_trick(rules, &deal, trick, &after, False)
            deal, trick, turn = after, no_trick(&after), 0

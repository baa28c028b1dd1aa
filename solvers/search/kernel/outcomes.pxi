# The splits that can result when everyone takes the most tricks they can (max-n).
#
# Under a tie rule there is one, which is `best_play`. Under ANY_TIES they are the `outcomes`.
# A search is told which splits are `wanted`: those that could sway an earlier choice. It stops
# as soon as its result is exact, or is known to hold none of them.

cdef enum:
    WORST_CASE_WEIGHT = 4  # What a card's worst case counts for, beside its fitted score.


cdef struct Result:
    # In the leader's order. It is empty if a split that splits.pxi leaves out can come about. That
    # is rare, and the caller then works the answer out from those one card on.
    Splits possible
    bint is_exact


cdef Result search_any_trick(
    Search* search, const Deal* deal, Cards on_table, Splits wanted, const Tree* first
) noexcept nogil:
    return search_trick(search, deal, on_table, wanted, first, False)


cdef Result search_plain_trick(
    Search* search, const Deal* deal, Splits wanted, const Tree* first
) noexcept nogil:
    return search_trick(search, deal, 0, wanted, first, True)


cdef inline Result search_trick(
    Search* search, const Deal* deal, Cards on_table, Splits wanted, const Tree* first, bint plain
) noexcept nogil:
    """The tree is built from the `first` free branches, and those of later tricks after it."""
    cdef int size = deal.size, turn
    cdef const SplitTables* splits = search.splits + size
    cdef Tree free = first[0]
    cdef Branch root
    cdef uint64_t keys[3]
    search.nodes += 1
    for turn in range(3):
        keys[turn] = key_of(deal, turn)
    root.cards = 0
    grow(search, deal, keys, on_table, &root, no_trick(deal), &free, plain, <Leader*>NULL)
    look_up_ends(search, size - 1, first.levels[2], free.levels[2], plain)
    if size == MOST_TRICKS and may_be_swept(search, first.levels[2], &free):
        return Result(possible=0, is_exact=False)
    survey(splits, size, first[0], free)
    settle(search, deal, &root, no_trick(deal), wanted, &free, plain, <Leader*>NULL)
    return Result(
        possible=accepted(splits.preferences, &root), is_exact=is_exact(splits.preferences, &root)
    )


cdef bint may_be_swept(Search* search, Branch* end, const Tree* free) noexcept nogil:
    """Whether a later hand, having won the first trick in some way, may take the other nine."""
    cdef Splits sweep = search.splits[MOST_TRICKS - 1].at_least[0][MOST_TRICKS - 1]
    while end < free.levels[2]:
        if end.winner:
            settle_end(search, end, MOST_TRICKS - 1, sweep, free, False)
            if end.known & sweep:
                return True
        end += 1
    return False


cdef inline void settle(
    Search* search, const Deal* deal, Branch* branch, Trick trick, Splits wanted, const Tree* free,
    bint plain, const Hand* _hand,
) noexcept nogil:
    cdef int turn = turn_of(_hand), size = deal.size, place
    cdef const SplitTables* splits = search.splits + size
    cdef const Preference* preference = &splits.preferences[turn]
    cdef Branch* child = branch.children
    cdef Splits asked
    cdef Trick played
    while accepted(preference, branch) & wanted and not is_exact(preference, branch):
        asked = wanted
        if branch.past_children > branch.children + 1:
            # Once one card gives a wanted split, whatever could displace it matters too.
            asked = unsettled(preference, branch)
            if not branch.certain & accepted(preference, branch) & wanted:
                asked &= wanted
            child = most_promising(search, deal, branch, trick, turn, asked, plain)
        if Hand is Third:
            asked = renumbered(&splits.to_winner[child.winner], asked, size)
            settle_end(search, child, size - 1, asked, free, plain)
            pass_up_end(splits, child, size)
        else:
            asked = renumbered(&splits.to_later[turn], asked, size)
            place = lowest(child.cards ^ trick.cards)
            played = with_card(search.rules, deal, trick, turn, place, plain)
            if Hand is Leader:
                settle(search, deal, child, played, asked, free, plain, <Second*>NULL)
            else:
                settle(search, deal, child, played, asked, free, plain, <Third*>NULL)
            pass_up(splits, child, turn + 1, size)
        tally_again(branch)


cdef inline Branch* most_promising(
    const Search* search, const Deal* deal, const Branch* branch, Trick trick, int turn,
    Splits asked, bint plain,
) noexcept nogil:
    """The child to search next, of those still in doubt. There must be one."""
    cdef const Preference* preference = &search.splits[deal.size].preferences[turn]
    cdef const Branch* child = branch.children
    cdef uint64_t in_doubt = 0
    cdef Cards cards = 0, card
    cdef int index = 0, worst, score, best = INT_MIN
    cdef Situation situation
    cdef Goal goal
    while child < branch.past_children:
        in_doubt |= <uint64_t>(child.possible & ~child.if_exact & asked != 0) << index
        cards |= child.cards ^ trick.cards
        child += 1
        index += 1
    if in_doubt & in_doubt - 1 == 0:
        return branch.children + lowest(in_doubt)
    while in_doubt:
        index = lowest(in_doubt)
        in_doubt &= in_doubt - 1
        child = branch.children + index
        worst = preference.worth[lowest(child.possible)]
        score = worst * WORST_CASE_WEIGHT
        if search.ties != ANY_TIES:  # Outcomes prune too little to repay a careful order.
            goal = Goal(solo=turn, need=min(worst // TRICK_WORTH + 1, deal.size))
            situation = situation_of(search, deal, goal, trick, turn, cards)
            card = child.cards ^ trick.cards
            score += card_score(search.rules, deal, situation, turn, card, plain)
        best = max(best, score * PLACES + index)
    return branch.children + (best & PLACES - 1)


cdef inline void settle_end(
    Search* search, Branch* end, int size, Splits wanted, const Tree* free, bint plain
) noexcept nogil:
    # Another line may have reached the same deal since the survey.
    cdef uint64_t kept = recall_outcomes(search, end, search.ties, plain)
    cdef Deal after
    cdef Result found
    if kept:
        end.known = kept if kept >> EXACT_SHIFT else exact_if_single(kept & splits_in(end.known))
    wanted &= end.known
    if not wanted or end.known >> EXACT_SHIFT:
        return
    deal_after(search, end, size, &after, plain)
    if plain or search.is_plain:
        found = search_plain_trick(search, &after, wanted, free)
    else:
        found = search_any_trick(search, &after, 0, wanted, free)
    end.known = exact_if_single(end.known & found.possible)
    end.known |= <uint64_t>found.is_exact << EXACT_SHIFT
    remember_outcomes(search, end, kept != 0, plain)


cdef void use_ties(Search* search, int ties) noexcept nogil:
    cdef int size
    search.ties = ties
    search.has_outcomes |= ties == ANY_TIES
    search.outcomes_bound = search.has_outcomes and ties != ANY_TIES
    search.splits = search.all_splits + ties * (MOST_TRICKS + 1)
    if not search.splits.preferences[0].count:
        for size in range(MOST_TRICKS + 1):
            fill_split_tables(search.splits, size, ties)


cdef Result outcomes_from(
    Search* search, const Deal* deal, Cards on_table, Splits wanted
) noexcept nogil:
    """A search from any point of a trick."""
    cdef Tree first
    first.levels[0], first.levels[1], first.levels[2] = search.leads, search.replies, search.ends
    return search_any_trick(search, deal, on_table, wanted, &first)

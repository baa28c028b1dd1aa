# The splits that can result when everyone takes the most tricks they can (max-n).
#
# Under a tie rule there is one, which is `best_play`. Under ANY_TIES they are the `outcomes`.
# A search is told which splits are `wanted`: those that could sway an earlier choice. It stops
# as soon as its result is exact, or is known to hold none of them.

cdef enum:
    WORST_CASE_WEIGHT = 4  # What a card's worst case counts for, beside its fitted score.


cdef void search_trick(
    Search* search, const Deal* deal, Cards on_table, Splits wanted, Branch* root
) noexcept nogil:
    """The tree is built at `root`, and those of later tricks after it."""
    cdef const Preference* preferences = search.splits[deal.size].preferences[search.ties]
    cdef Branch* free
    search.nodes += 1
    root.trick = no_trick(deal)
    free = grow(search, deal, on_table, root, root + 1, <Leader*>NULL)
    survey(search, preferences, root, <Leader*>NULL)
    settle(search, deal, preferences, root, wanted, free, <Leader*>NULL)


cdef void settle(
    Search* search, const Deal* deal, const Preference* preferences, Branch* branch, Splits wanted,
    Branch* free, const Hand* _hand,
) noexcept nogil:
    cdef const Preference* preference = preferences + turn_of(_hand)
    cdef Branch* child = branch.children
    cdef Splits asked = wanted
    while not branch.is_exact and meet(branch.possible, wanted):
        if branch.child_count > 1:
            # Once one card gives a wanted split, whatever could displace it matters too.
            asked = branch.unsettled
            if not meet(branch.certain, wanted):
                asked = common(asked, wanted)
            child = most_promising(search, deal, branch, turn_of(_hand), asked)
        if Hand is Leader:
            settle(search, deal, preferences, child, asked, free, <Second*>NULL)
        elif Hand is Second:
            settle(search, deal, preferences, child, asked, free, <Third*>NULL)
        else:
            settle_leaf(search, child, asked, free)
        child.worst = least_worth(preference, child.possible)
        sum_up(preference, branch)


cdef inline Branch* most_promising(
    const Search* search, const Deal* deal, const Branch* branch, int turn, Splits asked
) noexcept nogil:
    """The child to search next, of those still in doubt. There must be one."""
    cdef const Branch* child
    cdef uint64_t in_doubt = 0
    cdef int index, place, score, best = INT_MIN
    cdef Goal goal
    for index in range(branch.child_count):
        child = branch.children + index
        in_doubt |= <uint64_t>((not child.is_exact) & meet(child.possible, asked)) << index
    if in_doubt & in_doubt - 1 == 0:
        return branch.children + lowest(in_doubt)
    while in_doubt:
        index = lowest(in_doubt)
        in_doubt &= in_doubt - 1
        child = branch.children + index
        score = child.worst * WORST_CASE_WEIGHT
        if search.ties != ANY_TIES:  # Outcomes prune too little to repay a careful order.
            goal = Goal(solo=turn, need=min(child.worst // TRICK_WORTH + 1, deal.size))
            place = lowest(child.trick.cards ^ branch.trick.cards)
            score += card_score(search, deal, goal, branch.trick, turn, place)
        best = max(best, score * PLACES + index)
    return branch.children + (best & PLACES - 1)


cdef inline void settle_leaf(
    Search* search, Branch* leaf, Splits asked, Branch* free
) noexcept nogil:
    # Another line may have reached the same deal since the survey.
    cdef uint64_t known = recall_outcomes(search, leaf.key, &leaf.after), wanted
    if not known >> EXACT_SHIFT:
        known = (known if known else with_late_tricks(search, &leaf.after)) & leaf.known
        wanted = leading_to(&search.splits[leaf.after.size], known, leaf.trick.winner, asked)
        if wanted and known & known - 1:
            search_trick(search, &leaf.after, 0, Splits(low=wanted, high=0), free)
            known = known & free.possible.low | <uint64_t>free.is_exact << EXACT_SHIFT
        known |= <uint64_t>(known & known - 1 == 0) << EXACT_SHIFT
        remember_outcomes(search, leaf.key, &leaf.after, known)
    set_leaf(search, leaf, known)


cdef Splits outcomes_from(
    Search* search, const Deal* deal, Trick trick, int ties, Splits wanted
) noexcept nogil:
    """The `wanted` outcomes, at any point of a trick."""
    search.ties = ties
    search.has_outcomes |= ties == ANY_TIES
    search_trick(search, deal, trick.cards, wanted, search.branches)
    return common(search.branches[0].possible, wanted)

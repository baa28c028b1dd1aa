# The splits that can result when everyone takes the most tricks they can (max-n).
#
# Under a tie rule there is one, which is `best_play`. Under ANY_TIES they are the `outcomes`.
# A search is told which splits are `wanted`: those that could sway an earlier choice. It stops
# as soon as its result is exact, or is known to hold none of them.

cdef void search_trick(
    Search* search, const Deal* deal, Cards on_table, Splits wanted, Branch* root
) noexcept nogil:
    """The tree is built at `root`, and those of later tricks after it."""
    cdef const Preference* preferences = search.splits[deal.size].preferences[search.ties]
    cdef Branch* free
    search.nodes += 1
    root.trick = no_trick()
    free = grow(search, deal, on_table, root, root + 1, <Leader*>NULL)
    survey(search, preferences, root, <Leader*>NULL)
    settle(search, preferences, root, wanted, free, <Leader*>NULL)


cdef void settle(
    Search* search, const Preference* preferences, Branch* branch, Splits wanted, Branch* free,
    const Hand* _hand,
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
            child = most_promising(branch, asked)
        if Hand is Leader:
            settle(search, preferences, child, asked, free, <Second*>NULL)
        elif Hand is Second:
            settle(search, preferences, child, asked, free, <Third*>NULL)
        else:
            settle_leaf(search, child, asked, free)
        child.worst = least_worth(preference, child.possible)
        sum_up(preference, branch)


cdef inline Branch* most_promising(const Branch* branch, Splits asked) noexcept nogil:
    """Of the children still in doubt, the one with the best worst case. There must be one."""
    cdef const Branch* child
    cdef int index, score, best = 0
    for index in range(branch.child_count):
        child = branch.children + index
        score = child.worst * PLACES + PLACES - 1 - index
        best = max(best, score * ((not child.is_exact) & meet(child.possible, asked)))
    return branch.children + (PLACES - 1 - best % PLACES)


cdef inline void settle_leaf(
    Search* search, Branch* leaf, Splits asked, Branch* free
) noexcept nogil:
    # Another line may have reached the same deal since the survey.
    cdef uint64_t known = recall_outcomes(search, leaf.key), wanted
    if not known >> EXACT_SHIFT:
        known = known & leaf.known if known else leaf.known
        wanted = leading_to(&search.splits[leaf.after.size], known, leaf.trick.winner, asked)
        if wanted and known & known - 1:
            search_trick(search, &leaf.after, 0, Splits(low=wanted, high=0), free)
            known = known & free.possible.low | <uint64_t>free.is_exact << EXACT_SHIFT
        known |= <uint64_t>(known & known - 1 == 0) << EXACT_SHIFT
        remember_outcomes(search, leaf.key, known)
    set_leaf(search, leaf, known)


cdef Splits outcomes_from(
    Search* search, const Deal* deal, Trick trick, int ties, Splits wanted
) noexcept nogil:
    """The `wanted` outcomes, at any point of a trick."""
    search.ties = ties
    search_trick(search, deal, trick.cards, wanted, search.branches)
    return common(search.branches[0].possible, wanted)

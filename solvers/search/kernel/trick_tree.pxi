# Every way to play one trick, laid out as a tree, with what is known so far of each branch.

cdef Branch* grow(
    Search* search, const Deal* deal, Cards on_table, Branch* branch, Branch* free,
    const Hand* _hand,
) noexcept nogil:
    """Give a branch a child for each card of the hand on turn. Gives the first unused branch."""
    cdef int turn = turn_of(_hand)
    cdef Cards cards = deal.hand[turn] & on_table
    cdef Branch* child = free
    if not cards:
        cards = choices(search.rules, deal, branch.trick, turn)
    branch.children = free
    branch.child_count = count(search.use_popcnt, cards)
    free += branch.child_count
    while cards:
        child.trick = with_card(search.rules, deal, branch.trick, turn, lowest(cards))
        cards &= cards - 1
        if Hand is Leader:
            free = grow(search, deal, on_table, child, free, <Second*>NULL)
        elif Hand is Second:
            free = grow(search, deal, on_table, child, free, <Third*>NULL)
        else:
            finish_trick(search.rules, deal, child.trick, &child.after)
            child.key = key_of(search, &child.after)
            prefetch(search.shelves + child.key.shelf)  # It arrives while the tree grows.
        child += 1
    return free


cdef inline uint64_t known_after(const Search* search, const Branch* leaf) noexcept nogil:
    """What the cache, or else the sure tricks, say of the deal that a full trick leaves."""
    cdef uint64_t known = recall_outcomes(search, leaf.key, &leaf.after)
    if known:
        return known
    if search.ties != ANY_TIES and search.has_outcomes:  # Best play is one of the outcomes.
        known = splits_in(recall_under_any_ties(search, leaf.key, &leaf.after))
    if not known:
        known = with_sure_tricks(search, &leaf.after)
    return known | <uint64_t>(known & known - 1 == 0) << EXACT_SHIFT


cdef inline uint64_t splits_in(uint64_t known) noexcept nogil:
    return known & ~(<uint64_t>1 << EXACT_SHIFT)


cdef inline void set_leaf(const Search* search, Branch* leaf, uint64_t known) noexcept nogil:
    leaf.known = known
    leaf.is_exact = known >> EXACT_SHIFT
    leaf.possible = before_trick(
        &search.splits[leaf.after.size], splits_in(known), leaf.trick.winner
    )


cdef void survey(
    const Search* search, const Preference* preferences, Branch* branch, const Hand* _hand
) noexcept nogil:
    """Fill in a new tree from the leaves up, without any search."""
    cdef const Preference* preference = preferences + turn_of(_hand)
    cdef Branch* child
    cdef int index
    for index in range(branch.child_count):
        child = branch.children + index
        if Hand is Leader:
            survey(search, preferences, child, <Second*>NULL)
        elif Hand is Second:
            survey(search, preferences, child, <Third*>NULL)
        else:
            set_leaf(search, child, known_after(search, child))
        if branch.child_count > 1:
            child.worst = least_worth(preference, child.possible)
    sum_up(preference, branch)


cdef inline void sum_up(const Preference* preference, Branch* branch) noexcept nogil:
    """A player accepts any split that is no worse than the worst case of their safest card."""
    cdef Splits certain = Splits(low=0, high=0), doubtful = certain, accepted, if_exact
    cdef const Branch* child = branch.children
    cdef int index, floor = 0
    if branch.child_count == 1:
        branch.possible, branch.is_exact = child.possible, child.is_exact
        return
    for index in range(branch.child_count):
        child = branch.children + index
        floor = max(floor, child.worst)
        if_exact.low = if_exact.high = -<uint64_t>child.is_exact
        certain = joined(certain, common(child.possible, if_exact))
        doubtful = joined(doubtful, without(child.possible, if_exact))
    accepted = preference.worth_at_least[floor]
    branch.possible = common(joined(certain, doubtful), accepted)
    branch.certain = common(certain, accepted)
    # Only a split that is new, or that could raise the floor, can change the result.
    branch.unsettled = without(accepted, without(certain, preference.worth_at_least[floor + 1]))
    branch.is_exact = (not meet(doubtful, branch.unsettled)) | is_single(branch.possible)

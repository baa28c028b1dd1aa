# Every way to play one trick, laid out as a tree, with what is known so far of each branch.
#
# Each level of the tree is one array, and is worked through in one loop with few branches.

cdef inline void grow(
    Search* search, const Deal* deal, const uint64_t* keys, Cards on_table, Branch* branch,
    Trick trick, Tree* free, bint plain, const Hand* _hand,
) noexcept nogil:
    """Give a branch a child for each card of the hand on turn, from the `free` branches."""
    cdef int turn = turn_of(_hand)
    cdef Cards cards = hand_of(deal, turn) & on_table
    cdef Branch* child = free.levels[turn]
    cdef Trick played
    if not cards:
        cards = choices(search.rules, deal, trick, turn, plain)
    branch.children = child
    clear_tally(branch)
    while True:
        played = with_card(search.rules, deal, trick, turn, lowest(cards), plain)
        child.cards, child.parent = played.cards, branch
        if Hand is Leader:
            grow(search, deal, keys, on_table, child, played, free, plain, <Second*>NULL)
        elif Hand is Second:
            grow(search, deal, keys, on_table, child, played, free, plain, <Third*>NULL)
        else:
            end_trick(search, deal, keys, child, played, plain)
        child += 1
        cards &= cards - 1
        if not cards:
            break
    branch.past_children = free.levels[turn] = child


cdef inline void end_trick(
    Search* search, const Deal* deal, const uint64_t* keys, Branch* end, Trick trick, bint plain
) noexcept nogil:
    """Find the key of the deal that a trick leaves. `keys` are this deal's, by who leads next."""
    cdef const Rules* rules = search.rules
    cdef Past* past = past_at(search, end, plain)
    cdef Deal after
    if past:
        finish_trick(rules, deal, trick, &after, plain)
        end.key, past[0] = key_of(&after, 0), past_of(rules, &after)
    else:  # The gaps close in both bytes of each lane at once.
        end.key = closed_up(
            keys[trick.winner] & ~(trick.cards | trick.cards >> 8),
            gaps_left_by(rules.from_card_twice, trick.cards),
        )
    if (plain or rules.is_plain) and deal.size <= LONGEST_SORTED:
        end.key = with_sides_sorted(end.key)
    end.winner, end.hash = trick.winner, hash_of(end.key, past)
    prefetch(shelf_for(search, end, search.ties))  # It arrives while the tree grows.
    if search.outcomes_bound:
        prefetch(shelf_for(search, end, ANY_TIES))


cdef inline Splits sure_splits_after(
    const Search* search, const Branch* end, int size, bint plain
) noexcept nogil:
    """Under plain rules the key's own bytes give the patterns, and no deal need be laid out."""
    cdef const Trumps* trumps
    cdef uint64_t summary = 0
    cdef size_t pattern, lane
    cdef Deal after
    if plain:
        for lane in range(LANES):
            pattern = search.in_base_three[end.key >> lane * LANE_BITS & 255]
            pattern += 2 * search.in_base_three[end.key >> lane * LANE_BITS + 8 & 255]
            if lane == 0:  # One of these is the empty pattern.
                trumps = search.trumps[ALL_FREE] + (pattern & search.rules.if_trumps)
                pattern &= ~search.rules.if_trumps
            summary += search.summaries[pattern]
        if summary >> SUITS_AT == LANES and trumps.is_known:
            return sure_splits(search.splits + size, trumps, &trumps.drawing[0], summary, size)
    deal_after(search, end, size, &after, plain)
    return sure_splits_of(search, &after)


cdef inline void look_up_ends(
    const Search* search, int size, Branch* end, Branch* past_ends, bint plain
) noexcept nogil:
    """What the cache, or else the sure tricks, say of the deals of that size which are left."""
    cdef const SplitTables* splits = search.splits + size
    cdef Branch* unknown[MOST_TRICKS * MOST_TRICKS * MOST_TRICKS]
    cdef size_t index, missed = 0
    cdef int ties = search.ties
    cdef bint has_bounds = search.outcomes_bound
    cdef Splits possible
    while end < past_ends:
        end.known = recall_outcomes(search, end, size, ties, plain)
        unknown[missed] = end  # It is overwritten unless it counts, which saves a branch.
        missed += end.known.possible == 0
        end += 1
    for index in range(missed):
        end, possible = unknown[index], 0
        if has_bounds:
            possible = recall_outcomes(search, end, size, ANY_TIES, plain).possible
            possible = renumbered(&splits.from_any_ties, possible, size)
        if not possible:
            possible = sure_splits_after(search, end, size, plain)
        end.known = knowing(possible, 0)


cdef inline void pass_up_end(
    const SplitTables* splits, Branch* end, int size, bint has_one
) noexcept nogil:
    end.told = both_renumbered(&splits.from_winner[end.winner], end.known, size - 1, has_one)


cdef inline void pass_up(
    const SplitTables* splits, Branch* branch, int turn, int size, bint has_one
) noexcept nogil:
    """Tell the parent of a branch with this hand on turn what its tally comes to."""
    cdef Known known = accepted(&splits.preferences[turn], branch)
    branch.told = both_renumbered(&splits.to_earlier[turn - 1], known, size, has_one)


cdef inline void survey(
    const SplitTables* splits, int size, Tree first, Tree past, bint has_one
) noexcept nogil:
    """Tally a new tree from its ends up, without any search."""
    cdef Branch* branch = first.levels[2]
    cdef int turn
    while branch < past.levels[2]:
        pass_up_end(splits, branch, size, has_one)
        add_to_tally(branch.parent, branch, has_one)
        branch += 1
    for turn in range(2, 0, -1):
        branch = first.levels[turn - 1]
        while branch < past.levels[turn - 1]:
            pass_up(splits, branch, turn, size, has_one)
            add_to_tally(branch.parent, branch, has_one)
            branch += 1


cdef inline void clear_tally(Branch* branch) noexcept nogil:
    branch.floor = branch.ceiling = branch.offered.possible = branch.offered.certain = 0


cdef inline int worst_at_best(const Branch* child) noexcept nogil:
    """Its worst outcome is no better than any certain split, nor than the best possible."""
    return lowest(child.told.certain | <Splits>1 << highest(child.told.possible))


cdef inline void add_to_tally(Branch* branch, const Branch* child, bint has_one) noexcept nogil:
    branch.floor = max(branch.floor, lowest(child.told.possible))
    branch.ceiling = MOST_SPLITS - 1 if has_one else max(branch.ceiling, worst_at_best(child))
    branch.offered.possible |= child.told.possible
    branch.offered.certain |= child.told.certain


cdef inline void tally_again(Branch* branch, bint has_one) noexcept nogil:
    cdef const Branch* child = branch.children
    clear_tally(branch)
    while child < branch.past_children:
        add_to_tally(branch, child, has_one)
        child += 1


cdef inline Known accepted(const Preference* preference, const Branch* branch) noexcept nogil:
    """A player accepts any split that is no worse than the worst case of their safest card."""
    return knowing(
        branch.offered.possible & preference.as_good[branch.floor],
        branch.offered.certain & preference.as_good[branch.ceiling],
    )

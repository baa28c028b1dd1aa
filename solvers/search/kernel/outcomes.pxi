# The splits that can result when everyone takes the most tricks they can (max-n).
#
# Under a tie rule there is one, which is `best_play`. Under ANY_TIES they are the `outcomes`.
# A search asks only whether any outcome is among some `wanted` splits. It stops as soon as one
# of those is certain, or none is possible, which is far sooner than it would know them all.

cdef enum:
    WORST_CASE_WEIGHT = 4  # What a card's worst case counts for, beside its fitted score.
    LONGEST_IN_ANY_ORDER = 4  # The outcomes of such an ending do not repay the fitted scores.


cdef Known search_any_trick(
    Search* search, const Deal* deal, Cards on_table, Splits wanted, bint wants_each,
    const Tree* first,
) noexcept nogil:
    return search_trick(search, deal, on_table, wanted, wants_each, first, False)


cdef Known search_plain_trick(
    Search* search, const Deal* deal, Splits wanted, const Tree* first
) noexcept nogil:
    return search_trick(search, deal, 0, wanted, False, first, True)


cdef inline Known search_trick(
    Search* search, const Deal* deal, Cards on_table, Splits wanted, bint wants_each,
    const Tree* first, bint plain,
) noexcept nogil:
    """The tree is built from the `first` free branches, and those of later tricks after it.

    The answer is in the leader's order. It is empty if a split that splits.pxi leaves out can come
    about. That is rare, and the caller then works the answer out from those one card on.
    """
    cdef int size = deal.size, turn
    cdef const SplitTables* splits = search.splits + size
    cdef Tree free = first[0]
    cdef Branch root
    cdef Known known
    cdef uint64_t keys[3]

    # 1. Lay out every way to play the trick.
    search.nodes += 1
    for turn in range(3):
        keys[turn] = key_of(deal, turn)
    root.cards = 0
    grow(search, deal, keys, on_table, &root, no_trick(deal), &free, plain, <Leader*>NULL)

    # 2. Gather what the cache and the sure tricks say of each.
    look_up_ends(search, size - 1, first.levels[2], free.levels[2], plain)
    if size == MOST_TRICKS and may_be_swept(search, first.levels[2], &free):
        return Known(possible=0, certain=0)
    if search.ties == ANY_TIES:
        survey(splits, size, first[0], free, False)
    else:  # This copy is quicker, since each position has one outcome.
        survey(splits, size, first[0], free, True)

    # 3. Search on until the question is answered, and then for the rest if each is wanted.
    while True:
        settle(search, deal, &root, no_trick(deal), wanted, &free, plain, <Leader*>NULL)
        known = accepted(splits.preferences, &root)
        wanted &= known.possible & ~known.certain
        if not (wants_each and wanted):
            return known


cdef bint may_be_swept(Search* search, Branch* end, const Tree* free) noexcept nogil:
    """Whether a later hand, having won the first trick in some way, may take the other nine."""
    cdef Splits sweep = search.splits[MOST_TRICKS - 1].at_least[0][MOST_TRICKS - 1]
    while end < free.levels[2]:
        if end.winner:
            settle_end(search, end, MOST_TRICKS - 1, sweep, free, False)
            if end.known.possible & sweep:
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
    cdef bint has_one = search.ties != ANY_TIES
    cdef Splits asked
    cdef Trick played
    while not answers(accepted(preference, branch), wanted):
        asked = wanted & accepted(preference, branch).possible
        if branch.past_children > branch.children + 1:
            child = next_question(search, deal, branch, trick, turn, &asked, plain)
        if Hand is Third:
            asked = renumbered(&splits.to_winner[child.winner], asked, size)
            settle_end(search, child, size - 1, asked, free, plain)
            pass_up_end(splits, child, size, has_one)
        else:
            asked = renumbered(&splits.to_later[turn], asked, size)
            place = lowest(child.cards ^ trick.cards)
            played = with_card(search.rules, deal, trick, turn, place, plain)
            if Hand is Leader:
                settle(search, deal, child, played, asked, free, plain, <Second*>NULL)
            else:
                settle(search, deal, child, played, asked, free, plain, <Third*>NULL)
            pass_up(splits, child, turn + 1, size, has_one)
        tally_again(branch, has_one)


cdef inline Branch* next_question(
    const Search* search, const Deal* deal, const Branch* branch, Trick trick, int turn,
    Splits* asked, bint plain,
) noexcept nogil:
    """The child to search next. The wanted splits give way to those that it is asked about."""
    cdef const Preference* preference = &search.splits[deal.size].preferences[turn]
    cdef Splits found = asked[0] & branch.offered.certain
    cdef int index, children = branch.past_children - branch.children
    cdef unsigned in_doubt = 0
    if found:
        # A card gives a wanted split. It stands unless another is sure to do better, so each must
        # show an outcome that is no better. If it has only one, it is quicker to rule out the rest.
        found = preference.as_bad[highest(found)]
        asked[0] = found if search.ties == ANY_TIES else ~found
        for index in range(children):
            in_doubt |= (~found >> worst_at_best(branch.children + index) & 1) << index
    else:
        # The splits that suit this player best come first, since they are the likeliest to stand.
        if search.ties == ANY_TIES:
            asked[0] &= preference.as_good[highest(asked[0])]
        for index in range(children):
            in_doubt |= (branch.children[index].told.possible & asked[0] != 0) << index
    if in_doubt & in_doubt - 1 == 0:
        return branch.children + lowest(in_doubt)
    return most_promising(search, deal, branch, trick, turn, in_doubt, plain)


cdef inline Branch* most_promising(
    const Search* search, const Deal* deal, const Branch* branch, Trick trick, int turn,
    unsigned in_doubt, bint plain,
) noexcept nogil:
    cdef const Preference* preference = &search.splits[deal.size].preferences[turn]
    cdef const Branch* child
    cdef Cards cards = 0, card
    cdef int index, worst, score, best = INT_MIN
    cdef bint is_scored = search.ties != ANY_TIES or deal.size > LONGEST_IN_ANY_ORDER
    cdef Situation situation
    cdef Goal goal
    for index in range(branch.past_children - branch.children if is_scored else 0):
        cards |= branch.children[index].cards ^ trick.cards
    while in_doubt:
        index = lowest(in_doubt)
        in_doubt &= in_doubt - 1
        child = branch.children + index
        worst = preference.worth[lowest(child.told.possible)]
        score = worst * WORST_CASE_WEIGHT
        if is_scored:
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
    cdef Known kept = recall_outcomes(search, end, size, search.ties, plain)
    cdef Deal after
    if kept.possible:
        end.known = together(end.known, kept)
    if answers(end.known, wanted):
        return
    wanted &= end.known.possible
    deal_after(search, end, size, &after, plain)
    if plain or search.is_plain:
        end.known = together(end.known, search_plain_trick(search, &after, wanted, free))
    else:
        end.known = together(end.known, search_any_trick(search, &after, 0, wanted, False, free))
    remember_outcomes(search, end, size, kept.possible != 0, plain)


cdef void use_ties(Search* search, int ties) noexcept nogil:
    cdef int size
    search.ties = ties
    search.has_outcomes |= ties == ANY_TIES
    search.outcomes_bound = search.has_outcomes and ties != ANY_TIES
    search.splits = search.all_splits + ties * (MOST_TRICKS + 1)
    if not search.splits.preferences[0].count:
        for size in range(MOST_TRICKS + 1):
            fill_split_tables(search.splits, size, ties)


cdef Splits outcomes_from(
    Search* search, const Deal* deal, Cards on_table, Splits wanted
) noexcept nogil:
    """From any point of a trick: a set that holds just the outcomes, as far as they are wanted."""
    cdef Tree first
    first.levels[0], first.levels[1], first.levels[2] = search.leads, search.replies, search.ends
    return search_any_trick(search, deal, on_table, wanted, True, &first).possible

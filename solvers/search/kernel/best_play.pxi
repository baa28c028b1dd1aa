# Max-n: everyone takes the most tricks they can, and leaves the fewest to one chosen rival.
#
# A split is a byte a player, by turn.

ctypedef uint32_t Split


cdef inline int tricks_of(Split split, int turn) noexcept nogil:
    return split >> 8 * turn & 255


cdef inline Split with_trick_won(Split later, int winner) noexcept nogil:
    """A split seen from the next leader, as this trick's players see it."""
    later += 1
    return (later << 8 * winner | later >> 24 - 8 * winner) & 0xFFFFFF


cdef Split best_split(Search* search, const Deal* deal) noexcept nogil:
    cdef Key key
    cdef Known* known
    cdef Split split
    if deal.size == 0:
        return 0
    if deal.size == 1:
        return with_trick_won(0, last_trick(search.rules, deal).winner)
    key = key_of(search, deal, search.rival_steps)
    known = search.best_splits + slot_of(search, key)
    if known.side_suits == key.side_suits and known.first_suit == key.first_suit:
        return known.value
    search.nodes += 1
    split = best_choice(search, deal, no_trick(), 0, <Leader*>NULL)
    known[0] = Known(side_suits=key.side_suits, first_suit=key.first_suit, value=split)
    return split


cdef Split best_choice(
    Search* search, const Deal* deal, Trick trick, int claimed, const Hand* _hand
) noexcept nogil:
    """The best split for the hand on turn. The hand before it has `claimed` tricks elsewhere."""
    cdef int turn = turn_of(_hand), rival = turn_after(turn, search.rival_steps)
    cdef Cards cards = choices(search.rules, deal, trick, turn)
    cdef Split split, best = 0
    cdef int worth, best_worth = -256
    cdef Trick played
    cdef Deal after
    while cards:
        played = with_card(search.rules, trick, turn, lowest(cards))
        cards &= cards - 1
        if Hand is Leader:
            split = best_choice(search, deal, played, tricks_of(best, turn), <Second*>NULL)
        elif Hand is Second:
            split = best_choice(search, deal, played, tricks_of(best, turn), <Third*>NULL)
        else:
            finish_trick(search.rules, deal, played, &after)
            split = with_trick_won(best_split(search, &after), played.winner)
        worth = 16 * tricks_of(split, turn) - tricks_of(split, rival)
        if worth > best_worth:
            best, best_worth = split, worth
            # This hand takes so many that the one before it will not come this way.
            if tricks_of(best, turn) + max(claimed, 1) > deal.size:
                break
    return best


cdef Split best_split_from(Search* search, const Deal* deal, Trick trick, int turn) noexcept nogil:
    if turn == 0:
        return best_split(search, deal)
    if turn == 1:
        return best_choice(search, deal, trick, 0, <Second*>NULL)
    return best_choice(search, deal, trick, 0, <Third*>NULL)

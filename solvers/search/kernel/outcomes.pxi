# Every split that some way of breaking ties gives.
#
# Splits are numbered by the tricks of the first two turns, smallest sums first. So those of
# nine tricks or fewer fit one word, and only a full deal, which is never cached, needs two.

cdef inline int split_number(int first, int second) noexcept nogil:
    return (first + second) * (first + second + 1) // 2 + second


cdef inline Split numbered_split(const Search* search, int number, int size) noexcept nogil:
    cdef int first = search.split_tricks[number][0], second = search.split_tricks[number][1]
    return first | second << 8 | (size - first - second) << 16


cdef inline void add_split(Splits* splits, int number) noexcept nogil:
    splits.word[0] |= <uint64_t>(number < 64) << (number & 63)
    splits.word[1] |= <uint64_t>(number >= 64) << (number & 63)


cdef void fill_split_tables(Search* search) noexcept nogil:
    cdef int size, first, second, number, turn, tricks
    for size in range(MOST_TRICKS + 1):
        for first in range(size + 1):
            for second in range(size + 1 - first):
                number = split_number(first, second)
                search.split_tricks[number][0] = first
                search.split_tricks[number][1] = second
                for turn in range(3):
                    for tricks in range(tricks_of(numbered_split(search, number, size), turn) + 1):
                        add_split(&search.at_least[size][turn][tricks], number)


cdef uint64_t outcomes_at(Search* search, const Deal* deal) noexcept nogil:
    """The outcomes at the start of a trick, with at most nine to go."""
    cdef Key key
    cdef KnownSet* known
    cdef uint64_t splits
    cdef int winner
    if deal.size == 0:
        return 1
    if deal.size == 1:
        winner = last_trick(search.rules, deal).winner
        return <uint64_t>1 << split_number(winner == 0, winner == 1)
    key = key_of(search, deal, 0)
    known = search.outcome_sets + slot_of(search, key)
    if known.side_suits == key.side_suits and known.first_suit == key.first_suit:
        return known.splits
    search.nodes += 1
    splits = rational_choices(search, deal, no_trick(), <Leader*>NULL).word[0]
    known[0] = KnownSet(side_suits=key.side_suits, first_suit=key.first_suit, splits=splits)
    return splits


cdef inline Splits outcomes_after(Search* search, const Deal* deal, Trick trick) noexcept nogil:
    cdef Splits splits
    cdef Deal after
    cdef Split split
    cdef uint64_t later
    finish_trick(search.rules, deal, trick, &after)
    later = outcomes_at(search, &after)
    splits.word[0] = splits.word[1] = 0
    while later:
        split = with_trick_won(numbered_split(search, lowest(later), after.size), trick.winner)
        add_split(&splits, split_number(tricks_of(split, 0), tricks_of(split, 1)))
        later &= later - 1
    return splits


cdef Splits rational_choices(
    Search* search, const Deal* deal, Trick trick, const Hand* _hand
) noexcept nogil:
    """The splits that leave the hand on turn no worse off than its safest card's worst case."""
    cdef int turn = turn_of(_hand), floor = 0, half
    cdef Cards cards = choices(search.rules, deal, trick, turn)
    cdef const Splits* at_least = search.at_least[deal.size][turn]
    cdef Splits splits, kept
    cdef Trick played
    kept.word[0] = kept.word[1] = 0
    while cards:
        played = with_card(search.rules, trick, turn, lowest(cards))
        cards &= cards - 1
        if Hand is Leader:
            splits = rational_choices(search, deal, played, <Second*>NULL)
        elif Hand is Second:
            splits = rational_choices(search, deal, played, <Third*>NULL)
        else:
            splits = outcomes_after(search, deal, played)
        while not (
            splits.word[0] & ~at_least[floor + 1].word[0]
            | splits.word[1] & ~at_least[floor + 1].word[1]
        ):
            floor += 1
        for half in range(2):
            kept.word[half] = (kept.word[half] | splits.word[half]) & at_least[floor].word[half]
    return kept


cdef Splits outcomes_from(Search* search, const Deal* deal, Trick trick, int turn) noexcept nogil:
    if turn == 0:
        return rational_choices(search, deal, trick, <Leader*>NULL)
    if turn == 1:
        return rational_choices(search, deal, trick, <Second*>NULL)
    return rational_choices(search, deal, trick, <Third*>NULL)

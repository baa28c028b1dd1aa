# Sets of splits, as one word with a bit for each split.
#
# Each player numbers the splits in their own order of preference, worst first. So the worst split
# of a set is its lowest bit. A set is renumbered as it passes from one player to the next.
#
# Ten tricks can be split in 66 ways, so two are left out: that the second hand takes them all,
# and that the third does. outcomes.pxi says what happens if either can come about.

ctypedef uint64_t Splits

cdef enum:
    TIE_RULES = 3  # A tie rule is the steps from a player to the rival that they leave short,
    ANY_TIES = 0  # or this, for a player who may break a tie either way.
    TRICK_WORTH = MOST_TRICKS + 1  # A trick of one's own outweighs all of a rival's.
    MOST_SPLITS = 64
    MOST_IN_HALF_A_WORD = 6  # So many tricks have 28 splits.


cdef struct Known:  # What is known of a position's outcomes, of which there is always one or more.
    Splits possible  # They are among these,
    Splits certain  # and these are among them.


cdef struct Renumbering:
    Splits of_byte[8][256]


cdef struct Preference:  # One player's. Each array goes by the number of a split.
    int count
    uint8_t tricks[MOST_SPLITS][3]  # By turn.
    uint8_t worth[MOST_SPLITS]
    Splits as_good[MOST_SPLITS]  # The splits that are worth as much or more,
    Splits as_bad[MOST_SPLITS]  # and as much or less.


cdef struct SplitTables:  # For one number of tricks and one tie rule.
    Splits at_least[3][MOST_TRICKS + 1]  # By turn and tricks taken, in the leader's order.
    Preference preferences[3]
    Renumbering to_earlier[2]  # From the player after this turn to the one on it,
    Renumbering to_later[2]  # and back.
    Renumbering from_winner[3]  # From the winner, as the next trick's leader, to the third hand,
    Renumbering to_winner[3]  # and back.
    Renumbering from_any_ties  # From the leader's order under ANY_TIES.


cdef inline Splits half_renumbered(const Renumbering* table, Splits old, int half) noexcept nogil:
    cdef Splits found = 0
    cdef uint32_t bits = old >> 32 * half
    cdef int byte
    for byte in range(4):
        found |= table.of_byte[4 * half + byte][bits >> 8 * byte & 255]
    return found


cdef inline Splits renumbered(const Renumbering* table, Splits splits, int size) noexcept nogil:
    cdef Splits found = half_renumbered(table, splits, 0)
    return found | half_renumbered(table, splits, 1) if size > MOST_IN_HALF_A_WORD else found


cdef inline Known both_renumbered(
    const Renumbering* table, Known known, int size, bint has_one
) noexcept nogil:
    """Where a position has one outcome, it is certain only when no other is possible."""
    cdef Known found = Known(possible=half_renumbered(table, known.possible, 0), certain=0)
    if not has_one:
        found.certain = half_renumbered(table, known.certain, 0)
    if size > MOST_IN_HALF_A_WORD:
        found.possible |= half_renumbered(table, known.possible, 1)
        found.certain |= 0 if has_one else half_renumbered(table, known.certain, 1)
    return knowing(found.possible, 0) if has_one else found


cdef inline Known knowing(Splits possible, Splits certain) noexcept nogil:
    """If only one split is possible, it is certain."""
    certain |= possible & -<Splits>(possible & possible - 1 == 0)
    return Known(possible=possible, certain=certain)


cdef inline Known together(Known one, Known other) noexcept nogil:
    return knowing(one.possible & other.possible, one.certain | other.certain)


cdef inline bint answers(Known known, Splits wanted) noexcept nogil:
    """Whether it shows a wanted split to be an outcome, or that none is."""
    return (known.certain & wanted != 0) | (known.possible & wanted == 0)


cdef Splits only_split(const Preference* preference, int second, int third) noexcept nogil:
    """The set of the split that gives these hands so many tricks, which is empty if none does."""
    cdef int number
    for number in range(preference.count):
        if preference.tricks[number][1] == second and preference.tricks[number][2] == third:
            return <Splits>1 << number
    return 0


cdef void fill_preference(Preference* preference, int size, int ties, int turn) noexcept nogil:
    cdef int rival = turn_after(turn, max(ties, 1)), own, rivals, number, other
    cdef uint8_t tricks[3]
    preference.count = 0
    for own in range(size + 1):
        for rivals in range(size - own, -1, -1):
            tricks[turn], tricks[rival], tricks[3 - turn - rival] = own, rivals, size - own - rivals
            if MOST_TRICKS in (tricks[1], tricks[2]):
                continue
            memcpy(preference.tricks[preference.count], tricks, sizeof(tricks))
            preference.worth[preference.count] = own * TRICK_WORTH + (ties != ANY_TIES) * (
                MOST_TRICKS - rivals
            )
            preference.count += 1
    for number in range(preference.count):
        preference.as_good[number] = preference.as_bad[number] = 0
        for other in range(preference.count):
            if preference.worth[other] >= preference.worth[number]:
                preference.as_good[number] |= <Splits>1 << other
            if preference.worth[other] <= preference.worth[number]:
                preference.as_bad[number] |= <Splits>1 << other


cdef void link(Renumbering* table, Splits old, Splits new) noexcept nogil:
    """Make one split turn into another, in every set that holds it."""
    cdef int number, byte
    if old and new:
        number = lowest(old)
        for byte in range(256):
            table.of_byte[number // 8][byte] |= new if byte >> number % 8 & 1 else 0


cdef void fill_split_tables(SplitTables* by_size, int size, int ties) noexcept nogil:
    """Those for one trick fewer must be filled already."""
    cdef SplitTables* tables = by_size + size
    cdef Preference under_any_ties
    cdef const uint8_t* tricks
    cdef Splits split[3]
    cdef Splits other
    cdef int number, turn, taken
    fill_preference(&under_any_ties, size, ANY_TIES, 0)
    for turn in range(3):
        fill_preference(&tables.preferences[turn], size, ties, turn)
    for number in range(under_any_ties.count):
        tricks = under_any_ties.tricks[number]
        for turn in range(3):
            split[turn] = only_split(&tables.preferences[turn], tricks[1], tricks[2])
        link(&tables.from_any_ties, <Splits>1 << number, split[0])
        for turn in range(2):
            link(&tables.to_earlier[turn], split[turn + 1], split[turn])
            link(&tables.to_later[turn], split[turn], split[turn + 1])
        for turn in range(3):
            for taken in range(tricks[turn] + 1):
                tables.at_least[turn][taken] |= split[0]
            if tricks[turn]:  # Then this hand may be the one that wins the first trick.
                other = only_split(
                    &by_size[size - 1].preferences[0],
                    tricks[turn_after(turn, 1)],
                    tricks[turn_after(turn, 2)],
                )
                link(&tables.from_winner[turn], other, split[2])
                link(&tables.to_winner[turn], split[2], other)

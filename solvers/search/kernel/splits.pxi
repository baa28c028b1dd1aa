# Sets of splits, and how a player orders them.
#
# A split is numbered by the tricks of the second and third hands, smallest sums first. So a set
# for nine tricks or fewer fits one word, and only a full deal, which is never cached, needs two.

cdef enum:
    SET_BYTES = 9  # Tables are looked up by each byte of a set.
    TIE_RULES = 3  # A tie rule is the steps from a player to the rival that they leave short,
    ANY_TIES = 0  # or this, for a player who may break a tie either way.
    TRICK_WORTH = MOST_TRICKS + 1  # A trick of one's own outweighs all of a rival's.
    WORTHS = TRICK_WORTH * TRICK_WORTH + 1


cdef struct Splits:
    uint64_t low
    uint64_t high


cdef struct Preference:  # How one player values splits under one tie rule.
    int low_bytes  # Those of a set's low word that are in use.
    uint8_t least_worth[SET_BYTES][256]
    Splits worth_at_least[WORTHS]


cdef struct SplitTables:  # For one number of tricks.
    int low_bytes  # Those of a set's low word that are in use.
    Splits at_least[3][MOST_TRICKS + 1]  # By turn and tricks taken.
    Splits one_trick_earlier[3][SET_BYTES - 1][256]  # By the turn that won that trick.
    Preference preferences[TIE_RULES][3]


cdef inline Splits every_split() noexcept nogil:
    return Splits(low=~<uint64_t>0, high=~<uint64_t>0)


cdef inline Splits common(Splits one, Splits other) noexcept nogil:
    return Splits(low=one.low & other.low, high=one.high & other.high)


cdef inline Splits joined(Splits one, Splits other) noexcept nogil:
    return Splits(low=one.low | other.low, high=one.high | other.high)


cdef inline Splits without(Splits one, Splits other) noexcept nogil:
    return Splits(low=one.low & ~other.low, high=one.high & ~other.high)


cdef inline bint meet(Splits one, Splits other) noexcept nogil:
    return (one.low & other.low | one.high & other.high) != 0


cdef inline bint is_single(Splits splits) noexcept nogil:
    cdef uint64_t either = splits.low | splits.high
    return (either & either - 1 == 0) & ((splits.low == 0) | (splits.high == 0))


cdef inline int split_number(int second, int third) noexcept nogil:
    return (second + third) * (second + third + 1) // 2 + third


cdef inline Splits only_split(int second, int third) noexcept nogil:
    cdef int number = split_number(second, third)
    cdef uint64_t bit = <uint64_t>1 << (number & 63)
    return Splits(low=bit if number < 64 else 0, high=0 if number < 64 else bit)


cdef inline int least_worth(const Preference* preference, Splits splits) noexcept nogil:
    cdef int byte, least = preference.least_worth[SET_BYTES - 1][splits.high]
    for byte in range(preference.low_bytes):
        least = min(least, <int>preference.least_worth[byte][splits.low & 255])
        splits.low >>= 8
    return least


cdef inline Splits before_trick(
    const SplitTables* tables, uint64_t later, int winner
) noexcept nogil:
    """Splits seen from the winner of a trick, as its players see them with the trick counted."""
    cdef Splits splits = Splits(low=0, high=0)
    cdef int byte
    for byte in range(tables.low_bytes):
        splits = joined(splits, tables.one_trick_earlier[winner][byte][later & 255])
        later >>= 8
    return splits


cdef inline uint64_t leading_to(
    const SplitTables* tables, uint64_t later, int winner, Splits wanted
) noexcept nogil:
    """Those of the `later` splits that `before_trick` turns into `wanted` ones."""
    cdef uint64_t found = 0
    cdef unsigned number
    cdef Splits earlier
    while later:
        number = lowest(later)
        later &= later - 1
        earlier = tables.one_trick_earlier[winner][number // 8][1 << number % 8]
        found |= <uint64_t>meet(earlier, wanted) << number
    return found


cdef void fill_split_tables(SplitTables* tables, int size) noexcept nogil:
    cdef int tricks[3]
    cdef int others, third, turn, ties, worth
    cdef Splits* sets
    tables.low_bytes = min(split_number(0, size) // 8 + 1, 8)
    for ties in range(TIE_RULES):
        for turn in range(3):
            tables.preferences[ties][turn].low_bytes = tables.low_bytes
            memset(tables.preferences[ties][turn].least_worth, WORTHS, SET_BYTES * 256)
    for others in range(size + 1):  # By number, since each byte builds on the smaller ones.
        for third in range(others + 1):
            tricks[:] = [size - others, others - third, third]
            for turn in range(3):
                enter_split(tables, tricks, turn)
                if size < MOST_TRICKS:
                    enter_earlier_split(tables, tricks, turn)
    for ties in range(TIE_RULES):
        for turn in range(3):
            sets = tables.preferences[ties][turn].worth_at_least
            for worth in range(WORTHS - 1, 0, -1):
                sets[worth - 1] = joined(sets[worth - 1], sets[worth])


cdef void enter_split(SplitTables* tables, const int* tricks, int turn) noexcept nogil:
    cdef Splits split = only_split(tricks[1], tricks[2])
    cdef Preference* preference
    cdef int taken, ties, worth, byte, number = split_number(tricks[1], tricks[2])
    cdef uint8_t* least
    for taken in range(tricks[turn] + 1):
        tables.at_least[turn][taken] = joined(tables.at_least[turn][taken], split)
    for ties in range(TIE_RULES):
        worth = TRICK_WORTH * tricks[turn]
        if ties != ANY_TIES:
            worth += MOST_TRICKS - tricks[turn_after(turn, ties)]
        preference = &tables.preferences[ties][turn]
        least = preference.least_worth[number // 8]
        for byte in range(1 << number % 8):
            least[1 << number % 8 | byte] = min(<int>least[byte], worth)
        preference.worth_at_least[worth] = joined(preference.worth_at_least[worth], split)


cdef void enter_earlier_split(SplitTables* tables, const int* tricks, int winner) noexcept nogil:
    cdef int number = split_number(tricks[1], tricks[2]), byte
    cdef Splits* sets = tables.one_trick_earlier[winner][number // 8]
    cdef Splits earlier = only_split(
        tricks[turn_after(1, 3 - winner)] + (winner == 1),
        tricks[turn_after(2, 3 - winner)] + (winner == 2),
    )
    for byte in range(1 << number % 8):
        sets[1 << number % 8 | byte] = joined(sets[byte], earlier)

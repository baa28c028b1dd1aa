# Sets of splits, and how a player orders them.
#
# A split is numbered by the tricks of the second and third hands, smallest sums first. So a set
# for nine tricks or fewer fits one word, and only a full deal, which is never cached, needs two.

cdef enum:
    SPLIT_COUNT = 66
    CHUNK_BITS = 5  # A set is renumbered this many splits at a time.
    CHUNKS = 11
    TIE_RULES = 3  # A tie rule is the steps from a player to the rival that they leave short,
    ANY_TIES = 0  # or this, for a player who may break a tie either way.
    TRICK_WORTH = MOST_TRICKS + 1  # A trick of one's own outweighs all of a rival's.
    WORTHS = TRICK_WORTH * TRICK_WORTH + 1


cdef struct Splits:
    uint64_t low
    uint64_t high


cdef struct Preference:
    uint8_t worth[SPLIT_COUNT]
    Splits worth_at_least[WORTHS]


cdef struct SplitTables:  # For one number of tricks.
    int chunks
    Splits at_least[3][MOST_TRICKS + 1]  # By turn and tricks taken.
    Splits one_trick_earlier[3][CHUNKS][1 << CHUNK_BITS]  # By the turn that won that trick.
    Preference preferences[TIE_RULES][3]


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
    cdef int least = WORTHS
    while splits.low:
        least = min(least, <int>preference.worth[lowest(splits.low)])
        splits.low &= splits.low - 1
    while splits.high:
        least = min(least, <int>preference.worth[64 + lowest(splits.high)])
        splits.high &= splits.high - 1
    return least


cdef inline Splits before_trick(
    const SplitTables* tables, uint64_t later, int winner
) noexcept nogil:
    """Splits seen from the winner of a trick, as its players see them with the trick counted."""
    cdef Splits splits = Splits(low=0, high=0)
    cdef int chunk
    for chunk in range(tables.chunks):
        splits = joined(splits, tables.one_trick_earlier[winner][chunk][later % (1 << CHUNK_BITS)])
        later >>= CHUNK_BITS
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
        earlier = tables.one_trick_earlier[winner][number // CHUNK_BITS][1 << number % CHUNK_BITS]
        found |= <uint64_t>meet(earlier, wanted) << number
    return found


cdef void fill_split_tables(SplitTables* tables, int size) noexcept nogil:
    cdef int tricks[3]
    cdef int second, third, turn, ties, worth
    cdef Splits* sets
    tables.chunks = split_number(0, size) // CHUNK_BITS + 1
    for second in range(size + 1):
        for third in range(size + 1 - second):
            tricks[:] = [size - second - third, second, third]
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
    cdef int taken, ties, worth
    for taken in range(tricks[turn] + 1):
        tables.at_least[turn][taken] = joined(tables.at_least[turn][taken], split)
    for ties in range(TIE_RULES):
        worth = TRICK_WORTH * tricks[turn]
        if ties != ANY_TIES:
            worth += MOST_TRICKS - tricks[turn_after(turn, ties)]
        preference = &tables.preferences[ties][turn]
        preference.worth[split_number(tricks[1], tricks[2])] = worth
        preference.worth_at_least[worth] = joined(preference.worth_at_least[worth], split)


cdef void enter_earlier_split(SplitTables* tables, const int* tricks, int winner) noexcept nogil:
    cdef int number = split_number(tricks[1], tricks[2]), pattern
    cdef Splits* sets = tables.one_trick_earlier[winner][number // CHUNK_BITS]
    cdef Splits earlier = only_split(
        tricks[turn_after(1, 3 - winner)] + (winner == 1),
        tricks[turn_after(2, 3 - winner)] + (winner == 2),
    )
    for pattern in range(1 << CHUNK_BITS):
        if pattern >> number % CHUNK_BITS & 1:
            sets[pattern] = joined(sets[pattern], earlier)

# Everything that one search owns. There is no global state, so searches may run side by side.

cdef enum:
    BUCKET_ENTRIES = 31  # With its header, 512 bytes. Few are used, except on the hardest deals.
    SHELF_ENTRIES = 3  # A shelf fills one cache line.
    HALF_SUIT = LONGEST_SUIT // 2
    MOST_BRANCHES = 3475  # A trick from hands of n cards has up to 1 + n + n**2 + n**3.


cdef struct Bound:
    # The owners of the cards that mattered, as two bit planes; the spare bits hold the bounds.
    Cards first_or_third
    Cards second_or_third


cdef struct Bucket:
    uint64_t shape
    uint32_t age
    uint16_t used
    uint16_t next_out
    Bound entries[BUCKET_ENTRIES]


cdef struct Key:
    uint64_t side_suits  # Three suits of 16 bits each, then the tie rule and the cache's age.
    uint32_t first_suit  # With the history in its spare bits.
    uint32_t shelf


cdef struct Shelf:
    uint64_t side_suits[SHELF_ENTRIES]
    uint64_t known[SHELF_ENTRIES]
    uint32_t first_suit[SHELF_ENTRIES]
    uint32_t next_out


cdef struct Branch:
    Trick trick
    Splits possible  # The outcomes are among these,
    bint is_exact  # or are just these.
    int worst  # The least that any of them is worth to the player who chose this branch.
    # While the trick goes on:
    Branch* children
    int child_count
    Splits certain  # The possible splits that an exact child gives.
    Splits unsettled
    # Once it is full:
    Key key
    uint64_t known
    Deal after


cdef struct TrumpRace:
    int8_t lead  # Our trumps less theirs,
    int8_t best_lead  # and the most that this comes to, counting from the top.


cdef struct Search:
    const Rules* rules
    bint use_popcnt
    bint use_pext
    uint64_t nodes
    uint32_t age  # Entries of another age are stale, so emptying the caches costs nothing.
    int ties
    bint has_outcomes  # Whether the cache holds anything under ANY_TIES.
    Bucket* bounds
    Shelf* shelves
    # The marks that are part of each bucket's key and each shelf entry's. Untouched without any.
    Marks* bucket_marks
    Marks* shelf_marks
    uint64_t bucket_mask
    uint64_t shelf_mask
    const int8_t* weights
    uint8_t sure_trumps[2 << LONGEST_SUIT]
    TrumpRace half_races[1 << HALF_SUIT][1 << HALF_SUIT]
    SplitTables splits[MOST_TRICKS + 1]
    Branch branches[MOST_BRANCHES]


cdef inline uint64_t scrambled(uint64_t key) noexcept nogil:
    return (key ^ key >> 29) * 0x9E3779B97F4A7C15ULL >> 32

# Everything that one search owns. There is no global state, so searches may run side by side.

cdef enum:
    BUCKET_ENTRIES = 7  # With its header, a bucket fills two cache lines.
    SPLIT_COUNT = 66
    TRUMP_PATTERNS = 2 << LONGEST_SUIT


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


cdef struct Known:
    uint64_t side_suits  # Three suits of 16 bits each, then the question and the cache's age.
    uint32_t first_suit
    uint32_t value


cdef struct KnownSet:
    uint64_t side_suits
    uint64_t first_suit
    uint64_t splits


cdef struct Splits:
    uint64_t word[2]


cdef struct Search:
    const Rules* rules
    bint fast_bits
    uint64_t nodes
    uint32_t age  # Entries of another age are stale, so emptying the caches costs nothing.
    Bucket* bounds
    Known* best_splits
    KnownSet* outcome_sets
    uint64_t bucket_mask
    uint64_t known_mask
    int rival_steps  # From a player to the one that they would rather leave short.
    const int8_t* weights
    uint8_t sure_trumps[TRUMP_PATTERNS]
    uint8_t split_tricks[SPLIT_COUNT][2]
    Splits at_least[MOST_TRICKS + 1][3][MOST_TRICKS + 2]  # By tricks left, turn and tricks taken.


cdef inline uint64_t scrambled(uint64_t key) noexcept nogil:
    return (key ^ key >> 29) * 0x9E3779B97F4A7C15ULL >> 32

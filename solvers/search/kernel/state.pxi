# Everything that one search owns. There is no global state, so searches may run side by side.

cdef enum:
    CACHE_LINE = 64
    PATTERNS = 88573  # The ways to share a suit of up to ten cards: 1 + 3 + ... + 3**10.
    SHORT_PATTERNS = 9841  # The same for up to eight.
    USUAL_PATTERNS = 3280  # And for up to seven.
    RESTRICTED_SLOTS = 4096
    SHELF_ENTRIES = 4  # A shelf fills one cache line.
    # A trick from hands of n cards has up to n leads, n**2 replies and n**3 ways to end.
    # These are the sums from 1 to 10.
    MOST_LEADS = 55
    MOST_REPLIES = 385
    MOST_ENDS = 3025


cdef struct Bound:
    uint64_t shape
    # The owners of the cards that mattered, as in a deal. The spare bits hold the bounds.
    Cards not_first
    Cards not_second
    uint64_t earlier  # The number of the last bound before it with the same hash.


cdef struct BoundMarks:  # The rest of a bound, under rules with marks.
    Marks shape
    Cards marked  # Of the cards that mattered, those in the first plane.


cdef struct Restricted:  # What a hand can cash in a suit if it may lead only some of its cards.
    uint64_t key
    Cashing cashing


cdef struct RestrictedTrumps:
    uint64_t key
    Drawing drawing


cdef struct Shelf:
    uint64_t keys[SHELF_ENTRIES]
    uint64_t known[SHELF_ENTRIES]


cdef struct Past:  # The rest of a key, under rules that need one.
    Marks marks
    uint32_t history
    uint32_t ninth_and_tenth  # Who holds these cards of a long suit.


cdef struct Branch:
    Cards cards  # On the table.
    Branch* parent
    Known told  # Its outcomes, in the order of the player who chose it.
    # While the trick goes on, in the order of the player on turn:
    Known offered  # The outcomes of all the children together.
    int floor  # The worst case of the safest card is no worse than this split,
    int ceiling  # and no better than this.
    Branch* children
    Branch* past_children
    # Once it is full:
    uint64_t key
    Known known  # In the order of the next leader.
    uint32_t hash
    uint32_t winner


cdef struct Tree:  # The branches of one trick, after one, two and three cards.
    Branch* levels[3]


cdef struct Search:
    const Rules* rules
    bint is_plain  # Whether to use the loops that are compiled for plain rules.
    const int8_t* weights
    uint64_t nodes
    Cards expected  # The verdict that the search is heading for: see `try_cards`.
    uint16_t in_base_three[256]
    Suit* suits
    Trumps* trumps[FREEDOMS]
    uint64_t summaries[SHORT_PATTERNS]  # See sure_tricks.pxi.
    Restricted restricted[RESTRICTED_SLOTS]  # The latest with each hash.
    RestrictedTrumps restricted_trumps[RESTRICTED_SLOTS]
    # What the entries of both caches were made under.
    Family family
    bint has_pasts
    # The cache of bounds.
    Bound* bounds
    BoundMarks* bound_marks
    uint32_t* latest_bounds  # By hash.
    uint32_t bound_mask
    uint32_t latest_mask
    uint32_t first_bound  # Since the cache was last emptied.
    uint32_t next_bound
    # The cache of outcomes.
    Shelf* shelves
    Past* pasts
    uint64_t shelf_mask
    uint64_t most_shelves
    uint64_t kept
    int ties
    bint has_outcomes  # Whether it holds anything under ANY_TIES,
    bint outcomes_bound  # and this search is for best play, which is one of the outcomes.
    SplitTables* splits  # Under the tie rule in use, by the number of tricks.
    SplitTables* all_splits  # By the tie rule too.
    # The trees of the tricks in progress, one after another.
    Branch leads[MOST_LEADS]
    Branch replies[MOST_REPLIES]
    Branch ends[MOST_ENDS]
    Past end_pasts[MOST_ENDS]


cdef inline uint64_t scrambled(uint64_t key) noexcept nogil:
    """A product carries each bit into the higher ones, so the high bits are folded down first."""
    return (key ^ key >> 29) * 0x9E3779B97F4A7C15ULL >> 32

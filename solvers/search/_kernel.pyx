# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The compiled search. It knows no rule by name: all it has is the `Tables` that it is given."""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.limits cimport INT_MIN
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memset


cdef extern from "kernel/bits.h" nogil:
    bint has_popcnt "ttf_has_popcnt"() noexcept
    bint has_pext "ttf_has_pext"() noexcept
    bint pext_is_slow "ttf_pext_is_slow"() noexcept
    int count "ttf_count"(bint use_popcnt, uint64_t bits) noexcept
    uint64_t pext "ttf_pext"(uint64_t bits, uint64_t mask) noexcept
    void prefetch "ttf_prefetch"(const void* address) noexcept
    int lowest "ttf_lowest"(uint64_t bits) noexcept
    int highest "ttf_highest"(uint64_t bits) noexcept

include "kernel/cards.pxi"
include "kernel/splits.pxi"
include "kernel/state.pxi"
include "kernel/sure_tricks.pxi"
include "kernel/ordering.pxi"
include "kernel/bounds_cache.pxi"
include "kernel/guarantee.pxi"
include "kernel/outcomes_cache.pxi"
include "kernel/trick_tree.pxi"
include "kernel/outcomes.pxi"
include "kernel/tables.pxi"

WEIGHTS = WEIGHT_COUNT
TRICK_WEIGHT = GUESS_UNIT

cdef enum:
    CACHE_LINE = 64
    SHELVES_PER_BUCKET = 16
    MOST_CACHE_BITS = 20


@cython.final
cdef class Kernel:
    """One search and its caches, for one thread at a time.

    A position is its hands, the trick so far and the history before that trick. Hands are given
    in the order of play from the leader, and so are the tricks returned. They count
    the trick in progress and those to come.
    """

    cdef Search search
    cdef void* memory
    cdef size_t cache_bytes
    cdef bytes weights
    cdef Tables tables
    cdef bint is_busy

    def __cinit__(self, bytes weights not None, int cache_bits, bint portable):
        if len(weights) != WEIGHT_COUNT or not 0 <= cache_bits <= MOST_CACHE_BITS:
            raise ValueError("The weights or the size of the cache do not fit this search.")
        cdef size_t buckets = <size_t>1 << cache_bits, shelves = buckets * SHELVES_PER_BUCKET
        cdef int size
        self.cache_bytes = buckets * sizeof(Bucket) + shelves * sizeof(Shelf)
        cdef size_t marks = buckets + shelves * SHELF_ENTRIES
        self.memory = allocated(self.cache_bytes + marks * sizeof(Marks) + CACHE_LINE)
        self.weights = weights
        self.search.weights = <const int8_t*><const char*>weights
        self.search.bounds = <Bucket*>((<uintptr_t>self.memory | CACHE_LINE - 1) + 1)
        self.search.shelves = <Shelf*>(self.search.bounds + buckets)
        self.search.bucket_marks = <Marks*>(self.search.shelves + shelves)
        self.search.shelf_marks = self.search.bucket_marks + buckets
        self.search.bucket_mask = buckets - 1
        self.search.shelf_mask = shelves - 1
        self.search.age = 1
        self.use_instructions(not portable, not portable and not pext_is_slow())
        fill_sure_trumps(&self.search)
        for size in range(MOST_TRICKS + 1):
            fill_split_tables(&self.search.splits[size], size)

    def __dealloc__(self):
        PyMem_RawFree(self.memory)

    @property
    def nodes(self):
        return self.search.nodes

    @property
    def instructions(self):
        """The special instructions in use."""
        return ("popcnt",) * self.search.use_popcnt + ("pext",) * self.search.use_pext

    def use_instructions(self, bint popcnt, bint pext):
        """Turn each on or off. One that the CPU lacks stays off."""
        self.check_idle()
        self.search.use_popcnt = popcnt and has_popcnt()
        self.search.use_pext = pext and has_pext()

    cpdef void forget(self) except *:
        self.check_idle()
        if self.search.age == OLDEST:
            memset(self.search.bounds, 0, self.cache_bytes)
            self.search.age = 0
        self.search.age += 1
        self.search.has_outcomes = False

    cdef void check_idle(self) except *:
        if self.is_busy:
            raise RuntimeError("A search cannot serve two threads at once.")

    cdef Start begin(self, Tables tables, tuple position) except *:
        """Check a position and take the caches for its tables. The caller clears `is_busy`."""
        hands, trick, history = position
        cdef Start start = tables.start(hands, trick, history)
        if self.tables is None or tables.family != self.tables.family:
            self.forget()
        self.check_idle()
        self.tables = tables
        self.search.rules = &tables.rules
        self.is_busy = True
        return start

    def guarantees(self, Tables tables not None, tuple position, unsigned turns):
        """The guarantee of each hand whose turn is a set bit of `turns`, and 0 for the others."""
        cdef Start start = self.begin(tables, position)
        cdef int tricks[3]
        cdef int solo
        with nogil:
            for solo in range(3):
                tricks[solo] = 0
                if turns >> solo & 1:
                    tricks[solo] = guarantee(
                        &self.search, &start.deal, start.trick, start.turn, solo
                    )
        self.is_busy = False
        return tricks[0], tricks[1], tricks[2]

    def reaches(self, Tables tables not None, tuple position, unsigned solo, int need):
        cdef Start start = self.begin(tables, position)
        cdef Goal goal = Goal(solo=solo % 3, need=need)
        cdef bint reached
        with nogil:
            reached = reaches_from(&self.search, &start.deal, goal, start.trick, start.turn)
        self.is_busy = False
        return reached

    def best_play(self, Tables tables not None, tuple position, bint rival_is_next):
        (split,) = self.splits(tables, position, 1 if rival_is_next else 2, every_split())
        return split

    def best_play_is(
        self, Tables tables not None, tuple position, bint rival_is_next, tuple split
    ):
        cdef int second, third
        _, second, third = split
        if not (0 <= second <= MOST_TRICKS and 0 <= third <= MOST_TRICKS - second):
            return False
        return split in self.splits(
            tables, position, 1 if rival_is_next else 2, only_split(second, third)
        )

    def outcomes(self, Tables tables not None, tuple position):
        return self.splits(tables, position, ANY_TIES, every_split())

    cdef list splits(self, Tables tables, tuple position, int ties, Splits wanted):
        cdef Start start = self.begin(tables, position)
        cdef int second, third, size = start.deal.size
        cdef Splits found
        with nogil:
            found = outcomes_from(&self.search, &start.deal, start.trick, ties, wanted)
        self.is_busy = False
        return [
            (size - second - third, second, third)
            for second in range(size + 1)
            for third in range(size + 1 - second)
            if meet(found, only_split(second, third))
        ]

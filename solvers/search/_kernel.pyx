# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The compiled search. It knows no rule by name: all it has is the `Tables` that it is given."""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memset


cdef extern from "kernel/bits.h" nogil:
    bint has_fast_bits "ttf_has_fast_bits"() noexcept
    int count "ttf_count"(bint fast, uint64_t bits) noexcept
    uint64_t extract "ttf_extract"(bint fast, uint64_t bits, uint64_t mask) noexcept
    int lowest "ttf_lowest"(uint64_t bits) noexcept
    int highest "ttf_highest"(uint64_t bits) noexcept

include "kernel/cards.pxi"
include "kernel/state.pxi"
include "kernel/sure_tricks.pxi"
include "kernel/ordering.pxi"
include "kernel/bounds_cache.pxi"
include "kernel/guarantee.pxi"
include "kernel/exact_cache.pxi"
include "kernel/best_play.pxi"
include "kernel/outcomes.pxi"
include "kernel/tables.pxi"

WEIGHTS = WEIGHT_COUNT
TRICK_WEIGHT = GUESS_UNIT

cdef enum:
    CACHE_LINE = 64
    KNOWN_PER_BUCKET = 8
    MOST_CACHE_BITS = 22


@cython.final
cdef class Kernel:
    """One search and its caches, for one thread at a time.

    Hands are given in the order of play from the leader, and so are the tricks returned.
    They count the trick in progress and those to come.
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
        cdef size_t buckets = <size_t>1 << cache_bits, known = buckets * KNOWN_PER_BUCKET
        self.cache_bytes = buckets * sizeof(Bucket) + known * (sizeof(Known) + sizeof(KnownSet))
        self.memory = allocated(self.cache_bytes + CACHE_LINE)
        self.weights = weights
        self.search.weights = <const int8_t*><const char*>weights
        self.search.bounds = <Bucket*>((<uintptr_t>self.memory | CACHE_LINE - 1) + 1)
        self.search.best_splits = <Known*>(self.search.bounds + buckets)
        self.search.outcome_sets = <KnownSet*>(self.search.best_splits + known)
        self.search.bucket_mask = buckets - 1
        self.search.known_mask = known - 1
        self.search.fast_bits = has_fast_bits() and not portable
        self.search.age = 1
        fill_sure_trumps(&self.search)
        fill_split_tables(&self.search)

    def __dealloc__(self):
        PyMem_RawFree(self.memory)

    @property
    def nodes(self):
        return self.search.nodes

    @property
    def uses_fast_bits(self):
        return self.search.fast_bits

    cpdef void forget(self) except *:
        self.check_idle()
        if self.search.age == OLDEST:
            memset(self.search.bounds, 0, self.cache_bytes)
            self.search.age = 0
        self.search.age += 1

    cdef void check_idle(self) except *:
        if self.is_busy:
            raise RuntimeError("A search cannot serve two threads at once.")

    cdef Start begin(self, Tables tables, tuple hands, tuple trick) except *:
        """Check a position and take the caches for its tables. The caller clears `is_busy`."""
        cdef Start start = tables.start(hands, trick)
        if self.tables is None or tables.family != self.tables.family:
            self.forget()
        self.check_idle()
        self.tables = tables
        self.search.rules = &tables.rules
        self.is_busy = True
        return start

    def guarantees(self, Tables tables not None, tuple hands, tuple trick, unsigned turns):
        """The guarantee of each hand whose turn is a set bit of `turns`, and 0 for the others."""
        cdef Start start = self.begin(tables, hands, trick)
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

    def reaches(self, Tables tables not None, tuple hands, tuple trick, unsigned solo, int need):
        cdef Start start = self.begin(tables, hands, trick)
        cdef Goal goal = Goal(solo=solo % 3, need=need)
        cdef bint reached
        with nogil:
            reached = reaches_from(&self.search, &start.deal, goal, start.trick, start.turn)
        self.is_busy = False
        return reached

    def best_play(self, Tables tables not None, tuple hands, tuple trick, bint rival_is_next):
        cdef Start start = self.begin(tables, hands, trick)
        cdef Split split
        self.search.rival_steps = 1 if rival_is_next else 2
        with nogil:
            split = best_split_from(&self.search, &start.deal, start.trick, start.turn)
        self.is_busy = False
        return as_tuple(split)

    def outcomes(self, Tables tables not None, tuple hands, tuple trick):
        cdef Start start = self.begin(tables, hands, trick)
        cdef Splits splits
        cdef int number
        with nogil:
            splits = outcomes_from(&self.search, &start.deal, start.trick, start.turn)
        self.is_busy = False
        return [
            as_tuple(numbered_split(&self.search, number, start.deal.size))
            for number in range(SPLIT_COUNT)
            if splits.word[number >> 6] >> (number & 63) & 1
        ]


cdef tuple as_tuple(Split split):
    return tricks_of(split, 0), tricks_of(split, 1), tricks_of(split, 2)

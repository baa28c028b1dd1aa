# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The compiled search. It knows no rule by name: all it has is the `Tables` that it is given."""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.limits cimport INT_MIN
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcmp, memcpy, memmove, memset


cdef extern from "kernel/bits.h" nogil:
    int count "ttf_count"(uint64_t bits) noexcept
    int lowest "ttf_lowest"(uint64_t bits) noexcept
    int highest "ttf_highest"(uint64_t bits) noexcept
    uint64_t if_equal "ttf_if_equal"(
        uint64_t one, uint64_t two, uint64_t same, uint64_t otherwise
    ) noexcept
    void prefetch "ttf_prefetch"(const void* address) noexcept
    bint rarely "unlikely"(bint condition) noexcept

include "kernel/cards.pxi"
include "kernel/splits.pxi"
include "kernel/state.pxi"
include "kernel/suits.pxi"
include "kernel/sure_tricks.pxi"
include "kernel/ordering.pxi"
include "kernel/bounds_cache.pxi"
include "kernel/guarantee.pxi"
include "kernel/outcomes_cache.pxi"
include "kernel/trick_tree.pxi"
include "kernel/outcomes.pxi"
include "kernel/tables.pxi"
include "kernel/decisions.pxi"
include "kernel/fitting.pxi"

WEIGHTS = WEIGHT_COUNT
TRICK_WEIGHT = GUESS_UNIT

cdef enum:
    BLOCKS = 7 + FREEDOMS
    MOST_CACHE_BITS = 20
    # For each of the 2**cache_bits slots:
    BOUNDS = 8
    CHAINS = 2
    SHELVES = 32


cdef struct Problem:
    Start start
    int tricks[3]


cdef struct Bracket:
    Start start
    Cards live  # Before any gaps are closed.
    int solo
    unsigned cuts  # A bit for each target that is worth asking about.
    int at_least
    int at_most
    Cards ranks  # Those that both bounds depended on.


cdef uint32_t deciding_cards(Tables tables, Cards live, Cards ranks) noexcept nogil:
    """The cards of the pack that a verdict's ranks stand for, and those that the rules name."""
    cdef Cards named = 0
    cdef uint32_t cards = 0
    cdef int card, place, plane, higher
    if not tables.rules.relative:
        return tables.pack
    for plane in range(tables.rules.planes):
        named |= tables.marks.planes[plane]
    if named or tables.rules.has_history:  # The cards that are out fix the others' places.
        named |= ~live
    for card in range(32):
        if tables.pack >> card & 1:
            place = tables.place_of[card]
            higher = count(live & (at_or_above(place) ^ card_at(place)))
            cards |= <uint32_t>((ranks >> (place | TOP) - higher | named >> place) & 1) << card
    return cards


@cython.final
cdef class Kernel:
    """One search and its caches, for one thread at a time.

    A position is its hands, the trick so far and the history before that trick. Hands are given
    in the order of play from the leader, and so are the tricks returned. They count
    the trick in progress and those to come.

    A `portable` search never uses the loops that are compiled for plain rules.
    """

    cdef Search search
    cdef void* blocks[BLOCKS]
    cdef int block_count
    cdef bytes weights
    cdef bint is_busy
    cdef bint is_portable

    def __cinit__(self, bytes weights not None, int cache_bits, bint portable):
        if len(weights) != WEIGHT_COUNT or not 0 <= cache_bits <= MOST_CACHE_BITS:
            raise ValueError("The weights or the size of the cache do not fit this search.")
        cdef Search* search = &self.search
        cdef size_t slots = <size_t>1 << cache_bits
        cdef int freedom
        search.suits = <Suit*>self.block(PATTERNS * sizeof(Suit))
        for freedom in range(FREEDOMS):
            search.trumps[freedom] = <Trumps*>self.block(PATTERNS * sizeof(Trumps))
        search.bounds = <Bound*>self.block(slots * BOUNDS * sizeof(Bound))
        search.bound_marks = <BoundMarks*>self.block(slots * BOUNDS * sizeof(BoundMarks))
        search.latest_bounds = <uint32_t*>self.block(slots * CHAINS * sizeof(uint32_t))
        search.shelves = <Shelf*>self.block(slots * SHELVES * sizeof(Shelf))
        search.pasts = <Past*>self.block(slots * SHELVES * SHELF_ENTRIES * sizeof(Past))
        search.all_splits = <SplitTables*>self.block(
            TIE_RULES * (MOST_TRICKS + 1) * sizeof(SplitTables)
        )
        search.bound_mask, search.latest_mask = slots * BOUNDS - 1, slots * CHAINS - 1
        search.most_shelves = slots * SHELVES
        self.weights, self.is_portable = weights, portable
        search.weights = <const int8_t*><const char*>weights
        self.forget()
        fill_base_three(search)
        search.summaries[0] = summary_of(0, 0, 0)

    def __dealloc__(self):
        cdef int index
        for index in range(self.block_count):
            PyMem_RawFree(self.blocks[index])

    cdef void* block(self, size_t size) except NULL:
        """Zeros, from the start of a cache line. The system gives a page only once it is used."""
        cdef void* memory = allocated(size + CACHE_LINE)
        self.blocks[self.block_count] = memory
        self.block_count += 1
        return <void*>((<uintptr_t>memory | CACHE_LINE - 1) + 1)

    @property
    def nodes(self):
        return self.search.nodes

    cpdef void forget(self) except *:
        self.check_idle()
        forget_bounds(&self.search)
        forget_outcomes(&self.search)

    cdef void check_idle(self) except *:
        if self.is_busy:
            raise RuntimeError("A search cannot serve two threads at once.")

    cdef void turn_to(self, Start* start) noexcept nogil:
        """Take up a position's rules, with caches that hold under them."""
        cdef Search* search = &self.search
        cdef const Rules* rules = start.rules
        if search.has_pasts != rules.needs_past or memcmp(
            &search.family, &rules.family, sizeof(Family)
        ):
            forget_bounds(search)
            forget_outcomes(search)
            search.family, search.has_pasts = rules.family, rules.needs_past
        search.rules, search.is_plain = rules, rules.is_plain and not self.is_portable
        find_suits(search, &start.deal, False)

    cdef Start begin(self, Tables tables, tuple position) except *:
        """Check a position and turn to it. The caller clears `is_busy`."""
        cdef Start start = tables.start(position)
        self.check_idle()
        self.turn_to(&start)
        self.is_busy = True
        return start

    def guarantees(self, tuple problems not None, unsigned turns):
        """For each pair of tables and position, the guarantee of each hand.

        That is 0 unless the hand's turn is a set bit of `turns`. Python's lock is given up once for
        them all, since a thread that has to wait for it loses more time than a search takes.
        """
        cdef Py_ssize_t index, total = len(problems)
        cdef Problem* asked = <Problem*>allocated((total + 1) * sizeof(Problem))
        cdef const Start* first = &asked.start
        cdef Tables tables
        try:
            for index in range(total):
                tables, position = <tuple?>problems[index]
                if tables is None:
                    raise TypeError("A position needs its tables.")
                asked[index].start = tables.start(position)
            self.check_idle()
            self.is_busy = True
            with nogil:
                if total > 1 and first.deal.size == MOST_TRICKS:
                    prepare_for_table(&self.search, freedom_in(first.rules, &first.deal, False))
                for index in range(total):
                    self.find_guarantees(asked + index, turns)
            self.is_busy = False
            return [tuple(asked[index].tricks) for index in range(total)]
        finally:
            PyMem_RawFree(asked)

    cdef void find_guarantees(self, Problem* problem, unsigned turns) noexcept nogil:
        cdef Start* start = &problem.start
        cdef int solo
        self.turn_to(start)
        if start.deal.size == MOST_TRICKS and start.turn == 0:
            prepare_for_deal(&self.search)
        for solo in range(3):
            if turns >> solo & 1:
                problem.tricks[solo] = guarantee(
                    &self.search, &start.deal, start.trick, start.turn, solo
                )

    def brackets(self, Tables tables not None, bytes rows not None):
        """Bounds on a guarantee in each of many positions at a lead, and the cards that decide.

        A row is six 32-bit numbers: the hands, the history, a turn and the cuts. Its answer is
        three: the least and the most tricks, which reach to the nearest cut on each side, and those
        cards. It holds wherever suits have the same lengths and those cards lie in the same places.
        """
        cdef Py_ssize_t index, total = len(rows) // sizeof(uint32_t[6])
        cdef Bracket* asked = <Bracket*>allocated((total + 1) * sizeof(Bracket))
        cdef bytearray answers = bytearray(total * sizeof(uint32_t[3]))
        cdef char* written = answers
        cdef uint32_t row[6]
        try:
            for index in range(total):
                memcpy(row, <const char*>rows + index * sizeof(row), sizeof(row))
                asked[index].start = tables.start(((row[0], row[1], row[2]), (), row[3]))
                asked[index].live = tables.in_lanes(row[0] | row[1] | row[2])
                asked[index].solo, asked[index].cuts = row[4] % 3, row[5]
            self.check_idle()
            self.is_busy = True
            with nogil:
                for index in range(total):
                    self.find_bracket(asked + index)
                    row[0], row[1] = asked[index].at_least, asked[index].at_most
                    row[2] = deciding_cards(tables, asked[index].live, asked[index].ranks)
                    memcpy(written + index * sizeof(uint32_t[3]), row, sizeof(uint32_t[3]))
            self.is_busy = False
            return answers
        finally:
            PyMem_RawFree(asked)

    cdef void find_bracket(self, Bracket* asked) noexcept nogil:
        cdef Start* start = &asked.start
        cdef Cards verdict, for_least = 0, for_most = 0
        cdef unsigned left = asked.cuts & (2U << start.deal.size) - 2, below
        cdef int target, guess
        self.turn_to(start)
        guess = min(max(first_guess(&self.search, &start.deal, asked.solo), 0), MOST_TRICKS)
        asked.at_most = start.deal.size
        while left:
            below = left & (2U << guess) - 1
            target = highest(below) if below else lowest(left)
            verdict = verdict_from(
                &self.search, &start.deal, Goal(solo=asked.solo, need=target), start.trick, 0
            )
            if verdict & REACHED:
                asked.at_least, for_least = target, verdict
                left &= ~((2U << target) - 1)
            else:
                asked.at_most, for_most = target - 1, verdict
                left &= (1U << target) - 1
        asked.ranks = for_least | for_most

    def reaches(self, Tables tables not None, tuple position, unsigned solo, int need):
        cdef Start start = self.begin(tables, position)
        cdef Goal goal = Goal(solo=solo % 3, need=need)
        cdef Cards verdict
        with nogil:
            verdict = verdict_from(&self.search, &start.deal, goal, start.trick, start.turn)
        self.is_busy = False
        return verdict & REACHED != 0

    def decisions(self, Tables tables not None, tuple position, bytes line not None):
        """How many turns had a choice, and at how many it mattered, as a lead is played on."""
        cdef Start now = self.begin(tables, position)
        cdef Cards live, card, gone = 0
        cdef int total = 0, that_matter = 0
        try:
            if now.turn or len(line) != 3 * now.deal.size:
                raise ValueError("A line has every card, from a lead.")
            live = tables.in_lanes(sum(position[0]))
            for number in line[: len(line) - 3]:
                card = card_at(tables.place(number))
                if not tables.ranked(card & live, live) & hand_of(&now.deal, now.turn):
                    raise ValueError("A card of the line is not in the hand on turn.")
                if has_a_choice(&now):
                    total += 1
                    that_matter += choice_matters(&self.search, &now)
                step_on(&self.search, &now, lowest(tables.ranked(card, live)))
                gone |= card
                live &= ~(0 if now.turn else gone)
        finally:
            self.is_busy = False
        return total, that_matter

    def splits(self, Tables tables not None, tuple position, unsigned ties, tuple only=None):
        """The splits that can result under a tie rule, or those of them that equal `only`.

        None if a later hand may take all of ten tricks. The caller must then play a card first.
        """
        if ties >= TIE_RULES:
            raise ValueError("There is no such tie rule.")
        cdef int second = 0, third = 0, number
        if only is not None:
            _, second, third = only
        cdef Start start = self.begin(tables, position)
        use_ties(&self.search, ties)
        cdef const Preference* order = self.search.splits[start.deal.size].preferences
        cdef Splits wanted = ~<Splits>0 if only is None else only_split(order, second, third)
        cdef Splits found
        with nogil:
            found = outcomes_from(&self.search, &start.deal, start.trick.cards, wanted)
        self.is_busy = False
        if not found:
            return None
        return [
            (order.tricks[number][0], order.tricks[number][1], order.tricks[number][2])
            for number in range(order.count)
            if (found & wanted) >> number & 1
        ]

    def walk(
        self, Tables tables not None, tuple position, unsigned solo, int need, random, features,
        costs, sizes,
    ):
        """For fitting weights: see `walk_proof`."""
        cdef Start start = self.begin(tables, position)
        try:
            walk_proof(
                &self.search, start, Goal(solo=solo % 3, need=need), random, features, costs, sizes
            )
        finally:
            self.is_busy = False

    def guess_features(self, Tables tables not None, tuple position, unsigned solo):
        """For fitting weights: those that the first guess at a guarantee would use."""
        cdef Start start = self.begin(tables, position)
        cdef int features[LANES]
        guess_features(&tables.rules, &start.deal, solo % 3, features)
        self.is_busy = False
        return features

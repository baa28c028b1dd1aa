# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The trained player's inner loop: scoring choices, and playing tricks on the search's tables."""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport int16_t, int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from array import array

from threetwofive.analysis.trained import network as plain
from threetwofive.analysis.trained.card_facts import CARD_FACTS


cdef extern from "kernel/network.h" nogil:
    enum:
        WIDTH "TTF_WIDTH"
        UNITS "TTF_UNITS"

    ctypedef struct Weights "ttf_network":
        const int16_t* rows
        int16_t weights[48][32][2]
        int32_t biases[32]
        int32_t outputs[32]
        bint use_avx2

    bint has_avx2 "ttf_has_avx2"() noexcept
    void add_rows "ttf_add_rows"(const Weights*, int16_t*, const int32_t*, int) noexcept
    int64_t score "ttf_score"(const Weights*, const int16_t*, const int32_t*, int) noexcept

include "kernel/tricks.pxi"
include "kernel/facts.pxi"
include "kernel/playing.pxi"

starts[:] = list(CARD_FACTS.starts.values())


cdef class Network:
    cdef Weights weights
    cdef const int16_t[::1] rows

    def __init__(self, network, bint portable):
        cdef int unit, at
        self.rows = network.rows
        self.weights.rows = &self.rows[0]
        self.weights.use_avx2 = not portable and has_avx2()
        for unit in range(UNITS):
            for at in range(WIDTH):
                self.weights.weights[at // 2][unit][at % 2] = network.layers[unit * WIDTH + at]
            self.weights.biases[unit] = network.layers[WIDTH * UNITS + unit] * plain.ROW_ONE
            self.weights.outputs[unit] = network.layers[(WIDTH + 1) * UNITS + unit]

    @property
    def uses_avx2(self):
        return self.weights.use_avx2

    cdef int copy_rows(self, list rows, int32_t* out) except -1:
        if len(rows) > SITUATION_ROWS:
            raise ValueError("Too many rows.")
        for at, row in enumerate(rows):
            if not 0 <= row < self.rows.shape[0] // WIDTH:
                raise ValueError("No such row.")
            out[at] = row
        return len(rows)

    def scores(self, question):
        cdef int16_t shared[WIDTH]
        cdef int32_t rows[SITUATION_ROWS]
        memset(shared, 0, sizeof(shared))
        add_rows(&self.weights, shared, rows, self.copy_rows(question.situation, rows))
        found = []
        for choice in question.choices:
            found.append(score(&self.weights, shared, rows, self.copy_rows(choice, rows)))
        return found

    cdef const Weights* for_cards(self) except NULL:
        if self.rows.shape[0] != CARD_FACTS.rows * WIDTH:
            raise ValueError("This network is not for playing cards.")
        return &self.weights


cdef class Law:
    """The tables of one ruleset and trump, made with no shortcuts."""

    cdef Tables tables

    def __init__(self, given, lanes, alike, after, int habits):
        cdef Tables* tables = &self.tables
        tables.after, tables.habits = after, habits
        for suit, cards in zip(lanes, given.suits):
            tables.ranked[suit] = (cards + [-1] * 16)[:16]
            for card in cards:
                tables.suit_of[card], tables.beaters[card] = suit, given.beaters[card]
                tables.alike[card] = [each for each in alike[suit] if each >> card & 1][0]
                tables.suits[suit] |= bit(card)
            tables.pack |= tables.suits[suit]
            tables.marked |= sum(alike[suit][1:])
        tables.trumps = tables.suits[<int>lanes[0]] if given.has_trumps else 0
        tables.fact_count = len(given.facts)
        for fact, (cards, as_first) in enumerate(given.facts):
            tables.facts[fact], tables.as_first[fact] = cards, as_first
        for (history, size), stage in given.stages.items():
            tables.table_at[history][size] = stage.table
        self.copy_duties(given.duty_tables, lanes)

    cdef copy_duties(self, duty_tables, lanes):
        cdef int count = len(duty_tables[0][None, None])
        self.tables.duty_count = count
        self.tables.duties = <Cards*>PyMem_RawCalloc(
            len(duty_tables) * (NONE + 1) * 32 * count, sizeof(Cards)
        )
        if self.tables.duties == NULL:
            raise MemoryError
        for number, table in enumerate(duty_tables):
            for (lane, winning), duties in table.items():
                led = NONE if lane is None else lanes[lane]
                start = ((number * (NONE + 1) + led) * 32 + (winning or 0)) * count
                for duty, (cards,) in enumerate(duties):
                    self.tables.duties[start + duty] = cards

    def __dealloc__(self):
        PyMem_RawFree(self.tables.duties)


cdef class Play:
    """The tricks of one deal. For a single view, the other two hands are left empty."""

    cdef State state
    cdef Stakes stakes
    cdef Law law

    def __init__(self, Law law not None, hands, may_hold, quotas, appetites, worth, cards):
        self.law = law
        self.stakes.quotas, self.stakes.appetites, self.stakes.worth = quotas, appetites, worth
        self.state.tables, self.state.stakes, self.state.led = &law.tables, &self.stakes, NONE
        self.state.hands, self.state.may_hold = hands, may_hold
        if len(cards) > 3 * HAND or not all([0 <= card < 32 for card in cards]):
            raise ValueError("Those are not the cards of a deal.")
        for card in cards:
            play_card(&self.state, card)

    cdef check_hand(self, int seat):
        cdef State* state = &self.state
        cdef int size = HAND - state.played // 3, at = seat
        for _ in range(state.turn):  # Those who have played to this trick hold a card fewer.
            at = state.tables.after[at]
            size -= at == state.seat
        if count(state.hands[seat]) != size or state.hands[seat] & ~state.tables.pack:
            raise ValueError("A hand does not fit the cards played.")

    cdef check_hands(self):
        for seat in range(3):
            self.check_hand(seat)

    def question(self):
        """The cards that the seat on turn may choose from, and the facts about them."""
        cdef Question asked
        self.check_hand(self.state.seat)
        if self.state.played == 3 * HAND:
            raise ValueError("The deal is over.")
        ask(&self.state, &asked, True)
        choices = [list(asked.choices[at]) for at in range(asked.count)]
        return list(asked.cards)[: asked.count], plain.Question(list(asked.situation), choices)

    def tricks(self, networks, int times=1, Cards kept=0xFFFFFFFFu, uint64_t seed=0):
        """The split of each playing out, after all cards but those `kept` are dealt again."""
        cdef const Weights* nets[3]
        cdef State state
        cdef Network network
        self.check_hands()
        for seat in range(3):
            network = networks[seat]
            nets[seat] = network.for_cards()
        splits = []
        for _ in range(times):
            with nogil:
                state = self.state
                deal_again(&state, kept, &seed)
                play_to_the_end(&state, nets)
            splits.append((state.won[0], state.won[1], state.won[2]))
        return splits

    def lessons(self, Network network not None, int times, Cards kept, uint64_t seed):
        """From so many deals, the four arrays of a `lessons.Lessons`."""
        cdef const Weights* nets[3]
        cdef State state
        cdef int most = 3 * HAND * max(times, 1)
        self.check_hands()
        nets[0] = nets[1] = nets[2] = network.for_cards()
        sizes = SITUATION_ROWS, 1, HAND * CHOICE_ROWS, HAND
        pages = [array(kind, bytes(4 * most * size)) for kind, size in zip("iiif", sizes)]
        cdef int32_t[::1] situations = pages[0], counts = pages[1], rows = pages[2]
        cdef float[::1] worth = pages[3]
        cdef Notebook book = Notebook(0, 0, &situations[0], &counts[0], &rows[0], &worth[0])
        with nogil:
            for _ in range(times):
                state = self.state
                deal_again(&state, kept, &seed)
                learn_from_deal(&state, nets, &seed, &book)
        used = book.lessons * SITUATION_ROWS, book.lessons, book.choices * CHOICE_ROWS, book.choices
        return [page[:size] for page, size in zip(pages, used)]

# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
# cython: auto_pickle=False
"""The trained player's inner loop: scoring choices, playing tricks, and finding sure tricks.

A card is its bit's number in the engine's masks. Layouts come in one flat array, four masks each.
"""

from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport (
    INT32_MIN, INT64_MIN, int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
)
from libc.string cimport memcpy, memset

from array import array
from itertools import product

from threetwofive.analysis.trained import network as plain
from threetwofive.analysis.trained.card_facts import CARD_FACTS
from threetwofive.analysis.trained.early_facts import EARLY_FACTS


cdef extern from "kernel/network.h" nogil:
    enum:
        WIDTH "TTF_WIDTH"
        UNITS "TTF_UNITS"

    ctypedef struct Weights "ttf_network":
        const int16_t* rows
        int16_t weights[48][32][2]
        int32_t biases[32]
        int32_t outputs[32]
        int32_t whim
        bint use_avx2

    bint has_avx2 "ttf_has_avx2"() noexcept
    int count "ttf_count"(uint64_t) noexcept
    int lowest "ttf_lowest"(uint64_t) noexcept
    void ask_widely "ttf_ask_widely"(const void*, void*, int) noexcept
    void score "ttf_score"(
        const Weights*, const int32_t*, int, const int32_t*, int, int, int32_t*
    ) noexcept

cdef enum:
    CACHE_LINE = 64

cdef int ROW_ONE = plain.ROW_ONE

include "kernel/tricks.pxi"
include "kernel/chance.pxi"
include "kernel/facts.pxi"
include "kernel/early.pxi"
include "kernel/given.pxi"
include "kernel/sure.pxi"
include "kernel/thumb.pxi"
include "kernel/playing.pxi"
include "kernel/likelihood.pxi"
include "kernel/lessons.pxi"

# In functions, since Cython 3.3 miscounts references in a comprehension at a module's top level.
prepare_facts()
prepare_early_facts()


cdef list rows_of(const int32_t* rows, int size):
    return [rows[at] for at in range(size)]


cdef seat_players(Player* table, networks, secrets):
    memset(table, 0, 3 * sizeof(Player))
    for seat in range(3):
        table[seat].net = (<Network?>networks[seat]).made_for(CARD_FACTS)
        table[seat].secret = secrets[seat]


def dealt_again(layout, Mask kept, int times, uint64_t seed):
    """So many layouts, in which the hands' cards are shuffled but for those `kept`."""
    cdef int at
    layouts = array("I", layout[:PLACES]) * times
    cdef Mask[::1] masks = layouts
    for at in range(masks.shape[0] // PLACES):
        deal_again(&masks[PLACES * at], kept, &seed)
    return layouts


cdef class Early:
    """A choice before the first lead, for whatever hand faces it."""

    cdef Posed posed
    cdef list laws

    def __init__(self, situation, int slot, int receiver, bint is_an_offer, laws, word_rows):
        cdef Law law
        self.laws = list(laws)
        if not len(word_rows) <= len(self.laws) <= MOST_WORDS or not self.laws:
            raise ValueError("Each word needs a law.")
        self.posed.situation, self.posed.slot, self.posed.receiver = situation, slot, receiver
        self.posed.words, self.posed.is_an_offer = len(word_rows), is_an_offer
        for at, law in enumerate(self.laws):
            self.posed.tables[at] = &law.tables
        for at, rows in enumerate(word_rows):
            self.posed.word_rows[at][:] = rows

    cdef int choice_at(self, const Question* asked, int at):
        return at if self.posed.words else self.posed.tables[0].to_mask[asked.cards[at]]

    def scores(self, Network network not None, Mask hand, Mask pulled, Mask legal):
        """By the card, or by the word's place among the choices."""
        cdef Question asked
        judge_early(&self.posed, network.made_for(EARLY_FACTS), hand, pulled, legal, &asked)
        return {self.choice_at(&asked, at): asked.scores[at] for at in range(asked.count)}

    def chances(self, Network network not None, const Mask[::1] cases, Softness soft):
        """Of each case: a hand, its pulled and its legal cards, and the bit of the choice."""
        cdef const Weights* net = network.made_for(EARLY_FACTS)
        cdef const Mask* case
        cdef Question asked
        cdef Cards chosen
        cdef int at
        found = array("d", [0]) * (cases.shape[0] // 4)
        cdef double[::1] chances = found
        with nogil:
            for at in range(chances.shape[0]):
                case = &cases[4 * at]
                chosen = case[3] if self.posed.words else from_mask(self.posed.tables[0], case[3])
                if chosen and case[2] & case[3]:
                    judge_early(&self.posed, net, case[0], case[1], case[2], &asked)
                    chances[at] = chance_of(&asked, lowest(chosen), &soft)
        return found


def early_choices(Network network not None, list posed not None, const Mask[::1] cases):
    """The best choice in each case: a place in `posed`, a hand, its pulled and its legal cards."""
    cdef const Weights* net = network.made_for(EARLY_FACTS)
    cdef const Mask* case
    cdef Question asked
    cdef Early early
    cdef int at
    found = bytearray(cases.shape[0] // 4)
    cdef uint8_t* best = found
    for at in range(len(found)):
        case = &cases[4 * at]
        if case[0] >= len(posed) or posed[case[0]] is None or not case[3]:
            raise ValueError("That is no choice.")
        early = posed[case[0]]
        judge_early(&early.posed, net, case[1], case[2], case[3], &asked)
        best[at] = early.choice_at(&asked, best_of(&asked))
    return found


cdef class Play:
    """The tricks of a deal as all have seen them, to be played on from any layout of the rest.

    `places` has, for each seat that looks, the cards that each place may hold. If the first tricks
    are forgotten, the last four arguments tell what they left, and their cards are set aside.
    """

    cdef State start
    cdef Law law
    cdef Stakes stakes
    cdef int plays
    cdef int seats[PLAYS]
    cdef int cards[PLAYS]

    def __init__(
        self, Law law not None, Stakes stakes not None, places, plays,
        won, int leader, int history, lacks,
    ):
        cdef State* start = &self.start
        cdef int looking, holder
        self.law, self.stakes, self.plays = law, stakes, len(plays)
        start.tables, start.prizes, start.led = &law.tables, &stakes.prizes, NONE
        if not (0 <= leader < 3 and min(won) >= 0 and 3 * sum(won) + self.plays <= PLAYS):
            raise ValueError("Those are not the tricks of a deal.")
        start.won, start.seat, start.size = won, leader, HAND - sum(won)
        start.history = range(law.tables.seat_step or HISTORIES)[history]
        for looking in range(3):
            start.lacks[looking] = from_mask(start.tables, lacks[looking])
            for holder in range(PLACES):
                start.may_hold[looking][holder] = from_mask(start.tables, places[looking][holder])
        for at, (seat, card) in enumerate(plays):
            self.seats[at], self.cards[at] = range(3)[seat], law.place_of(card)

    cdef void begin(self, State* state, const Mask* layout) noexcept nogil:
        """The state before the cards that were seen played."""
        cdef Cards aside = from_mask(self.start.tables, layout[<int>ASIDE])
        cdef int at
        state[0] = self.start
        state.discards = aside
        for at in range(3):
            state.hands[at] = from_mask(state.tables, layout[at])
            state.may_hold[0][at] &= ~aside  # Seat 5 knows its own discards.
        for at in range(self.plays):
            state.hands[self.seats[at]] |= bit(self.cards[at])
        while aside and state.size < HAND:
            state.history |= state.tables.adds[0][lowest(aside)]
            state.gone |= strongest(aside)
            aside &= aside - 1

    cdef int check(self, const State* state, int seat) except -1 nogil:
        cdef Cards others = state.hands[(seat + 1) % 3] | state.hands[(seat + 2) % 3]
        if count(state.hands[seat]) != state.size or state.hands[seat] & others:
            with gil:
                raise ValueError("A hand does not fit the cards played.")
        return 0

    cdef int begin_checked(self, State* state, const Mask* layout) except -1 nogil:
        cdef int seat
        self.begin(state, layout)
        for seat in range(3):
            self.check(state, seat)
        return 0

    cdef int replay(self, State* state, int first, int last) except -1 nogil:
        cdef int at
        for at in range(first, last):
            if self.seats[at] != state.seat:
                with gil:
                    raise ValueError("A card was played out of turn.")
            play_card(state, self.cards[at])
        return 0

    cdef take_care(self, Player* table, careful):
        if careful is not None:
            seat = range(3)[careful[0]]
            table[seat].known = (<Proofs?>careful[1]).made_for(self.law)
            table[seat].sure = careful[2]

    cdef int now(self, State* state, layout, seat=None) except -1:
        """The state now. Only one hand need be given: that seat's, or else the one on turn."""
        cdef Mask[4] masks = layout
        cdef State before
        self.begin(&before, masks)
        state[0] = before
        self.replay(state, 0, self.plays)
        self.check(&before, state.seat if seat is None else seat)
        if not state.size:
            raise ValueError("The deal is over.")
        return 0

    def sure(self, Proofs proofs not None, int me, layout, may_hold, choices, long nodes):
        """The tricks certain for seat `me` after each choice of the seat on turn.

        A choice that fits no layout gets -1. Past so many `nodes`, the answer is None.
        """
        cdef State state
        cdef Unseen unseen
        self.now(&state, layout, range(3)[me])
        state.may_hold[me] = [from_mask(state.tables, each) for each in may_hold]
        look(&unseen, &state, me, proofs.made_for(self.law))
        unseen.nodes_left = nodes
        places = [self.law.place_of(card) for card in choices]
        playable = unseen.places[state.seat] if state.seat != me else state.hands[me]
        if not all([playable & bit(place) for place in places]):
            raise ValueError("The seat on turn may not play that card.")
        found = [sure_after(&unseen, &state, place) for place in places]
        return found if unseen.nodes_left >= 0 else None

    cdef pose(self, layout, Question* asked):
        cdef State state
        self.now(&state, layout)
        ask(&state, asked, True)
        return [state.tables.to_mask[asked.cards[at]] for at in range(asked.count)]

    def question(self, layout):
        """The cards that the seat on turn may choose from, and the facts about them."""
        cdef Question asked
        cards = self.pose(layout, &asked)
        rows = [rows_of(asked.choices + at * CHOICE_ROWS, CHOICE_ROWS) for at in range(asked.count)]
        return cards, plain.Inputs(rows_of(asked.situation, SITUATION_ROWS), rows)

    def scores(self, Network network not None, layout):
        cdef const Weights* net = network.made_for(CARD_FACTS)
        cdef Question asked
        cards = self.pose(layout, &asked)
        score(
            net, asked.situation, SITUATION_ROWS, asked.choices, CHOICE_ROWS, asked.count,
            asked.scores,
        )
        return dict(zip(cards, rows_of(asked.scores, asked.count)))

    def played_out(
        self, networks, const Mask[::1] layouts, secrets, first=None,
        const uint8_t[::1] styles=None, careful=None,
    ):
        """For each layout, 34 bytes: the cards to come at their places, the split, the last winner.

        `styles` has the three bytes of a `Style` for each layout and seat. `careful` is a
        seat, its proofs, and tricks that are sure for it after the `first` card.
        """
        cdef Player table[3]
        cdef State state
        cdef int at, card = -1 if first is None else self.law.place_of(first)
        cdef int deals = layouts.shape[0] // PLACES
        seat_players(table, networks, secrets)
        if styles is not None and styles.shape[0] != 9 * deals:
            raise ValueError("Each layout needs a style for each seat.")
        self.take_care(table, careful)
        found = bytearray(deals * LINE)
        cdef uint8_t* line = found
        with nogil:
            for at in range(deals):
                self.begin_checked(&state, &layouts[PLACES * at])
                self.replay(&state, 0, self.plays)
                if card >= 0:
                    if not state.hands[state.seat] & bit(card):
                        with gil:
                            raise ValueError("The seat on turn does not hold that card.")
                    play_card(&state, card)
                if styles is not None:
                    take_styles(table, &styles[9 * at])
                write_line(&state, table, line + at * LINE)
                new_secrets(table)
        return found

    def played_apart(
        self, networks, const Mask[::1] layouts, const uint64_t[::1] own,
        const uint8_t[::1] styles, careful,
    ):
        """As `played_out`, from the first lead of deals that share only their law and stakes.

        For each layout, `own` has the three secrets, and then the `places` of each seat.
        """
        cdef Player table[3]
        cdef State state
        cdef const uint64_t* theirs
        cdef int at, seat, place, deals = layouts.shape[0] // PLACES
        seat_players(table, networks, [0] * 3)
        self.take_care(table, careful)
        if self.plays or own.shape[0] != 15 * deals or styles.shape[0] != 9 * deals:
            raise ValueError("Each layout needs its secrets, places and styles, at a first lead.")
        found = bytearray(deals * LINE)
        cdef uint8_t* line = found
        with nogil:
            for at in range(deals):
                self.begin_checked(&state, &layouts[PLACES * at])
                theirs = &own[15 * at]
                for seat in range(3):
                    table[seat].secret = theirs[seat]
                    for place in range(PLACES):
                        state.may_hold[seat][place] = from_mask(
                            state.tables, theirs[3 + PLACES * seat + place]
                        ) & ~(state.discards if seat == 0 and place != ASIDE else 0)
                take_styles(table, &styles[9 * at])
                write_line(&state, table, line + at * LINE)
        return found

    def chances(
        self, Network network not None, const Mask[::1] layouts, int me, Softness soft,
        const uint8_t[::1] styles not None,
    ):
        """For each layout, seat and style, how likely that seat's cards were. It is 1 for `me`."""
        cdef const Weights* net = network.made_for(CARD_FACTS)
        cdef State state
        cdef int at, play, kinds = styles.shape[0] // 3, deals = layouts.shape[0] // PLACES
        found = array("d", [1]) * (deals * 3 * kinds)
        cdef double[::1] chances = found
        with nogil:
            for at in range(deals if kinds else 0):
                self.begin_checked(&state, &layouts[PLACES * at])
                for play in range(self.plays):
                    if state.seat != me:
                        weigh_card(
                            &state, net, self.cards[play], &soft, <const Style*>&styles[0], kinds,
                            &chances[(3 * at + state.seat) * kinds],
                        )
                    self.replay(&state, play, play + 1)
        return found

    def lessons(self, networks, int pupils, const Mask[::1] layouts, uint64_t seed):
        """The four arrays of a `lessons.Lessons`, for the seats whose bits are set in `pupils`."""
        cdef Player table[3]
        cdef State state
        cdef int at, most = PLAYS * max(layouts.shape[0] // PLACES, 1)
        seat_players(table, networks, [seed] * 3)
        sizes = SITUATION_ROWS, 1, HAND * CHOICE_ROWS, HAND
        pages = [array(kind, bytes(4 * most * size)) for kind, size in zip("iiif", sizes)]
        cdef int32_t[::1] situations = pages[0], counts = pages[1], rows = pages[2]
        cdef float[::1] worth = pages[3]
        cdef Notebook book = Notebook(0, 0, &situations[0], &counts[0], &rows[0], &worth[0])
        with nogil:
            for at in range(layouts.shape[0] // PLACES):
                self.begin_checked(&state, &layouts[PLACES * at])
                self.replay(&state, 0, self.plays)
                new_secrets(table)
                learn_from_deal(&state, table, pupils, &seed, &book)
        used = book.lessons * SITUATION_ROWS, book.lessons, book.choices * CHOICE_ROWS, book.choices
        return [page[:size] for page, size in zip(pages, used)]

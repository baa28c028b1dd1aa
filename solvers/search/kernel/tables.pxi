# The door from Python: the rules as tables, and positions checked and put into lanes.
#
# Outside, a card is its index from 0 to 31, and a set of cards is a mask of those.

cdef struct Start:
    const Rules* rules
    Deal deal
    Trick trick
    int turn


cdef void* allocated(size_t size) except NULL:
    cdef void* memory = PyMem_RawCalloc(size, 1)
    if memory == NULL:
        raise MemoryError
    return memory


@cython.final
cdef class Tables:
    """The rules of trick play under one trump, from a `tables.PlayTables`."""

    cdef Rules rules
    cdef Marks marks  # Of the whole pack.
    cdef Cards* duties
    cdef const Cards** tables
    cdef size_t per_table
    cdef unsigned histories
    cdef uint8_t place_of[32]
    cdef uint32_t pack

    def __cinit__(self, given):
        cdef int card
        self.lay_out(given.suits)
        self.rules.family.digest = list(given.family)
        self.rules.trumps = self.rules.pack & lane_cards(0) if given.has_trumps else 0
        self.rules.if_trumps = -<uint32_t>(self.rules.trumps != 0)
        self.rules.relative = given.relative
        self.rules.ranks_bind = given.ranks_bind
        for card, beaters in given.beaters.items():
            self.rules.beaters[self.place(card)] = self.in_lanes(beaters)
        if given.relative:
            self.fill_relative_ranks()
        self.copy_marks(given.marks)
        self.copy_histories(given.passed_on)
        self.copy_facts(given.facts, given.marks)
        self.copy_duties(given.turns, given.duties, given.tables)
        self.copy_stages(given.stages, len(given.tables), given.marks)
        self.rules.needs_past = (
            self.rules.planes or self.rules.has_history or len(given.suits[0]) > LONGEST_SIDE_SUIT
        )
        self.rules.is_plain = given.relative and not (
            self.rules.needs_past or self.rules.ranks_bind
        ) and all([s.only_follow and s.free_leads == self.pack for s in given.stages.values()])

    def __dealloc__(self):
        PyMem_RawFree(self.duties)
        PyMem_RawFree(self.tables)

    cdef void lay_out(self, suits) except *:
        cdef int lane, rank
        cdef unsigned card
        for lane, suit in enumerate(suits):
            if lane >= LANES or len(suit) > (LONGEST_SIDE_SUIT if lane else LONGEST_SUIT):
                raise OverflowError("A suit is too long for the compiled search.")
            for rank, card in enumerate(suit):
                if card >= 32 or self.pack >> card & 1:
                    raise ValueError("Each card belongs in one suit.")
                self.place_of[card] = lane * LANE_BITS + TOP - rank
                self.pack |= 1U << card
        self.rules.pack = self.in_lanes(self.pack)

    cdef void fill_relative_ranks(self) noexcept:
        """For every place, even one that the pack leaves empty, since side suits change lanes."""
        cdef Cards moving
        cdef int place
        for place in range(PLACES):
            self.rules.beaters[place] = at_or_above(place) ^ card_at(place)
            self.rules.beaters[place] |= self.rules.trumps if place > TOP else 0
            self.rules.from_card[place] = moving = at_or_below(place)
            moving &= in_every_lane(0xFF00)
            self.rules.from_card_twice[place] = moving | moving >> 8

    cdef void copy_marks(self, marks) except *:
        cdef int plane
        self.rules.planes = max(marks.values()).bit_length()
        if self.rules.planes > MOST_PLANES or min(marks.values()) < 0:
            raise OverflowError("A suit has too many marks for the compiled search.")
        for card, mark in marks.items():
            for plane in range(self.rules.planes):
                self.marks.planes[plane] |= <Cards>(mark >> plane & 1) << self.place(card)

    cdef void copy_histories(self, passed_on) except *:
        if len(passed_on) > HISTORIES:
            raise OverflowError("There are too many facts for the compiled search.")
        self.rules.has_history, self.histories = len(passed_on) > 1, len(passed_on)
        for history, after in enumerate(passed_on):
            for steps, each in enumerate((history, after, passed_on[after])):
                self.rules.passed_on[steps][history] = range(self.histories)[each]

    cdef void copy_facts(self, facts, marks) except *:
        cdef int bit, place, own_place, mark
        if self.histories % (1 << len(facts)):
            raise ValueError("Each way that the facts can stand needs its history.")
        for bit, (cards, only_as_first) in enumerate(facts):
            for card, mark in marks.items():
                own_place = self.place(card)
                for place in range(own_place & ~TOP, (own_place | TOP) + 1):
                    if cards >> card & 1 and (self.rules.relative or place == own_place):
                        self.rules.facts_of[True][mark][place] |= 1 << bit
                        self.rules.facts_of[False][mark][place] |= (not only_as_first) << bit

    cdef void copy_duties(self, turns, duties, tables) except *:
        cdef int led, turn, mark
        cdef size_t per_duty = (LANES + 1) * PLACES << self.rules.planes, number
        cdef Cards* row
        cdef const Cards** listed
        self.duties = <Cards*>allocated((len(duties) * per_duty + 1) * sizeof(Cards))
        for number, duty in enumerate(duties):
            for (lane, winning), by_mark in zip(turns, duty):
                led = NO_LANE if lane is None else lane
                if not 0 <= led <= NO_LANE:
                    raise ValueError("A duty is for a turn that cannot happen.")
                turn = led * PLACES + (0 if winning is None else self.place(winning))
                row = self.duties + number * per_duty + (turn << self.rules.planes)
                for mark, places in enumerate(by_mark[: 1 << self.rules.planes]):
                    row[mark] = self.in_lanes(places)
        self.per_table = max(map(len, tables)) + 1
        self.tables = <const Cards**>allocated(len(tables) * self.per_table * sizeof(Cards*))
        idle = [all([not any(each) for each in duty]) for duty in duties]
        for number, table in enumerate(tables):
            listed = self.tables + number * self.per_table
            for place in table:
                if not idle[place]:
                    listed[0] = self.duties + <size_t>range(len(duties))[place] * per_duty
                    listed += 1

    cdef void copy_stages(self, stages, int tables, marks) except *:
        cdef int history, size, number, mark
        cdef Stage* stage
        if len(stages) != MOST_TRICKS * self.histories:
            raise ValueError("Each history and size of hand needs its stage.")
        for (history, size), (number, only_follow, follow_first, free_leads) in stages.items():
            if not (0 <= history < self.histories and 1 <= size <= MOST_TRICKS):
                raise ValueError("A stage is for a turn that cannot happen.")
            if not 0 <= number < tables:
                raise ValueError("A stage has no table of duties.")
            stage = &self.rules.stages[history][size]
            stage.duties = self.tables + number * self.per_table
            stage.only_follow, stage.follow_first = only_follow, follow_first
            stage.leads_are_free = free_leads == self.pack
            for card, mark in () if stage.leads_are_free else marks.items():
                if free_leads >> card & 1:
                    stage.free_leads[mark] |= lane_cards(self.place(card) >> 4)

    cdef int place(self, unsigned card) except -1:
        if card >= 32 or not self.pack >> card & 1:
            raise ValueError("A card is not in the pack.")
        return self.place_of[card]

    cdef Cards in_lanes(self, uint32_t cards) except? 1:
        cdef Cards lanes = 0
        while cards:
            lanes |= card_at(self.place(lowest(cards)))
            cards &= cards - 1
        return lanes

    cdef Start start(self, tuple position) except *:
        """The deal and its history as they stood before the trick, and the trick so far."""
        cdef Start start
        cdef Cards hand[3]
        cdef Cards on_table[3]
        cdef Cards live = 0
        cdef int turn, plane
        cdef tuple hands, trick
        cdef unsigned history
        hands, trick, history = position
        if hands is None or trick is None or len(hands) != 3 or len(trick) > 2:
            raise ValueError("A position is three hands and at most two cards on the table.")
        start.rules, start.turn = &self.rules, len(trick)
        for turn in range(3):
            on_table[turn] = card_at(self.place(trick[turn])) if turn < start.turn else 0
            hand[turn] = self.in_lanes(hands[turn]) | on_table[turn]
            live |= hand[turn]
        start.deal.size = count(live) // 3
        for turn in range(3):
            if count(hand[turn]) != start.deal.size:
                raise ValueError("The hands must be even, with no card twice.")
        if not 1 <= start.deal.size <= MOST_TRICKS or count(live) % 3:
            raise ValueError("A hand has from one to ten cards.")
        if history >= self.histories:
            raise ValueError("A history has too many facts.")
        start.deal.history = history
        set_hands(&start.deal, self.ranked(live ^ hand[0], live), self.ranked(live ^ hand[1], live))
        for plane in range(MOST_PLANES):
            start.deal.marks.planes[plane] = self.ranked(self.marks.planes[plane] & live, live)
        start.trick = no_trick(&start.deal)
        for turn in range(start.turn):
            start.trick = with_card(
                &self.rules, &start.deal, start.trick, turn,
                lowest(self.ranked(on_table[turn], live)), False,
            )
        return start

    cdef Cards ranked(self, Cards cards, Cards live) noexcept:
        return without_gaps(cards, live) if cards and self.rules.relative else cards

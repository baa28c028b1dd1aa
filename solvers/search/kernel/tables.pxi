# The door from Python: the rules as tables, and positions checked and put into lanes.
#
# Outside, a card is its index from 0 to 31, and a set of cards is a mask of those.

cdef struct Start:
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
    """The rules of trick play under one trump, from a `threetwofive.solvers.search.tables.Plan`."""

    cdef Rules rules
    cdef uint8_t place_of[32]
    cdef uint32_t pack
    cdef readonly str family

    def __cinit__(self, plan):
        cdef int card
        self.lay_out(plan.suits)
        self.family = plan.family
        self.rules.trumps = self.rules.pack & lane_cards(0) if plan.has_trumps else 0
        self.rules.relative = plan.relative
        self.rules.only_follow = plan.only_follow
        self.rules.ranks_bind = plan.ranks_bind
        self.rules.cashing_size = plan.cashing_size
        for card, beaters in plan.beaters.items():
            self.rules.beaters[self.place(card)] = self.in_lanes(beaters)
            if plan.relative:
                self.rules.below[self.place(card)] = self.cards_below(self.place(card))
        self.copy_duties(plan.duties, plan.size_matters)

    def __dealloc__(self):
        PyMem_RawFree(self.rules.duties)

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

    cdef void copy_duties(self, duties, bint size_matters) except *:
        cdef int size, led, index, per_turn = len(duties[1, None, None])
        cdef Cards* row
        cdef int per_size = (LANES + 1) * PLACES * per_turn
        cdef int stride = per_size if size_matters else 0
        self.rules.duty_count = per_turn
        self.rules.duties = <Cards*>allocated((MOST_TRICKS * stride + per_size + 1) * sizeof(Cards))
        self.rules.duty_stride = stride
        for (size, lane, winning), sets in duties.items():
            led = NO_LANE if lane is None else lane
            if not (1 <= size <= MOST_TRICKS and 0 <= led <= NO_LANE):
                raise ValueError("A duty is for a turn that cannot happen.")
            row = self.rules.duties + size * stride
            row += (led * PLACES + (0 if winning is None else self.place(winning))) * per_turn
            for index in range(per_turn):
                row[index] = self.in_lanes(sets[index])

    cdef Cards cards_below(self, int place) noexcept:
        return lane_cards(place >> 4) & card_at(place) - 1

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

    cdef Start start(self, tuple hands, tuple trick) except *:
        """The deal as it stood before the trick, and the trick so far."""
        cdef Start start
        cdef Cards on_table[3]
        cdef Cards live = 0, gone, below
        cdef int turn, lane
        if hands is None or trick is None or len(hands) != 3 or len(trick) > 2:
            raise ValueError("A position is three hands and at most two cards on the table.")
        start.turn = len(trick)
        start.deal.lengths = 0
        for turn in range(3):
            on_table[turn] = card_at(self.place(trick[turn])) if turn < start.turn else 0
            start.deal.hand[turn] = self.in_lanes(hands[turn]) | on_table[turn]
            live |= start.deal.hand[turn]
        start.deal.size = count(False, live) // 3
        for turn in range(3):
            if count(False, start.deal.hand[turn]) != start.deal.size:
                raise ValueError("The hands must be even, with no card twice.")
            for lane in range(LANES):
                start.deal.lengths |= <uint64_t>count(
                    False, start.deal.hand[turn] & lane_cards(lane)
                ) << lane * LANE_BITS + 4 * turn
        if not 1 <= start.deal.size <= MOST_TRICKS or count(False, live) % 3:
            raise ValueError("A hand has from one to ten cards.")
        gone = self.rules.pack & ~live
        while gone:
            below = self.rules.below[lowest(gone)]
            gone &= gone - 1
            for turn in range(3):
                start.deal.hand[turn] += start.deal.hand[turn] & below
                on_table[turn] += on_table[turn] & below
        start.trick = no_trick()
        for turn in range(start.turn):
            start.trick = with_card(&self.rules, start.trick, turn, lowest(on_table[turn]))
        return start

    def features(self, tuple hands, tuple trick, unsigned solo, int need):
        """For fitting weights: those that each card tried would use, lowest lane and rank first."""
        cdef Start start = self.start(hands, trick)
        cdef Goal goal = Goal(solo=solo % 3, need=max(1, min(need, start.deal.size)))
        cdef Cards cards = choices(&self.rules, &start.deal, start.trick, start.turn)
        cdef Cards hand = start.deal.hand[start.turn]
        cdef int features[FEATURES]
        held = sorted([(self.place_of[c], c) for c in range(32) if hands[start.turn] >> c & 1])
        found = {}
        for _, card in held:
            if cards >> lowest(hand) & 1:
                card_features(
                    &self.rules, &start.deal, goal, start.trick, start.turn, lowest(hand), features
                )
                found[card] = features
            hand &= hand - 1
        return found

    def guess_features(self, tuple hands, unsigned solo):
        """For fitting weights: those that the first guess at a guarantee would use."""
        cdef Start start = self.start(hands, ())
        cdef int features[LANES]
        guess_features(&self.rules, &start.deal, solo % 3, features)
        return features

# Sure tricks: what one seat can force without seeing the other hands.
#
# The others settle who holds an unseen card only when they play it. They may play any card, so long
# as some layout still fits all that they have shown.

cdef enum:
    KNOWN_BITS = 17

ctypedef struct Known:  # Bounds on the tricks to come from the start of a trick.
    Cards mine
    Cards places[2]
    Cards aside
    int leader_and_history, least, most

ctypedef struct Unseen:
    int me, spare  # So many of the cards are in no hand.
    int others[2]
    Cards cards, aside
    Cards places[3]
    long nodes_left
    Known* known


cdef inline Cards may_be_with(const Unseen* unseen, const State* state, int seat) noexcept nogil:
    return unseen.places[seat] & ~(state.lacks[seat] | state.gone)


cdef inline int size_of(const State* state, int seat) noexcept nogil:
    cdef int turns_to_wait = 0, at = state.seat
    while at != seat:
        at, turns_to_wait = state.tables.after[at], turns_to_wait + 1
    return state.size - (state.turn + turns_to_wait >= 3)


cdef bint some_layout_fits(const Unseen* unseen, const State* state) noexcept nogil:
    """Hall's condition: no place has too few cards to fill it, or too many that must go there."""
    cdef Cards cards = unseen.cards & ~state.gone, aside = unseen.aside & cards
    cdef Cards one = may_be_with(unseen, state, unseen.others[0])
    cdef Cards other = may_be_with(unseen, state, unseen.others[1])
    return (
        cards == one | other | aside
        and count(cards & ~other & ~aside) <= size_of(state, unseen.others[0]) <= count(one)
        and count(cards & ~one & ~aside) <= size_of(state, unseen.others[1]) <= count(other)
        and count(cards & ~one & ~other) <= unseen.spare <= count(aside)
    )


cdef Cards cards_to_try(const Unseen* unseen, const State* state) noexcept nogil:
    """One card for each run of equals, where nothing still to come can tell them apart."""
    cdef Cards live = state.hands[unseen.me] | unseen.cards & ~state.gone | state.on_table
    cdef Cards cards, theirs, tried = 0
    cdef int other = unseen.others[0] + unseen.others[1] - state.seat, at, kind
    cdef Question runs
    if state.seat == unseen.me:
        find_runs(state.tables, legal_cards(state), live, &runs)
        for at in range(runs.count):
            tried |= bit(runs.cards[at])
        return tried
    cards = may_be_with(unseen, state, state.seat)
    if size_of(state, other) == state.size:  # It may yet play a neighbour of this card.
        return cards
    for kind in range(4):  # Cards are equal only if they may be in the same places.
        theirs = may_be_with(unseen, state, other)
        theirs = (theirs if kind & 1 else ~theirs) & (unseen.aside if kind & 2 else ~unseen.aside)
        find_runs(state.tables, cards & theirs, live, &runs)
        for at in range(runs.count):
            tried |= bit(runs.cards[at])
    return tried


cdef bint can_reach_in_trick(Unseen* unseen, const State* state, int target) noexcept nogil:
    cdef bint is_mine = state.seat == unseen.me
    cdef Cards cards = cards_to_try(unseen, state), some
    cdef State after
    cdef int card
    while cards:
        # Cards that win the trick so far are likeliest to settle it.
        some = cards & (state.tables.beaters[state.winning] if state.turn else state.tables.trumps)
        card = lowest(some if some else cards)
        cards ^= bit(card)
        after = state[0]
        play_card(&after, card)
        if is_mine or some_layout_fits(unseen, &after):
            if can_reach(unseen, &after, target) == is_mine:
                return is_mine
    return not is_mine


cdef bint can_reach(Unseen* unseen, const State* state, int target) noexcept nogil:
    cdef int need = target - state.won[unseen.me]
    cdef Known now
    cdef Known* kept
    cdef bint reaches
    unseen.nodes_left -= 1
    if need <= 0 or need > state.size or unseen.nodes_left < 0:
        return need <= 0
    if state.turn:
        return can_reach_in_trick(unseen, state, target)
    now.mine, now.aside = state.hands[unseen.me], unseen.aside & ~state.gone
    now.places[0] = may_be_with(unseen, state, unseen.others[0])
    now.places[1] = may_be_with(unseen, state, unseen.others[1])
    now.leader_and_history, now.least, now.most = 4 * state.history + state.seat, 0, state.size
    kept = &unseen.known[place_for(&now)]
    if is_same(kept, &now):
        now = kept[0]
    if not now.least < need <= now.most:
        return need <= now.least
    reaches = can_reach_in_trick(unseen, state, target)
    if reaches:
        now.least = need
    else:
        now.most = need - 1
    kept[0] = now
    return reaches


cdef inline size_t place_for(const Known* now) noexcept nogil:
    cdef uint64_t mixed = now.mine + now.leader_and_history
    mixed = (mixed * GOLDEN ^ mixed >> 29 ^ now.places[0]) * GOLDEN
    mixed = (mixed ^ mixed >> 29 ^ now.places[1]) * GOLDEN
    return (mixed ^ mixed >> 29 ^ now.aside) * GOLDEN >> 64 - KNOWN_BITS


cdef inline bint is_same(const Known* kept, const Known* now) noexcept nogil:
    return (
        kept.mine == now.mine and kept.leader_and_history == now.leader_and_history
        and kept.places[0] == now.places[0] and kept.places[1] == now.places[1]
        and kept.aside == now.aside
    )


cdef int sure_after(Unseen* unseen, const State* state, int card) noexcept nogil:
    cdef State after = state[0]
    play_card(&after, card)
    if state.seat != unseen.me and not some_layout_fits(unseen, &after):
        return -1
    cdef int tricks = after.won[unseen.me]
    while can_reach(unseen, &after, tricks + 1):
        tricks += 1
    return tricks

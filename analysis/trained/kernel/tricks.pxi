# Playing tricks by the tables, and keeping what each seat may know of the other hands.
#
# A card is its bit's number in the engine's masks, and a seat is its place in SEATS.

ctypedef uint32_t Cards

cdef enum:
    NONE = 4  # In place of a suit, before the lead.
    HAND = 10
    MOST_FACTS = 6

ctypedef struct Tables:
    Cards pack, trumps, marked
    Cards suits[4]
    int ranked[4][16]  # Each suit from the strongest down, ended by -1.
    int suit_of[32]
    Cards beaters[32]
    Cards alike[32]  # The cards that no duty tells from this one.
    int after[3]  # The seat that plays next.
    int habits, fact_count, duty_count
    Cards facts[MOST_FACTS]
    bint as_first[MOST_FACTS]
    int table_at[1 << MOST_FACTS][HAND + 1]
    Cards* duties  # By table, suit led, card winning and duty.

ctypedef struct Stakes:
    int quotas[3]
    int appetites[3][HAND]
    float worth[3][HAND + 1]

ctypedef struct State:
    const Tables* tables
    const Stakes* stakes
    Cards hands[3]
    Cards may_hold[3][3]  # By the seat that looks and the seat looked at, but for its own cards.
    Cards on_table
    int won[3]
    int led_suits[3]  # A bit for each suit that the seat has led,
    int thrown_suits[3]  # or has played to another.
    int seat, turn, played, history, led, winning, winner


cdef inline int count(Cards cards) noexcept nogil:
    cards -= cards >> 1 & 0x55555555u
    cards = (cards & 0x33333333u) + (cards >> 2 & 0x33333333u)
    return <Cards>(((cards + (cards >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24


cdef inline Cards bit(int card) noexcept nogil:
    return <Cards>1 << card


cdef inline const Cards* duties_now(const State* state) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef int table = tables.table_at[state.history][HAND - state.played // 3]
    cdef int row = (table * (NONE + 1) + state.led) * 32 + state.winning
    return tables.duties + row * tables.duty_count


cdef inline Cards legal_cards(const State* state) noexcept nogil:
    cdef const Cards* duties = duties_now(state)
    cdef Cards cards = state.hands[state.seat]
    cdef int duty
    for duty in range(state.tables.duty_count):
        if cards & duties[duty]:
            cards &= duties[duty]
    return cards


cdef inline void note_what_is_shown(State* state, int card) noexcept nogil:
    """A card that misses a duty shows that its player holds none that would have met it."""
    cdef const Cards* duties = duties_now(state)
    cdef Cards allowed = state.tables.pack, lacks = 0
    cdef int duty, looking, holder
    for duty in range(state.tables.duty_count):
        if duties[duty] & bit(card):
            allowed &= duties[duty]
        else:
            lacks |= allowed & duties[duty]
    for looking in range(3):
        state.may_hold[looking][state.seat] &= ~lacks
        for holder in range(3):
            state.may_hold[looking][holder] &= ~bit(card)


cdef void play_card(State* state, int card) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef int fact, seat = state.seat, suit = tables.suit_of[card]
    note_what_is_shown(state, card)
    for fact in range(tables.fact_count):
        if tables.facts[fact] & bit(card) and not (tables.as_first[fact] and state.played):
            state.history |= 1 << fact
    if state.turn == 0:
        state.led = suit
        state.led_suits[seat] |= 1 << suit
    elif suit != state.led:
        state.thrown_suits[seat] |= 1 << suit
    if state.turn == 0 or tables.beaters[state.winning] & bit(card):
        state.winning, state.winner = card, seat
    state.hands[seat] &= ~bit(card)
    state.on_table |= bit(card)
    state.played += 1
    state.turn += 1
    state.seat = tables.after[seat]
    if state.turn == 3:
        state.won[state.winner] += 1
        state.seat, state.turn, state.on_table = state.winner, 0, 0
        state.led, state.winning = NONE, 0

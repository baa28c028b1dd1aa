# The facts about a card to play, exactly as card_facts.py gives them.

cdef enum:
    STAGE, HABITS, NEED, APPETITE, CALLER, HOLDING, SPREAD, TRUMPS, TRICK
    SUIT, RANK, COMPANY, DANGER, PAST, TEMPO, CARD, LENGTHS, HOLDERS, KINDS_OF_FACT

cdef enum:
    SITUATION_ROWS = 17
    CHOICE_ROWS = 9

ctypedef struct Question:
    int count
    int cards[HAND]
    Cards runs[HAND]
    int32_t situation[SITUATION_ROWS]
    int32_t choices[HAND][CHOICE_ROWS]

ctypedef struct Sight:
    Cards mine, unseen
    Cards others[2]
    int seats[3]  # This one, and the others by their turn after it.
    int left, caller
    int holding[4]
    int holders[4]

cdef int starts[KINDS_OF_FACT]  # Where the rows of each kind begin.


cdef inline void look(const State* state, Sight* sight) noexcept nogil:
    cdef int other
    sight.mine, sight.seats[0] = state.hands[state.seat], state.seat
    for other in range(2):
        sight.seats[other + 1] = state.tables.after[sight.seats[other]]
        sight.others[other] = state.may_hold[state.seat][sight.seats[other + 1]] & ~sight.mine
    sight.unseen = sight.others[0] | sight.others[1]


cdef inline void find_runs(const State* state, const Sight* sight, Question* out) noexcept nogil:
    """The legal cards in runs of equals, each with its lowest card."""
    cdef const Tables* tables = state.tables
    cdef Cards legal = legal_cards(state), live = sight.mine | sight.unseen | state.on_table, alike
    cdef const int* card
    cdef int suit
    out.count = 0
    for suit in range(4):
        if not legal & tables.suits[suit]:
            continue
        card = &tables.ranked[suit][0]
        alike = 0
        while card[0] >= 0:
            if legal & bit(card[0]):
                if not alike & bit(card[0]):
                    alike, out.runs[out.count] = tables.alike[card[0]], 0
                    out.count += 1
                out.cards[out.count - 1] = card[0]
                out.runs[out.count - 1] |= bit(card[0])
            elif live & bit(card[0]):
                alike = 0
            card += 1


cdef inline int holding(const Tables* tables, const Sight* sight, int suit) noexcept nogil:
    cdef const int* card = tables.ranked[suit]
    cdef int code = 1, is_live
    while card[0] >= 0 and code < 256:
        is_live = (sight.mine | sight.unseen) >> card[0] & 1
        code = code << is_live | (sight.mine >> card[0] & 1)
        card += 1
    return code


cdef inline int chance(const Sight* sight, int other, Cards cards) noexcept nogil:
    cards &= sight.others[other]
    return <int>(cards != 0) + <int>(cards & ~sight.others[1 - other] != 0)


cdef inline int threat(const Sight* sight, int other, Cards suit, Cards beaters) noexcept nogil:
    cdef int may_ruff = sight.others[other] & beaters & ~suit != 0
    return 3 * may_ruff * (2 - chance(sight, other, suit)) + chance(sight, other, suit & beaters)


cdef inline int up_to(int most, Cards cards) noexcept nogil:
    return min(count(cards), most)


cdef void tell_situation(const State* state, Sight* sight, int32_t* rows) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef int who, suit, role, need, digits, turn = state.turn, left = count(sight.mine) - 1
    cdef Cards cards
    sight.left = left
    sight.caller = 0 if sight.seats[0] == 0 else 1 if sight.seats[1] == 0 else 2
    rows[0] = starts[<int>STAGE] + (turn * 10 + left) * 2 + (tables.trumps != 0)
    rows[1] = starts[<int>HABITS] + tables.habits * 3 + turn
    for who in range(3):
        need = state.stakes.quotas[sight.seats[who]] - state.won[sight.seats[who]]
        rows[2 + who] = starts[<int>NEED] + (who * 8 + max(0, min(need + 1, 7))) * 10 + left
    rows[5] = starts[<int>APPETITE] + state.stakes.appetites[state.seat][state.won[state.seat]]
    rows[6] = starts[<int>CALLER] + (sight.caller * 3 + turn) * 10 + left
    for suit in range(4):
        cards = tables.suits[suit]
        role = 2 * (cards == tables.trumps) + (suit == state.led)
        sight.holding[suit] = holding(tables, sight, suit)
        sight.holders[suit] = 3 * chance(sight, 0, cards) + chance(sight, 1, cards)
        digits = (role * 9 + sight.holders[suit]) * 4 + up_to(3, cards & sight.mine)
        rows[7 + 2 * suit] = starts[<int>HOLDING] + role * 512 + sight.holding[suit]
        rows[8 + 2 * suit] = starts[<int>SPREAD] + digits * 5 + up_to(4, cards & sight.unseen)
    digits = up_to(7, tables.trumps & sight.mine) * 9 + up_to(8, tables.trumps & sight.unseen)
    rows[15] = starts[<int>TRUMPS] + digits * 10 + left
    digits = 0
    if turn:
        suit = tables.suit_of[state.winning]
        cards = tables.beaters[state.winning] & tables.suits[suit] & sight.unseen
        digits = (state.winner == sight.seats[2]) * 8 + (suit != state.led) * 4 + up_to(3, cards)
    rows[16] = starts[<int>TRICK] + turn * 16 + digits


cdef inline int past(const State* state, const Sight* sight, int suit) noexcept nogil:
    cdef int who, bits = 0
    for who in range(3):
        bits |= (state.led_suits[sight.seats[who]] >> suit & 1) << who
    for who in range(1, 3):
        bits |= (state.thrown_suits[sight.seats[who]] >> suit & 1) << who + 2
    return bits


cdef void tell_choice(
    const State* state, const Sight* sight, int card, Cards run, int32_t* rows
) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef int suit = tables.suit_of[card], turn = state.turn, digits
    cdef Cards cards = tables.suits[suit], mine = sight.mine, unseen = sight.unseen
    cdef Cards above = cards & tables.beaters[card], below = cards & ~above & ~bit(card)
    cdef int is_trump = cards == tables.trumps, use = 2 * is_trump + (turn == 0)
    cdef int kind = 2 * (2 * turn - (suit == state.led)) + is_trump
    cdef int beats = turn == 0 or tables.beaters[state.winning] & bit(card) != 0
    cdef Cards beaters = tables.beaters[card if beats else state.winning]
    cdef Cards led = tables.suits[state.led] if turn else cards
    rows[0] = starts[<int>SUIT] + use * 512 + sight.holding[suit]
    digits = ((kind * 2 + beats) * 5 + up_to(4, unseen & above)) * 5 + up_to(4, unseen & below)
    rows[1] = starts[<int>RANK] + digits
    digits = (kind * 4 + up_to(3, mine & above & ~run)) * 4 + up_to(3, mine & below)
    rows[2] = starts[<int>COMPANY] + digits * 3 + up_to(3, run) - 1
    digits = kind * 9 + (threat(sight, 0, led, beaters) if turn < 2 else 0)
    rows[3] = starts[<int>DANGER] + digits * 9 + (threat(sight, 1, led, beaters) if turn < 1 else 0)
    rows[4] = starts[<int>PAST] + past(state, sight, suit) * 4 + use
    rows[5] = starts[<int>TEMPO] + (kind * 2 + beats) * 10 + sight.left
    rows[6] = starts[<int>CARD] + (kind * 10 + up_to(9, above)) * 2 + (tables.marked >> card & 1)
    digits = (use * 7 + up_to(6, mine & cards)) * 8 + up_to(7, unseen & cards)
    rows[7] = starts[<int>LENGTHS] + digits
    rows[8] = starts[<int>HOLDERS] + (kind * 9 + sight.holders[suit]) * 3 + sight.caller


cdef void ask(const State* state, Question* out, bint even_if_forced) noexcept nogil:
    cdef Sight sight
    cdef int choice
    look(state, &sight)
    find_runs(state, &sight, out)
    if out.count > 1 or even_if_forced:
        tell_situation(state, &sight, out.situation)
        for choice in range(out.count):
            tell_choice(state, &sight, out.cards[choice], out.runs[choice], out.choices[choice])

# Playing deals out, by players of several kinds.

cdef enum:
    ALWAYS = 100  # Shares of a player's cards are in per cent.
    ENDING = 4  # With this many cards, a careful player keeps every trick that it can make sure of.
    NODES_FOR_A_CARD = 3000
    LINE = PLAYS + 4

ctypedef struct Player:
    const Weights* net
    uint64_t secret  # Settles its whims and slips.
    int by_thumb, at_random  # The shares of its cards that the network does not choose.
    Known* known  # Set for a careful player, which has no whims,
    int sure  # and never gives up these tricks.


cdef inline void judge(const State* state, const Weights* net, Question* out) noexcept nogil:
    cdef Cards legal = legal_cards(state)
    out.scores[0] = 0
    if not legal & legal - 1:
        out.count, out.cards[0], out.runs[0] = 1, lowest(legal), legal
        return
    if net.use_avx2:
        ask_widely(state, out, False)
    else:
        ask(state, out, False)
    if out.count > 1:
        score(net, out.situation, SITUATION_ROWS, out.choices, CHOICE_ROWS, out.count, out.scores)


cdef inline int best_of(const Question* judged) noexcept nogil:
    cdef int at, best = 0
    for at in range(1, judged.count):
        best = at if judged.scores[at] > judged.scores[best] else best
    return best


cdef inline int by_whim(
    const State* state, const Player* player, const Question* judged
) noexcept nogil:
    """As `player.by_whim`."""
    cdef int64_t merit, most = INT64_MIN
    cdef uint64_t seed
    cdef Cards run
    cdef int at, card, best = 0
    if not player.net.whim:
        return judged.cards[best_of(judged)]
    for at in range(judged.count):
        run = judged.runs[at]
        while run:
            card = state.tables.to_mask[lowest(run)]
            seed = player.secret + (<uint64_t>(32 * plays_made(state) + card) << 50)
            merit = (<int64_t>judged.scores[at] + below(&seed, player.net.whim)) * 32 + card
            best = lowest(run) if merit > most else best
            most = max(merit, most)
            run &= run - 1
    return best


cdef inline bint keeps(Unseen* unseen, const State* state, int card, int target) noexcept nogil:
    cdef State after = state[0]
    play_card(&after, card)
    return can_reach(unseen, &after, target)


cdef int with_care(const State* state, const Player* player, Question* judged) noexcept nogil:
    """The network's favourite among the cards that keep the sure tricks, from its own view."""
    cdef int at = best_of(judged), target = player.sure
    cdef Cards tried
    cdef Unseen unseen
    if judged.count == 1 or state.size > ENDING and target <= state.won[state.seat]:
        return judged.cards[at]
    look(&unseen, state, state.seat, player.known)
    while state.size <= ENDING and can_reach(&unseen, state, target + 1):
        target += 1
    for _ in range(judged.count):
        at, unseen.nodes_left = best_of(judged), NODES_FOR_A_CARD
        if keeps(&unseen, state, judged.cards[at], target):
            return judged.cards[at]
        judged.scores[at] = INT32_MIN
    # No proof was short, but the search that found the sure tricks has shown that there is one.
    tried, unseen.nodes_left = cards_to_try(&unseen, state), NO_LIMIT
    while tried & tried - 1 and not keeps(&unseen, state, first_to_try(state, tried), target):
        tried ^= bit(first_to_try(state, tried))
    return first_to_try(state, tried)


cdef inline int any_of(Cards cards, uint64_t* seed) noexcept nogil:
    for _ in range(below(seed, count(cards))):
        cards &= cards - 1
    return lowest(cards)


cdef inline int chosen_by(const State* state, const Player* player) noexcept nogil:
    cdef Question question
    cdef uint64_t seed
    cdef int luck
    if player.by_thumb or player.at_random:
        seed = ~player.secret + (<uint64_t>plays_made(state) << 50)
        luck = below(&seed, ALWAYS)
        if luck < player.by_thumb:
            return by_thumb(state)
        if luck < player.by_thumb + player.at_random:
            return any_of(legal_cards(state), &seed)
    judge(state, player.net, &question)
    if player.known:
        return with_care(state, player, &question)
    return by_whim(state, player, &question)


cdef void play_to_the_end(State* state, const Player* table, uint8_t* line) noexcept nogil:
    """Each card goes to its place among the deal's thirty in `line`."""
    cdef int card
    while state.size:
        card = chosen_by(state, &table[state.seat])
        line[plays_made(state)] = state.tables.to_mask[card]
        play_card(state, card)


cdef void write_line(State* state, const Player* table, uint8_t* line) noexcept nogil:
    """The cards to come, and then the split and the winner of the last trick."""
    cdef int seat
    play_to_the_end(state, table, line)
    for seat in range(3):
        line[PLAYS + seat] = state.won[seat]
    line[PLAYS + 3] = state.winner


cdef inline void take_styles(Player* table, const uint8_t* styles) noexcept nogil:
    cdef int seat
    for seat in range(3):
        table[seat].by_thumb, table[seat].at_random = styles[3 * seat], styles[3 * seat + 1]


cdef inline void new_secrets(Player* table) noexcept nogil:
    cdef int seat
    for seat in range(3):
        table[seat].secret = (table[seat].secret + seat + 1) * GOLDEN

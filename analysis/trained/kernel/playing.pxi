# Playing deals out with the network, how likely a choice was, and the lessons for training.

cdef enum:
    ONE_IN_FOR_A_RANDOM_CARD = 30

cdef uint64_t GOLDEN = 0x9E3779B97F4A7C15ull  # A multiple of it spreads any bits evenly.

ctypedef struct Softness:
    double gap  # A choice whose score is this far behind is a sixteenth as likely as the best.
    double odd  # The share of choices that are made at random.
    double lowest  # How often the lowest of some equal cards is the one played.


cdef inline int below(uint64_t* seed, int bound) noexcept nogil:
    """A random number, by SplitMix64."""
    seed[0] += GOLDEN
    cdef uint64_t mixed = (seed[0] ^ seed[0] >> 30) * 0xBF58476D1CE4E5B9ull
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBull
    return ((mixed ^ mixed >> 31) >> 32) * bound >> 32


cdef void deal_again(Mask* hands, Mask kept, uint64_t* seed) noexcept nogil:
    """Shuffle among the hands all their cards but those `kept`."""
    cdef Mask loose = (hands[0] | hands[1] | hands[2]) & ~kept
    cdef int room[3]
    cdef int seat, place
    for seat in range(3):
        room[seat] = count(hands[seat] & loose)
        hands[seat] &= kept
    while loose:
        place = below(seed, room[0] + room[1] + room[2])
        seat = <int>(place >= room[0]) + <int>(place >= room[0] + room[1])
        hands[seat] |= loose & -loose
        room[seat] -= 1
        loose &= loose - 1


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


cdef double chance_of(const Question* judged, int card, const Softness* soft) noexcept nogil:
    """It is 0 for a card that was not legal. No function of the C library rounds it."""
    cdef double best = judged.scores[best_of(judged)], total = 0, ours = 0, share = 0, odds
    cdef int at, equals
    for at in range(judged.count):
        odds = soft.gap / (soft.gap + (best - judged.scores[at]))
        odds *= odds
        odds *= odds
        total += odds
        if judged.runs[at] & bit(card):
            ours, equals, share = odds, count(judged.runs[at]) - 1, 1
            if equals:
                share = soft.lowest if card == judged.cards[at] else (1 - soft.lowest) / equals
    return share * ((1 - soft.odd) * ours / total + soft.odd / judged.count)


cdef void play_to_the_end(State* state, const Weights** nets, uint8_t* line) noexcept nogil:
    """Each card goes to its place among the deal's thirty in `line`."""
    cdef Question question
    cdef int card
    while state.size:
        judge(state, nets[state.seat], &question)
        card = question.cards[best_of(&question)]
        line[3 * (HAND - state.size) + state.turn] = state.tables.to_mask[card]
        play_card(state, card)


cdef inline float standing(const State* state, int seat) noexcept nogil:
    """As `Stakes.standing`."""
    cdef float mean = 0
    cdef int each
    for each in range(3):
        mean += state.prizes.worth[each][state.won[each]] / 3
    return state.prizes.worth[seat][state.won[seat]] - mean


ctypedef struct Notebook:
    int lessons, choices  # Written so far.
    int32_t* situations
    int32_t* counts
    int32_t* rows
    float* worth


cdef void take_lesson(
    const State* state, const Weights** nets, const Question* question, Notebook* book
) noexcept nogil:
    """Play out every choice in the true deal. One where all come to the same teaches nothing."""
    cdef float* worth = book.worth + book.choices
    cdef int32_t* situation = book.situations + book.lessons * SITUATION_ROWS
    cdef int32_t* rows = book.rows + book.choices * CHOICE_ROWS
    cdef uint8_t line[PLAYS]
    cdef bint matters = False
    cdef State after
    cdef int choice
    for choice in range(question.count):
        after = state[0]
        play_card(&after, question.cards[choice])
        play_to_the_end(&after, nets, line)
        worth[choice] = standing(&after, state.seat)
        matters |= worth[choice] != worth[0]
    if matters:
        memcpy(situation, question.situation, sizeof(question.situation))
        memcpy(rows, question.choices, question.count * CHOICE_ROWS * sizeof(int32_t))
        book.counts[book.lessons] = question.count
        book.lessons += 1
        book.choices += question.count


cdef void learn_from_deal(
    State* state, const Weights** nets, int pupils, uint64_t* seed, Notebook* book
) noexcept nogil:
    """`pupils` has a bit for each seat that learns. They share one seat's worth of lessons."""
    cdef Question question
    cdef int choice
    while state.size:
        judge(state, nets[state.seat], &question)
        choice = best_of(&question)
        if question.count > 1 and pupils >> state.seat & 1:
            if not below(seed, count(pupils)):
                take_lesson(state, nets, &question, book)
            if not below(seed, ONE_IN_FOR_A_RANDOM_CARD):
                choice = below(seed, question.count)
        play_card(state, question.cards[choice])

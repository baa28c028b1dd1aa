# Playing deals out with the network, and the lessons that training takes from them.

cdef enum:
    ONE_IN_FOR_A_LESSON = 3
    ONE_IN_FOR_A_RANDOM_CARD = 30


cdef inline int below(uint64_t* seed, int bound) noexcept nogil:
    """A random number, by SplitMix64."""
    seed[0] += 0x9E3779B97F4A7C15ull
    cdef uint64_t mixed = (seed[0] ^ seed[0] >> 30) * 0xBF58476D1CE4E5B9ull
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBull
    return ((mixed ^ mixed >> 31) >> 32) * bound >> 32


cdef void deal_again(State* state, Cards kept, uint64_t* seed) noexcept nogil:
    """Shuffle among the hands all their cards but those `kept`."""
    cdef Cards loose = (state.hands[0] | state.hands[1] | state.hands[2]) & ~kept
    cdef int room[3]
    cdef int seat, card, place
    for seat in range(3):
        room[seat] = count(state.hands[seat] & loose)
        state.hands[seat] &= kept
    for card in range(32):
        if loose & bit(card):
            place = below(seed, room[0] + room[1] + room[2])
            seat = <int>(place >= room[0]) + <int>(place >= room[0] + room[1])
            state.hands[seat] |= bit(card)
            room[seat] -= 1


cdef int best_choice(const Weights* net, const Question* question) noexcept nogil:
    cdef int16_t shared[WIDTH]
    cdef int64_t best_score = 0, this
    cdef int choice, best = 0
    if question.count == 1:
        return 0
    memset(shared, 0, sizeof(shared))
    add_rows(net, shared, question.situation, SITUATION_ROWS)
    for choice in range(question.count):
        this = score(net, shared, question.choices[choice], CHOICE_ROWS)
        if choice == 0 or this > best_score:
            best, best_score = choice, this
    return best


cdef void play_to_the_end(State* state, const Weights** nets) noexcept nogil:
    cdef Question question
    cdef Cards legal
    while state.played < 3 * HAND:
        legal = legal_cards(state)
        if legal & legal - 1:
            ask(state, &question, False)
            play_card(state, question.cards[best_choice(nets[state.seat], &question)])
        else:
            play_card(state, count(legal - 1))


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
    cdef int32_t* situation
    cdef int32_t* rows
    cdef bint matters = False
    cdef State after
    cdef int choice
    for choice in range(question.count):
        after = state[0]
        play_card(&after, question.cards[choice])
        play_to_the_end(&after, nets)
        worth[choice] = state.stakes.worth[state.seat][after.won[state.seat]]
        matters |= worth[choice] != worth[0]
    if matters:
        situation = book.situations + book.lessons * SITUATION_ROWS
        memcpy(situation, question.situation, sizeof(question.situation))
        rows = book.rows + book.choices * CHOICE_ROWS
        memcpy(rows, question.choices, question.count * sizeof(question.choices[0]))
        book.counts[book.lessons] = question.count
        book.lessons += 1
        book.choices += question.count


cdef void learn_from_deal(
    State* state, const Weights** nets, uint64_t* seed, Notebook* book
) noexcept nogil:
    cdef Question question
    cdef int choice
    while state.played < 3 * HAND:
        ask(state, &question, False)
        if question.count > 1 and not below(seed, ONE_IN_FOR_A_LESSON):
            take_lesson(state, nets, &question, book)
        if below(seed, ONE_IN_FOR_A_RANDOM_CARD):
            choice = best_choice(nets[state.seat], &question)
        else:
            choice = below(seed, question.count)
        play_card(state, question.cards[choice])

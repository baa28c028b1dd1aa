# Which card to try first. A card's score is the sum of a few weights, each picked from its own
# table by a handful of facts. Weights change the effort of a search, never its answer.

cdef enum:
    FEATURES = 4
    SIDES = 6  # Where the solo player sits, by whether the suit is trumps.
    SEATS = 12  # The same, for the second and the third hand.
    # Where each table starts. The one before it has a place for every mix of its facts, so each
    # factor is the number of values of one fact, in the order that the functions below fold them.
    LEAD_LENGTHS = 0
    LEAD_HONOURS = LEAD_LENGTHS + SIDES * 4 * 4 * 4 * 4 * 3
    LEAD_TRUMPS = LEAD_HONOURS + SIDES * 64 * 4 * 2
    LEAD_GOAL = LEAD_TRUMPS + SIDES * 4 * 4 * 4 * 3 * 2
    FOLLOW_TRICK = LEAD_GOAL + SIDES * 4 * 4 * 3 * 3 * 2
    FOLLOW_HONOURS = FOLLOW_TRICK + SEATS * 2 * 3 * 2 * 3 * 3 * 2
    FOLLOW_LENGTHS = FOLLOW_HONOURS + SEATS * 2 * 64 * 4 * 2
    FOLLOW_GOAL = FOLLOW_LENGTHS + SEATS * 2 * 4 * 4 * 4 * 2 * 2
    GUESS_TRUMPS = FOLLOW_GOAL + SEATS * 2 * 2 * 4 * 4 * 2
    GUESS_SIDES = GUESS_TRUMPS + 3 * 256
    WEIGHT_COUNT = GUESS_SIDES + 3 * 256
    GUESS_UNIT = 16  # The guess's weights count sixteenths of a trick.


cdef struct Goal:
    int solo  # The turn of the player who stands alone,
    int need  # and the tricks that they still need.


cdef inline int fold(int index, int value, int kinds) noexcept nogil:
    return index * kinds + min(value, kinds - 1)


cdef inline int honour_owners(const Deal* deal, int lane) noexcept nogil:
    cdef int shift = lane * LANE_BITS + TOP - 2
    return deal.hand[0] >> shift & 7 | (deal.hand[1] >> shift & 7) << 3


cdef inline int top_owner(const Deal* deal, int lane) noexcept nogil:
    cdef int place = lane * LANE_BITS + TOP
    return (deal.hand[1] >> place & 1) + 2 * (deal.hand[2] >> place & 1)


cdef inline int cards_above_run(Cards hand, int place) noexcept nogil:
    """How far from the top of its suit the run that holds this card ends."""
    return TOP + 1 - (place & TOP) - lowest(~(hand >> place))


cdef inline int threat(
    const Rules* rules, const Deal* deal, int turn, int led, int place
) noexcept nogil:
    """Whether a later hand can beat a card: 0 if not, 1 in the suit led, 2 by a ruff."""
    cdef Cards in_suit = deal.hand[turn] & lane_cards(led)
    cdef bint beats = ((in_suit if in_suit else deal.hand[turn]) & rules.beaters[place]) != 0
    return beats << (in_suit == 0)


cdef inline void lead_features(
    const Rules* rules, const Deal* deal, Goal goal, int place, int* out
) noexcept nogil:
    cdef int lane = place >> 4, turn
    cdef int side = 2 * goal.solo + (rules.trumps >> place & 1)
    cdef int above = cards_above_run(deal.hand[0], place)
    cdef bint is_lowest = (deal.hand[0] & lane_cards(lane) & card_at(place) - 1) == 0
    cdef uint64_t trump_lengths = deal.lengths if rules.trumps else 0
    cdef int index = fold(side, length(deal, 0, lane) - 1, 4)
    for turn in range(1, 3):
        index = fold(fold(index, length(deal, turn, lane), 4), trump_lengths >> 4 * turn & 15, 2)
    out[0] = LEAD_LENGTHS + index * 3 + top_owner(deal, lane)
    out[1] = LEAD_HONOURS + fold(side * 64 + honour_owners(deal, lane), above, 4) * 2 + is_lowest
    index = side
    for turn in range(3):
        index = fold(index, trump_lengths >> 4 * turn & 15, 4)
    out[2] = LEAD_TRUMPS + fold(index * 3 + top_owner(deal, 0), above, 2)
    index = fold(fold(side, goal.need - 1, 4), deal.size - goal.need, 4)
    for turn in range(1, 3):
        index = index * 3 + threat(rules, deal, turn, lane, place)
    out[3] = LEAD_GOAL + index * 2 + is_lowest


cdef inline void follow_features(
    const Rules* rules, const Deal* deal, Goal goal, Trick trick, int turn, int place, int* out
) noexcept nogil:
    cdef Cards hand = deal.hand[turn], beaters = rules.beaters[trick.winning]
    cdef int lane = place >> 4, other
    cdef int seat = (2 * goal.solo + turn - 1) * 2 + (rules.trumps >> place & 1)
    cdef int kind = seat * 2 + (lane == trick.led)
    cdef Cards lower = hand & lane_cards(lane) & card_at(place) - 1
    cdef bint beats = beaters >> place & 1
    cdef int above = cards_above_run(hand, place)
    cdef int index = (kind * 3 + beats + ((lower & beaters) != 0)) * 2 + (lower == 0)
    if turn == 1:
        index = index * 3 + threat(rules, deal, 2, trick.led, trick.winning)
        index = index * 3 + threat(rules, deal, 2, trick.led, place if beats else trick.winning)
    else:
        index = (index * 3 + trick.winner) * 3 + (trick.winning >> 4 != trick.led)
    out[0] = FOLLOW_TRICK + fold(index, above, 2)
    out[1] = FOLLOW_HONOURS + fold(kind * 64 + honour_owners(deal, lane), above, 4) * 2 + beats
    index = fold(kind, length(deal, turn, lane) - 1, 4)
    for other in range(1, 3):
        index = fold(index, length(deal, turn_after(turn, other), lane), 4)
    index = index * 2 + ((hand & rules.trumps) != 0)
    out[2] = FOLLOW_LENGTHS + index * 2 + (beats if lane == trick.led else above == 0)
    index = fold(fold(kind * 2 + beats, goal.need - 1, 4), deal.size - goal.need, 4)
    out[3] = FOLLOW_GOAL + index * 2 + trick.winner


cdef inline void card_features(
    const Rules* rules, const Deal* deal, Goal goal, Trick trick, int turn, int place, int* out
) noexcept nogil:
    if turn == 0:
        lead_features(rules, deal, goal, place, out)
    else:
        follow_features(rules, deal, goal, trick, turn, place, out)


cdef inline int card_score(
    const Search* search, const Deal* deal, Goal goal, Trick trick, int turn, int place
) noexcept nogil:
    cdef int features[FEATURES]
    cdef int feature, score = 0
    card_features(search.rules, deal, goal, trick, turn, place, features)
    for feature in range(FEATURES):
        score += search.weights[features[feature]]
    return score


cdef inline int scored_choices(
    const Search* search, const Deal* deal, Goal goal, Trick trick, int turn, Cards cards, int* out
) noexcept nogil:
    """Each card's score, with its place in the low bits. Gives how many there are."""
    cdef int place, found = 0
    if cards & cards - 1 == 0:
        out[0] = lowest(cards)
        return 1
    while cards:
        place = lowest(cards)
        cards &= cards - 1
        out[found] = card_score(search, deal, goal, trick, turn, place) * PLACES + place
        found += 1
    return found


cdef inline int take_best(int* scored, int left) noexcept nogil:
    """Remove the best of `left` scored cards, and give its place."""
    cdef int index, best = scored[left - 1], other
    for index in range(left - 1):
        other = scored[index]
        scored[index] = min(best, other)
        best = max(best, other)
    return best & PLACES - 1


cdef inline void guess_features(
    const Rules* rules, const Deal* deal, int solo, int* out
) noexcept nogil:
    cdef int lane
    for lane in range(LANES):
        out[lane] = GUESS_TRUMPS if lane == 0 and rules.trumps else GUESS_SIDES
        out[lane] += solo * 256 + (deal.hand[solo] >> lane * LANE_BITS + 8 & 255)


cdef inline int first_guess(const Search* search, const Deal* deal, int solo) noexcept nogil:
    """A target near the solo player's guarantee, from their holding in each suit."""
    cdef int features[LANES]
    cdef int lane, total = GUESS_UNIT
    guess_features(search.rules, deal, solo, features)
    for lane in range(LANES):
        total += search.weights[features[lane]]
    return max(1, min(deal.size, total // GUESS_UNIT))

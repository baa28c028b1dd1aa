# Which card to try first. Weights change the effort of a search, never its answer.
#
# A card's score is the sum of four weights from one block. The block goes by the turn, the solo
# player, and whether the hand can follow suit. Each weight is picked by three things: a fact of the
# situation, worked out once for all the cards; a fact of the card, which comes ready with its
# suit's pattern; and the kind of card.

cdef enum:
    FEATURES = 4
    ROLE = 0  # The facts of a card.
    HONOUR = 1
    LENGTH = 2
    # How many values each fact has: the product of those of its parts, as they are folded below.
    ROLES = 3 * 3 * 2 * 2
    HONOURS = 27 * 4 * 2
    LENGTHS = 4 * 4 * 4 * 2 * 2
    RUFFERS = 2 * 2
    GOALS = 4 * 4
    STANDINGS = 3 * 3 * 3 * 3
    TRICKS = 4 * 2 * 2
    LEAD_KINDS = 2  # A trump or not.
    FOLLOW_KINDS = 4  # The same, by whether it beats the winner.
    # The row at which each table starts, where a row has a weight for each kind. The last table
    # goes by the trumps for a lead, and otherwise by the trick.
    BY_HONOURS = 0
    BY_LENGTHS = BY_HONOURS + HONOURS
    BY_GOAL = BY_LENGTHS + RUFFERS * LENGTHS
    BY_SCENE = BY_GOAL + GOALS * ROLES
    LEAD_BLOCK = (BY_SCENE + STANDINGS * ROLES) * LEAD_KINDS
    FOLLOW_BLOCK = (BY_SCENE + TRICKS * ROLES) * FOLLOW_KINDS
    # First come the blocks for leads, then those for later hands, then the first guess's tables.
    FOLLOWS = 3 * LEAD_BLOCK
    GUESS_TRUMPS = FOLLOWS + 2 * 3 * 2 * FOLLOW_BLOCK
    GUESS_SIDES = GUESS_TRUMPS + 3 * 256
    WEIGHT_COUNT = GUESS_SIDES + 3 * 256
    GUESS_UNIT = 16  # The guess's weights count sixteenths of a trick.


cdef struct Situation:
    const int8_t* rows[FEATURES]  # Where its rows start in each table.
    Cards trumps
    Cards beaters
    Cards cheapest_beater


cdef inline int fold(int index, int value, int kinds) noexcept nogil:
    return index * kinds + min(value, kinds - 1)


cdef int owner_of(const Holdings* suit, int place) noexcept nogil:
    return (suit.hands[1] >> place & 1) + 2 * (suit.hands[2] >> place & 1)


cdef void describe_trumps(const Holdings* suit, Trumps* described) noexcept nogil:
    cdef int turn
    described.standing = owner_of(suit, TOP)
    for turn in range(3):
        described.standing = fold(described.standing, count(suit.hands[turn]), 3)
        described.ruffers[turn] = (
            2 * (suit.hands[turn_after(turn, 1)] != 0) + (suit.hands[turn_after(turn, 2)] != 0)
        )


cdef void describe_cards(const Holdings* suit, Suit* described) noexcept nogil:
    cdef Cards own, other
    cdef int turn, steps, place, above, role, lengths, honours = 0
    cdef bint is_lowest
    cdef uint8_t* facts
    for place in range(TOP - 2, TOP + 1):  # Who holds the top three cards.
        honours = 3 * honours + owner_of(suit, place)
    for turn in range(3):
        own = suit.hands[turn]
        for place in range(TOP + 1 - LONGEST_SUIT, TOP + 1):
            if not own >> place & 1:
                continue
            above = TOP + 1 - place - lowest(~(own >> place))  # The cards above its run of equals.
            is_lowest = lowest(own) == place
            role, lengths = 0, min(count(own) - 1, 3)
            for steps in range(1, 3):
                other = suit.hands[turn_after(turn, steps)]
                role = 3 * role + (other != 0) + (other > card_at(place))
                lengths = fold(lengths, count(other), 4)
            facts = described.cards[TOP - place]
            facts[ROLE] = (role * 2 + is_lowest) * 2 + (own >> TOP + 1 - above == 0)
            facts[HONOUR] = fold(honours, above, 4) * 2 + is_lowest
            facts[LENGTH] = (lengths * 2 + (above == 0)) * 2 + is_lowest


cdef inline Situation situation_of(
    const Search* search, const Deal* deal, Goal goal, Trick trick, int turn, Cards cards
) noexcept nogil:
    cdef const int8_t* block = search.weights
    cdef Cards led, last, beating
    cdef Situation found
    cdef size_t kinds = FOLLOW_KINDS if turn else LEAD_KINDS
    cdef size_t scene, aim = fold(min(goal.need - 1, 3), deal.size - goal.need, 4)
    if turn == 0:
        found.beaters = found.cheapest_beater = 0
        block += goal.solo * LEAD_BLOCK
        scene = deal.trumps.standing
    else:
        led, found.beaters = lane_cards(trick.led), search.rules.beaters[trick.winning]
        beating = cards & found.beaters
        found.cheapest_beater = beating & -beating  # Negating flips all above the lowest bit.
        block += FOLLOWS + (((turn - 1) * 3 + goal.solo) * 2 + (cards & led == 0)) * FOLLOW_BLOCK
        if turn == 1:  # Whether the last hand can beat the lead, and whether it is void.
            last = hand_of(deal, 2)
            scene = 2 * ((last & led if last & led else last) & found.beaters != 0)
            scene += last & led == 0
        else:
            scene = trick.winner + (trick.winning >> 4 != trick.led)
        scene = (scene * 2 + (beating != 0)) * 2
    found.trumps = search.rules.trumps
    found.rows[0] = block + BY_HONOURS * kinds
    found.rows[1] = block + (BY_LENGTHS + deal.trumps.ruffers[turn] * LENGTHS) * kinds
    found.rows[2] = block + (BY_GOAL + aim * ROLES) * kinds
    found.rows[3] = block + (BY_SCENE + scene * ROLES) * kinds
    return found


cdef inline void card_weights(
    const Rules* rules, const Deal* deal, Situation situation, int turn, Cards card,
    const int8_t** out, bint plain,
) noexcept nogil:
    cdef size_t place = lowest(card), rank = ~place & TOP
    cdef size_t kinds = FOLLOW_KINDS if turn else LEAD_KINDS, kind = situation.trumps >> place & 1
    cdef const uint8_t* facts
    if not (plain or rules.relative):
        rank = count((deal.others[0] | deal.others[1]) & at_or_above(place)) - 1
    facts = deal.suits[place >> 4].cards[rank]
    if turn:
        kind += 2 * (situation.beaters >> place & 1)
    out[0] = situation.rows[0] + (facts[HONOUR] * kinds + kind)
    out[1] = situation.rows[1] + (facts[LENGTH] * kinds + kind)
    out[2] = situation.rows[2] + (facts[ROLE] * kinds + kind)
    out[3] = situation.rows[3] + (facts[ROLE] * kinds + kind)
    if turn:
        out[3] += (card == situation.cheapest_beater) * ROLES * kinds


cdef inline int card_score(
    const Rules* rules, const Deal* deal, Situation situation, int turn, Cards card, bint plain
) noexcept nogil:
    cdef const int8_t* weights[FEATURES]
    cdef int feature, score = 0
    card_weights(rules, deal, situation, turn, card, weights, plain)
    for feature in range(FEATURES):
        score += weights[feature][0]
    return score


cdef inline int best_card(
    const Search* search, const Deal* deal, Goal goal, Trick trick, int turn, Cards cards,
    bint plain,
) noexcept nogil:
    """Its place. Each score has the place in its low bits, for `max`."""
    cdef Situation situation = situation_of(search, deal, goal, trick, turn, cards)
    cdef Cards card
    cdef int score, best = INT_MIN
    while cards:
        card = cards & -cards
        cards ^= card
        score = card_score(search.rules, deal, situation, turn, card, plain)
        best = max(best, score * PLACES + lowest(card))
    return best & PLACES - 1


cdef inline void guess_features(
    const Rules* rules, const Deal* deal, int solo, int* out
) noexcept nogil:
    cdef int lane
    for lane in range(LANES):
        out[lane] = GUESS_TRUMPS if lane == 0 and rules.trumps else GUESS_SIDES
        out[lane] += solo * 256 + (hand_of(deal, solo) >> lane * LANE_BITS + 8 & 255)


cdef inline int first_guess(const Search* search, const Deal* deal, int solo) noexcept nogil:
    """A target near the solo player's guarantee, from their holding in each suit."""
    cdef int features[LANES]
    cdef int lane, total = GUESS_UNIT
    guess_features(search.rules, deal, solo, features)
    for lane in range(LANES):
        total += search.weights[features[lane]]
    return max(1, min(deal.size, total // GUESS_UNIT))

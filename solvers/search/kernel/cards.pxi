# Cards, deals and tricks as the search sees them.
#
# A set of cards is four lanes of 16 bits, one a suit, with the strongest card in the top bit.
# The trump suit, if there is one, is lane 0. Hands are numbered by turn: 0 is the leader's.
# Where the tables allow relative ranks, played cards are squeezed out after each trick, so
# that positions which differ only in cards already gone are the same position.

ctypedef uint64_t Cards

cdef extern from *:
    """
    #define TTF_EVERY_LANE(bits) ((uint64_t)(bits) * 0x0001000100010001u)
    """
    Cards in_every_lane "TTF_EVERY_LANE"(int bits) noexcept nogil

cdef enum:
    LANES = 4
    LANE_BITS = 16
    PLACES = 64
    TOP = 15  # The place, within a lane, of its strongest card.
    CARD_BITS = 0xFFC0  # The places that cards can fill. Caches keep their values in the rest.
    LONGEST_SUIT = 10
    LONGEST_SIDE_SUIT = 8
    MOST_TRICKS = 10
    NO_LANE = 4  # The suit led, before the lead.


cdef struct Rules:
    Cards pack
    Cards trumps
    Cards beaters[PLACES]
    Cards below[PLACES]  # The cards that move up when this one goes: none without relative ranks.
    Cards* duties  # By hand size, lane led and winning card: `duty_count` sets each.
    int duty_count
    int duty_stride  # From one hand size to the next; 0 if the size never matters.
    bint relative  # Only the order of the cards matters, and side suits are alike.
    bint only_follow  # The one duty is to follow suit.
    bint ranks_bind  # Some duty depends on whether a card beats the winner.
    int cashing_size  # With this many cards or fewer, a leader is free to cash winners.


cdef struct Deal:
    Cards hand[3]
    uint64_t lengths  # In each lane, four bits for each hand's length in that suit.
    int size


cdef struct Trick:
    Cards cards
    uint8_t led  # A lane, or NO_LANE.
    uint8_t winning  # The place of the card now winning,
    uint8_t winner  # and the turn on which it was played.


cdef inline Cards card_at(int place) noexcept nogil:
    return <Cards>1 << place


cdef inline Cards lane_cards(int lane) noexcept nogil:
    return <Cards>CARD_BITS << lane * LANE_BITS


cdef inline Cards at_or_above(int place) noexcept nogil:
    return (<Cards>2 << (place | TOP)) - card_at(place)


cdef inline Cards top_cards(int lane, int how_many) noexcept nogil:
    return <Cards>(0xFFFF0000U >> how_many & 0xFFFF) << lane * LANE_BITS


cdef inline int length(const Deal* deal, int turn, int lane) noexcept nogil:
    return deal.lengths >> lane * LANE_BITS + 4 * turn & 15


cdef inline int turn_after(int turn, int steps) noexcept nogil:
    return 0x210210 >> 4 * (turn + steps) & 3


cdef inline Trick no_trick() noexcept nogil:
    return Trick(cards=0, led=NO_LANE, winning=0, winner=0)


cdef inline Trick with_card(const Rules* rules, Trick trick, int turn, int place) noexcept nogil:
    cdef bint takes = turn == 0 or rules.beaters[trick.winning] >> place & 1
    trick.cards |= card_at(place)
    trick.led = place >> 4 if turn == 0 else trick.led
    trick.winning = place if takes else trick.winning
    trick.winner = turn if takes else trick.winner
    return trick


cdef inline Trick last_trick(const Rules* rules, const Deal* deal) noexcept nogil:
    cdef Trick trick = no_trick()
    cdef int turn
    for turn in range(3):
        trick = with_card(rules, trick, turn, lowest(deal.hand[turn]))
    return trick


cdef inline Cards choices(
    const Rules* rules, const Deal* deal, Trick trick, int turn
) noexcept nogil:
    """The legal cards, with only the lowest of each run of equals."""
    cdef Cards legal = deal.hand[turn], narrower, beaten
    cdef const Cards* duty
    cdef int index
    if not rules.only_follow:
        duty = rules.duties + deal.size * rules.duty_stride
        duty += (trick.led * PLACES + trick.winning) * rules.duty_count
        for index in range(rules.duty_count):
            narrower = legal & duty[index]
            legal = narrower if narrower else legal
    elif turn:
        narrower = legal & lane_cards(trick.led)
        legal = narrower if narrower else legal
    if not rules.relative:
        return legal
    # The carry steps over a card that is already beaten, which separates nothing.
    beaten = trick.cards & ~card_at(trick.winning) if turn == 2 else 0
    return legal & ~((legal << 1) + beaten & ~beaten)


cdef inline void finish_trick(
    const Rules* rules, const Deal* deal, Trick trick, Deal* after
) noexcept nogil:
    """The deal that a full trick leaves, seen from its winner."""
    cdef Cards hand[3]
    cdef Cards gone = trick.cards, below
    cdef uint64_t lengths = deal.lengths, stay
    cdef int turn, _card, shift = 4 * trick.winner
    for turn in range(3):
        hand[turn] = deal.hand[turn] & ~trick.cards
        lengths -= card_at((lowest(deal.hand[turn] & trick.cards) & ~TOP) + 4 * turn)
    for _card in range(3):
        below = rules.below[lowest(gone)]
        gone &= gone - 1
        for turn in range(3):
            hand[turn] += hand[turn] & below
    for turn in range(3):
        after.hand[turn] = hand[turn_after(turn, trick.winner)]
    stay = in_every_lane(0xFFF >> shift)
    after.lengths = lengths >> shift & stay | lengths << 12 - shift & in_every_lane(0xFFF) & ~stay
    after.size = deal.size - 1


# A function that takes a `Hand` is compiled three times over, each with its turn a constant.
cdef struct Leader:
    char unused
cdef struct Second:
    char unused
cdef struct Third:
    char unused

ctypedef fused Hand:
    Leader
    Second
    Third


cdef inline int turn_of(const Hand* _hand) noexcept nogil:
    return 0 if Hand is Leader else 1 if Hand is Second else 2

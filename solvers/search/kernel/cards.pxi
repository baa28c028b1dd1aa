# Cards, deals and tricks as the search sees them.
#
# A set of cards is four lanes of 16 bits, one a suit, with the strongest card in the top bit. The
# trump suit, if there is one, is lane 0. Hands are numbered by turn: 0 is the leader's. Where the
# tables allow relative ranks, played cards are squeezed out after each trick, so that positions
# which differ only in cards already gone are the same position. A card that the rules single out
# then carries a mark, which moves with it.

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
    MOST_PLANES = 3  # A card's mark has one bit in each plane.
    HISTORIES = 64  # A history has a bit for each fact of the play so far that a duty asks about.


cdef struct Stage:  # One history and size of hand.
    const Cards* duties  # By lane led, winning card, duty and mark.
    # The rest hold from here to the end of the deal.
    bint only_follow  # After the lead, the one duty is to follow suit.
    bint follow_first  # After the lead, following suit comes before any other duty.
    bint leads_are_free
    Cards free_leads[1 << MOST_PLANES]  # If not: by mark, the lanes that any hand may lead.


cdef struct Rules:
    Cards pack
    Cards trumps
    Cards beaters[PLACES]
    Cards below[PLACES]  # The cards that move up when this one goes: none without relative ranks.
    int duty_count
    int planes  # Those in use: none unless the rules name ranks.
    bint has_history
    bint relative  # Only the order of the cards, and their marks, matter.
    bint sides_alike  # Side suits may change places.
    bint ranks_bind  # Some duty depends on whether a card beats the winner.
    Stage stages[HISTORIES][MOST_TRICKS + 1]
    # The facts that a card makes true, by whether it is the deal's first, its mark and its place.
    uint8_t facts_of[2][1 << MOST_PLANES][PLACES]


cdef struct Marks:
    Cards planes[MOST_PLANES]


cdef struct Deal:
    Cards hand[3]
    uint64_t lengths  # In each lane, four bits for each hand's length in that suit.
    int size
    int history
    Marks marks  # Only the planes in use hold anything.


cdef struct Trick:
    Cards cards
    uint8_t led  # A lane, or NO_LANE.
    uint8_t winning  # The place of the card now winning,
    uint8_t winner  # and the turn on which it was played.
    uint8_t history  # With this trick's cards.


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
    # The hex digits, from the right, are 0 to 5 modulo 3: a table in one word, and no division.
    return 0x210210 >> 4 * (turn + steps) & 3


cdef inline const Stage* stage_of(const Rules* rules, const Deal* deal) noexcept nogil:
    return &rules.stages[deal.history][deal.size]


cdef inline Cards marked(const Rules* rules, const Deal* deal) noexcept nogil:
    cdef Cards cards = 0
    cdef int plane
    for plane in range(rules.planes):
        cards |= deal.marks.planes[plane]
    return cards


cdef inline Cards with_mark(const Rules* rules, const Deal* deal, int mark) noexcept nogil:
    cdef Cards cards = ~<Cards>0
    cdef int plane
    for plane in range(rules.planes):
        cards &= deal.marks.planes[plane] if mark >> plane & 1 else ~deal.marks.planes[plane]
    return cards


cdef inline Cards free_to_lead(const Rules* rules, const Deal* deal, int turn) noexcept nogil:
    """The cards of a hand that no duty will ever keep it from leading."""
    cdef const Stage* stage = stage_of(rules, deal)
    cdef Cards free = 0
    cdef int mark
    if stage.leads_are_free:
        return deal.hand[turn]
    for mark in range(1 << rules.planes):
        free |= stage.free_leads[mark] & with_mark(rules, deal, mark)
    return deal.hand[turn] & free


cdef inline int mark_at(const Rules* rules, const Deal* deal, int place) noexcept nogil:
    cdef int plane, mark = 0
    for plane in range(rules.planes):
        mark |= (deal.marks.planes[plane] >> place & 1) << plane
    return mark


cdef inline bint same_marks(
    const Rules* rules, const Marks* one, const Marks* other
) noexcept nogil:
    cdef Cards difference = 0
    cdef int plane
    for plane in range(rules.planes):
        difference |= one.planes[plane] ^ other.planes[plane]
    return difference == 0


cdef inline uint64_t marks_mixed(const Rules* rules, const Deal* deal) noexcept nogil:
    """For a hash: multiplying by an odd constant carries each bit into the higher ones."""
    cdef uint64_t mixed = 0
    cdef int plane
    for plane in range(rules.planes):
        mixed = (mixed ^ deal.marks.planes[plane] ^ mixed >> 32) * 0xC2B2AE3D27D4EB4FULL
    return mixed ^ mixed >> 32


cdef inline Trick no_trick(const Deal* deal) noexcept nogil:
    return Trick(cards=0, led=NO_LANE, winning=0, winner=0, history=deal.history)


cdef inline Trick with_card(
    const Rules* rules, const Deal* deal, Trick trick, int turn, int place
) noexcept nogil:
    cdef bint takes = turn == 0 or rules.beaters[trick.winning] >> place & 1
    cdef bint is_first = turn == 0 and deal.size == MOST_TRICKS
    if rules.has_history:
        trick.history |= rules.facts_of[is_first][mark_at(rules, deal, place)][place]
    trick.cards |= card_at(place)
    trick.led = place >> 4 if turn == 0 else trick.led
    trick.winning = place if takes else trick.winning
    trick.winner = turn if takes else trick.winner
    return trick


cdef inline Trick last_trick(const Rules* rules, const Deal* deal) noexcept nogil:
    cdef Trick trick = no_trick(deal)
    cdef int turn
    for turn in range(3):
        trick = with_card(rules, deal, trick, turn, lowest(deal.hand[turn]))
    return trick


cdef inline Cards choices(
    const Rules* rules, const Deal* deal, Trick trick, int turn
) noexcept nogil:
    """The legal cards, with only the lowest of each run of equals."""
    cdef Cards legal = deal.hand[turn], narrower, beaten, above
    cdef const Cards* duty
    cdef int _index, mark, plane
    if not (stage_of(rules, deal).only_follow if turn else stage_of(rules, deal).leads_are_free):
        duty = rules.stages[trick.history][deal.size].duties
        duty += (trick.led * PLACES + trick.winning) * rules.duty_count << rules.planes
        for _index in range(rules.duty_count):
            narrower = 0
            for mark in range(1 << rules.planes):
                narrower |= legal & duty[mark] & with_mark(rules, deal, mark)
            legal = narrower if narrower else legal
            duty += 1 << rules.planes
    elif turn:
        narrower = legal & lane_cards(trick.led)
        legal = narrower if narrower else legal
    if not rules.relative:
        return legal
    # The carry steps over a card that is already beaten, which separates nothing.
    beaten = trick.cards & ~card_at(trick.winning) if turn == 2 else 0
    above = (legal << 1) + beaten & ~beaten
    for plane in range(rules.planes):  # A card is the equal of the one below only if marked alike.
        narrower = ((legal & deal.marks.planes[plane]) << 1) + beaten & ~beaten
        above &= ~(narrower ^ deal.marks.planes[plane])
    return legal & ~above


cdef inline void finish_trick(
    const Rules* rules, const Deal* deal, Trick trick, Deal* after
) noexcept nogil:
    """The deal that a full trick leaves, seen from its winner."""
    cdef Cards hand[3]
    cdef Cards gone = trick.cards, below
    cdef uint64_t lengths = deal.lengths, stay
    cdef int turn, plane, _card, shift = 4 * trick.winner
    for turn in range(3):
        hand[turn] = deal.hand[turn] & ~trick.cards
        # Each hand is one card shorter in the lane of the card that it played.
        lengths -= card_at((lowest(deal.hand[turn] & trick.cards) & ~TOP) + 4 * turn)
    for plane in range(rules.planes):
        after.marks.planes[plane] = deal.marks.planes[plane] & ~trick.cards
    # Adding bits to themselves moves them up a place, which closes the gap that a card leaves.
    # The lowest gap goes first, so that no card still to be taken out has moved.
    for _card in range(3):
        below = rules.below[lowest(gone)]
        gone &= gone - 1
        for turn in range(3):
            hand[turn] += hand[turn] & below
        for plane in range(rules.planes):
            after.marks.planes[plane] += after.marks.planes[plane] & below
    for turn in range(3):
        after.hand[turn] = hand[turn_after(turn, trick.winner)]
    # The three lengths in each lane turn round with the hands, so that the winner's comes first.
    stay = in_every_lane(0xFFF >> shift)
    after.lengths = lengths >> shift & stay | lengths << 12 - shift & in_every_lane(0xFFF) & ~stay
    after.history = trick.history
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

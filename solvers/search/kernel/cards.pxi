# Cards, deals and tricks as the search sees them.
#
# A set of cards is four lanes of 16 bits, one a suit, with the strongest card in the top bit. The
# trump suit, if there is one, is lane 0. Hands are numbered by turn: 0 is the leader's. Where the
# tables allow relative ranks, played cards are squeezed out after each trick, so that positions
# which differ only in cards already gone are the same position. A card that the rules single out
# then carries a mark, which moves with it.
#
# Most play is under `plain` rules: relative ranks, no long suit, no marks, no history, and no duty
# but to follow suit. The inner loops are compiled twice, with `plain` a constant, so that under
# such rules they test for nothing else. With it false they are right under any rules.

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
    # A history has a bit for each fact of the play so far that a duty asks about. Above those is
    # the seat on turn, if a duty asks that.
    HISTORIES = 64


cdef enum:  # How freely the hands may play, from here to the end of the deal.
    BOUND = 0
    FOLLOWS_FREELY = 1  # After the lead, the one duty is to follow suit,
    ALL_FREE = 2  # and any card may be led too.
    FREEDOMS = 3


cdef struct Stage:  # One history and size of hand.
    const Cards** duties  # Up to a NULL. Each goes by lane led, winning card and mark.
    # The rest hold from here to the end of the deal.
    bint only_follow  # After the lead, the one duty is to follow suit.
    bint follow_first  # After the lead, following suit comes before any other duty.
    bint leads_are_free
    Cards free_leads[1 << MOST_PLANES]  # If not: by mark, the lanes that any hand may lead.


cdef struct Family:  # Tables of one family may share the caches.
    uint8_t digest[32]


cdef struct Rules:
    Cards pack
    Cards trumps
    uint32_t if_trumps  # All ones if there are trumps, and otherwise 0.
    Cards beaters[PLACES]
    Cards from_card[PLACES]  # It and those that move up when it goes: none without relative ranks.
    Cards from_card_twice[PLACES]  # The same in both bytes of the lane, for a key.
    int planes  # Those in use: none unless the rules name ranks.
    bint has_history
    bint is_plain
    bint needs_past  # Whether a deal is more than who holds the top eight cards of each suit.
    bint relative  # Only the order of the cards, and their marks, matter.
    bint ranks_bind  # Some duty depends on whether a card beats the winner.
    Stage stages[HISTORIES][MOST_TRICKS + 1]
    # The facts that a card makes true, by whether it is the deal's first, its mark and its place.
    uint8_t facts_of[2][1 << MOST_PLANES][PLACES]
    uint8_t passed_on[3][HISTORIES]  # The same history, once the turn has gone on so many seats.
    Family family


cdef struct Marks:
    Cards planes[MOST_PLANES]


ctypedef uint64_t Cashing  # See sure_tricks.pxi.


cdef struct Suit:  # What follows from one pattern. It fills one cache line.
    Cashing cashing[3]
    uint64_t lengths  # Four bits a hand, and IS_KNOWN.
    uint8_t cards[LONGEST_SUIT][3]  # From the top: the facts that ordering.pxi describes.


cdef struct Drawing:  # How things stand once the leader has drawn what trumps it can.
    uint8_t tricks  # Those that its side is sure of in trumps,
    uint8_t depth  # and the top trumps that show it.
    uint8_t opponents  # A bit for each later hand that is an opponent and can still ruff,
    uint8_t partner  # or is a partner and can,
    uint8_t partners_trumps  # and then all that the partner held.


cdef struct Trumps:  # What follows from a pattern of trumps and a freedom, by the solo player.
    uint8_t is_known
    uint8_t standing  # See ordering.pxi.
    uint8_t ruffers[3]  # By turn: which of the other two hold trumps.
    uint8_t solo_sure[3]  # The tricks that each side is sure of, by its trumps alone.
    uint8_t defence_sure[3]
    int8_t surplus[3]  # Over both others together. It is -1 if none, but 0 if nobody has trumps.
    Drawing drawing[3]
    # The fewest top trumps that show each number of sure tricks, from 1 up.
    uint8_t solo_depths[3][LONGEST_SUIT]
    uint8_t defence_depths[3][LONGEST_SUIT]
    uint8_t padding[7]  # Up to 96 bytes, so that the first 32 are in one cache line.


cdef struct Deal:
    # For each turn, the cards of the other two hands. Any two say who holds what. The first comes
    # again at the end, so that the next leader's two lie side by side whoever that is.
    Cards others[4]
    const Suit* suits[LANES]  # See suits.pxi.
    const Trumps* trumps
    int size
    int history
    Cards free  # What `free_to_lead` gives. It is found with the suits, unless rules are plain.
    Marks marks  # Nothing is kept here unless some plane is in use.


cdef struct Trick:
    Cards cards
    int led  # A lane, or NO_LANE.
    int winning  # The place of the card now winning,
    int winner  # and the turn on which it was played.
    int history  # With this trick's cards.


cdef struct Goal:
    int solo  # The turn of the player who stands alone,
    int need  # and the tricks that they still need.


cdef struct Gaps:  # For each card of a full trick, lowest first: it and the places below it.
    Cards from_card[3]


cdef inline Cards card_at(int place) noexcept nogil:
    return <Cards>1 << place


cdef inline Cards lane_cards(int lane) noexcept nogil:
    return <Cards>CARD_BITS << lane * LANE_BITS


cdef inline Cards at_or_above(int place) noexcept nogil:
    # The bit above the lane, less the card's bit, leaves every bit between them set.
    return (<Cards>2 << (place | TOP)) - card_at(place)


cdef inline Cards at_or_below(int place) noexcept nogil:
    return lane_cards(place >> 4) & (<Cards>2 << place) - 1


cdef inline Cards top_cards(int lane, int how_many) noexcept nogil:
    # A block of ones slides down into the lane from above.
    return <Cards>(0xFFFF0000U >> how_many & 0xFFFF) << lane * LANE_BITS


cdef inline uint64_t lengths_of(Cards cards) noexcept nogil:
    """In the low four bits of each lane."""
    cards -= cards >> 1 & in_every_lane(0x5555)
    cards = (cards & in_every_lane(0x3333)) + (cards >> 2 & in_every_lane(0x3333))
    cards += cards >> 4
    return (cards & in_every_lane(15)) + (cards >> 8 & in_every_lane(15))


cdef inline Cards hand_of(const Deal* deal, int turn) noexcept nogil:
    return deal.others[turn + 1] & ~deal.others[turn]


cdef inline void set_hands(Deal* deal, Cards not_first, Cards not_second) noexcept nogil:
    deal.others[0] = deal.others[3] = not_first
    deal.others[1] = not_second
    deal.others[2] = not_first ^ not_second  # The third hand is in both, and so drops out.


cdef inline int turn_after(int turn, int steps) noexcept nogil:
    # The hex digits, from the right, are 0 to 5 modulo 3: a table in one word, and no division.
    return 0x210210 >> 4 * (turn + steps) & 3


cdef inline const Stage* stage_of(const Rules* rules, const Deal* deal) noexcept nogil:
    return &rules.stages[deal.history][deal.size]


cdef inline int freedom_in(const Rules* rules, const Deal* deal, bint plain) noexcept nogil:
    cdef const Stage* stage = stage_of(rules, deal)
    if plain or stage.only_follow and stage.leads_are_free:
        return ALL_FREE
    return FOLLOWS_FREELY if stage.only_follow else BOUND


cdef inline Cards rarely_marked(const Rules* rules, const Deal* deal) noexcept nogil:
    """The cards with neither of a suit's two commonest marks."""
    return deal.marks.planes[1] | deal.marks.planes[2] if rules.planes else 0


cdef inline Cards with_mark(const Rules* rules, const Deal* deal, int mark) noexcept nogil:
    cdef Cards cards = ~<Cards>0
    cdef int plane
    for plane in range(rules.planes):
        cards &= deal.marks.planes[plane] ^ <Cards>(mark >> plane & 1) - 1
    return cards


cdef inline Cards marked_like(const Rules* rules, const Deal* deal, int place) noexcept nogil:
    cdef Cards cards = ~<Cards>0
    cdef int plane
    for plane in range(rules.planes):
        cards &= deal.marks.planes[plane] ^ (deal.marks.planes[plane] >> place & 1) - 1
    return cards


cdef inline Cards by_one_plane(const Cards* by_mark, const Deal* deal) noexcept nogil:
    return by_mark[0] & ~deal.marks.planes[0] | by_mark[1] & deal.marks.planes[0]


cdef inline Cards free_to_lead(const Rules* rules, const Deal* deal) noexcept nogil:
    """The cards that no duty will ever keep a hand from leading."""
    cdef const Stage* stage = stage_of(rules, deal)
    cdef Cards free = 0
    cdef int mark
    if stage.leads_are_free:
        return ~free
    if rules.planes == 1:
        return by_one_plane(stage.free_leads, deal)
    for mark in range(1 << rules.planes):
        free |= stage.free_leads[mark] & with_mark(rules, deal, mark)
    return free


cdef inline int mark_at(const Rules* rules, const Deal* deal, int place) noexcept nogil:
    cdef int plane, mark = 0
    for plane in range(rules.planes):
        mark |= (deal.marks.planes[plane] >> place & 1) << plane
    return mark


cdef inline uint64_t marks_mixed(const Marks* marks) noexcept nogil:
    """For a hash: multiplying by an odd constant carries each bit into the higher ones."""
    cdef uint64_t mixed = 0
    cdef int plane
    for plane in range(MOST_PLANES):
        mixed = (mixed ^ marks.planes[plane] ^ mixed >> 32) * 0xC2B2AE3D27D4EB4FULL
    return mixed ^ mixed >> 32


cdef inline Trick no_trick(const Deal* deal) noexcept nogil:
    return Trick(cards=0, led=NO_LANE, winning=0, winner=0, history=deal.history)


cdef inline Trick with_card(
    const Rules* rules, const Deal* deal, Trick trick, int turn, int place, bint plain
) noexcept nogil:
    cdef int takes = -1 if turn == 0 else -<int>(rules.beaters[trick.winning] >> place & 1)
    cdef bint is_first = turn == 0 and deal.size == MOST_TRICKS
    if not plain and rules.has_history:
        trick.history |= rules.facts_of[is_first][mark_at(rules, deal, place)][place]
        trick.history = rules.passed_on[1][trick.history]
    trick.cards |= card_at(place)
    trick.led = place >> 4 if turn == 0 else trick.led
    # `takes` is all ones or none, so these replace a value or keep it without a branch.
    trick.winning ^= (trick.winning ^ place) & takes
    trick.winner ^= (trick.winner ^ turn) & takes
    return trick


cdef inline Trick last_trick(const Rules* rules, const Deal* deal) noexcept nogil:
    cdef Trick trick = no_trick(deal)
    cdef int turn
    for turn in range(3):
        trick = with_card(rules, deal, trick, turn, lowest(hand_of(deal, turn)), False)
    return trick


cdef Cards meeting_duties(
    const Rules* rules, const Deal* deal, Cards legal, int history, int led, int winning
) noexcept nogil:
    cdef const Cards** listed = rules.stages[history][deal.size].duties
    cdef const Cards* duty
    cdef Cards narrower
    cdef int mark
    while listed[0]:
        duty = listed[0] + (led * PLACES + winning << rules.planes)
        narrower = duty[0]
        if rules.planes == 1:
            narrower = by_one_plane(duty, deal)
        elif rules.planes:
            narrower = 0
            for mark in range(1 << rules.planes):
                narrower |= duty[mark] & with_mark(rules, deal, mark)
        legal = legal & narrower if legal & narrower else legal
        listed += 1
    return legal


cdef inline Cards next_above(Cards cards, Cards passed_over) noexcept nogil:
    """The place above each card. The carry of the sum steps over a card that is `passed_over`."""
    return (cards << 1) + passed_over & ~passed_over


cdef inline Cards choices(
    const Rules* rules, const Deal* deal, Trick trick, int turn, bint plain
) noexcept nogil:
    """The legal cards, with only the lowest of each run of equals."""
    cdef const Stage* stage = stage_of(rules, deal)
    cdef Cards legal = hand_of(deal, turn), following, beaten, equals, marks
    cdef int plane
    if not (plain or (stage.only_follow if turn else stage.leads_are_free)):
        legal = meeting_duties(rules, deal, legal, trick.history, trick.led, trick.winning)
    elif turn:
        following = legal & lane_cards(trick.led)
        legal = following if following else legal
    # A card that is already beaten separates nothing.
    beaten = trick.cards & ~card_at(trick.winning) if turn == 2 else 0
    equals = next_above(legal, beaten)
    if not plain:
        if not rules.relative:
            return legal
        for plane in range(rules.planes):  # A card equals the one below only if marked alike.
            marks = deal.marks.planes[plane]
            equals &= ~(next_above(legal & marks, beaten) ^ marks)
    return legal & ~equals


cdef inline Gaps gaps_left_by(const Cards* from_card, Cards gone) noexcept nogil:
    cdef Gaps gaps
    cdef int card
    for card in range(3):
        gaps.from_card[card] = from_card[lowest(gone)]
        gone &= gone - 1
    return gaps


cdef inline Cards closed_up(Cards cards, Gaps gaps) noexcept nogil:
    """Where cards lie once the gaps are closed. None of them may be in a gap."""
    cdef int card
    # Adding bits to themselves moves them up a place. The lowest gap goes first, so that no gap
    # still to be closed has moved.
    for card in range(3):
        cards += cards & gaps.from_card[card]
    return cards


cdef inline Cards opened_up(Cards tops, Gaps gaps) noexcept nogil:
    """The reverse, for cards that run down from the top of each lane, and the gaps among them."""
    cdef int card
    for card in range(2, -1, -1):  # A run that reaches a gap grows by one place.
        tops |= (tops & gaps.from_card[card]) >> 1
    return tops


cdef inline Gaps finish_trick(
    const Rules* rules, const Deal* deal, Trick trick, Deal* after, bint plain
) noexcept nogil:
    """The deal that a full trick leaves, seen from its winner, all but its suits."""
    cdef Gaps gaps = gaps_left_by(rules.from_card, trick.cards)
    cdef int plane
    set_hands(
        after,
        closed_up(deal.others[trick.winner] & ~trick.cards, gaps),
        closed_up(deal.others[trick.winner + 1] & ~trick.cards, gaps),
    )
    after.history = trick.history if plain else rules.passed_on[trick.winner][trick.history]
    after.size = deal.size - 1
    if not plain and rules.planes:
        memset(&after.marks, 0, sizeof(Marks))
        for plane in range(rules.planes):
            after.marks.planes[plane] = closed_up(deal.marks.planes[plane] & ~trick.cards, gaps)
    return gaps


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

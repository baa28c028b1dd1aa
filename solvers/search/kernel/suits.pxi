# A suit's pattern is who holds each of its cards, as a number. Its digits in base three are 1, 2
# or 3 for the first, second or third hand, with the top card's last. No digit is 0, so suits of
# all lengths are numbered without a gap. What follows from a pattern is worked out when it is
# first met, and is kept when the caches are emptied, since it holds for every deal.

cdef enum:
    IS_KNOWN = 1 << 15


cdef struct Holdings:  # One suit, in lane 0.
    Cards hands[3]


cdef void fill_base_three(Search* search) noexcept nogil:
    """For the top eight cards of a lane: the number with a digit 1 for each of them."""
    cdef int cards, place
    for cards in range(256):
        for place in range(8):
            search.in_base_three[cards] = 3 * search.in_base_three[cards] + (cards >> place & 1)


cdef Cards without_gaps(Cards cards, Cards live) noexcept nogil:
    """Where cards would lie if ranks were relative."""
    cdef Cards gone = ~live & in_every_lane(CARD_BITS)
    cdef int place
    while gone:
        place = lowest(gone)
        gone &= gone - 1
        cards += cards & lane_cards(place >> 4) & card_at(place) - 1
    return cards


cdef inline size_t digits_for(
    const Search* search, Cards cards, int lane, bint plain
) noexcept nogil:
    cdef size_t number = search.in_base_three[cards >> lane * LANE_BITS + 8 & 255]
    if lane == 0 and not plain:  # Only this suit can have a ninth and a tenth card.
        number += 3**8 * <size_t>search.in_base_three[cards & 255]
    return number


cdef Holdings holdings_in(uint32_t pattern) noexcept nogil:
    cdef Holdings suit
    cdef int place = TOP
    suit.hands[:] = [0, 0, 0]
    while pattern:
        suit.hands[(pattern - 1) % 3] |= card_at(place)
        pattern = (pattern - 1) // 3
        place -= 1
    return suit


cdef void learn_suits(const Search* search, const Deal* deal) noexcept nogil:
    cdef Holdings holdings
    cdef Suit* suit
    cdef Trumps* trumps = <Trumps*>deal.trumps
    cdef int lane, turn, freedom = freedom_in(search.rules, deal, False)
    for lane in range(LANES):
        suit = <Suit*>deal.suits[lane]
        if not suit.lengths:
            holdings = holdings_in(suit - search.suits)
            suit.lengths = IS_KNOWN
            for turn in range(3):
                suit.lengths |= count(holdings.hands[turn]) << 4 * turn
                suit.cashing[turn] = cashing_in(&holdings, turn, CARD_BITS)
            describe_cards(&holdings, suit)
            if suit - search.suits < SHORT_PATTERNS:
                (<Search*>search).summaries[suit - search.suits] = summary_of(
                    suit.cashing[0], suit.cashing[1], suit.cashing[2]
                )
    if not trumps.is_known:
        holdings = holdings_in(trumps - search.trumps[freedom])
        for turn in range(3):
            weigh_trumps(&holdings, turn, freedom, trumps)
        describe_trumps(&holdings, trumps)
        trumps.is_known = True


cdef inline void find_suits(const Search* search, Deal* deal, bint plain) noexcept nogil:
    # The first hand's cards count once, the second's twice, and the third's are in both sets.
    cdef Cards once = deal.others[1], twice = deal.others[0], live = once | twice
    cdef uint64_t known = IS_KNOWN
    cdef size_t pattern
    cdef int lane
    if not (plain or search.rules.relative):
        once, twice = without_gaps(once, live), without_gaps(twice, live)
    for lane in range(LANES):
        pattern = digits_for(search, once, lane, plain) + 2 * digits_for(search, twice, lane, plain)
        deal.suits[lane] = search.suits + pattern
        known &= deal.suits[lane].lengths
        if lane == 0:
            deal.trumps = search.trumps[freedom_in(search.rules, deal, plain)]
            deal.trumps += pattern & search.rules.if_trumps
    if not plain:
        deal.free = free_to_lead(search.rules, deal)
    if rarely(not known or not deal.trumps.is_known):
        learn_suits(search, deal)

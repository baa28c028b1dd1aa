# Tricks that a side takes whatever happens, which settle many positions without a search.
#
# A `Cashing` is what one hand can cash in one suit, as fields of one word. The fields of the low
# half add up across suits without overflow, so one sum totals them all.

cdef enum:
    # Bits 0 to 4 are the most that another hand holds, if this one can cash nothing.
    STOPS_AT = 5  # 1 if it can, and another hand holds the suit.
    # Four fields of four bits: the tricks if no later hand can ruff, if the next can, if the last
    # can, and if both can.
    TRICKS_AT = 8
    DEPTHS_AT = 32  # Four bits for each number of tricks: the top cards that show it.
    MOST_CASHED = 7
    # A summary is the low 24 bits of the leader's cashing, and the low 12 of each other hand's.
    SUMMARY_STEP = 12
    SUITS_AT = 60  # Here it has a 1, so that a sum shows whether any summary was still missing.


cdef struct Winners:  # One hand's side suits.
    Cashing lanes[LANES]
    uint32_t total


cdef Cashing cashing_in(const Holdings* suit, int turn, Cards free) noexcept nogil:
    """A hand leads its free cards from the top, and the others keep their best to the last."""
    cdef Cards own = suit.hands[turn] & free, threats
    cdef Cards second = suit.hands[turn_after(turn, 1)], third = suit.hands[turn_after(turn, 2)]
    cdef int seconds = count(second), thirds = count(third), cashed = 0, depth = 0
    cdef Cashing cashing = 0
    while own and cashed < MOST_CASHED:
        threats = (second if cashed < seconds else 0) | (third if cashed < thirds else 0)
        if threats > own:  # Of two sets with no card in common, the greater has the top card.
            break
        depth = TOP + 1 - highest(own) if threats else depth
        own ^= card_at(highest(own))
        cashed += 1
        cashing |= <Cashing>depth << DEPTHS_AT + 4 * cashed
    cashing |= cashed << TRICKS_AT | min(cashed, seconds) << TRICKS_AT + 4
    cashing |= min(cashed, thirds) << TRICKS_AT + 8 | min(cashed, seconds, thirds) << TRICKS_AT + 12
    if cashed:
        return cashing | ((second | third) != 0) << STOPS_AT
    return cashing | max(seconds, thirds)


cdef inline int tricks_cashed(Cashing cashing, int ruffers) noexcept nogil:
    return cashing >> TRICKS_AT + 4 * ruffers & 15


cdef inline int depth_of(Cashing cashing, int tricks) noexcept nogil:
    return cashing >> DEPTHS_AT + 4 * tricks & 15


cdef int race(Cards ours, Cards theirs, uint8_t* depths) noexcept nogil:
    """A trump loses only to a higher one, and each higher one captures at most one."""
    cdef int depth, lead = 0, sure = max(count(ours) - count(theirs), 0)
    memset(depths, 0, LONGEST_SUIT)  # Tricks that come of length need no ranks at all.
    for depth in range(1, LONGEST_SUIT + 1):
        lead += <int>(ours >> TOP + 1 - depth & 1) - <int>(theirs >> TOP + 1 - depth & 1)
        if lead > sure:
            sure, depths[lead - 1] = lead, depth
    return sure


cdef int with_finesse(
    Cards ours, Cards before, Cards after, int sure, uint8_t* depths
) noexcept nogil:
    """The same for a side that is not on lead and may play as it likes, if that shows more.

    Until it takes a trick, it waits with its best trump below its top ones, and plays low. That
    costs a low trump for each higher one that is played `before` it, though a top trump may cover
    the last. If a higher one lies `after` it, it costs one for each trump in that hand too. With
    enough low ones it takes that trick or another, and its top trumps besides.
    """
    cdef Cards below = ours & card_at(highest(before | after | 1)) - 1
    cdef int tops = count(ours ^ below), place = highest(below | 1)
    cdef int spent = count(before >> place) + (count(after) if after >> place else -(tops > 0))
    if not below or spent >= count(below) or tops < sure:
        return sure
    depths[tops] = TOP + 1 - place
    return tops + 1


cdef Cards as_one_hand(Cards first, Cards second) noexcept nogil:
    """The best of two partners' trumps, as many as the longer hand has.

    If they may play as they like, no two of these need ever fall on one trick.
    """
    cdef Cards both = first | second
    while count(both) > max(count(first), count(second)):
        both &= both - 1
    return both


cdef Drawing drawing_in(const Holdings* suit, int solo, Cards free, int freedom) noexcept nogil:
    cdef Cashing cashing = cashing_in(suit, 0, free)
    cdef Cards ours = suit.hands[0], theirs = suit.hands[1] | suit.hands[2], partners = 0
    cdef int rounds = tricks_cashed(cashing, 0), by_length = count(ours), turn, held, sure
    cdef uint8_t depths[LONGEST_SUIT]
    cdef Drawing drawing
    memset(&drawing, 0, sizeof(drawing))
    if solo:
        partners, theirs = suit.hands[3 - solo], suit.hands[solo]
        by_length = max(by_length, count(partners))
        # If the solo player's trumps cannot all be drawn, it is better to draw none.
        if freedom == ALL_FREE and count(theirs) > rounds:
            ours, rounds = as_one_hand(ours, partners), 0
        else:
            ours = better_hand(ours, partners, theirs)
    for turn in range(1, 3):
        held = count(suit.hands[turn])
        if held > rounds and solo in (0, turn):
            drawing.opponents |= turn  # Turns 1 and 2 are their own bits.
            by_length -= held - rounds
        elif held > rounds:
            drawing.partner, drawing.partners_trumps = turn, held
    if drawing.opponents == 3 and count(ours & free) > rounds:  # One more round draws two for one.
        by_length += 1
    sure = race(ours, theirs, depths)
    drawing.tricks, drawing.depth = max(sure, by_length), depth_of(cashing, rounds)
    if sure > max(by_length, 0):
        drawing.depth = max(drawing.depth, depths[sure - 1])
    return drawing


cdef Cards better_hand(Cards first, Cards second, Cards theirs) noexcept nogil:
    """Where partners' trumps may be forced to fall together, only one hand's count."""
    cdef uint8_t depths[LONGEST_SUIT]
    return first if race(first, theirs, depths) >= race(second, theirs, depths) else second


cdef void weigh_trumps(const Holdings* suit, int solo, int freedom, Trumps* trumps) noexcept nogil:
    cdef Cards own = suit.hands[solo]
    cdef Cards first = suit.hands[turn_after(solo, 1)], second = suit.hands[turn_after(solo, 2)]
    cdef uint8_t* depths = trumps.solo_depths[solo]
    cdef int surplus = count(own) - count(first | second), sure = race(own, first | second, depths)
    if solo and freedom >= FOLLOWS_FREELY:
        sure = with_finesse(own, second, first, sure, depths)
    trumps.solo_sure[solo] = sure
    depths = trumps.defence_depths[solo]
    if freedom == ALL_FREE:
        sure = race(as_one_hand(first, second), own, depths)
    else:
        sure = race(better_hand(first, second, own), own, depths)
    if not solo and freedom >= FOLLOWS_FREELY:
        sure = with_finesse(second, own, 0, with_finesse(first, own, 0, sure, depths), depths)
    trumps.defence_sure[solo] = sure
    trumps.drawing[solo] = drawing_in(suit, solo, CARD_BITS, freedom)
    trumps.surplus[solo] = surplus if surplus > 0 or not first | second else -1


cdef inline Holdings holdings_at(const Deal* deal, int lane) noexcept nogil:
    cdef Holdings suit
    cdef int turn
    for turn in range(3):
        suit.hands[turn] = hand_of(deal, turn) >> lane * LANE_BITS & CARD_BITS
    return suit


cdef inline uint64_t restriction(
    const Search* search, const Deal* deal, int lane, Cards barred, int turn
) noexcept nogil:
    """A key that is never 0, for a suit in which a hand has barred cards."""
    cdef uint64_t pattern = deal.suits[lane] - search.suits
    return pattern << 2 * LANE_BITS | barred >> lane * LANE_BITS & CARD_BITS | turn


cdef void keep_to_free_leads(
    const Search* search, const Deal* deal, int turn, Cashing* lanes
) noexcept nogil:
    cdef Cards barred = hand_of(deal, turn) & ~deal.free
    cdef Restricted* known
    cdef Holdings suit
    cdef uint64_t key
    cdef int lane
    for lane in range(LANES):
        if (barred & lane_cards(lane) != 0) & (tricks_cashed(lanes[lane], 0) != 0):
            key = restriction(search, deal, lane, barred, turn)
            known = <Restricted*>search.restricted + scrambled(key) % RESTRICTED_SLOTS
            if known.key != key:
                suit = holdings_at(deal, lane)
                known.key = key
                known.cashing = cashing_in(&suit, turn, deal.free >> lane * LANE_BITS)
            lanes[lane] = known.cashing


cdef inline void find_winners(
    const Search* search, const Deal* deal, int turn, Winners* winners, bint plain
) noexcept nogil:
    cdef int lane
    for lane in range(LANES):
        winners.lanes[lane] = deal.suits[lane].cashing[turn]
    winners.lanes[0] = 0 if search.rules.trumps else winners.lanes[0]
    if not (plain or stage_of(search.rules, deal).leads_are_free):
        keep_to_free_leads(search, deal, turn, winners.lanes)
    winners.total = winners.lanes[0] + winners.lanes[1] + winners.lanes[2] + winners.lanes[3]


cdef inline Cards ranks_cashed(const Winners* winners, int ruffers, int wanted) noexcept nogil:
    """The top cards that show `wanted` side tricks."""
    cdef Cards ranks = 0
    cdef int lane, cashed
    for lane in range(LANES):
        cashed = min(tricks_cashed(winners.lanes[lane], ruffers), wanted)
        ranks |= top_cards(lane, depth_of(winners.lanes[lane], cashed))
        wanted -= cashed
    return ranks


cdef const Drawing* drawing_with_free_leads(
    const Search* search, const Deal* deal, int solo
) noexcept nogil:
    cdef Cards barred = hand_of(deal, 0) & search.rules.trumps & ~deal.free
    cdef int freedom = freedom_in(search.rules, deal, False)
    cdef uint64_t key = restriction(search, deal, 0, barred, solo) | freedom << 2
    cdef RestrictedTrumps* known = <RestrictedTrumps*>search.restricted_trumps
    cdef Holdings suit
    if not barred:
        return &deal.trumps.drawing[solo]
    known += scrambled(key) % RESTRICTED_SLOTS
    if known.key != key:
        suit = holdings_at(deal, 0)
        known.key, known.drawing = key, drawing_in(&suit, solo, deal.free, freedom)
    return &known.drawing


cdef inline bint leader_cashes(
    const Search* search, const Deal* deal, int solo, int wanted, Cards* ranks, bint plain
) noexcept nogil:
    """Whether the leader's side has `wanted` tricks if it draws trumps and cashes its winners."""
    cdef const Stage* stage = stage_of(search.rules, deal)
    cdef const Drawing* drawing = &deal.trumps.drawing[solo]
    cdef Winners winners
    cdef int ruffers
    if not (plain or stage.follow_first):
        return False
    if not (plain or stage.leads_are_free):
        drawing = drawing_with_free_leads(search, deal, solo)
    find_winners(search, deal, 0, &winners, plain)
    # A partner who is free to discard does so, until only trumps are left.
    ruffers = drawing.opponents | (0 if plain or stage.only_follow else drawing.partner)
    wanted -= drawing.tricks
    if min(tricks_cashed(winners.total, ruffers), deal.size - drawing.partners_trumps) < wanted:
        return False
    ranks[0] = top_cards(0, drawing.depth) | ranks_cashed(&winners, ruffers, max(wanted, 0))
    return True


cdef inline int tricks_once_in(int surplus, Cashing total, int size) noexcept nogil:
    """Those of a hand that must get the lead, and then cashes.

    With more trumps than the others together it ruffs in, and each of theirs spoils one winner
    at most. With no trumps about, it keeps its top cards while they run the suits it cannot stop.
    """
    cdef int kept
    if surplus:
        return surplus + tricks_cashed(total, 0) & -(surplus > 0)  # A mask, to save a branch.
    kept = size - <int>(total & (1 << STOPS_AT) - 1)
    return min(tricks_cashed(total, 0), kept) if kept >= <int>(total >> STOPS_AT & 7) else 0


cdef inline bint cashes_once_in(
    const Search* search, const Deal* deal, int turn, int wanted, Cards* ranks, bint plain
) noexcept nogil:
    cdef int surplus = deal.trumps.surplus[turn], lane
    cdef Winners winners
    if surplus < 0 or not (plain or stage_of(search.rules, deal).only_follow):
        return False
    find_winners(search, deal, turn, &winners, plain)
    if tricks_once_in(surplus, winners.total, deal.size) < wanted:
        return False
    ranks[0] = ranks_cashed(&winners, 0, max(wanted - surplus, 0))
    for lane in range(0 if surplus else LANES):  # Its top card in each suit that it stops.
        ranks[0] |= top_cards(lane, depth_of(winners.lanes[lane], 1))
    return True


cdef inline bint is_sure(
    const Search* search, const Deal* deal, Goal goal, Cards* verdict, bint plain
) noexcept nogil:
    """Whether one side has enough sure tricks. If so, gives the verdict."""
    cdef const Trumps* trumps = deal.trumps
    cdef int solo = goal.solo, to_defeat = deal.size - goal.need + 1
    cdef int wanted = to_defeat if solo else goal.need
    if trumps.solo_sure[solo] >= goal.need:
        verdict[0] = top_cards(0, trumps.solo_depths[solo][goal.need - 1]) | REACHED
    elif trumps.defence_sure[solo] >= to_defeat:
        verdict[0] = top_cards(0, trumps.defence_depths[solo][to_defeat - 1])
    elif leader_cashes(search, deal, solo, wanted, verdict, plain):
        verdict[0] |= solo == 0
    elif solo and cashes_once_in(search, deal, solo, goal.need, verdict, plain):
        verdict[0] |= REACHED
    else:
        return False
    return True


cdef inline uint64_t summary_of(Cashing first, Cashing second, Cashing third) noexcept nogil:
    cdef uint64_t later = second & 0xFFF | (third & 0xFFF) << SUMMARY_STEP
    return first & 0xFFFFFF | later << 2 * SUMMARY_STEP | <uint64_t>1 << SUITS_AT


cdef inline Splits sure_splits(
    const SplitTables* splits, const Trumps* trumps, const Drawing* drawing, uint64_t summary,
    int size,
) noexcept nogil:
    """The splits that give each player what they are sure of, by the side suits' summary."""
    cdef int turn, sure = drawing.tricks + tricks_cashed(summary, drawing.opponents)
    cdef Splits possible = splits.at_least[0][sure]
    for turn in range(1, 3):
        sure = tricks_once_in(trumps.surplus[turn], summary >> SUMMARY_STEP * (turn + 1), size)
        possible &= splits.at_least[turn][max(sure, <int>trumps.solo_sure[turn])]
    return possible


cdef Splits sure_splits_of(const Search* search, const Deal* deal) noexcept nogil:
    """The same under any rules, which may keep a hand from cashing its winners."""
    cdef const Rules* rules = search.rules
    cdef const Stage* stage = stage_of(rules, deal)
    cdef const SplitTables* splits = search.splits + deal.size
    cdef const Trumps* trumps = deal.trumps
    cdef Drawing drawing = trumps.drawing[0]
    cdef Winners winners[3]
    cdef int turn
    if not rules.relative or not deal.size:
        return splits.at_least[0][0]
    if not stage.leads_are_free:
        drawing = drawing_with_free_leads(search, deal, 0)[0]
    if not stage.follow_first:
        drawing.tricks = trumps.solo_sure[0]
    for turn in range(3):
        winners[turn].total = 0
        if stage.only_follow and trumps.surplus[turn] >= 0 if turn else stage.follow_first:
            find_winners(search, deal, turn, &winners[turn], False)
    return sure_splits(
        splits, trumps, &drawing,
        summary_of(winners[0].total, winners[1].total, winners[2].total), deal.size,
    )

# The turns of a line of play at which there was a choice, and those at which it mattered.


cdef bint has_a_choice(const Start* now) noexcept nogil:
    cdef Cards legal = meeting_duties(
        now.rules, &now.deal, hand_of(&now.deal, now.turn), now.trick.history, now.trick.led,
        now.trick.winning,
    )
    return legal & legal - 1 != 0


cdef bint choice_matters(Search* search, const Start* now) noexcept nogil:
    """Whether some card would lower the guarantee of the hand on turn."""
    cdef Cards untried = choices(now.rules, &now.deal, now.trick, now.turn, False), verdict
    cdef Goal goal = Goal(solo=now.turn, need=0)
    cdef Trick played
    if untried & untried - 1:
        goal.need = guarantee(search, &now.deal, now.trick, now.turn, now.turn)
    while untried and goal.need:
        played = with_card(now.rules, &now.deal, now.trick, now.turn, lowest(untried), False)
        if now.turn == 2:
            verdict = after_trick(search, &now.deal, goal, played, False)
        else:
            verdict = verdict_from(search, &now.deal, goal, played, now.turn + 1)
        if not verdict & REACHED:
            return True
        untried &= untried - 1
    return False


cdef void step_on(Search* search, Start* now, int place) noexcept nogil:
    cdef Deal before = now.deal
    now.trick = with_card(now.rules, &before, now.trick, now.turn, place, False)
    now.turn += 1
    if now.turn == 3:
        finish_trick(now.rules, &before, now.trick, &now.deal, False)
        find_suits(search, &now.deal, False)
        now.trick, now.turn = no_trick(&now.deal), 0

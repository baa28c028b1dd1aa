"""From Z3's examples to games that can happen: one way for each kind of situation.

A scene is given a prover whose facts describe what is sought. It gives an example with the match
that leads to it, or None if it is proved that no match does. Otherwise it raises `UndecidedError`.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import gcd
from operator import eq
from typing import NamedTuple, TypeAlias

from threetwofive.common.messages import Message
from threetwofive.engine.tricks import law_for
from threetwofive.solvers.checker import situations, staged_matches
from threetwofive.solvers.checker.playouts import Wanted
from threetwofive.solvers.checker.queries import Example, Prover, UndecidedError
from threetwofive.solvers.checker.reach import Path, Reach, all_terms, first_terms, results_under
from threetwofive.solvers.checker.situations import TRUMP
from threetwofive.solvers.checker.staged_matches import StagedMatch
from threetwofive.solvers.checker.terms import SYMBOLIC as Z3
from threetwofive.solvers.checker.witnesses import Witness, as_cards, seat_in
from threetwofive.spec.cards import HAND_SIZE, set_of
from threetwofive.spec.clause import Chapter
from threetwofive.spec.kinds import MOST_POINTS
from threetwofive.spec.logic import Number
from threetwofive.spec.particulars import TOTAL, asked_by, only
from threetwofive.spec.phases import PULL
from threetwofive.spec.rules import Rules, asks_the_seat
from threetwofive.spec.scoring import Particulars
from threetwofive.spec.seats import SEATS, Split


class Found(NamedTuple):
    example: Example
    game: StagedMatch | None = None  # None where no particular deal is needed.
    results: tuple[Split, ...] = ()  # The tricks of its deals so far, where those matter.
    may_shrink: bool = False  # A smaller example was neither reached nor proved out of reach.

    def showing(self, witness: Witness) -> Witness:
        """The witness with its match, and with a word if it may not be the smallest."""
        doubt = " A smaller example may exist." * self.may_shrink
        sentence = Message(witness.sentence, doubt)
        return Witness(sentence, witness.facts, self.game and self.game.record())


#: The match is played under the first of the rulesets, and under the others as far as it can be.
Scene: TypeAlias = Callable[[Sequence[Rules], Prover], Found | None]

#: The standings of a match are searched in steps, so that a short witness is found quickly.
STANDINGS = (1, 100, 3000, 40_000)
_EXAMPLES_TO_TRY = 20


def _not_settled() -> UndecidedError:
    return UndecidedError(
        "The rules allow such a situation on paper. No match was found that comes to it, "
        "but it is not proved that none does."
    )


def outright(*sizes: Number) -> Scene:
    """For what holds of the rules themselves, whatever the deal."""

    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        example = prover.first(*sizes)
        return Found(example) if example else None

    return find


def _first_staged(
    prover: Prover,
    sizes: Sequence[Number],
    variety: Sequence[Number],
    stage: Callable[[Example], Found | None],
) -> Found | None:
    """The smallest example that can be staged. Each next one differs in some of `variety`."""
    example = prover.first(*sizes)
    if example is None:
        return None
    least = example.numbers(sizes[:1])
    for attempt in range(_EXAMPLES_TO_TRY):
        if found := stage(example):
            return found._replace(may_shrink=example.numbers(sizes[:1]) != least)
        # Every second time, leave all examples of that size.
        terms = sizes[:1] if attempt % 2 else variety
        prover.add(Z3.any(*(term != example.number(term) for term in terms)))
        if (example := prover.first(*sizes)) is None:
            break
    raise _not_settled()


def of_a_call(call: situations.AnyCall) -> Scene:
    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        if example := prover.first():
            dealt, drawn = example.cards(*call.dealt), example.number(call.drawn)
            return Found(example, staged_matches.declining(rulesets[0], dealt, drawn))
        return None

    return find


def of_dealt_hands(deal: situations.AnyDeal) -> Scene:
    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        if example := prover.first(TRUMP):
            game = staged_matches.at_call(rulesets[0], deal.cards(example))
            return Found(example, game.trying(example.trump(TRUMP)))
        return None

    return find


def of_a_turn(turn: situations.AnyTurn) -> Scene:
    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        def stage(example: Example) -> Found | None:
            trump, past = example.trump(TRUMP), example.numbers([turn.played, turn.opening])
            facts = [fact for rules in rulesets for fact in law_for(rules, trump).duties.facts]
            wanted = Wanted(
                hand=example.number(turn.hand),
                facing=example.cards(*turn.trick),
                seat=seat_in(example, Chapter.DUTIES, *rulesets),
                facts={fact: bool(fact.cards & past[fact.as_first]) for fact in facts},
            )
            game = staged_matches.at_turn(rulesets, trump, wanted)
            return game and Found(example, game)

        return _first_staged(prover, turn.sizes, [turn.hand, *turn.trick], stage)

    return find


def of_a_trick(trick: situations.AnyTrick) -> Scene:
    """Any three cards may meet in the last trick of a deal."""

    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        def stage(example: Example) -> Found | None:
            *facing, last = example.cards(*trick.cards)
            wanted = Wanted(hand=set_of([last]), facing=tuple(facing))
            game = staged_matches.at_turn(rulesets, example.trump(TRUMP), wanted)
            return game and Found(example, game.trying(last))

        return _first_staged(prover, [TRUMP], trick.cards, stage)

    return find


def _batch_code(seat: Number, size: Number) -> Number:
    return seat * (HAND_SIZE + 1) + size


def _totals_code(totals: Sequence[Number]) -> Number:
    return sum(total * (2 * MOST_POINTS) ** place for place, total in enumerate(totals))


class _Reached:
    """The first way found to each result, and to each size of batch, under one ruleset."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._reach = rules, Reach(rules)
        self._steps: list[dict[tuple[str, int], Path]] = []
        self._met: set[tuple[object, bool]] = set()

    def steps(self, kind: str) -> Iterator[tuple[dict[int, Path], bool]]:
        """What has been reached after each step of the search, and whether that is all."""
        for step, most in enumerate(STANDINGS):
            if step == len(self._steps):
                self._steps.append(self._walked(most))
            is_all = self._reach.is_complete and step == len(self._steps) - 1
            yield {key: path for (of, key), path in self._steps[step].items() if of == kind}, is_all
            if is_all:
                return

    def _walked(self, most: int) -> dict[tuple[str, int], Path]:
        paths = dict(self._steps[-1]) if self._steps else {}
        for path, goes_on in self._reach.paths(most):
            result = path.result
            paths.setdefault(("totals", 0), path._replace(deals=0))  # The start stands for itself.
            if goes_on:
                paths.setdefault(("totals", _totals_code(path.next_totals)), path)
            if (met := (result[:2], goes_on)) in self._met:
                continue
            self._met.add(met)
            code = situations.result_code(result.tricks, result.terms.quotas, result.terms.owed)
            paths.setdefault(("any", code), path)
            if goes_on:
                paths.setdefault(("not last", code), path)
                for batch in staged_matches.batches_of(self._rules, result.debts):
                    paths.setdefault(("batch", batch.size), path)
                    paths.setdefault(
                        ("seat's batch", _batch_code(int(batch.puller), batch.size)), path
                    )
        return paths


_reached = lru_cache(maxsize=8)(_Reached)


def _within_reach(rules: Rules, prover: Prover, kind: str, term: Number) -> dict[int, Path] | None:
    """Hold the prover to values of the term that a match can reach, each with its way there."""
    if prover.example() is None:
        return None
    is_all, found = False, None
    for paths, is_all in _reached(rules).steps(kind):  # noqa: B007
        is_reached = Z3.any(*(term == key for key in paths))
        if prover.example(is_reached):
            found = paths
            break
    if found is None and not is_all:
        raise _not_settled()
    prover.add(is_reached)
    return found


def _results_of(path: Path) -> tuple[Split, ...]:
    return tuple(result.tricks for result in path.results())


def of_a_result(result: situations.AnyResult) -> Scene:
    """One after which the match goes on."""

    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        if not (paths := _within_reach(rulesets[0], prover, "not last", result.code)):
            return None

        def stage(example: Example) -> Found | None:
            path = paths[example.number(result.code)]
            game = staged_matches.after_deals(rulesets, path)
            return game and Found(example, game, _results_of(path))

        return _first_staged(prover, result.sizes, [result.code], stage)

    return find


def particulars_in(
    scoring: situations.AnyScoring, example: Example, *rulesets: Rules
) -> Particulars:
    """Those that any of the rulesets asks for."""
    (trump, last), totals = example.numbers(scoring.particulars[:2]), scoring.particulars.totals
    asked = {word for rules in rulesets for word in asked_by(rules)}
    return only(asked, Particulars(trump, last, example.numbers(totals)))


def of_a_scoring(scoring: situations.AnyScoring) -> Scene:
    result, totals = scoring.result, scoring.particulars.totals

    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        rules, first = rulesets[0], first_terms(rulesets[0])
        by_totals = any(TOTAL in asked_by(each) for each in rulesets)
        kind, code = ("totals", _totals_code(totals)) if by_totals else ("any", result.code)
        if by_totals:  # The deal is to follow one that leaves those totals, with nothing owed.
            if not prover.example():
                return None
            prover.add(*map(eq, result.quotas, first.quotas))
            prover.add(*(Z3.all(total > -MOST_POINTS, total < MOST_POINTS) for total in totals))
            if not prover.example():
                raise _not_settled()
        if not (paths := _within_reach(rules, prover, kind, code)):
            if by_totals and all_terms(rules)[1:]:
                raise _not_settled()
            return None

        def stage(example: Example) -> Found | None:
            path, tricks = paths[example.number(code)], example.numbers(result.tricks)
            before = (path if path.deals else None) if by_totals else path.before
            last = next(r for r in results_under(rules, first) if r.tricks == tricks)
            known = particulars_in(scoring, example, *rulesets)
            last = (last if by_totals else path.result)._replace(particulars=known)
            path = Path(last, (), 0, before)
            game = staged_matches.after_deals(rulesets, path)
            return game and Found(example, game, _results_of(path))

        return _first_staged(prover, result.sizes, [result.code], stage)

    return find


def of_a_pull(pull: situations.AnyPull) -> Scene:
    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        kind, code = "batch", pull.batch
        if any(asks_the_seat(rules, Chapter.RETURN_LIMITS) for rules in rulesets):
            kind, code = "seat's batch", _batch_code(pull.now.seat, pull.batch)
        if not (paths := _within_reach(rulesets[0], prover, kind, code)):
            return None

        def stage(example: Example) -> Found | None:
            real, path = as_cards(pull, example, *rulesets), paths[example.number(code)]
            game = staged_matches.after_deals(rulesets, path)
            game = game and staged_matches.at_pull(
                game, example.trump(TRUMP), real.seat, real.hand, real.pulled
            )
            choices = PULL, *real.pulled, *real.returned
            return game and Found(example, staged_matches.through(game, choices), _results_of(path))

        return _first_staged(prover, pull.sizes, [TRUMP, *pull.start.own], stage)

    return find


def of_a_standing(
    standing: situations.AnyStanding, is_sought: Callable[[Sequence[Rules], Split, int], bool]
) -> Scene:
    """Totals have no bound, so the search asks of each standing itself whether it is sought."""

    def find(rulesets: Sequence[Rules], prover: Prover) -> Found | None:
        prover.add(*bounds_on(standing, rulesets[0]))
        if not (aim := prover.first(*standing.sizes)):
            return None
        totals, deals = sorted(aim.numbers(standing.totals)), aim.number(standing.deals)

        def distance(path: Path) -> float:
            gaps = (abs(a - b) for a, b in zip(sorted(path.totals), totals, strict=True))
            return sum(gaps) + HAND_SIZE * max(deals - path.deals, 0)

        verdicts: dict[Hashable, bool] = {}
        for reach in (Reach(*rulesets), Reach(*rulesets, distance=distance)):
            for path, _ in reach.paths(STANDINGS[2] + 2 * deals):
                key = path.totals, path.deals
                if key not in verdicts:
                    verdicts[key] = is_sought(rulesets, *key)
                if verdicts[key] and (game := staged_matches.after_deals(rulesets, path)):
                    same = zip((*standing.totals, standing.deals), (*key[0], key[1]), strict=True)
                    if example := prover.example(*(term == value for term, value in same)):
                        return Found(example, game, _results_of(path))
            if reach.is_complete and not any(verdicts.values()):
                return None
        raise _not_settled()

    return find


def bounds_on(standing: situations.AnyStanding, rules: Rules) -> Iterable[object]:
    """What one, two or all three players can have scored in so many deals."""
    if TOTAL in asked_by(rules):
        return
    scores = {result.points for terms in all_terms(rules) for result in results_under(rules, terms)}
    for chosen in filter(any, product((0, 1), repeat=len(SEATS))):
        total = sum(each for each, is_in in zip(standing.totals, chosen, strict=True) if is_in)
        least = min(sum(sorted(points)[: sum(chosen)]) for points in scores)
        most = max(sum(sorted(points)[-sum(chosen) :]) for points in scores)
        yield Z3.all(total >= least * standing.deals, total <= most * standing.deals)
    if (step := gcd(*(each for points in scores for each in points))) > 1:
        yield from (total % step == 0 for total in standing.totals)

"""Keep score, Ask and Settle, tapped through with no browser, against the engine's own answers."""

import json
import shutil

import pytest
from generators import DATA
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.analysis.reasons.stakes import pulls_in_words
from threetwofive.analysis.reasons.voice import Voice
from threetwofive.app import disputes, own_hands, score_sheets
from threetwofive.app.hints import choice_words
from threetwofive.app.interviews import Interview
from threetwofive.app.questions import Asked, stated_json
from threetwofive.app.store import Store
from threetwofive.engine.tricks import law_for
from threetwofive.formats.evenings.reader import refereed_text
from threetwofive.formats.evenings.writer import evening_text
from threetwofive.formats.notation.events import read_event
from threetwofive.formats.records import Record, load_record
from threetwofive.formats.referee import dealings_in, referee
from threetwofive.formats.rulesets import pasted_rules, shipped_names
from threetwofive.formats.stated_rules import Unstated

NAMES = ["Asha", "Bela", "Chet"]
PARTICULAR = """
name = "particular"
[[rule]]
name = "double-spades"
says = "Tricks over the quota count double when spades are trumps."
when = "trump_is(spades)"
points = "max(0, tricks - quota)"
[[rule]]
name = "last-trick-point"
says = "The last trick earns a point."
when = "last_trick"
points = "1"
"""


def ask(question, store, **content):
    return json.loads(json.dumps(question(store, Asked(json.loads(json.dumps(content))))))


class Tapper:
    """Does what `interview.js` does with each tap."""

    def __init__(self, question, store, **about):
        self._question, self._store, self.about, self.facts = question, store, about, {}
        self.set({})

    def set(self, facts):
        self.sent = self.facts | facts
        self.reply = ask(self._question, self._store, **self.about, facts=self.sent)
        self.facts, self.step = self.reply["facts"], self.reply["step"] or {}
        return self

    def press(self, *words):
        for each in map(str, words):
            (sets,) = (
                o["sets"]
                for o in self.step["options"]
                if each in (o["words"], o["words"].split(":")[0])
            )
            self.set(sets)
        return self

    def tap(self, cards):
        for card in cards.split() if isinstance(cards, str) else cards:
            self.set(self.step["taps"][card])
        return self

    def change(self, label):
        return self.set(next(each for each in self.reply["told"] if each["label"] == label)["sets"])


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def new_sheet(store, rules="playmore", names=NAMES):
    key = ask(score_sheets.new, store, names=names, rules=rules)["sheet"]
    return Tapper(score_sheets.step, store, sheet=key)


def played(rules, seed):
    return ttf.play(["random"] * 3, rules=rules, seed=seed, names=NAMES).record


@pytest.mark.parametrize(
    "rules",
    [
        ttf.rules(),
        ttf.rules("wikipedia", end="deals:6"),
        ttf.rules("kitty", end="deals:4"),
        ttf.rules("gnsharma", end="deals:4", next_dealer="loser"),
        pasted_rules(PARTICULAR),
    ],
    ids=lambda rules: rules.name,
)
@pytest.mark.slow
def test_a_sheet_scores_a_match_as_the_engine_did(store, rules):
    dealings = list(dealings_in(played(rules, seed=4)))
    first = dealings[0].before.sheet.names
    me = new_sheet(store, stated_json(rules), first)
    for dealing in dealings:
        end, name = dealing.replay.end, dealing.before.name_in
        owed = [f"debt{puller}{victim}" for puller, victim, _ in end.owed]
        while "owed as tricks" in me.step["prompt"]:
            pulls, owes = (each["sets"] for each in me.step["options"])
            me.set(owes if owes.keys() & owed else pulls)
        seats = [(name(seat), end.quotas[seat.slot]) for seat in end.law.order]
        assert [(each["name"], each["quota"]) for each in me.reply["seats"]] == seats
        if "trump" in me.step["prompt"]:
            me.press(choice_words(end.law.trump))
        tricks = {name(seat): end.tricks[seat.slot] for seat in ttf.Seat}
        me.press(*[tricks[each] for each in first][: 1 if tricks[first[0]] == 10 else 2])
        if "last trick" in me.step["prompt"]:
            me.press(name(end.last_winner))
        assert me.reply["totals"] == list(dealing.after.sheet.totals.values())
    assert me.reply["winners"] == list(dealing.after.sheet.winners) != []
    assert (
        ttf.replay(store.scores.kept(me.about["sheet"])).sheet.totals == dealing.after.sheet.totals
    )


def test_a_slip_is_corrected_and_later_deals_stay_with_their_players(store):
    me = new_sheet(store).press(7, 2)
    assert me.reply["pulls"] == ["Asha pulls 1 card from Chet, then Asha pulls 1 card from Bela."]
    me.press(3, 2, 1, 8)
    me.set({"deal": ["1"]}).press(5, 2)
    assert me.reply["rows"] == new_sheet(store).press(5, 2, 3, 2, 1, 8).reply["rows"]
    me.set({"deal": ["2"], "remove": ["yes"]})
    assert me.reply["rows"] == new_sheet(store).press(5, 2, 1, 8).reply["rows"]
    me.set(ask(score_sheets.rename, store, **me.about, names=["Bela", "Usha", "Chet"]))
    swapped = new_sheet(store, names=["Bela", "Usha", "Chet"]).press(2, 5, 8, 1)
    assert me.set({}).reply["rows"] == swapped.reply["rows"]


def test_a_deal_that_arrives_twice_is_scored_once_and_a_tab_that_is_behind_is_told(store):
    me = new_sheet(store)
    other = Tapper(score_sheets.step, store, **me.about).press(4)
    me.press(6, 2)
    again = ask(score_sheets.step, store, **me.about, facts=me.sent)
    assert (again["rows"], again["problem"]) == (me.reply["rows"], "")
    other.press(4)
    assert (other.reply["rows"], "another tab" in other.reply["problem"]) == (again["rows"], True)


def test_a_won_match_may_be_scored_on_and_a_correction_may_undo_the_win(store):
    me = new_sheet(store).press(10)
    assert me.reply["won"] == "Asha wins the match after 1 deal."
    me.press("Score more deals", 0, 10)
    assert (me.reply["winners"], len(me.reply["rows"])) == (["Asha"], 2)
    assert me.set({"deal": ["1"]}).press(5, 3).reply["winners"] == ["Bela"]


def test_a_win_that_later_deals_contradict_is_told_with_the_totals_then(store):
    me = new_sheet(store).press(7, 0, 3, 4, 4, 4, 5, 5).set({"deal": ["1"]}).press(10).press(0, 10)
    assert (me.reply["totals"][:2], me.reply["extra"]) == ([7, 9], 4)
    assert me.reply["won"] == (
        "Asha won the match at deal 1, when the totals were Asha 5, Bela 0 and Chet 0. "
        "Later deals are extra."
    )


@pytest.mark.parametrize(
    ("facts", "done"), [({"tricks": ["10"]}, "corrected"), ({"remove": ["yes"]}, "removed")]
)
def test_a_change_to_an_old_deal_is_told_and_undone(store, facts, done):
    me = new_sheet(store).press(7, 0, 3, 4).set({"deal": ["1"]})
    before = me.reply
    assert me.set(facts).reply["changed"] == f"Deal 1 is {done}."
    assert me.reply["rows"] != before["rows"]
    assert me.set(before["facts"] | me.reply["undo"]).reply == before


def test_the_stored_sample_of_a_sheet_opens_whole(store):
    shutil.copy(DATA / "score-sheet-v2.json", store.scores.room_for("kept"))
    me = Tapper(score_sheets.step, store, sheet="kept")
    cells = [[list(cell.values()) for cell in row["cells"]] for row in me.reply["rows"]]
    assert (me.reply["rules"], me.reply["names"]) == ("wikipedia", NAMES)
    assert cells == [[[7, 5, 2], [1, 3, 0], [2, 2, 0]], [[3, 0, 3], [5, 7, 0], [2, 3, 0]]]


def test_a_record_of_another_kind_is_listed_as_damaged(store):
    shutil.copy(DATA / "record-v1.json", store.scores.room_for("match"))
    store.scores.room_for("junk").write_text("{")
    assert [each["isDamaged"] for each in ask(score_sheets.sheets, store)["sheets"]] == [True] * 2


def advice_for(me, store):
    assert me.reply["hasAdvice"]
    return ask(own_hands.advice, store, **me.about, facts=me.facts)


HAND = "AS KS QS 9S AH 8H KD JD TC 9C"


@pytest.mark.parametrize(
    ("taps", "question", "told"),
    [
        (
            lambda me: me.press("Which trump to call").tap("AS KS QS 9H 8D"),
            "trump",
            {"hand": "AS KS QS 9H 8D"},
        ),
        (
            lambda me: me.press("Which card to play", "Seat 5", choice_words("S")).tap(
                f"{HAND} AS 8S 7S"
            ),
            "card",
            {"hand": HAND, "trump": "S", "played": "AS 8S 7S"},
        ),
        (
            lambda me: (
                me.press("Which card to play", "Seat 3", choice_words("C"))
                .tap("KD QD AC TC")
                .press("Done", "One")
                .tap("9D")
                .press(3, 2)
            ),
            "card",
            {"hand": "KD QD AC TC", "trump": "C", "seat": 3, "trick": "9D", "won": (3, 2, 1)},
        ),
        (
            lambda me: me.press("Which card may go back", "Seat 5", choice_words("S")).tap(
                f"{HAND} QD"
            ),
            "return",
            {"hand": HAND, "trump": "S", "pulled": "QD"},
        ),
        (
            lambda me: (
                me.press("Whether to pull", "Seat 5", choice_words("S"))
                .tap(HAND)
                .press("Seat 3, on your right", "2 cards")
            ),
            "pull",
            {"hand": HAND, "trump": "S", "from_": 3, "due": 2},
        ),
    ],
)
@pytest.mark.slow
def test_what_is_tapped_gets_the_advice_that_advise_gives(store, taps, question, told):
    found = advice_for(taps(Tapper(own_hands.step, store)), store)
    advice = ttf.advise(question, seed=0, **told)
    assert found["best"] == advice.best
    tricks = [row[found["table"][0].index("Tricks")] for row in found["table"][1:]]
    assert tricks == [f"{each.tricks.value:.2f}" for each in advice.choices]
    if (sure := advice.choices[0].sure) is None:
        assert found["sure"] == "You are sure of 3 tricks for as long as you keep AS, KS and QS."
    else:
        assert f"sure of {sure} trick" in found["sure"]


def test_one_tap_says_whether_a_card_may_go_back_and_by_which_rule(store):
    me = Tapper(own_hands.step, store).press("Which card may go back", "Seat 5", choice_words("S"))
    says = me.tap(f"{HAND} QD").step["says"]
    allowed = {card for card, saying in says.items() if saying["isAllowed"]}
    assert (len(says), allowed) == (11, {"AS", "KS", "QS", "9S", "KD", "JD"})
    assert "just pulled may not go back" in says["QD"]["words"]
    assert "at least 2 cards in the suit" in says["8H"]["words"]
    me.set(says["JD"]["options"][0]["sets"])
    assert {*me.facts["hand"]} == {*HAND.split(), "QD"} - {"JD"}
    assert me.step["prompt"] == "Tap the card that you pulled."


@pytest.mark.parametrize("name", ["playmore", "pagat", "wikipedia"])
def test_a_deal_tapped_in_is_the_deal_that_was_played_whichever_way_play_went(store, name):
    dealings = dealings_in(played(ttf.rules(name, end="deals:4", owe_tricks=False), seed=2))
    dealing = next(each for each in dealings if each.replay.end.exchanges)
    end, who = dealing.replay.end, dealing.before.name_in
    new_sheet(store)
    rules = stated_json(ttf.rules(name, play_direction="clockwise"))
    me = Tapper(disputes.step, store, rules=rules)
    me.press("Asha, Bela and Chet", who(ttf.Seat.FIVE), who(ttf.Seat.TWO), who(end.law.order[1]))
    me.press(choice_words(end.law.trump))
    for puller, victim, taken, returned in end.exchanges:
        me.change("Another pull" if me.facts.get("pull1") else "Pulls")
        me.press(f"{who(puller)} pulled from {who(victim)}").tap([taken, returned])
    me.tap([card for _, card in end.plays])
    key = ask(disputes.keep, store, rules=rules, facts=me.facts)["evening"]
    (told,) = dealings_in(load_record(store.evenings.kept(key)))
    assert (told.replay.end.plays, told.replay.end.exchanges) == (end.plays, end.exchanges)
    assert list(map(told.before.name_in, ttf.Seat)) == list(map(who, ttf.Seat))


def test_a_revoke_is_named_by_player_and_its_trick_can_be_told_again(store):
    me = Tapper(disputes.step, store).press("The dealer", choice_words("S"))
    me.tap("AH 8D 9H KH QH JH")
    assert "Dealer" in me.reply["problem"]
    assert "seat" not in me.reply["problem"].lower()
    assert not me.change("Trick 1").tap("AH TH 9H").reply["problem"]
    assert me.step["prompt"].startswith("Trick 3.")


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.sampled_from(shipped_names()),
    st.sampled_from([own_hands, disputes]),
    st.randoms(use_true_random=True),
)
def test_no_taps_lead_to_a_crash_or_a_dead_end(tmp_path_factory, rules, screen, random):
    store = Store(tmp_path_factory.mktemp("taps"))
    me = Tapper(screen.step, store, rules=rules)
    for _ in range(40):
        onward = [
            *me.step.get("taps", {}).values(),
            *(o["sets"] for o in me.step.get("options", ())),
        ]
        back = [each["sets"] for each in me.reply["told"]]
        assert onward or back
        assert me.step or me.reply["problem"]
        if me.reply.get("isReady"):
            key = ask(disputes.keep, store, rules=rules, facts=me.facts)["evening"]
            record = load_record(store.evenings.kept(key))
            read_back = refereed_text(
                evening_text(record), "", Unstated(record.rules)
            ).legal_record()
            assert [each.replay.end.masks for each in dealings_in(read_back)] == [
                each.replay.end.masks for each in dealings_in(record)
            ]
        me.set(random.choice(back if back and (not onward or random.random() < 0.1) else onward))


@pytest.mark.slow
def test_an_ending_alone_is_reviewed_and_too_little_is_said_to_be_so(store):
    me = Tapper(disputes.step, store).press("The dealer", choice_words("S"))
    assert "No card can be judged" in me.press("Skip to the result", 5, 3).step["prompt"]
    me.change("The rest").press("Only the last tricks", "The last 2", 4, 2, "Caller")
    assert "review 6 cards" in me.tap("KH 8H AH 8D 9H 9D").step["prompt"]
    path = store.evenings.kept(ask(disputes.keep, store, facts=me.facts)["evening"])
    assert ttf.replay(path).sheet.deals[0].tricks.in_order == (4, 3, 3)
    (deal,) = ttf.review(path).deals
    assert [step.choice for step in deal.steps if step.phase == "play"][:2] == ["KH", "8H"]
    typed = refereed_text(evening_text(load_record(path)), "", Unstated(ttf.rules()))
    assert typed.legal_record().moves == load_record(path).moves


def test_two_whole_hands_let_the_first_trick_be_judged(store):
    me = Tapper(disputes.step, store).press("The dealer", choice_words("S"))
    me.change("Caller's hand").tap(HAND).change("Third's hand")
    me.tap("JS TS 7S KH QH TH AD 9D 8D KC 9S 8S TS").press("That is all")
    assert "review 3 cards" in me.step["prompt"]
    assert "Third holds it" in me.change("Trick 1").tap("JS 8S TS").reply["problem"]


OWING = stated_json(ttf.rules(quotas="4,4,2", next_dealer="loser", owe_tricks=True))


def test_a_trick_whose_leader_changes_is_asked_about_and_no_card_changes_hands_unasked(store):
    me = Tapper(disputes.step, store).press("The third player", choice_words("C"))
    me.tap("AH 8H 9H AS KS QS AD KD QD").change("Trick 1").tap("8H AH 9H")
    assert "told as Caller AS, Third KS, Dealer QS. But now Third leads" in me.step["prompt"]
    me.press("Third KS, Dealer QS, Caller AS")
    assert [each["words"] for each in me.reply["told"][-2:]] == [
        "Third KS, Dealer QS, Caller AS. Caller won",
        "Caller AD, Third KD, Dealer QD. Caller won",
    ]
    me.change("Trick 1").tap("AH 8H 9H").press("Tap this trick in again")
    assert me.step["prompt"] == "Trick 2. What did Caller lead?"


def test_a_revoke_is_named_before_its_trick_is_complete(store):
    me = Tapper(disputes.step, store).press("The dealer", choice_words("S"))
    assert not me.tap("AH 8D 9H KH").reply["problem"]
    assert "Dealer" in me.tap("QH").reply["problem"]


def test_a_debt_that_a_correction_brings_back_is_asked_about_again(store):
    me = new_sheet(store, OWING).press(6, 2, "Bela owes 2 tricks", 5, 3)
    before = me.reply
    assert before["rows"][1]["owed"] == ["Bela owed Asha 2 tricks."]
    assert me.set({"deal": ["1"]}).press(5, 3).reply["rows"][1]["owed"] == [
        "Bela owed Asha 1 trick."
    ]
    assert me.set({"deal": ["1"]}).press(4, 4).reply["rows"][1]["owed"] == []
    assert "new debt to deal 2" in me.set({"deal": ["1"]}).press(6, 2).step["prompt"]
    me.press("Bela owes 2 tricks")
    assert (me.reply["rows"], me.reply["won"]) == (before["rows"], before["won"])
    me.set(ask(score_sheets.rename, store, **me.about, names=["Chet", "Bela", "Asha"]))
    assert "new debt to deal 2" in me.step["prompt"]


def test_the_tap_that_ends_a_deal_is_undone_unless_the_sheet_has_changed_since(store):
    me = new_sheet(store).press(7, 2, 4)
    before = me.reply
    undo = before["facts"] | me.press(4).reply["undo"]
    assert me.set(undo).reply == me.set(undo).reply == before
    me.press(3, 5, 3).set(undo)
    assert (len(me.reply["rows"]), "another tab" in me.reply["problem"]) == (3, True)


def test_where_cards_are_given_nobody_is_told_to_pull(store):
    rules = ttf.rules(exchange="give", owe_tricks=True)
    me = new_sheet(store, stated_json(rules)).press(6, 2)
    assert me.reply["pulls"] == ["Asha exchanges 1 card with Bela."]
    assert me.step["prompt"].startswith("Does Asha exchange 1 card with Bela, or")
    assert pulls_in_words(rules, (6, 2, 2), (5, 3, 2), Voice()) == (
        "seat 5 exchanges 1 card with seat 3"
    )
    assert choice_words("stop", rules) == "Stop exchanging"


def test_a_card_that_a_rival_cannot_have_played_says_why(store):
    me = Tapper(own_hands.step, store).press("Which card to play", "Seat 5", choice_words("S"))
    says = me.tap(f"{HAND} AS 8D 7S KS").step["says"]
    assert says.keys().isdisjoint(me.step["taps"])
    assert len(says) + len(me.step["taps"]) == 30
    assert [says[card]["words"][:24] for card in ("QS", "7S", "JS")] == [
        "QS is in your own hand.",
        "7S has been played alrea",
        "Seat 2 cannot hold JS if",
    ]


def test_a_record_may_skip_tricks_only_if_its_rules_do_not_ask_what_was_played():
    moves = tuple(map(read_event, ["draw 5 3 2", "shuffle ?", "trump S", "tricks 3 2 2 lead 5"]))

    def fault(rules):
        return referee(Record(rules, tuple(NAMES), score_sheets.PEOPLE, 0, moves), False)[0].fault

    assert fault(ttf.rules()) is None
    asking = next(r for r in map(ttf.rules, shipped_names()) if law_for(r, None).has_history)
    assert "ask what was played" in fault(asking).reason


def test_cards_are_counted_towards_a_number_only_if_that_many_are_wanted():
    def count(sizes):
        talk, law = Interview(Asked({"facts": {"a": ["AS"]}})), law_for(ttf.rules(), None)
        return talk.held(lambda _: talk.cards("a", "", "", law, sizes))["step"]["count"]

    assert [count(sizes) for sizes in ([5], [0, 5], range(1, 11))] == ["1 of 5"] * 2 + ["1 so far"]

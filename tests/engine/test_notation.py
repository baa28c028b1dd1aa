import re

import pytest
from generators import DEAL
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf

pytestmark = pytest.mark.filterwarnings("ignore::threetwofive.common.errors.InputNote")

CLEAN = f"{DEAL} trump:H lead:5"
OTHERS = "3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8"
ENDING = "5:T.-.A9.T98 3:9.9.KJ8.K 2:KQ.J7.QT.A trump:C lead:3 won:1,2,0 trick:QC,JC"


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.lower(),
        "trump = hearts  two=8.j97.q10.aqj8, three = J107.KQ10.A98.K; FIVE=9QKA.8A.JK.9T",
        f"{DEAL} trump:♥\ufe0f".replace("2:", "dealer:"),
        f"{DEAL}\u00a0trump:paan",
        f"5: A♠ K♠ Q♠ 9♠ A♥ 8♥ K♦ J♦ 10♣ 9♣ {OTHERS} trump:♡",
        f"5: ♠A ♠K ♠Q ♠9 ♥A ♥8 ♦K ♦J ♣10 ♣9 {OTHERS} trump:H",
        f"5: AS, KS, QS, 9S, AH, 8H, KD, JD, 10C, 9C {OTHERS} trump:H",
        f"5: ♤AKQ9 ♡A8 ♢KJ ♧10 9 {OTHERS} trump:H",
        f"Seat 5: ♠ A K Q 9  ♥ A 8  ♦ K J  ♣ T 9\n{OTHERS} trump:H",
        f"5: SAKQ9 HA8 DKJ CT9 {OTHERS} trump:H",
        "AKQ9.A8.KJ.T9 JT7.KQT.A98.K 8.J97.QT.AQJ8 trump:H",
        "trump:H AKQ9.A8.KJ.T9 JT7.KQT.A98.K 8.J97.QT.AQJ8",
        f"{OTHERS} trump:H",
        f"“{CLEAN}”",
    ],
)
def test_typed_forms_of_a_deal(typed):
    assert str(ttf.position(typed)) == CLEAN


@pytest.mark.parametrize(
    "typed",
    [
        ENDING,
        ENDING.replace(".-.", ".."),
        ENDING.replace(".-.", ".—."),
        ENDING.replace("T.-.A9.T98", "♠10 ♥- ♦A9 ♣T98"),
        ENDING.replace("1,2,0", "1, 2, 0").replace("QC,JC", "Q♣ J♣").replace("d:3", "d:three"),
    ],
)
def test_typed_forms_of_an_ending(typed):
    assert str(ttf.position(typed)) == ENDING


def test_the_trump_flag_wins():
    assert ttf.position(CLEAN, trump="chidi").trump == "C"


def test_pulls_are_applied_and_written_back_with_the_hands_as_dealt():
    text = f"{CLEAN} pulls:5,3,KH,9S/5,3,AD"
    position = ttf.position(text.replace("/", " / ").lower())
    assert str(position) == text
    assert position.legal_cards() == ("AS", "KS", "QS", "AH", "KH", "8H", "KD", "JD")
    assert position.play("JD").hands[3][:4] == ("JS", "TS", "9S", "7S")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("JT7", "AT7"), "AS is there twice: in seat 5 and in seat 3"),
        (CLEAN.replace("AKQ9", "AAQ9"), "Seat 5: AS is there twice"),
        (CLEAN.replace("A98", "A97"), r"7D \(seat 3\) is not in the pack"),
        (CLEAN.replace("AKQ9", "AKQ4"), "'AKQ4' is not in the pack"),
        (CLEAN.replace("AKQ9", "AKQ"), "uneven: seat 5 has 9 cards"),
        (CLEAN.replace("AKQ9.", "AKQ9"), "has 3 suits"),
        (CLEAN.replace("AKQ9", "Akqz"), "'Akqz' is not a card"),
        (f"{DEAL} trump:NT", "do not allow no-trump"),
        (f"{DEAL} trump:harts", "Did you mean hearts"),
        (f"{DEAL} trumb:S", "Did you mean trump"),
        (f"{CLEAN} lead:3", "lead: is given twice"),
        (f"{DEAL} lead:4", "not a seat"),
        (ENDING.replace("1,2,0", "1,2,2"), "won: adds up to 5.*must add up to 3"),
        (ENDING.replace("trick:QC,JC", "trick:QC,JS"), "trick: breaks the rules.*follow-suit"),
        (f"{CLEAN} pulls:5,3,KH,KH", "not-just-pulled"),
        (f"{CLEAN} pulls:5,3,KH,TC", r"\[keep\]"),
        (f"{CLEAN} pulls:5,3,8S,9S", "does not hold it"),
        (f"{CLEAN} pulls:5,3,KH,9S/3,2,8S", r"\[pull-debt\]"),
        (f"{CLEAN} pulls:3,2,8S,7S/5,2,7H", r"\[pull-order\]"),
        (f"{CLEAN} pulls:5,3,KH/5,3,AD", "only the last"),
        ("5:A... 3:K...", "no hand for seat 2"),
        ("hello", "Cannot find three hands"),
        ("A" * 5000, "too long"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ttf.InputError, match=message):
        ttf.position(text)


PIECES = [*'5:3=2.-,/;AKT10987SHDC♠♥ \n#"', "trump:", "won:", "trick:", "pulls:", "lead:", DEAL]
JUNK = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join)


@settings(max_examples=400)
@given(JUNK)
def test_junk_is_a_position_or_a_clean_error(text):
    try:
        position = ttf.position(text)
    except ttf.InputError:
        return
    assert ttf.position(str(position)) == position


@pytest.mark.parametrize("stray", ["hearts", "H", "S"])
def test_a_suit_after_a_dotted_hand_is_not_read_into_it(stray):
    with pytest.raises(ttf.InputError, match="A trump needs its label"):
        ttf.position(f"5:A..K. 3:K..Q. 2:9..J. {stray}")


@pytest.mark.parametrize(
    ("typed", "position"),
    [
        ("5:Ace of Spades 3:KS 2:QS", "A... K... Q..."),
        ("5:hukum ka ikka 3:paan ki begum 2:dil ka ghulam", "A... .Q.. .J.."),
        ("पाँच: हुकुम का इक्का तीन: ईंट का बादशाह दो: चिड़ी का दहला", "A... ..K. ...T"),
        (
            "5: ace, king of spades 3: the queen of hearts and 10 of clubs 2: 🃁🃎",
            "AK... .Q..T ..AK.",
        ),
        ("5:♠A ♥none 3:spades: K, hearts: void 2:Q.nil.void.-", "A... K... Q..."),
        ("Seat 5 ♠ A\nSeat 3 holds ♠ K\nDealer - ♠ Q", "A... K... Q..."),
        ('[Deal "E:A... K... Q... -"]', "A... K... Q..."),
        ("5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:-", DEAL),
        ("♠ A | ♠ K | ♠ Q\n♥ Q | ♥ A | ♥ K\n♦ K | ♦ Q | ♦ A", "A.Q.K. K.A.Q. Q.K.A."),
        ("♠ A   ♠ K   ♠ Q\n♥ Q   ♥ A   ♥ K\n♦ K   ♦ Q   ♦ A", "A.Q.K. K.A.Q. Q.K.A."),
        ("♠ A  ♥ Q\n♠ K  ♥ A\n♠ Q  ♥ K", "A.Q.. K.A.. Q.K.."),
        ("AS KS QS\nAH KH QH\nAD KD QD", "AKQ... .AKQ.. ..AKQ."),
        (
            "Seat 2     Seat 3     Seat 5\n♠ A        ♠ K\n           ♥ 9        ♥ A K\n♣ 8",
            ".AK.. K.9.. A...8",
        ),
    ],
)
def test_hands_as_people_write_them(typed, position):
    assert ttf.position(typed) == ttf.position(position)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("♠A ♠K ♠Q\n♥Q ♥A ♥K\n♦K ♦Q ♦A", ["5:AKQ.-.-.- 3:-.AKQ.-.-", "5:A.Q.K.- 3:K.A.Q.-"]),
        ("5:♠A K Q♥ 3:789S 2:789H", ["spades", "hearts", "'K'"]),
        ("A... K... Q... trump:S trump:dil", ["'S'", "'dil'"]),
    ],
)
def test_what_has_two_readings_is_refused_with_both(typed, readings):
    with pytest.raises(ttf.InputError) as refusal:
        ttf.position(typed)
    assert all(reading in str(refusal.value) for reading in readings)


def test_an_x_is_the_lowest_free_card_and_the_answer_says_which(cli):
    found = cli("solve", "5:♠Ax 3:♠Kx 2:♠8T trump:S", "--json").json
    assert found["position"].startswith("5:A7.-.-.- 3:K9.-.-.- 2:T8.-.-.-")
    assert found["notes"] == ["The x of seat 5 became 7S.", "The x of seat 3 became 9S."]
    assert "became 7S" in cli("solve", "5:♠Ax 3:♠KQ 2:♠JT").out
    assert "became 8S" in cli("solve", "5:♠Ax 3:♠KQ 2:♠JT", "--rules", "wikipedia").out
    assert "became 7H and 8H" in cli("deal", "--fix", "5:.xx..").err
    assert "became 8D" in cli("rules", "returns", "--hand", "AKQ9.A8.Kx.T9", "--pulled", "KH").err
    assert "Too few spades" in cli("solve", "5:♠Axx 3:♠KQ9 2:♠JT8").err


@pytest.mark.parametrize("word", ["♥nonsense", "Spdaes", "ikkaa", "Ay", "11h", "हुकुमम"])
def test_an_error_quotes_what_was_typed(word):
    for text in (
        f"5:♠A {word} 3:♠K 2:♠Q",
        f"A... K... Q... trump:{word}",
        f"A... K... Q... lead:{word}",
    ):
        with pytest.raises(ttf.InputError) as refusal:
            ttf.position(text)
        assert repr(word) in str(refusal.value)


SHORT = "5:A.-.J.- 3:J.-.A.- 2:Q.Q.-.- trump:S"


@pytest.mark.parametrize(
    "played",
    [
        "5: AS 2: QS 3: JS",
        "1. AS QS JS",
        "9) A♠ Q♠ J♠",
        "Trick 1: A AS, C QS, B JS. A wins it.",
        "Trick 1: Raja Dil AS, King QS, AS JS. Raja Dil wins it.",
        "Seat 5 leads the ace of spades, seat 2 plays hukum ki begum, seat 3 plays J♠",
        '["AS", "QS", "JS"]',
        "AS QS JS (seat 5 wins)",
    ],
)
def test_a_trick_as_people_write_it(played):
    assert [step.choice for step in ttf.review(SHORT, played).steps] == ["AS", "QS", "JS"]


@pytest.mark.parametrize(
    ("played", "message"),
    [
        ("AS JS QS", r"Seat 3 holds it, and the order of play is 5, 2, 3\..*--rules pagat"),
        ("3: AS", "gives AS to seat 3"),
        ("AS QS JS (seat 2 wins)", "seat 5 wins it"),
        ("AS xS", "x stands only in a hand"),
    ],
)
def test_a_line_that_does_not_fit_says_why(cli, played, message):
    assert re.search(message, cli("review", SHORT, "--played", played).err)

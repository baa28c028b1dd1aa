import contextlib
import io

import pytest
from generators import DEAL
from hypothesis import given, settings
from hypothesis import strategies as st

import threetwofive as ttf
from threetwofive.engine.position_files import entries_in

pytestmark = pytest.mark.filterwarnings("ignore:Columns not used")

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
        (CLEAN.replace("AKQ9", "AKQ4"), "4S is not in the pack"),
        (CLEAN.replace("AKQ9", "AKQ"), "uneven: seat 5 has 9 cards"),
        (CLEAN.replace("AKQ9.", "AKQ9"), "has 3 suits"),
        (CLEAN.replace("AKQ9", "AKQX"), "'X' is not a rank"),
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


def read(data):
    return [(line, str(ttf.position(text))) for line, text in entries_in(io.BytesIO(data))]


def test_a_file_of_lines_and_blocks():
    block = DEAL.replace(" ", "\n") + "\ntrump:H # a comment"
    text = f"# Deals\n\n{CLEAN}\n{block}\n{block}\n\n{OTHERS} trump:H\n{ENDING}"
    assert read(text.encode()) == [(3, CLEAN), (4, CLEAN), (8, CLEAN), (13, CLEAN), (14, ENDING)]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_spreadsheet(delimiter, encoding):
    rows = [
        ["Café night", "", ""],
        ["Note", "Seat 5", "three", "Dealer", "Trump", "lead", "won", "trick"],
        ['"two\r\nlines"', *(hand[2:] for hand in DEAL.split()), "hearts", "", "", ""],
        [""] * 8,
        ["", "T.-.A9.T98", "9.9.KJ8.K", "KQ.J7.QT.A", "C", "3.0", '"1,2,0"', '"QC,JC"'],
    ]
    data = "\r\n".join(map(delimiter.join, rows)).encode(encoding)
    assert read(data) == [(3, CLEAN), (6, ENDING)]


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


@settings(max_examples=300)
@given(st.sampled_from([b"", b"5,3,2,trump\n"]), JUNK.map(str.encode) | st.binary())
def test_a_junk_file_gives_entries_in_order_or_a_clean_error(header, data):
    lines = []
    with contextlib.suppress(ttf.InputError):
        lines.extend(entry.line for entry in entries_in(io.BytesIO(header + data)))
    assert lines == sorted(set(lines))


@pytest.mark.parametrize("stray", ["hearts", "H", "S"])
def test_a_suit_after_a_dotted_hand_is_not_read_into_it(stray):
    with pytest.raises(ttf.InputError, match="A trump needs its label"):
        ttf.position(f"5:A..K. 3:K..Q. 2:9..J. {stray}")


@pytest.mark.parametrize(
    "text",
    [
        "# Positions\n# 5,3,2,trump\n5:AK.T.. 3:Q.98.. 2:J..AK. trump:S lead:3 # easy",
        "5:\n♠ A K\n♥ 10\n3:\n♠ Q\n♥ 9 8\n2:\n♠ J\n♦ A K\ntrump: S\nlead: 3",
        "#,5,3,2,Trump suit,First lead\n#1,AK.T..,Q.98..,J..AK.,S,3",
        '{"position": "5:AK.T.. 3:Q.98.. 2:J..AK. trump:S lead:3", "rules": "playmore"}',
    ],
)
def test_more_ways_to_write_a_file(text, tmp_path):
    (path := tmp_path / "positions").write_text(text, encoding="utf-8")
    (solution,) = ttf.solve_many(path)
    assert str(solution.position) == "5:AK.T.-.- 3:Q.98.-.- 2:J.-.AK.- trump:S lead:3"


def test_a_column_meant_as_a_field_is_not_dropped_in_silence():
    with pytest.raises(ttf.InputError, match="Did you mean trump"):
        read(b"5,3,2,trmup\nA...,K...,Q...,S")
    with pytest.warns(UserWarning, match="not used: 'who leads'"):
        read(b"5,3,2,who leads\nA...,K...,Q...,3")

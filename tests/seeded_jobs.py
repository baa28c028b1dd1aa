"""Seeded work whose results are pinned. It needs only the package, so a browser can run it too."""

import json
from hashlib import sha256

import threetwofive as ttf

JOBS = {
    "deal": lambda: list(ttf.deal(3, seed=1).to_json()),
    "claims": lambda: [
        list(ttf.deal(3, where="held(5, aces) == 3", cards=6, seed=1).to_json()),
        list(ttf.deal(3, where="guaranteed(3) > 4", trump="S", seed=1).to_json()),
        ttf.odds("guaranteed(5)", trump="S", work=1, seed=1).to_json(),
        ttf.prove("guaranteed(5) >= 5", given="held(5, trumps) >= 6").to_json(),
    ],
    "simple": lambda: [ttf.play("simple", seed=seed).record.moves for seed in range(12)],
    "random": lambda: ttf.play("random", seed=4, rules="wikipedia").record.moves,
    "sampling": lambda: (
        ttf.play("sampling", seed=4, rules=ttf.rules("kitty", end="deals:1")).record.moves
    ),
    "trained": lambda: [ttf.play(seed=4, rules=r).record.moves for r in ("wikipedia", "kitty")],
    "advise": lambda: [
        ttf.advise("trump", "AKQ.9.8.", samples=4, seed=1).to_json(),
        ttf.advise(
            "card", "JT7.KQT.A98.K", trump="S", played="KD QD", samples=50, seed=1
        ).to_json(),
    ],
    "deals": lambda: ttf.compare("playmore", "ways-to-play", deals=12, seed=1, jobs=1).to_json(),
    "matches": lambda: ttf.compare(
        vary="keep=0/2", matches=3, players="simple", seed=1, jobs=1
    ).to_json(),
    "puzzles": lambda: ttf.puzzles(3, cards=4, seed=1).to_json(),
    "stuck": lambda: ttf.check(ttf.rules(keep=3)).to_json(),
    "undecided": lambda: ttf.check(ttf.rules(decline="highest-of-next", quotas="5,3,3")).to_json(),
    "differ": lambda: ttf.differ(ttf.rules(must_beat=True, keep=1), "wikipedia").to_json(),
}
#: These are not pinned, but held equal between two builds. They reach more of the work on arrays.
MORE_JOBS = {
    "reviews": lambda: [
        ttf.review(ttf.play(seed=2, rules=ttf.rules(name, end=end)).record, jobs=1).to_json()
        for name, end in (("gnsharma", "deals:2"), ("kitty", "deals:1"))
    ],
    "early advice": lambda: [
        ttf.advise("trump", "AKQ.9.8.", rules="ways-to-play", samples=40, seed=1).to_json(),
        ttf.advise(
            "card", "AKQ9.A8.KJ.T9", declined=True, trump="S", rules="ways-to-play", seed=1
        ).to_json(),
        ttf.advise(
            "return", "AKQ9.A8.KJ.T9", trump="S", pulled="AC", from_="3", samples=50, seed=1
        ).to_json(),
        ttf.advise("card", "AK.A..A", seat=5, trump="S", won="3,2,1", seed=1).to_json(),
    ],
    "studies": lambda: ttf.compare(
        "playmore", "wikipedia", "gnsharma", "kitty", matches=12, seed=1, jobs=1
    ).to_json(),
    "other puzzles": lambda: [
        ttf.puzzles(2, hands="hidden", seed=1).to_json(),
        ttf.puzzles(4, kind=["trump", "return", "counting", "rules"], seed=1).to_json(),
    ],
}


def digest_of(job):
    """Figures are compared to six digits, since numerical libraries differ in the last few."""
    plain = json.loads(
        json.dumps((JOBS | MORE_JOBS)[job]()), parse_float=lambda text: f"{float(text):z.6f}"
    )
    return sha256(json.dumps(plain).encode()).hexdigest()[:16]


def all_digests():
    return {job: digest_of(job) for job in JOBS}

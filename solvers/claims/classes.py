"""Classes of deals, many at a time.

The pack is cut into *cells* of cards that nothing tells apart. A class is one deal and some pinned
cards. It stands for every deal with those cards in the same hands, and with as many cards of each
cell in each hand.
"""

from collections.abc import Iterable, Sequence
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np

from threetwofive.spec.array_logic import ARRAYS, WAYS, Numbers
from threetwofive.spec.cards import CARDS, CardSet

#: The three seats by slot, and then nobody: the cards that are not dealt.
HOLDERS, NOBODY = 4, 3
_FROM_THE_ACES = [card.bit for card in sorted(CARDS, key=lambda card: -card.rank)]


def ways_to_share(counts: Iterable[int]) -> int:
    sizes = list(counts)
    return factorial(sum(sizes)) // prod(map(factorial, sizes))


def bits_of(cards: CardSet) -> list[CardSet]:
    """From the highest down."""
    return [card.bit for card in reversed(CARDS) if card.bit & cards]


def shared_out(cards: Numbers, counts: Numbers, index: Numbers) -> tuple[Numbers, Numbers]:
    """The way that an index names to give each holder so many of the cards, and the rest of it."""
    counts, so_far = counts.copy(), counts.cumsum(axis=0)
    ways = WAYS[so_far[1:], counts[1:]].prod(axis=0)
    rest, index = np.divmod(index, ways)
    hands, left = np.zeros(counts.shape, np.int64), np.maximum(so_far[-1], 1)
    takers = np.flatnonzero(counts.any(axis=1)).tolist()
    for bit in bits_of(int(np.bitwise_or.reduce(cards))):
        is_in = is_left = cards & bit != 0
        for holder in takers:
            share = ways * counts[holder] // left
            takes = is_left & (index < share)
            is_left = is_left ^ takes
            index -= share * is_left
            ways = np.where(takes, share, ways)
            hands[holder] += np.int64(bit) * takes
            counts[holder] -= takes
        left = np.maximum(left - is_in, 1)
    return hands, rest


class Classes(NamedTuple):
    hands: Numbers  # By holder and class.
    pinned: Numbers
    deals: Numbers  # How many each stands for.

    @property
    def size(self) -> int:
        return len(self.deals)

    def only(self, chosen: Any) -> "Classes":
        return Classes(self.hands[:, chosen], self.pinned[chosen], self.deals[chosen])

    def members(self, cells: Sequence[CardSet], index: Numbers) -> tuple[Numbers, Numbers]:
        """The deal that an index names in each class, and the rest of the index."""
        hands = self.hands & self.pinned
        for cell in cells:
            loose = cell & ~self.pinned
            more, index = shared_out(loose, ARRAYS.size(self.hands & loose), index)
            hands |= more
        return hands, index

    def split(self, cells: Sequence[CardSet], deciding: Numbers) -> tuple["Classes", "Classes"]:
        """The part of each class that has its deciding cards where its own deal has, and the rest.

        The rest is a class for each first card at which a deal may differ, and each other holder.
        """
        pinned, deals = self.pinned.copy(), self.deals.copy()
        others, parents = [self.only(slice(0))], [np.arange(0)]
        for bit in _FROM_THE_ACES:
            if not len(cases := np.flatnonzero(deciding & ~pinned & bit)):
                continue
            cell = next(each for each in cells if each & bit)
            hands = self.hands[:, cases]
            loose = hands & cell & ~pinned[cases]
            counts, is_holder = ARRAYS.size(loose), hands & bit != 0
            shares = deals[cases] * counts // counts.sum(axis=0)
            pinned[cases] |= bit
            deals[cases] = (shares * is_holder).sum(axis=0)
            holders, at = np.nonzero(shares * ~is_holder)
            swap = bit | 1 << np.frexp(loose[holders, at])[1].astype(np.int64) - 1
            swapped = hands[:, at] ^ swap * (hands[:, at] & swap != 0)
            others.append(Classes(swapped, pinned[cases[at]], shares[holders, at]))
            parents.append(cases[at])
        # Those of one parent stay together, since the search's cache then serves them all.
        rest = gathered(others).only(np.argsort(np.concatenate(parents), kind="stable"))
        return Classes(self.hands, pinned, deals), rest


def gathered(batches: Sequence[Classes]) -> Classes:
    return Classes(*(np.concatenate(each, axis=-1) for each in zip(*batches, strict=True)))

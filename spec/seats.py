"""The three seats, and values kept seat by seat."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias, TypeVar

from threetwofive.spec.cards import HAND_SIZE, Label

T_co = TypeVar("T_co", covariant=True)

#: Tricks of seats 5, 3 and 2, in that order.
Split: TypeAlias = tuple[int, ...]


class Seat(Label):
    """A seat, named after its standard quota. Seat 5 names trump and seat 2 deals."""

    FIVE = "5"
    THREE = "3"
    TWO = "2"

    def __init__(self, name: str) -> None:
        self.slot = "532".index(name)


SEATS = tuple(Seat)
SPLITS: tuple[Split, ...] = tuple(
    (five, three, HAND_SIZE - five - three)
    for five in range(HAND_SIZE + 1)
    for three in range(HAND_SIZE + 1 - five)
)
_SLOTS: dict[object, int] = {key: seat.slot for seat in SEATS for key in (seat, int(seat))}


class PerSeat(Mapping[Seat, T_co]):
    """One value a seat, immutable. `tricks["5"]` and `tricks[5]` are the same."""

    __slots__ = ("in_order",)

    def __init__(self, values: Iterable[T_co]) -> None:
        self.in_order = tuple(values)

    def __getitem__(self, seat: Seat | str | int) -> T_co:
        return self.in_order[_SLOTS[seat]]

    def __iter__(self) -> Iterator[Seat]:
        return iter(SEATS)

    def __len__(self) -> int:
        return len(SEATS)

    def __hash__(self) -> int:
        return hash(self.in_order)

    def __repr__(self) -> str:
        return repr(self.to_json())

    def to_json(self) -> dict[str, T_co]:
        five, three, two = self.in_order
        return {"5": five, "3": three, "2": two}

"""The open question as it is drawn: a band for each warband and cause, and in it a group for each number."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from wavering.companion.activations import SPARED, UNMARKED
from wavering.companion.record.position import Position
from wavering.companion.views.needs import Need, needs
from wavering.companion.walk.questions import Row, title_of
from wavering.model.roster import stem

_LINES_ON_A_PHONE = 11  # of buttons and headings
_ROOMY = 7  # so many lines leave room to spare
_NAMES_A_LINE = 3  # a bare number takes half the room of a name
_UNMARKED_NOTE = (
    "Not marked as activated. Spare only one who has had the damage already, or who went before it was due."
)


class Chip(NamedTuple):
    """A fighter's button. After "Zombie 1", the next shows just its "2" if room is short."""

    row: Row
    implied: str
    label: str


class Group(NamedTuple):
    chips: list[Chip]
    needs: list[Need]

    @property
    def row(self) -> Row:
        return self.chips[0].row

    @property
    def beside(self) -> list[Need]:
        """One that takes several distances is shown only if nothing simpler brings the same."""
        shown = [need for need in self.needs if not need.combined]
        for need in self.needs:
            shown += [need] * all((need.number, need.also) != (other.number, other.also) for other in shown)
        return shown[1:]

    @property
    def distinct(self) -> list[Need]:
        """Three who lend the same number need it shown only once."""
        return list({(need.lent, need.number, need.also): need for need in self.beside}.values())

    def numbers_after(self, index: int) -> int:
        """How many bare numbers follow this name, and so should share its line."""
        following = () if self.chips[index].implied else self.chips[index + 1 :]
        return len(list(takewhile(lambda chip: chip.implied, following)))

    @property
    def lines(self) -> int:
        return ceil(sum(0.5 if chip.implied else 1 for chip in self.chips) / _NAMES_A_LINE)


@dataclass
class Band:
    side: int | None
    groups: list[Group]
    folded: bool = False

    @property
    def row(self) -> Row:
        return self.groups[0].row

    @property
    def rows(self) -> list[Row]:
        return [chip.row for group in self.groups for chip in group.chips]

    @property
    def legend(self) -> list[Need]:
        """What the small numbers mean, said once for the whole band."""
        beside = (need for group in self.groups for need in group.beside)
        return list({(need.lent, need.where): need for need in beside}.values())


class Asked(NamedTuple):
    title: str
    hint: str
    lone: bool  # one compulsory row, which a single tap can answer
    bands: list[Band]
    note: str = ""  # what comes of the answer, if its words leave that out
    lead: str = ""  # a lone check's words, if the row's own would put it backwards
    answers: tuple[str, str] = ("No", "Yes")  # to a lone check


def asked(position: Position, rows: Sequence[Row], entries: Mapping[str, str]) -> Asked:
    clock, sides = position.clock, {roster.name: side for side, roster in enumerate(position.rosters)}
    rows = _as_they_were_rolled(rows)
    for crowded in (False, True):  # names are whole while they fit
        bands = [
            Band(sides.get(some[0].warband), [_group(alike, crowded) for alike in _by_number(some)])
            for some in _by_cause(rows)
        ]
        if sum(1 + sum(group.lines for group in band.groups) for band in bands) <= _ROOMY:
            break
    _fold(bands, {field.rpartition(":")[0] for field, value in entries.items() if value})
    lone = len(rows) == 1 and rows[0].certain
    hints = (phase.hint for phase in position.game.turn.walked if phase.key == clock.phase)
    hint = "" if clock.detour or clock.answers else next(hints, "")
    found = Asked(title_of(position, rows), hint, lone, bands)
    if clock.asking != UNMARKED or not rows:
        return found
    lead = rows[0].why.replace(SPARED, "still owes the")
    return found._replace(note=_UNMARKED_NOTE, lead=lead, answers=("Takes it now", "Spared"))


def _as_they_were_rolled(rows: Sequence[Row]) -> list[Row]:
    """Checks that follow some tests keep the order in which those tests were shown."""
    tests = [row.about for row in rows if row.about]
    shown = [test.key for some in _by_cause(tests) for alike in _by_number(some) for test in alike]
    return sorted(rows, key=lambda row: shown.index(row.about.key) if row.about else 0)


def _sorted_by(rows: Iterable[Row], key: Callable[[Row], Hashable]) -> list[list[Row]]:
    alike: dict[Hashable, list[Row]] = {}
    for row in rows:
        alike.setdefault(key(row), []).append(row)
    return list(alike.values())


def _by_cause(rows: Iterable[Row]) -> list[list[Row]]:
    return _sorted_by(rows, lambda row: (row.warband, row.why, row.certain))


def _by_number(rows: Iterable[Row]) -> list[list[Row]]:
    """Those who need the same, the bravest first."""

    def hardness(alike: list[Row]) -> int:
        if not (test := alike[0].test):
            return 0
        return test.morale_stat.number(test.fighter) * (1 if test.morale_stat.roll_high else -1)

    return sorted(_sorted_by(rows, _numbers), key=hardness)


def _numbers(row: Row) -> Hashable:
    return row.test and (row.needs, row.tap, row.test.if_failed.words)


def _group(rows: Sequence[Row], crowded: bool) -> Group:
    chips = []
    for before, row in zip((None, *rows), rows, strict=False):
        follows = crowded and before is not None and row.nth == 1 and stem(before.who) == stem(row.who) != row.who
        implied = row.who[: row.who.rsplit(" (", 1)[0].rfind(" ") + 1] if follows else ""
        chips.append(Chip(row, implied, row.who.removeprefix(implied)))
    return Group(chips, needs(rows[0].test, again=rows[0].tap == "failed") if rows[0].test else [])


def _fold(bands: Sequence[Band], begun: set[str]) -> None:
    """Those that would run off a phone's screen wait behind their headings, unless someone in them must answer."""
    room = _LINES_ON_A_PHONE - len(bands)
    for band in bands:
        lines = sum(group.lines for group in band.groups)
        optional = not any(row.certain or row.problem or row.key in begun for row in band.rows)
        band.folded = optional and lines > room and band is not bands[0]
        room -= 0 if band.folded else lines

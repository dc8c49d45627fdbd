"""Takes records from a file into the store, so that each is there once and nothing newer is lost."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from wavering.model.words import counted, listing
from wavering.store.club_rules import Rulesets
from wavering.store.database import unguessable
from wavering.store.incoming import Incoming, checked
from wavering.store.records import APART, CALLED, HOST, KINDS, Listing, now
from wavering.store.replay import Damaged, replay
from wavering.store.shelf import Shelf
from wavering.store.store import Store

INHERITED = "1-"  # opens the id of an event from format 1, which was made from its content
_TELLING = 4  # events: before the battle has begun, any two of format 1 may open alike
_MOST_NAMED = 8

Outcome = Literal["added", "updated", "same", "older", "both", "back", "mended", "damaged"]
_WORDS: dict[Outcome, str] = {
    "added": "Added",
    "updated": "Brought up to date",
    "back": "Brought back from the bin",
    "mended": "Mended from the file's copy",
    "both": "Changed both here and in the file, so both copies are kept",
    "older": "Left alone, as the copy here is newer",
    "same": "Here already",
    "damaged": "Damaged, and set aside",
}


@dataclass
class Report:
    owner: str  # who restored it
    outcomes: list[tuple[Outcome, Listing]] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)  # from what, and to what

    def lines(self) -> list[str]:
        said = []
        for outcome, words in _WORDS.items():
            if those := [each for how, each in self.outcomes if how == outcome]:
                kinds = [each.kind for each in those]
                numbers = listing(counted(kinds.count(kind), *CALLED[kind]) for kind in sorted(set(kinds)))
                named = outcome != "same" and (len(those) <= _MOST_NAMED or outcome in ("both", "damaged"))
                said.append(
                    f"{words}: {numbers}" + (f" ({'; '.join(each.title for each in those)})." if named else ".")
                )
        said += [f"Another is called {old}, so the file's is here as {new}." for old, new in self.renamed]
        theirs = [how for how, each in self.outcomes if each.kind == "warband" and each.owner != self.owner]
        if theirs:
            said.append(f"Members' shelves hold {counted(len(theirs), 'warband')} of the file's.")
        return said or ["The file has nothing in it."]

    def to_json(self) -> dict[str, list[dict[str, str]]]:
        return {
            outcome: [{"id": x.id, "kind": x.kind, "title": x.title} for how, x in self.outcomes if how == outcome]
            for outcome in _WORDS
        }


def restore(store: Store, records: Iterable[Incoming], owner: str = HOST) -> Report:
    """All of them, or none. Only the host may restore what is another's."""
    report = Report(owner)
    with store.database.writing():
        here = [each for kind in KINDS for each in store.listings(kind, None)]
        ids = {each.id: _shared(store.event_ids(each.id)) for each in here}
        incoming = [Incoming(_settled(each, owner, place), events) for place, (each, events) in enumerate(records)]
        bare = list(map(_bare, incoming))
        pairs = _paired(bare, here, ids, owner)
        for number, record in enumerate(incoming):
            twin = pairs.get(number)
            report.outcomes.append(
                _merge(store, bare[number], twin, ids[twin.id]) if twin else _add(store, record, here, ids)
            )
        _tell_apart(store, report)
    return report


def named_apart(store: Store, listing: Listing) -> str:
    """Give a warband or a club's rules a new name, if its owner has another of that name. Returns its name."""
    others = (each for each in store.listings(listing.kind, listing.owner) if each.id != listing.id)
    if listing.kind != "battle" and any(each.title.casefold() == listing.title.casefold() for each in others):
        with suppress(Damaged):
            return (Shelf if listing.kind == "warband" else Rulesets)(store, listing.owner).name_apart(listing)
    return listing.title


def _tell_apart(store: Store, report: Report) -> None:
    """What was here keeps its name. Of two in the file, the first does, which is the latest."""
    for place, (how, each) in reversed(list(enumerate(report.outcomes))):
        came = how not in ("same", "older", "damaged") and not each.deleted and each.kind != "battle"
        if came and (name := named_apart(store, each)) != each.title:
            report.outcomes[place] = how, each._replace(title=name)
            report.renamed.insert(0, (each.title, name))


def _shared(ids: list[str]) -> list[str]:
    """Without the last events, if they only named it apart. That is no change which another copy should have."""
    return ids[: max((number for number, key in enumerate(ids, 1) if not key.startswith(APART)), default=1)]


def _bare(record: Incoming) -> Incoming:
    shared = len(_shared([event.id for event in record.events]))
    return checked(record.listing, record.events[:shared]) if shared < len(record.events) else record


def foreseen(store: Store, record: Incoming, owner: str) -> Outcome:
    """What restoring it would do."""
    with store.database.trying():
        return restore(store, [record], owner).outcomes[0][0]


def _settled(new: Listing, owner: str, place: int) -> Listing:
    """A file of format 1 has no dates, but it lists the latest battle first."""
    date = new.played or now(less_seconds=place)
    whose = new.owner if new.owner and owner == HOST else owner
    return new._replace(owner=whose, started=new.started or date, played=date)


def _may_change(owner: str, new: Listing, old: Listing) -> bool:
    """Besides its owner, a battle is open to the host, and to whoever has its id, which is its link."""
    return old.owner == new.owner or (
        new.kind == "battle" and (owner == HOST or (old.id == new.id and not old.deleted))
    )


def _paired(incoming: list[Incoming], here: list[Listing], ids: dict[str, list[str]], owner: str) -> dict[int, Listing]:
    """Each record's copy here: one whose events are the start of its own, or the other way round."""
    opening: dict[tuple[str, tuple[str, ...]], list[Listing]] = {}
    for each in here:
        opening.setdefault((each.kind, tuple(ids[each.id][:1])), []).append(each)
    fits = []
    for number, (new, events) in enumerate(incoming):
        theirs = [event.id for event in events]
        for old in opening.get((new.kind, tuple(theirs[:1])), ()):
            ours, same_id = ids[old.id], old.id == new.id
            shared = min(len(ours), len(theirs))
            telling = same_id or ours == theirs or shared >= _TELLING or not theirs[0].startswith(INHERITED)
            if _may_change(owner, new, old) and ours[:shared] == theirs[:shared]:
                unlike = ours != theirs, not same_id, old.owner != new.owner, bool(old.deleted) != new.deleted
                rank = *unlike, abs(len(ours) - len(theirs))
                fits += [(rank, number, old)] if telling or new.kind != "battle" else []
    pairs: dict[int, Listing] = {}
    claimed: set[str] = set()
    for _, number, old in sorted(fits, key=lambda fit: fit[:2]):
        if number not in pairs and old.id not in claimed:
            pairs[number] = old
            claimed.add(old.id)
    for _, number, old in fits:  # an older copy needs no place of its own
        if len(ids[old.id]) > len(incoming[number].events) and not ids[old.id][0].startswith(INHERITED):
            pairs.setdefault(number, old)
    return pairs


def _add(store: Store, record: Incoming, here: list[Listing], ids: dict[str, list[str]]) -> tuple[Outcome, Listing]:
    new, first = record.listing, [event.id for event in record.events[:1]]
    free = len(new.id) >= 12 and not store.listing(new.id)  # a short one could be guessed
    forks = any(_is_fork(new, first, old, ids[old.id][:1]) for old in here if not old.deleted)
    store.save(new := new._replace(id=new.id if free else unguessable()), 0, record.events)
    return "damaged" if new.damaged else "both" if forks else "added", new


def _is_fork(new: Listing, first: list[str], old: Listing, olds_first: list[str]) -> bool:
    """Whether the two were once one. Format 1 knew a warband by its name, and a battle not at all."""
    if old.id == new.id or (old.kind, old.owner) != (new.kind, new.owner):
        return old.id == new.id
    if all(key.startswith(INHERITED) for key in (*first, *olds_first)):
        return new.kind == "warband" and (old.game, old.title) == (new.game, new.title)
    return first == olds_first


def _merge(store: Store, record: Incoming, old: Listing, ours: list[str]) -> tuple[Outcome, Listing]:
    new, old = record.listing, store.listing(old.id) or old
    if new.damaged and len(record.events) > len(ours) and not _is_damaged(store, old):
        return _add(store, record, [], {})
    if new.damaged and len(record.events) == len(ours) and _is_damaged(store, old):
        return "damaged", old
    outcome: Outcome = "same" if len(record.events) == len(ours) else "older"
    if not new.damaged and _is_damaged(store, old):
        events = [*record.events, *store.events(old.id, after=len(record.events))]
        store.forget(old.id)
        store.save(old := old._replace(title=new.title, stage=new.stage), 0, events)
        old = old._replace(damaged=_is_damaged(store, old))
        outcome = "damaged" if old.damaged else "mended"
    elif len(record.events) > len(ours):
        old = old._replace(title=new.title, stage=new.stage, played=new.played, damaged=new.damaged)
        store.cut_back(old.id, len(ours))  # it is named apart afresh, if it still needs to be
        store.save(old, len(ours), record.events[len(ours) :])
        outcome = "updated"
    if old.deleted and not new.deleted:
        old, outcome = old._replace(deleted=False), "back"
    store.save(old)
    return outcome, old


def _is_damaged(store: Store, listing: Listing) -> bool:
    try:
        replay(listing, store.events(listing.id))
    except Damaged:
        return True
    return False

"""The club rules that one player may play by: that player's own, and the host's, which are the whole club's."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from wavering.catalogue import playing
from wavering.companion.club_history import RulesHistory, RulesVersion
from wavering.companion.entries import unused
from wavering.companion.record.ids import new_id
from wavering.model.faults import BadInput, Fault
from wavering.model.roster import Roster
from wavering.rosters.reader import parse_roster
from wavering.situations.club_rules import ClubRules
from wavering.store import codec
from wavering.store.database import unguessable
from wavering.store.records import APART, HOST, Listing
from wavering.store.store import Store, usable


class KeptRules(NamedTuple):
    listing: Listing
    history: RulesHistory

    @property
    def now(self) -> ClubRules:
        return self.history.now


class Rulesets:
    def __init__(self, store: Store, owner: str) -> None:
        self._store, self._owner = store, owner
        self._owners = dict.fromkeys((owner, HOST))

    def all(self, game: str | None = None) -> list[KeptRules]:
        """Those that can be used, for one game or for any. The player's own come first, and of those the latest."""
        listings = (each for owner in self._owners for each in self._store.listings("ruleset", owner))
        wanted = (listing for listing in listings if game in (None, listing.game))
        return [KeptRules(*each) for each in usable(wanted, self._store.rules)]

    def get(self, key: str) -> KeptRules:
        listing = self._store.asked_for(key, "ruleset", self._owners, "Those rules are not kept here.")
        return KeptRules(listing, self._store.rules(listing))

    def read_roster(self, content: bytes, game: str | None, warband: str | None = None) -> Roster:
        """With the first of these rules whose lists it uses, or else by the book."""
        for played in (kept.now.played for kept in self.all(game) if kept.now.lists):
            with suppress(BadInput), playing(played):
                if (
                    roster := played.claiming(parse_roster(content, game, warband))
                ).club_lists and roster.game == played.name:
                    return roster
        return parse_roster(content, game, warband)

    def same_as(self, rules: ClubRules) -> KeptRules | None:
        return next((kept for kept in self.all(rules.game) if kept.now == rules), None)

    def namesake(self, rules: ClubRules) -> KeptRules | None:
        """The player's own rules of which these would be a newer version."""
        own = (kept for kept in self.all(rules.game) if kept.listing.owner == self._owner)
        return next((kept for kept in own if kept.now.name.casefold() == rules.name.casefold()), None)

    def keep(self, rules: ClubRules, beside: bool = False) -> KeptRules:
        """They become the newest version of their namesake, or with `beside` take another name. None is kept twice."""
        if same := self.same_as(rules):
            return same
        if (old := self.namesake(rules)) and not beside:
            return self.change(old, rules)
        if old:
            others = self.all(rules.game)
            if twin := next((kept for kept in others if _is_copy(kept.now, rules)), None):
                return twin
            rules = rules.called(unused(rules.name, [rules.name, *(kept.now.name for kept in others)]))
        # Copies that were handed round begin alike, so that one phone's backup does not double them on another.
        first = sha256(codec.dumps(replace(rules, written="")).encode()).hexdigest()[:12]
        listing = Listing(unguessable(), "ruleset", self._owner, rules.game)
        self._store.record(listing, RulesVersion(rules, id=first))
        return self.get(listing.id)

    def name_apart(self, listing: Listing) -> str:
        """Give the rules a new name if others have their own. Returns the name that they then have."""
        kept = self.get(listing.id)
        own = (each for each in self.all(listing.game) if each.listing.owner == self._owner)
        others = [each.now.name for each in own if each.listing.id != listing.id]
        if kept.now.name.casefold() in map(str.casefold, others):
            renamed = kept.now.called(unused(kept.now.name, [kept.now.name, *others]))
            self._store.record(kept.listing, RulesVersion(renamed, id=APART + new_id()))
            return renamed.name
        return kept.now.name

    def change(self, old: KeptRules, rules: ClubRules) -> KeptRules:
        if old.listing.owner != self._owner:
            raise BadInput(Fault("", "Only the host may change the club's rules.", ""))
        if rules != old.now:
            self._store.record(old.listing, RulesVersion(rules))
        return self.get(old.listing.id)


def _is_copy(kept: ClubRules, rules: ClubRules) -> bool:
    return kept.name.startswith(rules.name) and kept == rules.called(kept.name)

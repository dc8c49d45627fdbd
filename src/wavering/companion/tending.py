"""What a player can do to a kept warband."""

from collections.abc import Callable
from dataclasses import replace

from wavering.companion.actions.context import refuse
from wavering.companion.entries import edited, given_roster, recruits
from wavering.companion.reimport import updated
from wavering.companion.shelf import Kept, possible_leaders
from wavering.core.form import Form
from wavering.core.roster import Entry, Role
from wavering.rosters.enrol import check_size


def _named(kept: Kept, form: Form) -> Entry:
    entries = {entry.name: entry for entry in kept.roster.fighters}
    name = form.one_of("fighter", entries)
    form.finish()
    return entries[name] if name else refuse("Give a fighter.")


def heirs(kept: Kept) -> list[str]:
    """Those whom the player may now name as leader."""
    if kept.fallen and not kept.roster.leaders:
        succession = kept.succession()
        return [succession.leader] if succession.leader else [*succession.candidates]
    return possible_leaders(kept.game, kept.roster)


def lead(kept: Kept, form: Form) -> Kept:
    entry = _named(kept, form)
    return kept.led_by(entry.name) if entry.name in heirs(kept) else refuse(f"{entry.name} may not lead.")


def edit(kept: Kept, form: Form) -> Kept:
    old = _named(kept, form)
    new = replace(edited(form, kept.game, old), name=form.text("name") or old.name)
    fighters = tuple(new if entry is old else entry for entry in kept.roster.fighters)
    if len({entry.name for entry in fighters}) < len(fighters):
        refuse(f"There is a {new.name} already.", "Pick another name.")
    return replace(kept, roster=replace(kept.roster, fighters=fighters))


def bury(kept: Kept, form: Form) -> Kept:
    return kept.burying(_named(kept, form).name)


def add(kept: Kept, form: Form) -> Kept:
    for recruit in recruits(form, kept.game, kept.roster, [entry.name for entry in kept.roster.fighters]):
        kept = kept.recruiting(replace(recruit, role=Role.LEADER) if "rehired" in form else recruit)
    check_size(len(kept.roster.fighters))
    return kept


def upload(kept: Kept, form: Form) -> Kept:
    export = given_roster(form, kept.roster.game)
    if kept.roster.source_id and export.source_id not in ("", kept.roster.source_id):
        refuse(f"That is the export of another warband, {export.name}.", "Add it to the shelf on the front page.")
    return updated(kept, export)


TENDING: dict[str, Callable[[Kept, Form], Kept]] = {act.__name__: act for act in (lead, edit, bury, add, upload)}

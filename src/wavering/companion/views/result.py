"""What the screen after a battle shows of each warband, and the summary that its players copy to their builders."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from wavering.companion.aftermath import Succession, might_lead, successions, verdicts
from wavering.companion.record.position import Position
from wavering.companion.shelf.homecoming import as_played, there_for_the_day
from wavering.companion.views.score import scoreboard
from wavering.kit.injury_roll import Line, Verdict
from wavering.kit.scoring import Verdict as Standing
from wavering.kit.scoring import as_it_stands
from wavering.model.battle import Fighter, Warband
from wavering.model.roster import Entry, Role, Roster
from wavering.model.words import counted, listing


@dataclass(frozen=True)
class Casualty:
    fighter: Fighter
    verdict: Verdict
    feller: str  # his name, if it is known
    fate: str  # if the players have simply stated it
    raised: bool  # in this battle, so he is listed for whoever felled him, and is no loss to the warband

    @property
    def hurt(self) -> bool:
        return self.verdict.entry.injuries != self.fighter.entry.injuries


@dataclass(frozen=True)
class Kept:
    """A side that is on the player's shelf already."""

    key: str
    now: Roster  # as the shelf has it
    then: Roster  # as it stood in the battle when it was kept


@dataclass(frozen=True)
class Afterwards:
    warband: Warband
    casualties: Sequence[Casualty]
    rested: Sequence[Entry]  # those whose injuries kept them out of this battle
    succession: Succession
    kept: Kept | None
    changed: bool  # since it was kept
    in_line: Sequence[Fighter]  # the casualties whom the rules could let lead
    hired: Sequence[str]  # what becomes of each Hired Sword who serves for one battle

    @property
    def losses(self) -> int:
        return sum(not casualty.raised for casualty in self.casualties)

    @property
    def unsettled(self) -> list[Casualty]:
        return [casualty for casualty in self.casualties if casualty.verdict.asked]

    @property
    def to_roll(self) -> list[Casualty]:
        return [each for each in self.casualties if each.verdict.asked and each.verdict.asked.dice]

    @property
    def leader_in_doubt(self) -> Fighter | None:
        return next((each.fighter for each in self.unsettled if each.fighter.role is Role.LEADER), None)

    @property
    def bereaved(self) -> bool:
        return any(each.verdict.dead and each.fighter.role is Role.LEADER for each in self.casualties)

    @property
    def heirs_in_doubt(self) -> list[Fighter]:
        """With the leader dead, those whose rolls may yet change who follows him."""
        return [each.fighter for each in self.unsettled if self.bereaved and each.fighter in self.in_line]


def afterwards(position: Position, kept: Mapping[str, Kept]) -> list[Afterwards]:
    """`kept` is by the warband's id."""
    found, heirs, fates = verdicts(position), successions(position), position.aftermath.fates

    def casualty(fighter: Fighter) -> Casualty:
        feller = position.names.fighter(position.felled_by.get(fighter.id, ""))
        raised = bool((summons := position.game.guide.summons) and fighter.counts_as(summons.trait))
        return Casualty(fighter, found[fighter.id], feller, fates.get(fighter.id, ""), raised)

    def side(warband: Warband, roster: Roster) -> Afterwards:
        home, played = kept.get(roster.id), as_played(position, roster.id)
        fallen, heir = [fighter for fighter in warband.fighters if fighter.is_casualty], heirs[roster.name]
        return Afterwards(
            warband,
            list(map(casualty, fallen)),
            [entry for entry in roster.fighters if entry.games_to_miss and entry.name in roster.absent],
            _since_on_the_shelf(heir, home, played) if home else heir,
            home,
            bool(home and home.then != played),
            [f for f in fallen if f.role is Role.HERO and might_lead(position, roster, f)],
            list(_of_the_hired(position, roster)),
        )

    return [side(*each) for each in zip(position.battle().warbands, position.rosters, strict=True)]


def _of_the_hired(position: Position, roster: Roster) -> Iterator[str]:
    """One who came on the roster is the player's to strike off, as no battle deletes what he has entered."""
    leaving = {entry.id for entry in there_for_the_day(position, roster)}
    for entry in roster.fielded:
        if entry.role is Role.HIRED and position.game.injuries.leaves(entry):
            stays = "but stays on the roster until you take that name off"
            fate = "and does not stay with the warband" if entry.id in leaving else stays
            yield f"{entry.name} is a Hired Sword for this battle only, {fate}."


def _since_on_the_shelf(verdict: Succession, kept: Kept, played: Roster) -> Succession:
    """A choice that was left open is not offered again, once the warband has been given a leader there."""
    if kept.then.leaders or played.leaders or len(kept.now.leaders) != 1:
        return verdict
    if (name := kept.now.leaders[0].name) == verdict.leader:
        return verdict
    return Succession(f"{verdict.words if verdict.leader else ''} On the shelf, {name} now leads.".strip(), name)


def score(position: Position) -> list[str]:
    """The scenario as it ended, which the builders need for wyrdstone and experience."""
    if not (board := scoreboard(position.game.guide.scorings, position.battle())):
        return []
    scoring, tallies = board.scoring, []
    for each in board.scores:
        holders = f" ({listing(holder.name for holder in each.holders)})" if each.holders else ""
        tallies.append(f"{each.warband.name} {each.points}{holders}")
    counts = f" {scoring.counts}: {', '.join(tallies)}." if tallies else ""
    return [f"Scenario: {scoring.title}.{counts}", *(_remarks(position, board.verdict) if board.verdict else ())]


def is_drawn(position: Position) -> bool:
    """By the players' word, or until they give that, by the score as marked."""
    if position.winner or not position.aftermath.undecided:
        return not position.winner
    board = scoreboard(position.game.guide.scorings, position.battle())
    return board is not None and board.verdict == as_it_stands(None)


def _remarks(position: Position, verdict: Standing) -> Iterator[str]:
    """A verdict that names a winner or a draw is given only if the players have ended the battle otherwise."""
    if not (verdict.winner or verdict.due or verdict == as_it_stands(None)):
        yield verdict.words
    elif position.aftermath.ended and not position.aftermath.undecided:
        winner = position.winner and position.names.warband(position.winner)
        if verdict.winner != winner:
            by_score = f"{verdict.winner} would have won" if verdict.winner else "it would have been a draw"
            said = f"named {winner} the winner" if winner else "called it a draw"
            yield f"By the score as marked, {by_score}. The players {said}."


def summary(position: Position, sides: Sequence[Afterwards], round_: int, unsettled: Sequence[str] = ()) -> str:
    nobody = "A draw" if is_drawn(position) else "No winner is named yet"
    winner = f"{position.names.warband(position.winner)} won" if position.winner else nobody
    lines = [f"{position.title} ({position.game.title})", f"{winner}, in round {round_}.", *score(position), *unsettled]
    fellings = [(each.feller, each.fighter.name) for side in sides for each in side.casualties if each.feller]
    for side in sides:
        lines += ["", *_of_a_warband(side, fellings)]
    return "\n".join(lines)


def _of_a_warband(side: Afterwards, fellings: Sequence[tuple[str, str]]) -> Iterator[str]:
    yield f"{side.warband}: {counted(side.losses, 'casualty', 'casualties')}"
    for each in side.casualties:
        lines = [_in_words(line) for line in each.verdict.lines if not line.void]
        more = ["Dead."] * (each.verdict.dead and each.verdict.lines[-1].name != "Dead")
        more += ["Not settled yet."] * bool(each.verdict.asked)
        yield f"- {each.fighter.name}{f', felled by {each.feller}' * bool(each.feller)}: {' '.join(lines + more)}"
    yield from (f"- {entry.name} missed this battle." for entry in side.rested)
    yield from (f"- {words}" for words in side.hired)
    ours = {fighter.name for fighter in side.warband.fighters}
    for name, times in Counter(feller for feller, _ in fellings if feller in ours).most_common():
        yield f"- {name} felled {times}: {listing(victim for feller, victim in fellings if feller == name)}."
    if side.bereaved:
        yield side.succession.words + " That may change with the rolls still to be made." * bool(side.heirs_in_doubt)


def _in_words(line: Line) -> str:
    dice = f" ({''.join(map(str, line.faces))})" if line.faces else ""
    return f"{line.name}{dice}. {line.says}".strip()

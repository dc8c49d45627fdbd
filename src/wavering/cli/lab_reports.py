"""The lab's answers as a player reads them."""

from collections.abc import Iterator
from itertools import groupby

from wavering import Situation
from wavering.cli.reports import warn
from wavering.cli.terminal import Page, bar
from wavering.lab import Club, Holding, Prospects, Replay, Study, Worth, club_digest, conclusion, digest, doubts
from wavering.lab.watching import Turn
from wavering.model.battle import Status
from wavering.model.words import percent

_AROUND = 4  # inches from a fighter, within which a building is drawn
_CELL = 3  # characters to an inch across; a line is an inch high


def _close(page: Page, sections: dict[str, list[str]]) -> None:
    for heading, lines in sections.items():
        page.section(heading, lines, "dim")


def _open(page: Page, concluded: list[str], doubted: list[str]) -> None:
    page.lines(concluded)
    page.section("What could change this", doubted)
    page.line()


def study(played: Study) -> None:
    page, matchup, labels = Page(), played.matchups[played.baseline], digest.labels(played)
    page.line(f"{' against '.join(matchup.names)}: {matchup.rules}", "bold")
    _open(page, conclusion(Club.of(played)), doubts(Club.of(played)))
    page.line(digest.heading(played))
    for topic, among in groupby(digest.figures(played), key=lambda figure: figure.topic):
        if not labels[1:]:
            rows = [[f.label, f.ranged(f.estimates[0]), bar(f.estimates[0].value) * f.is_share] for f in among]
            page.table([topic, "", ""], rows)
            continue
        headings, *rows = digest.table(played, list(among))
        page.table(headings, rows)
    page.line()
    page.line(digest.NOISE if labels[1:] else "Brackets hold 95% intervals.", "dim")
    page.line(f"To watch the first battle, add --seed {played.seed} --replay 1.", "dim")
    _close(page, digest.closing(*played.matchups))


def club(played: Club) -> None:
    page = Page()
    page.line(club_digest.title(played), "bold")
    _open(page, conclusion(played), doubts(played))
    _pooled(page, played, [club_digest.standings(played), *club_digest.grids(played)])


def worth(priced: Worth) -> None:
    page = Page()
    page.line(priced.title, "bold")
    _open(page, priced.conclusion, priced.doubts)
    _pooled(page, priced.club, [club_digest.standings(priced.club)])


def _pooled(page: Page, played: Club, tables: list[list[list[str]]]) -> None:
    page.line(club_digest.heading(played))
    for headings, *rows in tables:
        page.table(headings, rows)
    page.line()
    page.line(digest.NOISE, "dim")
    _close(page, club_digest.closing(played))


def replay(watched: Replay) -> None:
    page, tokens = Page(), watched.tokens
    page.line(f"{' against '.join(watched.matchup.names)}: {watched.matchup.rules}", "bold")
    warn(page, watched.matchup.game, watched.matchup.rosters, watched.matchup.effects)
    page.line(f"Battle {watched.number} of seed {watched.seed}")
    for letter, warband in zip("AB", watched.matchup.names, strict=True):
        page.section(warband, ["; ".join(f"{token} {name}" for name, token in tokens.items() if token[0] == letter)])
    page.line()
    page.line("On the maps, a small letter is down, * is an objective, and # is a building.", "dim")
    for turn in watched.turns:
        page.section(turn.title, [*turn.log, turn.score] if turn.score else turn.log or [""])
        for line in _map(watched, turn):
            page.drawing(line)
    page.line()
    page.line(watched.result, "bold")
    _close(page, digest.small_print(watched.matchup))


def _map(watched: Replay, turn: Turn) -> Iterator[str]:
    """The part of the table that is in use, each line headed by its inches from the south edge."""
    things = [
        (turn.places[name], token if turn.states[name].status is Status.STANDING else token.lower())
        for name, token in watched.tokens.items()
        if turn.on_table(name)
    ]
    things += [(point, "*") for point in watched.scenario.sites]
    buildings = watched.ruins.buildings if watched.ruins else ()
    near = [box for box in buildings if any(box.grown(_AROUND).holds(point) for point, _ in things)]
    things += [(complex(x, y), "#") for box in near for x, y in box.inches]
    west = min((point.real for point, _ in things), default=0)
    lines: dict[int, str] = {}
    for point, token in sorted(things, key=lambda thing: thing[0].real):
        line = lines.get(y := round(point.imag), "")
        lines[y] = f"{line.ljust(round((point.real - west) * _CELL))}{token} "
    for y in range(max(lines, default=0), min(lines, default=0) - 1, -1):
        if any(y + step in lines for step in (-1, 0, 1)):  # a wide gap is cut short
            yield f"  {y:2} | {lines.get(y, '')}".rstrip()


def stay(situation: Situation, held: Holding, prospects: Prospects | None) -> None:
    page, turn = Page(), "turn" if situation.game.turn.alternates else "round"
    page.line(f"{situation.game.title}: should {held.warband} stay or go?", "bold")
    warn(page, situation.game, situation.rosters, situation.effects)
    if held.failed:
        page.line(f"It is {held.failed} already.")
        chances = {f"{name} passes, with no friend near": chance for name, chance in held.nerve.items()}
    else:
        chances = {
            f"It holds this {turn}": held.this_turn,
            "And the next, if nobody else falls": held.next_turn,
            "And the next, after one more loss": held.after_a_loss,
        }
    page.table(["If it stays", "Chance", "Exactly", ""], [[k, percent(p), str(p), bar(p)] for k, p in chances.items()])
    page.section("If it goes", [held.gives_up])
    if prospects is None:
        page.section("House rules", situation.game.house_rules(situation.rulings).values())
        return
    layouts = list(prospects.layouts.values())
    rows = [
        ["Wins", *(f"{percent(p.wins.value)} ({percent(p.wins.low)} to {percent(p.wins.high)})" for p in layouts)],
        ["Draws", *(percent(p.draws.value) for p in layouts)],
        ["Further losses", *(f"{p.losses.value:.1f}" for p in layouts)],
        *([f"{hero} falls", *(percent(p.heroes[hero].value) for p in layouts)] for hero in layouts[0].heroes),
    ]
    page.table(["Playing on from", *(p.about for p in layouts)], rows)
    page.line(f"{prospects.battles:,} battles from each (seed {prospects.seed}).", "dim")
    _close(page, digest.small_print(prospects.matchup) | {"Tactics": list(prospects.assumed)})

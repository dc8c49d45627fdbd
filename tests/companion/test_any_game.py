"""Plays every game untidily on two screens, and checks after each tap what must hold in all of them.

For a longer search, set WAVERING_BATTLES to the number of battles of each game.
"""

import os
import re
import secrets
from collections import defaultdict
from unittest.mock import patch

import pytest
from compulsory import check_activations, check_compulsory_tests
from hypothesis import HealthCheck, Phase, given, note, settings
from hypothesis import strategies as st
from table_kit import club_in
from untidy import EXAMPLES, next_tap, set_up

from wavering.companion.views.board import panels
from wavering.companion.views.sheet import sections
from wavering.companion.walk.typed_dice import is_a_roll

BATTLES, TAPS = int(os.environ.get("WAVERING_BATTLES", "3")), 80
MOVES_THE_CLOCK = ("onward", "due", "answer", "skip", "jump", "late", "undo", "redo", "leave", "take_back")


class Table:
    """What the players know that they did, to hold the app's record against."""

    def __init__(self, played, chance):
        self.played, self.chance = played, chance
        self.typed = defaultdict(dict)  # by question and row
        self.claimed = defaultdict(set)  # by question: the fighters who were said to have passed
        self.unrolled = defaultdict(set)  # by question: the rows that the page said needed no dice
        self.names = defaultdict(set)
        self.slow_screen = None  # a tap that was made on an older page, and has yet to arrive

    def tap(self):
        played, match = self.played, self.played.match
        action, fields = next_tap(played, self.chance)
        sent = played.tap_on_this_page(action, tap=self.chance.randbytes(6).hex(), **fields)
        if self.chance.random() < 0.08:
            sent, self.slow_screen = self.slow_screen, sent
        if sent is None:
            return
        before, number, stale, rows = match.position, match.number, sent["number"] < match.last_step, played.rows
        while (response := played.send(sent)).status_code == 300:
            assert match.number == number
            sent |= {response.json()["field"]: self.chance.choice(response.json()["choices"])}
        status = response.status_code
        note(f"{before.time()} [{before.clock.question}] {sent}: {status}")
        if status != 204:
            assert (status, match.number) in ((409, number), (422, number))
            assert stale or status != 409
            return
        assert not (stale and sent["do"] in MOVES_THE_CLOCK), "a tap landed on a page that it was not meant for"
        if self.chance.random() < 0.1:
            assert (played.send(sent).status_code, match.number) == (204, number + 1)
        self.remember(before, sent, rows)
        if sent["do"] == "answer":
            self.check_that_the_dice_counted(before.clock.question, rows, match.events[-1])
        if sent["do"] not in ("undo", "redo", "enter"):
            self.check_event(before, match.events[-1], match.position)
        check_compulsory_tests(match)
        if match.game.name == "wyrdcry":
            check_activations(match)
        if sent["do"] != "enter" or self.chance.random() < 0.2:
            self.check_numbers(played.page())
            self.check_that_ticks_show()

    def check_that_ticks_show(self):
        played = self.played
        ticked = [row for row in played.rows if row.kind != "roll" and played.match.entries.get(f"{row.key}:tap")]
        if ticked and not played.match.position.over and not played.clock.in_doubt:
            page = played.client.get(played.path).text
            for row in ticked:
                assert f'"{row.key}:tap" value="1" checked' in page or f'"{row.tap}" aria-pressed="true"' in page

    def remember(self, before, sent, rows):
        typed = self.typed[before.clock.question]
        self.unrolled[before.clock.question] |= {row.key for row in rows if row.tap == "passed"}
        for entry in (entry for roster in before.rosters for entry in roster.fighters):
            self.names[entry.id].add(entry.name)
        if sent["do"] == "enter":
            typed.update({field[:-5]: dice for field, dice in sent["entered"].items() if field.endswith(":dice")})
        elif sent["do"] == "answer" and "roll" not in sent:
            compulsory = [row for row in rows if row.test and row.certain]
            the_rest_passed = len(rows) > 1 and not any(typed.get(row.key) for row in compulsory)
            if the_rest_passed or sent.get("said") == "passed":
                self.claimed[before.clock.question] |= {row.test.fighter.id for row in compulsory}

    def check_event(self, before, event, after):
        question, rulebook = before.clock.question, before.game.rulebook
        for fact in event.facts:
            assert fact.rule == "players" or fact.rule in rulebook.clauses
            assert set(fact.rests_on) <= rulebook.rulings.keys()
            if test := fact.test:
                assert before.state_of(test.fighter).status != "out"
                assert 0 <= test.chance <= 1
                assert test.roll or not test.passed or test.fighter in self.claimed[question], "an unclaimed pass"
        closed = not before.over and (after.over or after.clock.question != question)
        for field, tick in self.played.match.entries_in(question).items() if closed else ():
            row, whose = field.removesuffix(":tap"), field.split()[0]
            if tick and row != field and whose in self.names and row not in self.unrolled[question]:
                names = {*self.names[whose], "since struck off"}
                assert any(name in fact.text for name in names for fact in event.facts), f"{field} was lost"
        for row, dice in list(self.typed[question].items()):
            logged = not dice or any(self.shows(fact, row.split()[0], dice) for fact in event.facts)
            assert logged or not closed, (row, dice)
            if logged and event.entered and event.entered.fields.get(f"{row}:dice") == "":
                del self.typed[question][row]  # it gave way to a verdict, though a further question follows
        if self.chance.random() < 0.1:
            self.played.do("undo")
            assert self.played.match.position == before
            self.played.do("redo")
            assert self.played.match.position == after

    def check_that_the_dice_counted(self, question, rows, event):
        """To be named in the log is not enough for dice that were typed where the page asked for them."""
        typed, texts = self.typed[question], " ".join(fact.text for fact in event.facts)
        needless = {typed.get(row) for row in self.unrolled[question]}
        for dice in re.findall(r"The roll of ([^.]*) does not count", texts):
            assert dice in needless, f"{dice} was thrown away"
        for row in rows if self.played.clock.question != question else ():
            if row.test and row.tap == "failed" and is_a_roll(dice := typed.get(row.key, ""), row.sides, row.thrown):
                whose = row.test.fighter.id
                alike = [key for key in typed if key.startswith(whose) and typed[key] == dice]
                tests = [fact for fact in event.facts if fact.test and self.shows(fact, whose, dice)]
                assert len(tests) >= len({*alike} & {r.key for r in rows if r.tap == "failed"}), (row.key, dice)

    def shows(self, fact, fighter, dice):
        faces = [int(face) for face in re.findall(r"\d+", dice)]
        if fact.test:  # the last throw stands, or the better of two
            return fact.test.fighter == fighter and fact.test.roll in (*faces, sum(faces[-2:]))
        names = {*self.names[fighter], "since struck off"} if fighter in self.names else {""}
        return any(name in fact.text for name in names) and bool(re.search(rf"(?:olled|of|as) {dice}\b", fact.text))

    def check_numbers(self, page):
        position = self.played.match.position
        rows = [row for row in self.played.rows if row.test]
        if not rows or position.over or (position.clock.detour and position.clock.detour.kind == "late"):
            return
        shown = panels(self.played.match, self.played.battle)
        cards = {"card": [card for panel in shown for card in panel.cards]}
        heroes = {e.id for roster in position.rosters for e in roster.fighters if e.role != "henchman"}
        if not any(state.marks or key in heroes for key, state in position.states.items()):  # as the sheet has them
            cards["sheet"] = [card for section in sections(position) for card in section.panel.cards]
        for row in rows:
            assert row.needs in page
            test = row.test
            if test.kind in ("rout", "morale"):
                assert row.needs == next(panel.needs for panel in shown if panel.warband.name == row.warband)
            for where, among in cards.items() if row.tap == "failed" and "+" not in row.key else ():
                for faced in (faced for card in among for faced in card.tests):
                    if faced.test.cause.rule == test.cause.rule and test.fighter.id in (f.id for f in faced.fighters):
                        assert faced.needs == row.needs, where


@pytest.mark.parametrize("game", EXAMPLES)
@settings(
    max_examples=BATTLES,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=False,
)
@given(chance=st.randoms(use_true_random=True))
def test_untidy_play_loses_no_test_and_no_die(game, tmp_path_factory, chance):
    folder = tmp_path_factory.mktemp(game)
    # Ids, and the dice that are rolled for the players, come from the seed too.
    with patch.object(secrets, "token_bytes", lambda n=None: chance.randbytes(n or 32)):
        played = set_up(club_in(folder), game, chance)
        table = Table(played, chance)
        for _ in range(TAPS):
            table.tap()
    position = played.match.position
    for tail in ("/log", "/sheet", "/sides", "/attack", f"/fighter?id={position.rosters[0].fighters[0].id}"):
        assert position.rosters[0].name in played.page(tail)
    assert club_in(folder).store.match(played.listing).position == position

"""Actions that fill in the open question, and close it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from wavering.companion.actions.context import Action, Context, nothing, refuse
from wavering.companion.actions.marking import by_hand
from wavering.companion.actions.walking import walked
from wavering.companion.helps import helps
from wavering.companion.record.clock import Answer, Said
from wavering.companion.record.events import ENTER, Entered, Event
from wavering.companion.walk.people import Pace
from wavering.companion.walk.questions import FIELD, Question, Row, all_entered, answers_to, latest, title_of, unused
from wavering.companion.walk.typed_dice import is_a_roll
from wavering.companion.walk.walk import Walk, open_question
from wavering.model.facts import Gains

_LONGEST_ENTRY = 40
_MOST_FIELDS = 2000
_VERDICTS: dict[str, Said] = {"passed": "passed", "failed": "failed", "yes": "yes", "no": "no"}
_VERDICTS_ON = {"test": ("passed", "failed"), "check": ("yes", "no"), "roll": ()}


def _entered(do: Context) -> Entered:
    clock, fields = do.position.clock, do.entered().data
    if not clock.asking or do.position.over or do.form.text("asks") != clock.question:
        refuse("That question was closed before your entry arrived, so it was not recorded.", "Undo opens it again.")
    if len({**do.match.entries, **fields}) > _MOST_FIELDS or not all(map(FIELD.fullmatch, fields)):
        refuse("That is not part of this question.", "Reload the page.")
    texts = {key: str(value)[:_LONGEST_ENTRY].encode(errors="replace").decode() for key, value in fields.items()}
    answered = {f.rpartition(":")[0] for f in texts if texts[f] != do.match.entries.get(f, "")} & clock.answers.keys()
    if answered and answered - {row.key for row in _rows(do, do.match.entries)}:
        refuse("That was settled before your entry arrived, so it was not recorded.", "Undo opens it again.")
    return Entered(clock.question, texts)


def enter(do: Context) -> Event:
    """A tap or a die is saved as it is made, so that every screen shows it and any of them can close the question."""
    return Event(entered=_entered(do))


def _rows(do: Context, entries: Mapping[str, str]) -> list[Row]:
    stop = open_question(do.position)
    return stop.shown(entries) if isinstance(stop, Question) else []


def answering(do: Context, entries: Mapping[str, str], blanks: Literal["passed", "rolled", "skipped"]) -> Walk:
    """A walk that has taken in all that is entered in the open question, but has not yet moved."""
    clock, rows = do.position.clock, _rows(do, entries)
    given = answers_to(rows, entries, f"{do.seed} {clock.question}", blanks)
    unanswered = {row.key for row in rows} - given.keys()
    earlier = {key: answer for key, answer in clock.answers.items() if key not in unanswered}
    walk = Walk(do.position).set(answers={**earlier, **given})
    walk.entered = all_entered(entries, rows)
    return walk


def leaving_the_question(do: Context) -> Walk:
    """A walk that asks nothing. What has been entered in the question still counts."""
    walk = answering(do, do.match.entries, "skipped") if do.position.clock.asking else Walk(do.position)
    walk.pace = Pace.PASSING
    if walk.pass_question().clock.detour:
        walk.resume()
    return walk.set(may_leave=(), in_doubt=())


def abandoning(do: Context, event: Event) -> Event:
    """If the event closes the open question unanswered, what was entered in it goes in the log."""
    before, after = do.position, do.position.after(event)
    if before.over or (after.clock.question == before.clock.question and not after.over):
        return event
    entries = do.match.entries
    answers, logged = latest(all_entered(entries, _rows(do, entries)), before.clock.answers), event.facts
    facts = [fact for fact in unused(answers, before) if fact not in logged]
    return replace(event, passages=(*event.passages, before.passage(facts))) if facts else event


def answer(do: Context) -> Event:
    """The one way to close a question. A lone row may bring its verdict along, and so take one tap."""
    entered = _entered(do)
    entries = {**do.match.entries, **entered.fields}
    rows, said = _rows(do, entries), _VERDICTS.get(do.form.one_of("said", _VERDICTS) or "")
    lone = len(rows) == 1 and rows[0].certain
    # A tick from when it was one of several gives way to dice, or to the other verdict. Confirmed, it outlasts Undo.
    if lone and said != rows[0].tap and entries.get(tick := f"{rows[0].key}:tap"):
        entries[tick], entered = "", replace(entered, fields={**entered.fields, tick: ""})
    walk = answering(do, entries, "rolled" if "roll" in do.form else "passed")
    stray: dict[str, Answer] = {}
    if lone:
        (row,) = rows
        dice = entries.get(f"{row.key}:dice", "").strip()
        if said and said in _VERDICTS_ON[row.kind]:
            # A whole roll is held against the verdict. Anything less gives way to it, and is only logged.
            if dice and not is_a_roll(dice, row.sides, row.thrown):
                stray, dice = {row.key: Answer(dice=dice)}, ""
                entered = replace(entered, fields={**entered.fields, f"{row.key}:dice": ""})  # or Undo would revive it
            walk.set(answers={**walk.clock.answers, row.key: Answer(said, dice)})
        elif not row.sides or not (dice or "roll" in do.form):
            refuse("There is no result yet.", "Tap it, type the dice, or have them rolled.")
    elif said:
        refuse("The question has changed.", "Look at it again.")
    event = _going_on(do, walk, title_of(do.position, rows))
    logged = [do.position.passage(list(unused(stray, do.position)))] if stray else []
    return replace(event, passages=(*logged, *event.passages), entered=entered if entered.fields else None)


def skip(do: Context) -> Event:
    """What has been entered still counts. The rest is named in the log as skipped."""
    entered = _entered(do)
    entries = {**do.match.entries, **entered.fields}
    walk = answering(do, entries, "skipped")
    stuck = walk.clock.answers == do.position.clock.answers  # no rows, or only the dice that were refused before
    event = _going_on(do, walk.pass_question() if stuck else walk, title_of(do.position, _rows(do, entries)))
    return replace(event, entered=entered if entered.fields else None)


def spend(do: Context) -> Event:
    """Take a one-use help with an open test. If that leaves nothing to ask, play goes on."""
    _entered(do)
    position, entries, wanted = do.position, do.match.entries, (do.fighter().id, do.form.text("condition"))
    rows = _rows(do, entries)
    if not (taken := next((h for h in helps(position, rows) if (h.bearer.id, h.condition) == wanted), None)):
        refuse("That is no help with this test now.")
    mark = by_hand(position, f"{taken.words}: {taken.bearer}", Gains(taken.bearer.name, taken.condition))
    helped = replace(do, position=position.after(mark))
    if open_question(helped.position):
        return mark
    event = _going_on(helped, answering(helped, entries, "passed"), title_of(position, rows))
    return replace(event, passages=mark.passages + event.passages)


def _of_the_dice(walk: Walk, given: Mapping[str, Answer]) -> str:
    """What became of those just typed, while the question stays open. Any that are still refused are named again."""
    rows = walk.stop.rows if isinstance(walk.stop, Question) else []
    refused = {row.key: row.refused for row in rows if row.refused and not row.short}
    unfinished = {row.key: row.refused for row in rows if row.refused and row.short}
    taken = {key: answer for key, answer in given.items() if key not in refused | unfinished}

    def told(key: str, answer: Answer) -> str:
        word = key.split()[0]
        return answer.dice if (name := walk.position.names.fighter(word)) == word else f"{name} {answer.dice}"

    fates = {"Not accepted": refused, "More dice needed": unfinished, "Entered": taken}
    typed = {fate: [told(k, a) for k, a in some.items() if a.dice and not a.ours] for fate, some in fates.items()}
    return ". ".join(f"{fate}: {', '.join(dice)}" for fate, dice in typed.items() if dice)


def _going_on(do: Context, walk: Walk, title: str) -> Event:
    before = do.position.clock
    given = {key: new for key, new in walk.clock.answers.items() if new != before.answers.get(key)}
    walk.resume()
    if walk.clock.question == before.question:
        return walk.event(_of_the_dice(walk, given))
    moved = walk.clock.turn != before.turn
    return walked(do.position, walk, title if walk.passages or moved else f"{title}: nothing to record")


ACTIONS = {
    ENTER: Action(enter, nothing, minds_entries=True),
    "answer": Action(answer, minds_entries=True),
    "spend": Action(spend, minds_entries=True),
    "skip": Action(skip, minds_entries=True),
}

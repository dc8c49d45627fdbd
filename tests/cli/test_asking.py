"""A missing distance is asked for on a terminal, and refused elsewhere."""

import io
import json
import os

import pytest
from kit import band, fighter, rolled, text

pty = pytest.importorskip("pty")
END = "\x04"


def charge(name="Hans"):
    watch = band("Watch", fighter("Captain", role="leader", ld=4), fighter(name, ld=8))
    crypt = band("Crypt", fighter("Ghoul", traits=["fear"]))
    return text("coreheim", "charge", watch, crypt, charges=[{"by": name, "on": "Ghoul"}])


@pytest.fixture
def type_in(monkeypatch):
    """Put a terminal on stdin. What is typed ends in Ctrl-D, so one question too many fails instead of hanging."""
    keyboard, terminal = pty.openpty()
    with os.fdopen(terminal) as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        yield lambda keys: os.write(keyboard, (keys + END).encode())
    os.close(keyboard)


@pytest.mark.parametrize(
    ("typed", "target"),
    [("y", 4), ("No", 8), ("7", 4), ("7,5", 8), ('6"', 4), ("8 inches", 8), (".5", 4), ("dunno\n\ny", 4)],
)
def test_the_answer_decides_whose_ld_is_used(run, type_in, typed, target):
    type_in(f"{typed}\n")
    code, out, err = run("resolve", "game.toml", "--dice", "3", "--json", file=charge())
    assert code == 0 and "within 7 inches" in err
    assert rolled(json.loads(out)) == [("fear", "Hans", target)]


def test_odds_ask_too(run, type_in):
    type_in("y\n")
    odds = json.loads(run("odds", "game.toml", "--json", file=charge()).out)
    assert odds["fighters"]["Hans"]["conditions"]["afraid"] == "1/4"


def test_several_distances_from_one_fighter_are_one_question(run, type_in):
    ghouls = band("Crypt", *(fighter(f"Ghoul {n}", bravery=5, traits=["fear"]) for n in (1, 2)))
    type_in("2\n")
    file = text("wyrdcry-early", "morale", band("Watch", fighter("Hans", bravery=4)), ghouls)
    _, out, err = run("resolve", "game.toml", "--dice", "3", "--json", file=file)
    assert err.count("?") == 1 and rolled(json.loads(out)) == [("panic", "Hans", 4)]


def test_no_answer_is_a_refusal_and_the_question_prints_names_as_text(run, type_in):
    type_in("")
    code, out, err = run("resolve", "game.toml", file=charge("\x1b[2JHans"))
    assert (code, out) == (2, "") and "\x1b" not in err
    assert err.splitlines()[-1].startswith("game.toml:")


def test_a_pipe_is_never_asked(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    code, out, err = run("resolve", "game.toml", "--dice", "12", file=charge())
    assert (code, out) == (2, "") and "Captain" in err and "?" not in err

"""Bad input exits 2, with the file, the place and the fix on stderr and nothing on stdout."""

import pytest
from kit import band, fighter, text


@pytest.mark.parametrize("command", ["resolve", "odds"])
def test_each_fault_names_the_file_the_place_and_the_fix(run, command):
    file = text("coreheim", "panic", band("Watch", fighter("Hans", traits=["fera"]), fighter("Ulf", ld="x")))
    code, out, err = run(command, "game.toml", "--json", file=file)
    hans, ulf = err.splitlines()
    assert (code, out) == (2, "")
    assert hans.startswith("game.toml: fighter 'Hans', traits:") and hans.endswith("Did you mean 'fear'?")
    assert ulf.startswith("game.toml: fighter 'Ulf', ld:") and "whole number" in ulf


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("resolve example:ghoul --dice 3,4", "left over"),
        ("resolve example:ghoul --dice 13", "a D12 lacks"),
        ("resolve example:ghoul --dice three", "'three'"),
        ("resolve example:troll --dice 3", "Too few dice"),
        ("resolve example:ghoul --dice 3 --seed 1", "not allowed with"),
        ("resolve example:goul", "Did you mean 'ghoul'?"),
        ("resolve example:river-watch", "wavering roster"),
        ("resolve nowhere.toml", "nowhere.toml: It cannot be read"),
        ("roster .", "It cannot be read"),
        ("roster example:ghoul", "not a roster"),
        ("roster example:river-watch --game corheim", "Did you mean 'coreheim'?"),
        ("reslove", "Did you mean 'resolve'?"),
    ],
)
def test_a_wrong_argument_is_refused_with_the_cause(run, args, cause):
    code, out, err = run(*args.split())
    assert (code, out) == (2, "") and cause in err


def test_a_file_that_is_not_text_is_refused(run, tmp_path):
    (tmp_path / "band.bin").write_bytes(b"\x7fELF\2\1\1\0\0\0\0")
    code, _, err = run("roster", "band.bin")
    assert code == 2 and err.startswith("band.bin: It is not a text file.")

"""What `simulate` refuses before it plays, and output that nobody reads."""

import os
import subprocess
import sys

import pytest

SIMULATE = "simulate", "example:river-watch", "example:grave-shift", "-n", "2"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("--report", "."), "It is a folder"),
        (("--report", "x" * 300 + "/a.html"), "does not exist"),
        (("--compare", "game.toml", "--report", "./game.toml"), "reads that file"),
        (("--sweep", ""), "too few"),
        (("--sweep", "leader_range=3,3"), "too few"),
        (("--tactics", "rush,rush,hold"), "--tactics"),
    ],
)
def test_a_slip_is_refused_before_the_run(run, args, words):
    code, out, err = run(*SIMULATE, *args, file="leader_range = 3")
    assert (code, out) == (2, "") and words in err


@pytest.mark.parametrize("extra", [(), ("--seed", "1", "--replay", "1")])
def test_a_closed_pipe_is_no_error_and_costs_no_report(tmp_path, extra):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "wavering", *SIMULATE, *extra, "--report", tmp_path / "a.html"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr, (tmp_path / "a.html").exists()) == (0, b"", True)

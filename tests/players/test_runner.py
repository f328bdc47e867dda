import os
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

from hokm_tutor import HokmError, Rules
from hokm_tutor.players.duel import Duel
from hokm_tutor.players.runner import Job, run_jobs
from hokm_tutor.players.script import Script
from tools.driving import is_alive, wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="only the bot's own process is ended there")


def is_gone(pid):
    try:
        return not is_alive(psutil.Process(pid))
    except psutil.NoSuchProcess:
        return True


def starts_a_child(noted):
    """Each worker adds a line, so a later one cannot replace the first one's."""
    return f"import subprocess\nopen({str(noted)!r}, 'a').write('%d\\n' % subprocess.Popen(['sleep', '600']).pid)\n"


@posix_only
def test_what_a_bot_starts_ends_with_it(tmp_path):
    script = Script("a.py", starts_a_child(tmp_path / "pid").encode(), 60)
    *_, job = run_jobs([Job(partial(script.play_each, [()]), [script])])
    assert job.fault.key == "duel.no_function"
    wait_until(lambda: is_gone(int((tmp_path / "pid").read_text())), "the bot's child has ended")


@posix_only
@pytest.mark.parametrize(
    ("words", "how"),
    [(["duel", "a.py", "club"], "SIGKILL"), (["tournament", "."], "SIGKILL"), (["duel", "a.py", "club"], "SIGINT")],
)
def test_nothing_outlives_a_command_that_is_killed(tmp_path, words, how):
    noted, scratch = tmp_path / "pid", tmp_path / "scratch"
    scratch.mkdir()
    # One endless call, in which Python runs no handler and no other thread.
    (tmp_path / "a.py").write_text(starts_a_child(noted) + "sum(range(10**18))")
    command = [sys.executable, "-m", "hokm_tutor", *words, "--seconds", "600"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as parent:
        try:
            wait_until(lambda: noted.exists() and noted.read_text(), "the bot is running")
            family = [child.pid for child in psutil.Process(parent.pid).children(recursive=True)]
        finally:
            parent.send_signal(signal.Signals[how])
    started = [int(pid) for pid in noted.read_text().split()]
    assert started[0] in family
    wait_until(lambda: all(map(is_gone, family + started)), "every worker has ended")
    assert not list(scratch.iterdir())


def test_a_deals_time_is_the_sum_of_the_files_own_moves(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    monkeypatch.setattr("builtins.tick", lambda: clock.__setitem__(0, clock[0] + 1), raising=False)
    follows = """
def call_trump(five): return "S"
def play(seat, hand, trump, hakem, history):
    tick()
    trick = history[len(history) // 4 * 4 :]
    return next((card for card in hand if trick and card[1] == trick[0][1][1]), hand[0])
"""

    def play(first, second):
        duel = Duel(Script("a.py", follows.encode(), first), Script("b.py", follows.encode(), second), Rules(), 0)
        return list(duel.play_all(range(4)))

    assert len(play(53, 53)) == 4  # each has at most 52 cards to play in a deal, and at least 28
    with pytest.raises(HokmError, match=r"b\.py took more than 27 s"):
        play(53, 27)

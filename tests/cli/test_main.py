import os
import subprocess
import sys

import pytest

from hokm_tutor.cli import COMMANDS, main, serve


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_every_command_has_help(command, capsys):
    assert main([*command, "--help"]) == 0
    assert capsys.readouterr().out.startswith(" ".join(["usage: hokm-tutor", *command]))


def test_the_main_help_lists_the_commands(capsys):
    main(["--help"])
    shown = capsys.readouterr().out
    assert all(summary in shown for summary in COMMANDS.values())


@pytest.mark.parametrize(
    "words, cause",
    [
        (["poker"], "'poker'"),
        (["--lang", "xx"], "'xx'"),
        (["--port", "65536"], "'65536'"),
        (["--port", "-1"], "'-1'"),
        (["lab", "--port", "eighty"], "'eighty'"),
        (["lab", "--ip", "anywhere"], "--ip"),
    ],
)
def test_bad_arguments_get_one_line(words, cause, capsys):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


def test_a_home_that_cannot_be_written_to_is_named(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HOKM_TUTOR_HOME", str(tmp_path / "file"))
    assert main(["lab", "--no-browser"]) == 2
    assert f"cannot be kept in {tmp_path / 'file'}" in capsys.readouterr().err


def test_ctrl_c_is_quiet(monkeypatch, capsys):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(serve, "run", interrupted)
    assert main([]) == 130
    assert capsys.readouterr().err == ""


def test_a_console_without_persian_still_gets_the_message():
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-m", "hokm_tutor", "حکم"], capture_output=True, env=environment)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)

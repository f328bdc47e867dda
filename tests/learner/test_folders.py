from pathlib import Path

from hokm_tutor.learner.home import learner_home


def test_the_learners_folder_is_the_platforms_unless_named(monkeypatch):
    monkeypatch.setenv("HOKM_TUTOR_HOME", "~/cards")
    assert learner_home() == Path.home() / "cards"
    monkeypatch.setenv("HOKM_TUTOR_HOME", "")
    assert learner_home().name == "hokm-tutor"
    assert learner_home().is_absolute()

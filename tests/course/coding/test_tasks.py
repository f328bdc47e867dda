"""What holds for every exercise."""

import pytest

from hokm_tutor.course.coding.listing import listing
from hokm_tutor.course.coding.registry import hint_for, tasks
from hokm_tutor.course.coding.trying import try_function
from hokm_tutor.display.checking import checkup_html, checkup_text
from hokm_tutor.locales import LANGUAGES, has_sentence
from tests.course.coding.wrong_answers import WRONG

every_task = pytest.mark.parametrize("task", tasks().values(), ids=tasks())


def defined(source, name):
    cell = {}
    exec(source, cell)
    return cell[name]


@every_task
def test_the_model_solution_passes_as_it_is_shown(task):
    source = listing(task.solution)
    checkup = try_function(defined(source, task.name), task)
    assert (checkup.state, checkup.notes) == ("passed", ()), checkup_text(checkup, task, "en")


@every_task
def test_the_stub_is_not_tried_yet(task):
    stub = defined(f"def {task.name}({', '.join(task.parameters)}):\n    'Your turn.'\n    ...", task.name)
    assert try_function(stub, task).state == "untried"


@every_task
def test_typical_wrong_answers_fail_on_a_case_that_is_drawn(task):
    assert len(WRONG[task.name]) >= 2
    for number, wrong in enumerate(WRONG[task.name]):
        checkup = try_function(wrong, task)
        assert checkup.state == "wrong" and checkup.case is not None, number
        for lang in LANGUAGES:
            assert all(f">{name}<" in checkup_html(checkup, task, lang) for name in task.parameters)


@every_task
def test_it_has_a_hint_and_a_heading_in_every_language(task):
    for lang in LANGUAGES:
        assert has_sentence(lang, hint_for(task).key) and has_sentence(lang, f"coding.part.{task.part}")

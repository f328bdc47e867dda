"""Every exercise, from the `TASKS` of this package's modules."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from hokm_tutor.course import coding
from hokm_tutor.course.coding.task import Task
from hokm_tutor.locales import Message, key_for


@cache
def tasks() -> dict[str, Task]:
    modules = (import_module(f"{coding.__name__}.{module.name}") for module in iter_modules(coding.__path__))
    return {task.name: task for module in modules for task in getattr(module, "TASKS", ())}


def hint_for(task: Task) -> Message:
    return Message(key_for("coding.hint.*", task.name, tasks()))

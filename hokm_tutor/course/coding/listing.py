"""A model solution as text that runs when it is pasted into a cell."""

import dis
import inspect
import re
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

_SIGNATURE = re.compile(r"\Adef .*?:\n", re.DOTALL)


def listing(solution: Callable[..., Any]) -> str:
    imports: set[str] = set()
    definitions: dict[str, str] = {}

    def define(function: Callable[..., Any]) -> None:
        definitions[function.__name__] = ""  # it may call itself
        for name in _global_names(function.__code__):
            if name in definitions or name not in function.__globals__:
                continue
            value = function.__globals__[name]
            if inspect.ismodule(value):
                imports.add(f"import {name}")
            elif inspect.isfunction(value) and value.__module__.startswith(f"{__package__}."):
                define(value)
            elif callable(value):
                imports.add(f"from {value.__module__.partition('.')[0].lstrip('_')} import {name}")
            else:
                definitions[name] = f"{name} = {value!r}"
        del definitions[function.__name__]  # so that it follows its helpers
        definitions[function.__name__] = _without_annotations(function)

    define(solution)
    return "\n\n\n".join(filter(None, ["\n".join(sorted(imports)), *definitions.values()]))


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _global_names(inner)


def _without_annotations(function: Callable[..., Any]) -> str:
    bare = [one.replace(annotation=one.empty) for one in inspect.signature(function).parameters.values()]
    head = f"def {function.__name__}{inspect.Signature(bare)}:\n"
    return _SIGNATURE.sub(lambda _: head, inspect.getsource(function)).rstrip()

"""Every public name has a running example in docs/api.md, and says in `help()` what it takes and gives."""

import ast
import doctest
import inspect
import re
from dataclasses import fields
from functools import cached_property
from pathlib import Path

import pytest

import hokm_tutor
from hokm_tutor import HokmError, Round, View, widgets
from hokm_tutor.game.state import PublicState

PAGE = (Path(__file__).parent.parent / "docs/api.md").read_text(encoding="utf-8")
PUBLIC = {name: getattr(module, name) for module in (hokm_tutor, widgets) for name in module.__all__}
# The fields of rules have their own page, and a round is never made from its own.
NOT_CALLED_SO = (HokmError, hokm_tutor.Match, Round, hokm_tutor.Rules, View)


def unexplained(function, doc):
    return [name for name in inspect.signature(function).parameters if name != "self" and f"`{name}`" not in doc]


def test_every_public_name_is_used_in_an_example():
    code = ast.parse("".join(example.source for example in doctest.DocTestParser().get_examples(PAGE)))
    assert PUBLIC.keys() - {node.id for node in ast.walk(code) if isinstance(node, ast.Name)} == set()


def attributes_under(heading):
    table = PAGE.partition(f"| {heading} |")[2].partition("\n\n")[0]
    return {name for row in table.splitlines()[2:] for name in re.findall(r"`\.(\w+)", row.split("|")[1])}


def test_the_tables_of_attributes_are_true_and_hold_a_views_own_fields():
    state = Round.deal(seed=1)
    of_round, of_view = set(dir(state)), set(dir(state.view(0)))
    assert {"turn", "over"} <= attributes_under("A round and a view both have") <= of_round & of_view
    assert {"hands"} <= attributes_under("Only a round has") <= of_round - of_view
    own_fields = {field.name for field in fields(View)} - {field.name for field in fields(PublicState)}
    assert own_fields <= attributes_under("Only a view has") <= of_view


@pytest.mark.parametrize("name", PUBLIC)
def test_help_names_each_argument_and_what_comes_back(name):
    public = PUBLIC[name]
    doc = public.__doc__ or ""
    assert doc and not doc.startswith(f"{name}(")  # a dataclass makes up such a one
    assert public in NOT_CALLED_SO or unexplained(public, doc) == []
    assert inspect.isclass(public) or "Returns" in doc


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isclass(PUBLIC[name])])
def test_help_explains_each_member_that_the_page_shows(name):
    shown = set(re.findall(r"\.(\w+)", PAGE))
    for member, value in inspect.getmembers(PUBLIC[name], lambda value: not inspect.isclass(value)):
        is_method = inspect.isfunction(value) or inspect.ismethod(value)
        if member in shown and (is_method or isinstance(value, property | cached_property)):
            assert value.__doc__, member
            assert not is_method or unexplained(value, value.__doc__) == [], member

"""The keys that the code names and the keys in the catalogues are the same keys."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from hokm_tutor.locales import key_for
from tests.locales.test_catalogues import PACKAGE, sentences
from tests.locales.whole import WHOLE

HOW = """Write a key whole: Message("area.group.name"), or "a.b.yes" if fits else "a.b.no".
Where a part is data, write key_for("puzzles.theme.*", theme, THEMES), with THEMES a literal or a module-level name."""
AREAS = {key.partition(".")[0] for key in sentences("en")}
FILE_ENDING = re.compile(r"\.(css|js|py|toml|json|html|hokm|ipynb|pdf|png|svg)$")
TAKE_A_KEY_FIRST = ("Message", "HokmError")


def called(node: ast.AST) -> str:
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""


def is_key(text: object) -> bool:
    """Wherever it stands: a key may be chosen first and used later."""
    return isinstance(text, str) and bool(re.fullmatch(r"\w+\.[\w.-]*\w", text)) and text.partition(".")[0] in AREAS


def built_keys(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    """Keys put together from pieces, which nothing can list."""
    for node in nodes:
        if called(node) in TAKE_A_KEY_FIRST and node.args and isinstance(node.args[0], ast.JoinedStr | ast.BinOp):
            yield node.args[0]
        elif isinstance(node, ast.JoinedStr):
            text = "".join(
                getattr(part, "value", "") if isinstance(part, ast.Constant) else "_" for part in node.values
            )
            if is_key(text) and not FILE_ENDING.search(text):
                yield node


def named_keys(nodes: list[ast.AST], file: Path) -> Iterator[tuple[str, int]]:
    for node in nodes:
        if isinstance(node, ast.Constant) and is_key(node.value) and not FILE_ENDING.search(node.value):
            yield node.value, node.lineno
        elif called(node) in TAKE_A_KEY_FIRST and node.args and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value, node.lineno
        elif called(node) == "key_for":
            yield from ((key, node.lineno) for key in possible_keys(node, file))
        elif isinstance(node, ast.Subscript) and called(node.value) == "catalogue":
            yield from ((key, node.lineno) for key in keys_of_a_group(node, file))


def possible_keys(call: ast.Call, file: Path) -> list[str]:
    module = import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"))
    try:
        pattern, among = ast.literal_eval(call.args[0]), eval(ast.unparse(call.args[2]), vars(module))
    except (ValueError, IndexError, NameError) as error:
        pytest.fail(f"{file}:{call.lineno}: {error}\n{HOW}")
    return [key_for(pattern, value, among) for value in among]


def keys_of_a_group(node: ast.Subscript, file: Path) -> list[str]:
    """`catalogue(lang, area)[group]` hands a group over whole, most often to a script. It uses those that are named."""
    group = f"{ast.literal_eval(node.value.args[1])}.{ast.literal_eval(node.slice)}."
    scripts = [script.read_text("utf-8") for ending in ("js", "j2") for script in PACKAGE.rglob(f"*.{ending}")]
    named = set(re.findall(r"""[."'](\w+)""", " ".join([file.read_text("utf-8"), *scripts])))
    return [key for key in sentences("en") if key.startswith(group) and key.removeprefix(group) in named]


@cache
def sources() -> dict[Path, list[ast.AST]]:
    return {file: list(ast.walk(ast.parse(file.read_text("utf-8")))) for file in sorted(PACKAGE.rglob("*.py"))}


@cache
def keys_in_the_code() -> dict[str, str]:
    return {key: f"{file}:{line}" for file, nodes in sources().items() for key, line in named_keys(nodes, file)}


def test_no_key_is_put_together_from_pieces():
    built = {
        f"{file}:{key.lineno}: {ast.unparse(key)}" for file, nodes in sources().items() for key in built_keys(nodes)
    }
    assert not built, "\n".join([*sorted(built), HOW])


@pytest.mark.parametrize("lang", WHOLE)
def test_every_key_that_the_code_names_has_a_sentence(lang):
    written = sentences(lang)
    missing = [f"{place}: {key}" for key, place in keys_in_the_code().items() if key not in written]
    assert not missing, "\n".join([*missing, f"Add these to hokm_tutor/locales/{lang}/AREA.toml."])


def test_every_sentence_is_used():
    unused = sorted(sentences("en").keys() - keys_in_the_code().keys())
    assert not unused, "\n".join([*unused, "No code names these. Delete them from each language, or name them.", HOW])


def test_a_value_that_was_not_listed_is_refused():
    assert key_for("game.move.*", "keep", ("keep", "burn")) == "game.move.keep"
    with pytest.raises(KeyError, match="is for keep, burn, and not for pass"):
        key_for("game.move.*", "pass", ("keep", "burn"))

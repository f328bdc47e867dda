"""The scripts and styles in `front/`, as a widget sends them to the page. There is no build step."""

import json
import re
from importlib.resources import files

_IMPORT = re.compile(r'^import [^;]* from "\./(.+?)";', re.MULTILINE)


def styles(*names: str) -> str:
    return "\n".join(map(_read, names))


def script(entry: str) -> str:
    """One module for anywidget, which carries `entry` and all that it imports, and links them in the page."""
    sources = json.dumps(_with_imports(entry), ensure_ascii=False)
    # anywidget drops every later message to a widget whose module takes over 2 s to load, so only the drawing waits.
    widget = "{ render: async (view) => (await linked).render(view) }"
    return f"{_read('link.js')}\nconst linked = link({sources}, {json.dumps(entry)});\nexport default {widget};\n"


def _with_imports(name: str) -> dict[str, str]:
    sources = {name: _read(name)}
    for imported in _IMPORT.findall(sources[name]):
        sources |= _with_imports(imported)
    return sources


def _read(name: str) -> str:
    return (files(__package__) / "front" / name).read_text(encoding="utf-8")

"""What every answer of the class server starts from: whose browser asks, and the pages' frame."""

from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, FileSystemLoader
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from tornado.web import RequestHandler

from hokm_tutor.learner.live.roster import device_of
from hokm_tutor.locales import LANGUAGES, Message, catalogue
from hokm_tutor.serving.listening import CONTENT_POLICY
from hokm_tutor.serving.live.school import School
from hokm_tutor.serving.rendering import PAGE_FILES, for_template


class ClassHandler(RequestHandler):
    def initialize(self, school: School) -> None:
        self.school, self.roster = school, school.gathering.roster
        self.device = device_of(self.get_cookie(school.cookie) or "")
        self.number = school.whose(self.device)
        asked = self.request.query_arguments.get("lang", [b""])[0].decode(errors="replace")
        last_read = self.get_cookie("hokm-lang", "") if self.number else ""  # a pupil's; class.js writes it
        self.lang = next(lang for lang in (asked, last_read, school.lang) if lang in LANGUAGES)

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", CONTENT_POLICY)
        self.set_header("Cache-Control", "no-store")  # the next person at this screen must not find a hand there

    def draw(self, template: str, **values: Any) -> None:
        page = _templates().get_template(template).render(tutor=for_template("/", self.lang), **values)
        self.finish(page.encode(errors="replace"))

    def draw_door(self, step: str, *, status: int = 200, trouble: Message | None = None, **values: Any) -> None:
        """`step` names one of the forms in the template."""
        self.set_status(status)
        words, told = catalogue(self.lang, "live")["page"], trouble and trouble.text(self.lang)
        self.draw("door.html.j2", step=step, words=words, trouble=told, languages=LANGUAGES, **values)

    def ask_word(self) -> None:
        """A browser with a cookie has been here, and should hear why it is outside."""
        is_out = self.get_cookie(self.school.cookie) and self.device not in self.roster.knocks
        self.draw_door("word", status=403, trouble=Message("live.page.signed_out") if is_out else None)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.draw("trouble.html.j2", missing=status_code == 404)


@cache
def _templates() -> Environment:
    templates = Environment(loader=FileSystemLoader(PAGE_FILES), auto_reload=False)
    templates.filters["markdown2html"] = lru_cache(maxsize=4096)(markdown2html_mistune)
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return templates

"""A teacher's board and projector, and pupils' pages, with no server, on a clock that only the test moves."""

import time
from html.parser import HTMLParser

from hokm_tutor.learner.home import learner_home
from hokm_tutor.learner.live.gathering import Gathering, Visit
from hokm_tutor.learner.live.roster import TEACHER
from hokm_tutor.widgets import projector
from hokm_tutor.widgets.live_pages import PAGES, PARTS, strip
from tests.widgets.visitor import Visitor


class Screen(Visitor):
    def __init__(self, visit, table):
        self.visit = visit
        super().__init__(table)

    def report(self, *report, **options):
        with self.visit.current():
            super().report(*report, **options)
        self.visit.gathering.redraw()
        return self

    @property
    def links(self):
        return [note["action"]["link"] for note in self.state["notes"] if note["action"]]


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.names = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.names += [value for name, value in attributes if name in ("data-press", "data-submit")]

    def handle_data(self, data):
        self.texts += [data.strip()] * bool(data.strip())


class BoardPart:
    def __init__(self, visit, view):
        self.visit, self.view = visit, view

    @property
    def markup(self):
        return Markup(self.view.html)

    @property
    def text(self):
        return " | ".join(self.markup.texts)

    def name(self, start):
        (name,) = [name for name in self.markup.names if name.startswith(start)]
        return name

    def send(self, **report):
        with self.visit.current():
            self.view._receive(None, report, [])
        self.visit.gathering.redraw()
        return self

    def press(self, start, line=""):
        return self.send(kind="press", name=self.name(start), line=line)


class SchoolDay:
    def __init__(self, *names, code=None):
        self.now, self.code = time.time(), code
        self.start_server()
        for name in names:
            self.gathering.join(name, f"device of {name}")

    def start_server(self):
        self.gathering = Gathering(learner_home(), self.code, clock=lambda: self.now)
        self.gathering.store._run("PRAGMA synchronous = OFF")  # a test need not wait for the disk
        self.gathering.origin = "http://192.0.2.7:8800"
        for part in PARTS:
            self.gathering.part(part)

    def restart(self):
        """As after a kill: nothing is left but the files."""
        self.gathering.store.close()
        self.start_server()

    def wait(self, seconds=1):
        self.now += seconds
        for _ in range(250):  # however slow the computer, each tick takes at least one step
            self.gathering.tick()
        self.gathering.redraw()

    def open(self, number, page, show, query=""):
        visit = Visit(self.gathering, number, page, query)
        with visit.current():
            shown = show(visit)
        self.gathering.arrive(visit)
        self.gathering.redraw()
        return visit, shown

    def board(self, lang="en"):
        """Its people, its panel for setting work, and its results."""
        visit, (people, _, work, results) = self.open(TEACHER, "board", lambda visit: PAGES["board"].show(visit, lang))
        self.wait()
        return BoardPart(visit, people), Screen(visit, work), BoardPart(visit, results)

    def projector(self, show=None, lang="en"):
        return Screen(*self.open(TEACHER, "projector", lambda _: projector(show, lang=lang)))

    def strip(self, number, page="start", query="", lang="en"):
        return Screen(*self.open(number, page, lambda visit: strip(visit, lang)[0], query))

    def my_class(self, number):
        """The work, and the panel with the record."""
        visit, (work, _, record) = self.open(number, "class", lambda visit: PAGES["class"].show(visit, "en"))
        return Screen(visit, work), Screen(visit, record)

    def answer(self, number, *ids, right=True):
        for name in ids:
            self.gathering.progress(number).record(name, right=right)
        self.wait()

"""People at the tables of a gathering, with no server, on a clock that only the test moves."""

import random

from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.learner.home import learner_home
from hokm_tutor.learner.live.gathering import Gathering, Visit
from hokm_tutor.learner.live.roster import TEACHER
from hokm_tutor.widgets.live_pages import PAGES
from tests.widgets.visitor import Visitor


class Phone(Visitor):
    def __init__(self, gathering, number, lang):
        self.number, self.visit = number, Visit(gathering, number, "tables")
        with self.visit.current():
            (table,) = PAGES["tables"].show(self.visit, lang)
        gathering.arrive(self.visit)
        super().__init__(table)

    def report(self, *report, **options):
        super().report(*report, **options)
        self.visit.gathering.redraw()
        return self

    @property
    def buttons(self):
        return [*self.actions, *(note["action"]["name"] for note in self.state["notes"] if note["action"])]

    @property
    def choices(self):
        if self.state["ask"]:
            return [option["value"] for option in self.state["ask"]["options"]]
        return [card["code"] for card in self.state["hand"] if not card["dim"]] if self.state["choosable"] else []


class Evening:
    def __init__(self, *names, home=None, lang="en"):
        self.now, self.home, self.lang, self.chance = 0.0, home or learner_home(), lang, random.Random(0)
        self.start_server()
        for name in names:
            self.gathering.join(name, f"device of {name}")
        self.phones = [self.open(number) for number in self.gathering.roster.names]
        self.wait()

    def start_server(self):
        self.gathering = Gathering(self.home, clock=lambda: self.now)
        self.gathering.store._run("PRAGMA synchronous = OFF")  # a test need not wait for the disk
        self.tables = self.gathering.part(Tables)

    def restart(self):
        """As after a kill: nothing is left but the files."""
        self.gathering.store.close()
        self.start_server()
        self.phones = [self.open(phone.number) for phone in self.phones]
        self.wait(0)

    def open(self, number=TEACHER):
        return Phone(self.gathering, number, self.lang)

    def drop(self, phone):
        self.gathering.leave(phone.visit)
        self.phones.remove(phone)
        self.wait(0)

    def rejoin(self, phone):
        self.phones.append(self.open(phone.number))
        self.wait(0)
        return self.phones[-1]

    def wait(self, seconds=2):
        self.now += seconds
        self.gathering.tick()
        self.gathering.redraw()

    def table(self, phone=None):
        return self.tables.table_of((phone or self.phones[0]).number)

    def sit_down(self, rules, *, seed="evening", level="club"):
        """All at one table, with the cards dealt."""
        first, *others = self.phones
        self.tables.open(first.number, MyTable(rules, level))
        for phone in others:
            self.tables.join(phone.number, self.table().key)
        self.tables.start(first.number, seed)
        self.wait(0)
        for phone in self.phones:
            phone.press("deal")
        return self.phones

    def step(self, phones=None):
        """Whoever may move does, at random. Otherwise time passes."""
        if mover := next((phone for phone in phones or self.phones if phone.choices), None):
            mover.choose(self.chance.choice(mover.choices))
        else:
            self.wait()

    def play_until(self, done, phones=None):
        for _ in range(2000):
            if done():
                return
            self.step(phones)
        raise AssertionError("the table never got there")

    def finish_round(self, phones=None):
        phone = (phones or self.phones)[0]
        before = self.table(phone).finished
        self.play_until(lambda: self.table(phone).finished > before, phones)
        self.wait(0)

    def kept(self, phone):
        return list(self.gathering.progress(phone.number).read().rounds.values())

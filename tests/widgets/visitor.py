"""Uses a table as the page does, without a browser."""

import json

from hokm_tutor.activities.room import Room


class Visitor:
    def __init__(self, table):
        self.table = table
        self.sent = [json.dumps(table.state)]
        self.settle()

    @property
    def state(self):
        return self.table.state

    @property
    def activity(self):
        """The one on show."""
        activity = self.table._host.activity
        return activity.current if isinstance(activity, Room) else activity

    @property
    def notes(self):
        return " ".join(note["text"] for note in self.state["notes"])

    @property
    def actions(self):
        return [action["name"] for action in self.state["actions"] if action["enabled"]]

    def report(self, kind, value=None, *, serial=None, buffers=()):
        serial = self.state["serial"] if serial is None else serial
        self.table._receive(None, {"serial": serial, "kind": kind, "value": value}, list(buffers))
        self.sent.append(json.dumps(self.state))
        return self

    def settle(self):
        while self.state["pause"] is not None:
            self.report("step")
        return self

    def rest(self, steps=10_000):
        """Leave the page idle until its work is done, or for so many steps."""
        answers = [{"idle": self.state["idle"]}]
        self.table.send = answers.append
        while answers[-1]["idle"] and len(answers) <= steps:
            self.report("idle")
        del self.table.send
        return self

    def press(self, name):
        return self.report("press", name).settle()

    def choose(self, value):
        return self.report("choose", value).settle()

    def set(self, name, label):
        setting = next(setting for setting in self.state["form"] if setting["name"] == name)
        return self.change(name, setting["options"].index(label))

    def change(self, name, place):
        return self.report("change", [name, place]).settle()

    def upload(self, content):
        return self.report("open", buffers=[content])

    def type(self, line):
        return self.report("submit", buffers=[line.encode()])

    def save(self):
        """The file that Save gives, or None."""
        files = []
        self.table.send = lambda file, buffers: files.append(file | {"text": buffers[0].decode(errors="replace")})
        self.report("save")
        del self.table.send
        return files[0] if files else None

    def go_on(self):
        """Press the main button, or else make the first legal move."""
        if main := next((action["name"] for action in self.state["actions"] if action["main"]), None):
            return self.press(main)
        if self.state["ask"]:
            return self.choose(self.state["ask"]["options"][0]["value"])
        return self.choose(next(card["code"] for card in self.state["hand"] if not card["dim"]))

    def go_until(self, done):
        for _ in range(3000):
            if done(self):
                return self
            self.go_on()
        raise AssertionError("the table never got there")

    def go_to(self, action):
        return self.go_until(lambda _: action in self.actions)

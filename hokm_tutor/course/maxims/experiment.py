"""The learner's own small run of a trial, a few deals at a step so that the page stays alive."""

from hokm_tutor.course.maxims.findings import Finding, findings
from hokm_tutor.course.maxims.trials import TRIALS, Pair, play_pair
from hokm_tutor.course.scene import Action, Note, Scene, Session, Setting
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message

SIZES = (100, 300, 1000)
DEALS_A_STEP = 10


def says(key: str, /, **values: object) -> Message:
    return Message(f"maxims.{key}", **values)


class Experiment(Session):
    def __init__(self, seed: int | str = 0) -> None:
        self._seed, self._runs = seed, 0
        self._name, self._size = "cut_low", SIZES[1]
        self._reset()

    def _reset(self) -> None:
        self.found, self._running = Finding(), False
        self._telling: Pair | None = None  # the first deal whose winner changed

    def press(self, name: str) -> None:
        if name == "stop":
            self._running = False
            return
        self._reset()
        if name == "go":
            self._runs, self._running = self._runs + 1, True
        elif name.startswith("set:maxim:"):
            self._name = list(TRIALS)[int(name.rpartition(":")[2])]
        else:
            self._size = SIZES[int(name.rpartition(":")[2])]

    def step(self) -> None:
        for number in range(self.found.deals, self.found.deals + DEALS_A_STEP):
            pair = play_pair(self._name, f"{self._seed}/{self._runs}", number)
            self.found = self.found.counting(pair)
            if self._telling is None and pair.with_it.winner != pair.without.winner:
                self._telling = pair
        self._running = self.found.deals < self._size

    def scene(self) -> Scene:
        found, running = self.found, self._running
        state = Round.deal(TRIALS[self._name].rules, seed=0)
        notes = [Note(says("run.plan", without=says(f"without.{self._name}")))]
        if found.deals:
            notes = [Note(says("run.tally", deals=found.deals, helped=found.helped, hurt=found.hurt))]
        if found.deals and not running:
            big, verdict = findings()[self._name], found.verdict
            notes.append(Note(says(f"run.{verdict}", gain=found), "right" if verdict == "helps" else "hint"))
            notes.append(Note(says("run.big", deals=big.deals, gain=big)))
        if self._telling and not running:
            state, fork = _fork(self._telling)
            notes.append(Note(fork))
        button = "stop" if running else "again" if found.deals else "go"
        return Scene(
            view=state.view(state.turn),
            title=says("run.title"),
            prompt=says("run.working", deals=found.deals) if running else None,
            notes=tuple(notes),
            actions=(Action("stop" if running else "go", says(f"run.{button}"), main=True),),
            form=self._form(),
            waiting=running,
            progress=found.deals / self._size if running else None,
            felt=bool(self._telling) and not running,
            people=(),
            counting="off",
        )

    def _form(self) -> tuple[Setting, ...]:
        names = tuple(says(f"name.{name}") for name in TRIALS)
        return (
            Setting("maxim", says("run.maxim"), names, list(TRIALS).index(self._name)),
            Setting("deals", says("run.deals"), SIZES, SIZES.index(self._size)),
        )


def _fork(pair: Pair) -> tuple[Round, Message]:
    """Where the two plays of a deal part, and what each did there."""
    moves = zip(pair.with_it.replay(), pair.with_it.moves, pair.without.moves, strict=False)
    state, usual, other = next((state, usual, other) for state, usual, other in moves if usual != other)
    key = "run.fork_helped" if pair.with_it.winner == pair.side else "run.fork_hurt"
    return state, says(key, seat=state.rules.seat_name(state.turn), usual=usual, other=other)

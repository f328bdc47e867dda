"""The learner's own small run of a trial, a few deals at a step so that the page stays alive."""

from functools import partial

from hokm_tutor.course.maxims.findings import Finding, findings
from hokm_tutor.course.maxims.trials import TRIALS, Pair, play_pair
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message, key_for
from hokm_tutor.table.fields import Setting
from hokm_tutor.table.scene import Action, Activity, Felt, Look, Note, Panel, Scene, Wait

SIZES = (100, 300, 1000)
DEALS_A_STEP = 10


class Experiment(Activity):
    def __init__(self, seed: int | str = 0) -> None:
        self._seed, self._runs = seed, 0
        self._name, self._size = "cut_low", SIZES[1]
        self._reset()

    def _reset(self) -> None:
        self.found, self._running = Finding(), False
        self._telling: Pair | None = None  # the first deal whose winner changed

    def _go(self) -> None:
        self._reset()
        self._runs, self._running = self._runs + 1, True

    def _stop(self) -> None:
        self._running = False

    def _plan(self, name: str, size: int) -> None:
        self._name, self._size = name, size
        self._reset()

    def _step(self) -> None:
        for number in range(self.found.deals, self.found.deals + DEALS_A_STEP):
            pair = play_pair(self._name, f"{self._seed}/{self._runs}", number)
            self.found = self.found.counting(pair)
            if self._telling is None and pair.with_it.winner != pair.without.winner:
                self._telling = pair
        self._running = self.found.deals < self._size

    def scene(self) -> Scene:
        found, running = self.found, self._running
        felt = None
        notes = [Note(Message("maxims.run.plan", without=Message(key_for("maxims.without.*", self._name, TRIALS))))]
        if found.deals:
            notes = [Note(Message("maxims.run.tally", deals=found.deals, helped=found.helped, hurt=found.hurt))]
        if found.deals and not running:
            big, verdict = findings()[self._name], found.verdict
            notes.append(
                Note(
                    Message(key_for("maxims.run.*", verdict, ("helps", "hurts", "unclear")), gain=found),
                    "right" if verdict == "helps" else "hint",
                )
            )
            notes.append(Note(Message("maxims.run.big", deals=big.deals, gain=big)))
        if self._telling and not running:
            state, fork = _fork(self._telling)
            felt = Felt(state.view(state.turn), look=Look("off"), people=())
            notes.append(Note(fork))
        go = Action(Message("maxims.run.again" if found.deals else "maxims.run.go"), self._go, main=True, name="go")
        panel = Panel(
            title=Message("maxims.run.title"),
            prompt=Message("maxims.run.working", deals=found.deals) if running else None,
            notes=tuple(notes),
            actions=(Action(Message("maxims.run.stop"), self._stop, main=True) if running else go,),
            fields=self._form(),
        )
        return Scene(panel, felt, Wait(self._step, progress=found.deals / self._size) if running else None)

    def _form(self) -> tuple[Setting[str], Setting[int]]:
        names, sizes = (
            {name: Message(key_for("maxims.name.*", name, TRIALS)) for name in TRIALS},
            {size: size for size in SIZES},
        )
        return (
            Setting("maxim", Message("maxims.run.maxim"), names, self._name, partial(self._plan, size=self._size)),
            Setting("deals", Message("maxims.run.deals"), sizes, self._size, partial(self._plan, self._name)),
        )


def _fork(pair: Pair) -> tuple[Round, Message]:
    """Where the two plays of a deal part, and what each did there."""
    moves = zip(pair.with_it.replay(), pair.with_it.moves, pair.without.moves, strict=False)
    state, usual, other = next((state, usual, other) for state, usual, other in moves if usual != other)
    key = "maxims.run.fork_helped" if pair.with_it.winner == pair.side else "maxims.run.fork_hurt"
    return state, Message(key, seat=state.rules.seat_name(state.turn), usual=usual, other=other)

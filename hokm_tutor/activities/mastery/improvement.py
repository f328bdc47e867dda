"""The progress page's plot of the winning chance given away, with the biggest leak and what to do about it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from hokm_tutor.activities.mastery.my_games import MyGames, day_name
from hokm_tutor.activities.room import Room
from hokm_tutor.course.mastery.games import DAILY_DEAL
from hokm_tutor.course.mastery.growth import (
    WINDOW,
    Losses,
    biggest_leak,
    marks,
    reviewed_rounds,
    running_averages,
)
from hokm_tutor.course.mastery.losses import KINDS
from hokm_tutor.course.mastery.reviewing import Reviewer
from hokm_tutor.course.mastery.skills import skill_title
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.learner.tab import Tab
from hokm_tutor.locales import Message, key_for
from hokm_tutor.players.bots import LEVELS
from hokm_tutor.players.ideas.themes import theme_name
from hokm_tutor.table.fields import Field, GrowthChart, GrowthPoint, Setting
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene

# For each kind of move, its lesson and its puzzles' theme. No puzzle is about the call.
REMEDIES = {
    "calls": ("the-call", None),
    "leads": ("leading", "setting-up"),
    "following": ("following-suit", "playing-low"),
    "cuts": ("cutting", "cutting"),
    "throws": ("signalling", "right-discard"),
}


class Improvement(Activity):
    """It follows the tab from one learner to the next."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._sit_down()

    def _sit_down(self) -> None:
        self._room, self._reviewer = Room(self._tab.progress), Reviewer(self._tab.progress, self._tab.redraw)
        self._players: int | None = None
        self._room.show(self._overview)

    def scene(self) -> Scene:
        if self._room.progress is not self._tab.progress:
            self._sit_down()
        return self._room.scene()

    def _overview(self) -> Scene:
        record, waiting = self._room.progress.read(), len(self._reviewer.waiting())
        ways = [Action(Message("growth.action.daily"), link=DAILY_DEAL)]
        if record.rounds:
            ways.insert(0, Action(Message("growth.action.games"), partial(self._room.enter, MyGames(self._room))))
        if reviewed := reviewed_rounds(record):
            panel = self._plotted(reviewed)
        else:
            play = Action(Message("mastery.action.match"), main=True, link="match.ipynb")
            panel = Panel(prompt=Message("growth.soon" if waiting else "growth.nothing_yet"), actions=(play,))
        notes = [Note(Message("growth.reviewing", count=waiting))] if waiting else []
        scene = Scene(panel, idle=self._reviewer.work())
        return scene.framed(notes=notes, actions=ways)

    def _plotted(self, reviewed: dict[int, list[KeptRound]]) -> Panel:
        players = self._players if self._players in reviewed else max(reviewed, key=lambda one: reviewed[one][-1].at)
        rounds = reviewed[players]
        losses = [kept.losses or {} for kept in rounds]
        averages = running_averages(losses, players)
        now = averages[len(rounds)]
        summary = Message("growth.summary", count=now.rounds, loss=100 * now.total, margin=100 * now.margin)
        chart = GrowthChart(
            points=tuple(GrowthPoint(end, tuple(one.kinds.values()), one.margin) for end, one in averages.items()),
            kinds=tuple(_kind_name(kind) for kind in KINDS),
            marks=tuple((_level_name(level), mark.total) for level, mark in marks(players).items()),
            days=(day_name(rounds[0]), day_name(rounds[-1])),
            summary=summary,
        )
        fields: list[Field] = [chart]
        if len(reviewed) > 1:
            tables = {one: one for one in sorted(reviewed, reverse=True)}
            fields.append(Setting("players", Message("growth.players"), tables, players, self._choose_players))
        few = [Note(Message("growth.few", enough=WINDOW))] if len(rounds) < WINDOW else []
        leak = _leak(losses, players)
        return replace(leak, prompt=summary, notes=(*leak.notes, *few), fields=tuple(fields))

    def _choose_players(self, players: int) -> None:
        self._players = players


def _leak(losses: Sequence[Losses], players: int) -> Panel:
    if not (leak := biggest_leak(losses)):
        return Panel(notes=(Note(Message("growth.no_leak"), "right"),))
    lesson, theme = REMEDIES[leak.kind]
    told = Message(
        "growth.leak" if leak.is_clear else "growth.likely_leak",
        kind=Message(key_for("growth.leaks.*", leak.kind, KINDS)),
        loss=100 * leak.loss,
    )
    told = Message("growth.beside_club", leak=told, club=100 * marks(players)["club"].kinds[leak.kind])
    study = Action(Message("growth.action.lesson", lesson=skill_title(lesson)), main=True, link=f"{lesson}.ipynb")
    if theme:
        label = Message("lessons.onward.puzzles", theme=theme_name(theme))
        practise = Action(label, link=f"puzzles.ipynb?theme={theme}")
    else:
        practise = Action(Message("growth.action.test"), link=f"test-out.ipynb?lesson={lesson}")
    return Panel(notes=(Note(told, "hint"),), actions=(study, practise))


def _kind_name(kind: str) -> Message:
    return Message(key_for("growth.kind.*", kind, KINDS))


def _level_name(level: str) -> Message:
    return Message(key_for("house.level.*", level, LEVELS))

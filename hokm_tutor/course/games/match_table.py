"""A whole match, kept after every move so that a reload or a restart loses nothing."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self

from hokm_tutor.course.games.commentary import label, verdict
from hokm_tutor.course.games.house_panel import Confirmation, HousePanel
from hokm_tutor.course.games.my_table import MyTable
from hokm_tutor.course.games.review_table import open_review
from hokm_tutor.course.games.room import Room
from hokm_tutor.course.games.round_table import RoundTable
from hokm_tutor.course.mastery.mistakes import keep_round
from hokm_tutor.course.narration import about
from hokm_tutor.course.scene import Action, Note, Scene
from hokm_tutor.game.hakem import Finding
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.learner.class_code import ClassMatches
from hokm_tutor.locales import HokmError, Message

MOST_LISTED = 5
_PLAYING = "playing"


class MatchTable(RoundTable):
    def __init__(
        self, room: Room, match: Match, table: MyTable, *, name: str | None = None, stored: dict[str, str] | None = None
    ) -> None:
        place = (stored or {}).get("place")
        # A round that has just ended stays on the table until the learner deals the next.
        dealt_only = len(match.rounds) > 1 and not match.round.moves and place != _PLAYING
        *earlier, shown = match.rounds[:-1] if dealt_only else match.rounds
        super().__init__(shown, level=table.level, people=table.people, review=partial(open_review, room, table.level))
        self._room, self._table, self._seed, self._earlier = room, table, match.seed, earlier
        self._name, self._stored = name or str(match.seed), stored
        self._finding = None if earlier or shown.moves or place == _PLAYING else match.finding
        self._turned = 0
        self._trouble: tuple[Note, ...] = ()

    @classmethod
    def new(cls, room: Room, seed: int | str | None = None) -> Self:
        """A match with a given seed can be dealt again, so it is kept only from its first change."""
        table = MyTable.recall(room.progress)
        made = cls(room, Match.new(table.rules, ClassMatches(room.progress).next_seed if seed is None else seed), table)
        if seed is None:
            made._keep()
        return made

    @classmethod
    def resume(cls, room: Room, name: str | None = None) -> Self:
        """The kept match of this name, or the latest, or else a new one."""
        kept = room.progress.matches()
        name = name or next(reversed(ClassMatches(room.progress).among(list(kept))), None)
        if name not in kept:
            return cls.new(room)
        try:
            match = _read_match(kept[name])
        except HokmError as error:
            resumed = cls.new(room)
            resumed._trouble = (Note(Message("games.unreadable", cause=error.message), "wrong"),)
            return resumed
        table = MyTable.of(match.rules, kept[name].get("level", ""), kept[name].get("people", ""))
        resumed = cls(room, match, table, name=name, stored=kept[name])
        if not resumed._begun and table != MyTable.recall(room.progress):
            resumed._drop()
            return cls.new(room)
        return resumed

    @property
    def _begun(self) -> bool:
        return bool(self._earlier or self.playing.before_last_choice())

    @property
    def _unfinished(self) -> bool:
        return self._begun and not self.game().over

    def game(self) -> Match:
        return Match.from_rounds([*self._earlier, self.playing.round], seed=self._seed)

    def scene(self) -> Scene:
        match, scene = self.game(), super().scene()
        scene = replace(scene, view=replace(scene.view, scores=match.scores), in_match=True)
        if self._finding:
            return self._finding_scene(scene, self._finding)
        if match.winner is not None:
            return replace(scene, notes=(verdict(scene, "games.match", match.winner), *scene.notes))
        if scene.view.over:
            key = "games.stays" if match.hakem == scene.view.hakem else "games.passes"
            return replace(scene, notes=(*scene.notes, Note(about(scene, key, match.hakem))))
        return scene

    def step(self) -> None:
        if self._finding:
            self._turned += 1
        else:
            super().step()

    def press(self, name: str) -> None:
        if name == "deal":
            self._finding = None
            self._keep()
        elif name == "next_round":
            finished, self.playing.round = self.playing.round, self.game().round
            self._earlier.append(finished)
            self.playing.move_on()
            self._moved()
        elif name == "new_match":
            self._leave_for(name)
        elif name == "my_table":
            self._room.enter(HousePanel(self._room.progress, *self._offers(), leave=self._leave_for))
        else:
            super().press(name)

    def _title(self) -> Message:
        return Message("games.title.match", number=len(self._earlier) + 1)

    def _ways_on(self) -> tuple[Action, ...]:
        name = "new_match" if self.game().over else "next_round"
        return (Action(name, label(name), main=True),)

    def _ways_out(self) -> tuple[Action, ...]:
        return (Action("my_table", label("my_table")),)

    def _finding_scene(self, scene: Scene, finding: Finding) -> Scene:
        rules, found = scene.view.rules, self._turned >= len(finding.cards)
        notes = [*self._trouble, Note(Message(f"games.find.{rules.first_hakem}"))]
        if rules.first_hakem != "ace" and self._turned > rules.players:
            notes.append(Note(Message("games.find.again")))
        # Each draw of the highest-card ways starts on a clear table.
        start = 0 if rules.first_hakem == "ace" else max(self._turned - 1, 0) // rules.players * rules.players
        return replace(
            scene,
            turned_up=finding.cards[start : self._turned],
            prompt=about(scene, "games.found", finding.hakem) if found else Message("games.find.prompt"),
            notes=tuple(notes),
            actions=(Action("deal", label("deal"), main=True), *self._ways_out()),
            bare=not found,
            held=found,
            waiting=not found,
            to_move=False,
        )

    def _moved(self) -> None:
        super()._moved()
        if self.playing.round.over and len(self._table.people) == 1:  # with several, nobody knows which is the learner
            keep_round(self._room.progress, f"{self._seed}/{len(self._earlier) + 1}", self.playing.round)
        self._keep()

    def _keep(self) -> None:
        place = "finding" if self._finding else "result" if self.playing.round.over else _PLAYING
        table, progress = self._table, self._room.progress
        stored = {"text": write_game(self.game()), "level": table.level, "people": table.seats, "place": place}
        if self._begun:
            ClassMatches(progress).begin(self._seed)
        if name := progress.keep_match(self._name, stored, replacing=self._stored):
            self._name, self._stored = name, stored

    def _drop(self) -> None:
        if self._stored:
            self._room.progress.keep_match(self._name, None, replacing=self._stored)

    def _offers(self) -> tuple[tuple[Action, ...], tuple[Note, ...]]:
        """The panel's buttons, and its notes about unfinished matches."""
        actions = [Action("new_match", label("new_match"), main=True)]
        if self._begun:
            actions.append(Action("leave", label("back_to_match")))
        if self._unfinished:
            actions.append(Action("give_up", label("give_up")))
        notes = [Note(Message("games.from_next_match"))] if self._unfinished else []
        others = [(name, kept) for name, kept in self._room.progress.matches().items() if name != self._name]
        for name, kept in reversed(others[-MOST_LISTED:]):
            with suppress(HokmError):
                if not (match := _read_match(kept)).over:
                    notes.append(
                        Note(_summary("games.unfinished", match), action=Action(f"resume:{name}", label("resume")))
                    )
        return tuple(actions), tuple(notes)

    def _leave_for(self, pressed: str) -> None:
        """Only an unfinished match stays behind, unless it is given up."""
        if pressed == "give_up":
            question = _summary("games.give_up_sure", self.game())
            self._room.enter(Confirmation(question, label("really_give_up"), partial(self._leave_for, "given_up")))
            return
        if pressed == "given_up" or not self._unfinished:
            self._drop()
        verb, _, name = pressed.partition(":")
        self._room.start_over(self.resume(self._room, name) if verb == "resume" else self.new(self._room))


def _summary(key: str, match: Match) -> Message:
    return Message(key, players=match.rules.players, number=len(match.rounds), scores=match.scores)


def _read_match(kept: dict[str, str]) -> Match:
    game = read_game(kept.get("text", "")).game
    if not isinstance(game, Match):
        raise HokmError("games.not_a_match")
    return game

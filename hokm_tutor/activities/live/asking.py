"""Ask the class: the projector's position on every screen, then the votes, then the answer."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from hokm_tutor.activities.classroom.programme import Programme, from_names, from_source
from hokm_tutor.activities.classroom.projector import Projector
from hokm_tutor.activities.room import Room
from hokm_tutor.course.classroom.poll import Poll, PollStage, marked_deal
from hokm_tutor.course.classroom.problems import Problem
from hokm_tutor.course.judging import each
from hokm_tutor.game.notation import write_game
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.scene import Action, Ask, Choice, Counting, Felt, Look, Note, Panel, Scene, Turn

_KEY = {"KeyC": "ask_class"}


def pupils_question(poll: Poll, problem: Problem, pupil: int) -> Scene:
    felt = _felt(poll, problem, Turn(partial(poll.vote, pupil), ask=problem.ask))
    vote, notes = poll.votes.get(pupil), _notes(poll, problem)
    if vote is not None and poll.stage is PollStage.ANSWER:
        verdict = problem.judge(vote)
        told = Message("board.ask.right" if verdict.right else "board.ask.wrong", choice=_named(problem, vote))
        why = () if verdict.right or not verdict.why else (Note(verdict.why),)
        notes = (Note(told, verdict.tone), *why, *notes)
        felt = replace(felt, marks={**dict.fromkeys(each(vote), verdict.tone), **felt.marks})
    elif vote is not None:
        key = "board.ask.may_change" if poll.stage is PollStage.VOTING else "board.ask.yours"
        notes = (Note(Message(key, choice=_named(problem, vote)), "hint"), *notes)
        felt = replace(felt, marks=dict.fromkeys(each(vote), "plain"))
    elif poll.stage is PollStage.VOTES:
        notes = (Note(Message("board.ask.too_late")), *notes)
    leave = Action(Message("board.ask.put_off"), partial(poll.put_off.add, pupil))
    return Scene(Panel(title=Message("board.ask.title"), prompt=problem.prompt, notes=notes, actions=(leave,)), felt)


class ClassProjector(Projector):
    """While the class is being asked, it shows just what the pupils see, and no names."""

    def __init__(self, room: Room, poll: Poll) -> None:
        super().__init__(room)
        self._poll = poll
        if poll.problem:
            with suppress(HokmError):  # its lesson may have gone; the question is still shown
                self._return_to(poll.problem)

    def scene(self) -> Scene:
        scene, poll = super().scene(), self._poll
        if poll.problem:
            return replace(self._polling(poll.problem), keys={**scene.keys, **_KEY})
        send = Action(Message("board.ask.ask_class"), self._send, enabled=self._listed or not self._state.over)
        first, *others = scene.panel.actions
        return replace(scene, panel=replace(scene.panel, actions=(first, send, *others)), keys={**scene.keys, **_KEY})

    def _polling(self, problem: Problem) -> Scene:
        poll, stage = self._poll, self._poll.stage
        count = Note(Message("board.ask.answered", count=len(poll.votes), asked=poll.asked()), "hint")
        onward = {
            PollStage.VOTING: Message("board.ask.show_votes"),
            PollStage.VOTES: Message("classroom.action.answer"),
            PollStage.ANSWER: Message("classroom.action.next"),
        }
        skip = Action(Message("classroom.action.skip"), self._skip, enabled=self._programme.has_more)
        actions = (
            Action(onward[stage], self._step_on, main=True, name="next"),
            Action(Message("board.ask.end"), self._end, name="ask_class"),
            Action(Message("table.action.back"), self._step_back),
            *([skip] if self._listed else []),
        )
        if stage is PollStage.ANSWER and poll.votes:
            right = sum(vote in problem.answers for vote in poll.votes.values())
            count = Note(Message("board.ask.were_right", count=right, asked=len(poll.votes)))
        panel = Panel(
            title=problem.title, prompt=problem.prompt, notes=(*_notes(poll, problem), count), actions=actions
        )
        return Scene(panel, _felt(poll, problem, Turn(_refuse, ask=_on_show(problem))))

    def _send(self) -> None:
        if not self._asking:
            self._ask()
        assert self._asking
        self._answered, self._tried, self._valued = False, None, False
        self._poll.ask(self._asking, self._bookmark())

    def _step_on(self) -> None:
        if self._poll.stage is PollStage.ANSWER:
            was_mine = self._is_at_the_question
            self._end()
            if was_mine and self.scene().panel.action("next"):
                self._next()
        else:
            self._poll.go_to(PollStage(self._poll.stage + 1))

    def _step_back(self) -> None:
        if self._poll.stage is PollStage.VOTING:
            self._end()
        else:
            self._poll.go_to(PollStage(self._poll.stage - 1))

    def _skip(self) -> None:
        self._turn(1)
        self._poll.end()

    def _end(self) -> None:
        if self._poll.stage is PollStage.ANSWER and self._is_at_the_question and not self._answered:
            self._next()
        self._poll.end()

    @property
    def _is_at_the_question(self) -> bool:
        """Another of the teacher's tabs may have sent it."""
        mine, sent = self._asking, self._poll.problem
        return bool(mine and sent and (mine.id, mine.round.hands) == (sent.id, sent.round.hands))

    def _bookmark(self) -> dict[str, Any]:
        programme, line = self._programme, self._line
        if self._listed:
            return {"source": programme.source, "names": programme.names, "place": programme.place}
        return {"game": write_game(line.states[-1]), "at": line.at}

    def _return_to(self, problem: Problem) -> None:
        mark = self._poll.bookmark
        if "game" in mark:
            self.show(Programme(deal=(marked_deal(mark), problem.title)))
            self._line.go_to(mark["at"])
            self._pose(problem, mark["at"])
            return
        listed = from_names(mark["names"]) if mark["names"] else from_source(mark["source"], self._room.progress)
        self.show(replace(listed, place=min(mark["place"], len(listed.problems) - 1)))
        self._line.go_to(self._posed_at)


def _felt(poll: Poll, problem: Problem, turn: Turn) -> Felt:
    """From the seat that is asked. Other hands are on it only where the question itself lays them open."""
    view, stage = problem.staging.view or problem.judge.view, poll.stage
    others = {seat: hand for seat, hand in enumerate(problem.round.hands) if seat != view.seat}
    counting: Counting = "open" if problem.counted else "off" if problem.id else "closed"  # a drill may ask for a count
    if stage is not PollStage.VOTING:
        turn = Turn(_too_late, ask=_on_show(problem))
    return Felt(
        view,
        turn,
        Look(counting, bare=problem.bare),
        people=(view.seat,),
        open_hands=others if problem.all_open else {},
        marks=problem.judge.marks("right") if stage is PollStage.ANSWER else {},
        votes=None if stage is PollStage.VOTING else poll.tally(),
        held=bool(view.history) and not view.trick,
        turned_up=problem.staging.turned_up,
    )


def _on_show(problem: Problem) -> Ask | None:
    """Where nobody may vote, a choice of several cards has nothing to confirm."""
    ask = problem.ask
    return ask._replace(kind="card") if ask and ask.kind == "cards" else ask


def _notes(poll: Poll, problem: Problem) -> tuple[Note, ...]:
    return problem.revealed if poll.stage is PollStage.ANSWER else tuple(map(Note, problem.given))


def _named(problem: Problem, choice: Choice) -> object:
    by_seat = problem.ask and problem.ask.kind == "seat"
    return problem.round.rules.seat_name(choice) if by_seat and isinstance(choice, int) else choice


def _refuse(choice: Choice) -> None:
    raise HokmError("board.ask.not_here")


def _too_late(choice: Choice) -> None:
    raise HokmError("board.ask.too_late")

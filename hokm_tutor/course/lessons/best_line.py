"""Which card wins the round, makes the kot or escapes it, with the other hands hidden? Proven as the puzzles are."""

from contextlib import suppress
from functools import cache, lru_cache, partial

from hokm_tutor.analysis.goals import Goal
from hokm_tutor.analysis.hidden import LikelyLines, SureLines
from hokm_tutor.analysis.knowledge import Viewpoint, bit_of
from hokm_tutor.analysis.search import REACHED, OutOfNodesError, Search
from hokm_tutor.analysis.solver import MOST_NODES
from hokm_tutor.course.lessons.questions import Question, require
from hokm_tutor.course.lessons.stand_in import plain_move
from hokm_tutor.course.puzzles.aims import goal_of, task_at
from hokm_tutor.game.cards import Card, Move, Suit
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.scene import Choice

AIM_OF = {"win_the_round": "win", "make_the_kot": "kot", "escape_the_kot": "escape"}
PROOF_NODES = 50_000  # a lesson proves all its drills while its page opens


@lru_cache(maxsize=128)
def best_line(view: View, suit: Suit | None, *, aim: str) -> Question:
    """Every card with a sure line is right. Where there is none, those with the best exact chance."""
    require(view.legal_cards, "exercises.needs.turn")
    goal = view.scored and view.rules.players == 4 and goal_of(view, view.side, aim)
    require(isinstance(goal, Goal), "exercises.needs.aim")
    viewpoint = Viewpoint(view)
    proof, known = SureLines(viewpoint, PROOF_NODES), viewpoint.known(view, goal)
    bits = {card: bit_of(card, view.ranking) for card in view.legal_cards}

    @cache
    def chances() -> dict[Card, float]:
        """Empty where there are too many layouts or plans to be exact."""
        with suppress(OutOfNodesError):
            if (plans := LikelyLines(proof, known).plans()).exact:
                return {card: plans.wins(bit) / plans.layouts for card, bit in bits.items()}
        return {}

    try:
        after = dict(viewpoint.plays(known))
        sure = tuple(card for card, bit in bits.items() if proof.sure(after[bit]))
    except OutOfNodesError:
        raise HokmError("exercises.needs.proof") from None
    require(sure or chances(), "exercises.needs.proof")
    best = 1 if sure else max(chances().values())
    answers = sure or tuple(card for card, chance in chances().items() if chance == best)
    require(len(answers) < len(bits), "exercises.needs.wrong_move")

    def why(chosen: Choice) -> Message:
        card = Card(str(chosen))
        if card in answers:
            return Message("questions.line.sure" if sure else "questions.line.likeliest", card=card, best=best)
        if sure:
            return Message("questions.line.not_sure", card=card)
        return Message("questions.line.less_likely", card=card, chance=chances()[card], best=best)

    prompt = Message(
        "questions.line.find_sure" if sure else "questions.line.find_best", task=task_at(view, view.side, aim)
    )
    hint = Message("questions.line.hint_sure" if sure else "questions.line.hint_best")
    return Question(view, None, answers, prompt, hint, why, player=partial(_aimed_move, side=view.side, aim=aim))


def _aimed_move(state: Round, *, side: int, aim: str) -> Move:
    """With all hands open, a card that reaches the side's aim or defeats it: the plain player's, where that is one."""
    plain, goal, search = plain_move(state), goal_of(state, side, aim), Search(state.trump, MOST_NODES)
    search.lay_out([search.board(hand) for hand in state.hands])
    ours = state.rules.side(state.turn) == side
    for card in (plain, *state.legal_moves()):
        if bool(search.answer(goal, state.leader, (*state.trick, Card(card))) & REACHED) == ours:
            return card
    return plain

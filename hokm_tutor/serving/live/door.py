"""The way in: the teacher's key, the join word, a name, and waiting to be let in on a new device."""

import secrets

from hokm_tutor.game.folding import fold
from hokm_tutor.learner.live.roster import TEACHER, device_of
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.serving.live.guesses import Guesses, TooManyGuesses
from hokm_tutor.serving.live.handler import ClassHandler
from hokm_tutor.serving.live.school import School
from hokm_tutor.serving.rendering import page_address, start_page

_COOKIE_DAYS = 400  # the most that browsers allow


class Door(ClassHandler):
    """At `/` and `/WORD`."""

    def initialize(self, school: School, guesses: Guesses) -> None:  # type: ignore[override]
        super().initialize(school)
        self._guesses = guesses

    async def get(self, word: str) -> None:
        word = word or self.get_query_argument("word", "")
        if _same(self.get_query_argument("key", ""), self.roster.key):
            self._know_by(self.roster.key)
            self.redirect(page_address(self.lang, "board"))
        elif self.number == TEACHER and word:
            self.draw_door("message", trouble=Message("live.page.you_are_host"))
        elif self.number is not None:
            self.redirect(page_address(self.lang, "board") if self.number == TEACHER else start_page(self.lang))
        elif not word and (knock := self.roster.knocks.get(self.device)):
            self.draw_door("wait", mark=knock.mark, word=self.roster.word)
        elif not word:
            self.ask_word()
        elif await self._admits(word):
            self._ask_name()

    async def post(self, word: str) -> None:
        if self.number is None:  # or it is the second half of a double tap
            if not await self._admits(word):
                return None
            typed = self.get_body_argument("name", "")
            try:
                self._join(typed)
            except HokmError as error:
                return self._ask_name(status=400, trouble=error.message, typed=typed)
        return self.redirect(f"/?lang={self.lang}", status=303)

    def _join(self, typed: str) -> None:
        device = device_of(self._secret())
        if self.school.whose(device) is None:
            self.school.gathering.join(typed, device)

    async def _admits(self, word: str) -> bool:
        """If not, it has said why."""
        try:
            is_right = await self._guesses.hear(
                str(self.request.remote_ip), lambda: _same(fold(word[:100]).strip(), self.roster.word)
            )
        except TooManyGuesses:
            self.draw_door("word", status=429, trouble=Message("live.page.too_many_guesses"))
            return False
        if not is_right:
            self.draw_door("word", status=403, trouble=Message("live.page.wrong_word"))
        elif not self.roster.is_open:
            self.draw_door("message", status=403, trouble=Message("live.door.closed"))
        return is_right and self.roster.is_open

    def _ask_name(self, *, status: int = 200, trouble: Message | None = None, typed: str = "") -> None:
        self._secret()  # given before the name is sent, so that sending it twice is one device asking twice
        self.draw_door("name", status=status, trouble=trouble, word=self.roster.word, typed=typed)

    def _secret(self) -> str:
        secret = self.get_cookie(self.school.cookie)
        if not secret:
            self._know_by(secret := secrets.token_urlsafe(24))
        return secret

    def _know_by(self, secret: str) -> None:
        self.set_cookie(self.school.cookie, secret, expires_days=_COOKIE_DAYS, httponly=True, samesite="Lax")


class Leaving(ClassHandler):
    """A pupil hands the device to somebody else."""

    def get(self) -> None:
        if not self.number:
            return self.redirect("/")
        return self.draw_door(
            "leave", question=Message("live.leave", name=self.roster.names[self.number]).text(self.lang)
        )

    def post(self) -> None:
        if self.number:
            self.roster.sign_out(self.number)
            self.clear_cookie(self.school.cookie)
        self.redirect(f"/{self.roster.word if self.number else ''}?lang={self.lang}", status=303)


def _same(typed: str, secret: str) -> bool:
    return secrets.compare_digest(typed.encode(errors="replace"), secret.encode())

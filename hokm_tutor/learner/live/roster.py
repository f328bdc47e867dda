"""Who is in a class, and the device by which each is known. There are no passwords: a device holds a secret."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from hokm_tutor.game.folding import clean
from hokm_tutor.learner.learners import valid_name
from hokm_tutor.learner.live.store import ClassStore
from hokm_tutor.locales import HokmError

TEACHER = 0  # the number of whoever started the class, or the family's evening
MOST_PUPILS = 60
_MOST_KNOCKS = 2 * MOST_PUPILS
_CONSONANTS, _VOWELS = "bdflmprstv", "aeiou"


class Knock(NamedTuple):
    """A new device asks to be a pupil who is in the class already. Only the teacher can say yes."""

    pupil: int
    mark: int  # shown on that device and on the board, so that the teacher can tell two knocks apart


class Roster:
    """A pupil's number is never given to another, so nothing kept under it can pass to the wrong person."""

    def __init__(self, store: ClassStore) -> None:
        self._store = store
        self.names: dict[int, str] = {int(number): name for number, name in store.all("pupil").items()}
        self.knocks: dict[str, Knock] = {}  # by device
        self._devices: dict[str, int] = store.all("device")
        if store.get("door", "key") is None:
            self.change_word()
            store.keep("door", "key", secrets.token_urlsafe(24))

    @property
    def word(self) -> str:
        """It lets a new device ask for a name."""
        return str(self._store.get("door", "word"))

    @property
    def key(self) -> str:
        """It makes a browser the teacher's."""
        return str(self._store.get("door", "key"))

    @property
    def is_open(self) -> bool:
        """To new devices. Those that are in stay in."""
        return bool(self._store.get("door", "open", True))

    def set_door(self, is_open: bool) -> None:
        self._store.keep("door", "open", is_open)
        self.knocks.clear()

    def change_word(self) -> None:
        self._store.keep("door", "word", "".join(map(secrets.choice, [_CONSONANTS, _VOWELS] * 3 + [_CONSONANTS])))
        self.knocks.clear()  # they knew only the old one

    def whose(self, device: str) -> int | None:
        number = self._devices.get(device)
        return number if number in self.names else None

    def join(self, typed: str, device: str) -> int | None:
        """The new pupil's number; or `None` for a name that is taken, and the device has knocked."""
        if not self.is_open:
            raise HokmError("live.door.closed")
        name = valid_name(typed)
        if (number := self._named(name)) is not None:
            self._knock(number, device)
            return None
        if len(self.names) >= MOST_PUPILS:
            raise HokmError("live.door.full", most=MOST_PUPILS)
        number = int(self._store.get("door", "last_number", TEACHER)) + 1
        self._store.keep("door", "last_number", number)
        self._name(number, name)
        self._hand_to(number, device)
        return number

    def let_in(self, device: str) -> None:
        """The pupil moves to the device that knocked, and their old one is signed out."""
        if knock := self.knocks.get(device):
            self._hand_to(knock.pupil, device)

    def turn_away(self, device: str) -> None:
        self.knocks.pop(device, None)

    def sign_out(self, number: int) -> None:
        for device in [device for device, owner in self._devices.items() if owner == number]:
            self._store.drop("device", device)
            del self._devices[device]

    def rename(self, number: int, typed: str) -> None:
        name = valid_name(typed)
        if self._named(name) not in (None, number):
            raise HokmError("mastery.learner.taken", name=name)
        self._name(number, name)

    def remove(self, number: int) -> None:
        self.sign_out(number)
        self._store.drop("pupil", str(number))
        self.names.pop(number, None)
        self.knocks = {device: knock for device, knock in self.knocks.items() if knock.pupil != number}

    def _named(self, name: str) -> int | None:
        wanted = clean(name).casefold()
        return next((number for number, taken in self.names.items() if clean(taken).casefold() == wanted), None)

    def _name(self, number: int, name: str) -> None:
        self._store.keep("pupil", str(number), name)
        self.names[number] = name

    def _hand_to(self, number: int, device: str) -> None:
        self.sign_out(number)
        self._store.keep("device", device, number)
        self._devices[device] = number
        self.knocks.pop(device, None)

    def _knock(self, number: int, device: str) -> None:
        if device not in self.knocks and len(self.knocks) >= _MOST_KNOCKS:
            raise HokmError("live.door.crowded")
        free = set(range(100, 1000)) - {knock.mark for knock in self.knocks.values()}
        self.knocks[device] = Knock(number, secrets.choice(sorted(free)))


def device_of(secret: str) -> str:
    """What is stored of a browser's secret. It cannot be turned back into a cookie."""
    return sha256(secret.encode()).hexdigest()

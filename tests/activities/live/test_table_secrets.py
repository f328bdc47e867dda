"""Under any rules, no screen and no download holds a card that its person may not know."""

import json
import re
import tempfile
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hokm_tutor.game.notation import read_game
from hokm_tutor.locales import LANGUAGES
from tests.activities.live.evening import Evening
from tests.game.random_play import any_rules


def check(evening, phone):
    table = evening.table(phone)
    seat = table.seat_of(phone.number)
    shown = table.rounds[table.places[seat] - 1]
    view, sent = shown.view(seat), json.dumps(phone.state, ensure_ascii=False)
    known = {*view.hand, *view.out, *(card for _, card in view.exposed), *filter(None, [view.offered])}
    if shown.over and view.partner is not None:
        known.update(shown.hands[view.partner])  # a signal tells of the tak behind it
    assert {card["code"] for card in phone.state["hand"]} == set(view.hand)
    assert set(re.findall(r'"([2-9TJQKA][SHDC])"', sent)) <= known
    assert set(re.findall(r"(?:10|[2-9JQKA])[♠♥♦♣]", sent)) <= {card.label for card in known}
    named = re.findall(r"(?:ace|king|queen|jack|\w+) of (?:spades|hearts|diamonds|clubs)", sent)
    assert set(named) <= {card.say("en", "name") for card in known}
    assert table.seed not in sent


def check_files(evening, phone):
    table, saved = evening.table(phone), phone.save()
    record = evening.gathering.progress(phone.number).path.read_text("utf-8")
    assert all(read_game(kept.text).game in table.rounds[: table.finished] for kept in evening.kept(phone))
    assert table.seed not in record and bool(saved) == bool(table.finished)
    if saved and not table.is_over:
        assert table.seed not in saved["text"]
        *finished, dealt = read_game(saved["text"]).game.rounds  # reading deals one of its own
        assert tuple(finished) == table.rounds[: table.finished] and dealt.pack != table.rounds[-1].pack


@settings(max_examples=6, phases=[Phase.generate])  # shrinking whole rounds would take minutes
@given(any_rules(), st.integers(2, 4), st.sampled_from(list(LANGUAGES)), st.integers(0, 10**6))
def test_no_screen_or_download_holds_a_hidden_card(rules, people, lang, seed):
    with tempfile.TemporaryDirectory() as home:
        evening = Evening(*"ABCD"[: min(people, rules.players)], home=Path(home), lang=lang)
        first, *_ = phones = evening.sit_down(rules, seed=f"secret-{seed}", level="beginner")
        check_files(evening, first)
        while not evening.table().is_over and len(evening.table().rounds[-1].history) * evening.table().finished < 3:
            for phone in phones:
                check(evening, phone)
                if evening.chance.random() < 0.3 and "next_round" in phone.actions:
                    phone.press("next_round")
            evening.step()
        evening.wait()
        for phone in phones:
            check(evening, phone)
            check_files(evening, phone)
        evening.gathering.store.close()

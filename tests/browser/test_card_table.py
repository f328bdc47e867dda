"""The card table under Voilà: whole games, and each way of using it."""

import pytest
from playwright.sync_api import expect

from hokm_tutor import Match, Rules, read_game, write_game
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.learner.progress import Progress

SETTLED = ".hk-table[aria-busy=false]"
LEGAL = "button[data-card]:enabled:not([data-dim])"
SEED = 4  # makes South the hakem at a standard table of four


def open_match(course, open_tab, rules=None, *, lang="en", people="0", **options):
    """The match page, on a known deal."""
    table = MyTable.of(rules or Rules(), "club", people)
    table.remember(Progress())  # a match that has not begun gives way to the learner's table
    kept = {"text": write_game(Match.new(table.rules, SEED)), "level": table.level, "people": table.seats}
    Progress().keep_match("known", kept, replacing=None)
    page = open_tab(**{"reduced_motion": "reduce", **options})
    page.goto(course.url("match", lang))
    use(page, "[data-action=deal]")
    return page


def use(page, selector):
    page.locator(f"{SETTLED} {selector}").first.click()
    page.wait_for_selector(SETTLED)


def play_until(page, goal):
    """Press the main button, or else make the first legal move, until the goal shows."""
    ways = [goal, "[data-action][data-main]", "[data-option]", LEGAL]
    while (way := page.evaluate("ways => ways.find(way => document.querySelector(way))", ways)) != goal:
        # A click through the page's own handlers; Playwright's checks before a real one would triple the time.
        page.eval_on_selector(way, "button => button.click()")
        page.wait_for_selector(SETTLED)


def cards_held(page):
    return page.locator(".hk-hand [data-card]")


@pytest.mark.slow
def test_a_whole_match_with_a_hint_a_reload_and_a_review(course, same_tab):
    page = open_match(course, same_tab)
    use(page, "[data-option=S]")
    use(page, "[data-action=hint]")
    expect(page.locator(".hk-note[data-tone=hint]")).to_be_visible()
    use(page, "button[data-card][data-tone=hint]")
    expect(page.locator(".hk-trick [data-wins]")).to_have_count(1)

    table = page.locator(".hk-felt").inner_text()
    page.reload()
    expect(page.locator(f"{SETTLED} .hk-felt")).to_have_text(table, use_inner_text=True)

    play_until(page, "[data-action=next_round]")
    use(page, "[data-action='review:0']")
    assert page.locator(".hk-chart").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    use(page, "[data-action=try_here]")
    expect(page.locator("[data-action=hint]")).to_be_enabled()
    use(page, "[data-action=leave]")
    use(page, "[data-action=leave]")

    play_until(page, "[data-action=new_match]")
    expect(page.locator(".hk-note").first).to_contain_text("the match")
    assert max(map(int, page.locator("[data-tally=scores] b").all_inner_texts())) >= 7


@pytest.mark.slow
@pytest.mark.parametrize(("players", "lang"), [(2, "fa"), (3, "he")])
def test_a_round_at_my_own_table_on_a_phone(course, same_tab, players, lang):
    page = open_match(course, same_tab, lang=lang, viewport={"width": 360, "height": 740})
    use(page, "[data-action=my_table]")
    page.select_option("[data-setting=players]", index=players - 2)
    use(page, "[data-action=new_match]")
    assert MyTable.recall(Progress()).rules == Rules.preset(players=players)
    play_until(page, "[data-action=next_trick]:enabled")
    expect(page.locator(".hk-seat")).to_have_count(players)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".hk-panel").evaluate("panel => getComputedStyle(panel).direction") == "rtl"
    assert page.locator(".hk-felt").evaluate("felt => getComputedStyle(felt).direction") == "ltr"
    play_until(page, "[data-action=next_round]")
    assert sum(map(int, page.locator("[data-tally=scores] b").all_inner_texts())) >= 1


def test_mouse_keyboard_and_touch(course, new_page):
    # Discards follow one another with no bot between, so a double click that played twice would show.
    page = open_match(course, new_page, Rules(players=2, discards=(5, 0)), has_touch=True)
    play_until(page, LEGAL)
    cards_held(page).nth(2).dblclick(delay=300)
    page.wait_for_selector(SETTLED)
    expect(cards_held(page)).to_have_count(4)

    cards_held(page).first.focus()
    page.keyboard.press("ArrowRight")
    chosen = cards_held(page).nth(1)
    expect(chosen).to_be_focused()
    assert " of " in chosen.get_attribute("aria-label")
    page.keyboard.press("Enter")
    expect(cards_held(page)).to_have_count(3)
    expect(page.locator("[data-card]:focus")).to_have_count(1)

    cards_held(page).last.tap()
    expect(cards_held(page)).to_have_count(2)


def test_the_rule_the_count_the_last_trick_and_four_colours(course, same_tab):
    page = open_match(course, same_tab, color_scheme="dark")
    play_until(page, "button[data-card][data-dim]")
    held = cards_held(page).count()
    use(page, "button[data-card][data-dim]")
    expect(page.locator(".hk-note[data-tone=wrong]")).to_contain_text("you must play it")
    expect(cards_held(page)).to_have_count(held)
    assert page.locator(".hk-note").evaluate("note => +getComputedStyle(note).color.match(/\\d+/)[0]") > 200

    use(page, "[data-tool=last_trick]")
    expect(page.locator(".hk-trick [data-shown]")).to_have_count(4)
    use(page, "[data-tool=counting]")
    expect(page.locator(".hk-counting")).to_contain_text("by counting alone")

    def inks():
        return set(
            page.locator(".hk-rank-suit .hk-mark").evaluate_all("all => all.map(e => getComputedStyle(e).color)")
        )

    assert len(inks()) == 2
    use(page, "[data-tool=four_colours]")
    assert len(inks()) == 4


@pytest.mark.slow
def test_a_game_is_saved_uploaded_and_pasted(course, same_tab):
    page = open_match(course, same_tab, people="02")
    expect(cards_held(page)).to_have_count(0)
    play_until(page, "[data-action=next_trick]:enabled")
    expect(page.locator("[data-tool=save]")).to_have_count(0)
    play_until(page, "[data-action=next_round]")
    with page.expect_download() as saving:
        use(page, "[data-tool=save]")
    file = saving.value.path()
    played = read_game(file.read_bytes()).game.last_round

    page.goto(course.url("replay"))
    page.locator(f"{SETTLED} input[type=file]").set_input_files(file)
    expect(page.locator(".hk-prompt")).to_have_text(f"Move 0 of {len(played.moves)}")
    page.fill(".hk-paste textarea", "<b>Friday</b>\nTrump: del\nHakem: South\nSouth: AS\nNorth: 2H")
    use(page, "[data-tool=open_text]")
    expect(page.locator(".hk-heading")).to_have_text("<b>Friday</b>")
    page.locator("input[type=file]").set_input_files({"name": "big", "mimeType": "text/plain", "buffer": b"x" * 2**21})
    expect(page.locator(".hk-note[data-tone=wrong]")).to_contain_text("1 MB")


def test_asking_why_not_and_watching_both_lines(course, same_tab):
    page = open_match(course, same_tab, viewport={"width": 360, "height": 740})
    for step in ("[data-option=S]", "[data-action=hint]", "[data-action=why_not]", "button[data-card='8S']"):
        use(page, step)
    expect(cards_held(page)).to_have_count(13)
    use(page, "[data-action=watch]")
    expect(page.locator(".hk-table")).to_contain_text("An imagined deal")
    use(page, "[data-action=other_line]")
    expect(page.locator(".hk-table")).to_contain_text("You play the eight of spades")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

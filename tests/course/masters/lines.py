"""Walking the shipped deals."""

from hokm_tutor.course.masters.files import master_deal, master_grades
from hokm_tutor.course.masters.following import Following


def all_deals():
    return [master_deal(code) for code in master_grades()]


def steps_of(deal):
    step = Following.begin(deal)
    while not step.round.over:
        yield step
        step = step.after(step.next_card())


def turns_of(deal):
    return (step for step in steps_of(deal) if step.round.turn == 0)

"""`hokm-tutor worksheet`: a sheet of drills or puzzles to print, and its key."""

import argparse
import sys
from pathlib import Path

from hokm_tutor.cli.files import add_lessons_flag, write_file
from hokm_tutor.course.classroom.problems import Listed
from hokm_tutor.course.classroom.sheets import MOST_PROBLEMS, PUZZLES, USUAL_COUNT, lesson_sheet, puzzle_sheet
from hokm_tutor.course.lessons.proofreading import doubts
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.mastery.skills import skills
from hokm_tutor.course.puzzles.difficulty import LEVELS
from hokm_tutor.learner.class_code import tidy_code
from hokm_tutor.locales import LANGUAGES, HokmError, Message, quote


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Without a class code the sheet has the lesson's own drills, then its endless practice up to --count. With one "
        "it has the first drills of that class's endless practice, just as they come on the pupils' screens."
    )
    parser.add_argument(
        "--lesson", required=True, metavar="NAME", help=f"a lesson's name, your own .toml file, or '{PUZZLES}'"
    )
    parser.add_argument("--out", required=True, metavar="FILE.pdf", help="the sheet; its answers go to FILE-key.pdf")
    parser.add_argument("--class-code", metavar="TEXT", help="any word; the same word gives the same sheet")
    parser.add_argument("--lang", choices=tuple(LANGUAGES), default="en", help="the language of the sheet (en)")
    parser.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="the page size (a4)")
    parser.add_argument("--count", type=int, metavar="N", help=f"how many ({USUAL_COUNT}, or all of a lesson's own)")
    parser.add_argument("--theme", help="only puzzles of this theme")
    parser.add_argument("--level", type=int, choices=LEVELS, help="only puzzles of this level")
    add_lessons_flag(parser)


def run(args: argparse.Namespace) -> None:
    sheet = Path(args.out)
    if sheet.suffix.lower() != ".pdf":
        raise HokmError("classroom.sheet.not_pdf", path=quote(args.out))
    if args.count is not None and not 1 <= args.count <= MOST_PROBLEMS:
        raise HokmError("classroom.between", flag="--count", most=MOST_PROBLEMS)
    code = None if args.class_code is None else tidy_code(args.class_code)
    title, listed = _choose(args, code)
    problems = [one.pose() for one in listed]

    from hokm_tutor.display.worksheet import answer_key, worksheet  # slow to load, so after the refusals

    for path, make in ((sheet, worksheet), (sheet.with_stem(f"{sheet.stem}-key"), answer_key)):
        write_file(path, make(problems, title, lang=args.lang, paper=args.paper))
        print(path)
    if len(problems) < (args.count or 0):
        print(Message("classroom.sheet.fewer", asked=args.count, found=len(problems)).text(args.lang), file=sys.stderr)


def _choose(args: argparse.Namespace, code: str | None) -> tuple[Message, list[Listed]]:
    if args.lesson == PUZZLES:
        return puzzle_sheet(code, args.count, theme=args.theme, level=args.level)
    if args.theme is not None or args.level is not None:
        raise HokmError("classroom.sheet.puzzles_only")
    lesson = read_lesson(args.lesson)
    if lesson.name not in skills():
        for doubt in doubts(lesson):
            print(doubt.text(args.lang), file=sys.stderr)
    return lesson_sheet(lesson, code, args.count)

"""`hokm-tutor lesson`: start a lesson of your own, or check one."""

import argparse
import json
import sys

from hokm_tutor.cli.files import add_lessons_flag, write_file
from hokm_tutor.course.lessons.own import check_name, own_lessons
from hokm_tutor.course.lessons.proofreading import proofread
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.lessons.starter import plain_notebook, starter_exercises
from hokm_tutor.learner.home import own_lessons_folder
from hokm_tutor.locales import LANGUAGES, Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Writes NAME.toml and NAME.ipynb. If the lesson is there already, it is checked and left as it is."
    parser.add_argument(
        "name", metavar="NAME", help="Latin letters, digits and hyphens; its title can be in any script"
    )
    parser.add_argument("--lang", choices=tuple(LANGUAGES), default="en", help="the language to write it in (en)")
    add_lessons_flag(parser, must_exist=False)


def run(args: argparse.Namespace) -> None:
    name, lang = check_name(args.name), args.lang
    if path := own_lessons().get(name):
        for doubt in proofread(path):
            print(doubt.text(lang), file=sys.stderr)
        print(Message("own.checked", name=name, drills=len(read_lesson(path).drills)).text(lang), path, sep="\n")
        return
    path = own_lessons_folder() / f"{name}.toml"
    write_file(path, starter_exercises(lang).encode())
    if not (notebook := path.with_suffix(".ipynb")).exists():
        cells = plain_notebook(read_lesson(path), lang, prose=Message("own.starter.prose").text(lang))
        write_file(notebook, json.dumps(cells, ensure_ascii=False, indent=1).encode())
    print(Message("own.started").text(lang), path, notebook, sep="\n")

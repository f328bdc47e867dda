"""`hokm-tutor results`: one table from a folder of pupils' files."""

import argparse
import sys
from pathlib import Path

from hokm_tutor.cli.files import add_lessons_flag, write_file
from hokm_tutor.course.classroom.problems import lesson_title
from hokm_tutor.course.classroom.results import folder_files, gather
from hokm_tutor.display.class_report import report_page, results_csv, share_text
from hokm_tutor.locales import LANGUAGES, HokmError, Message, quote, say

PAGE, SHEET = "class-results.html", "class-results.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"Writes {PAGE} (the heat map) and {SHEET}, over any earlier ones."
    parser.add_argument("folder", metavar="FOLDER", help="holds the files that the pupils downloaded")
    parser.add_argument("--out", metavar="FOLDER", help="where to write (the same folder)")
    parser.add_argument("--lang", choices=tuple(LANGUAGES), default="en", help="the language of the report (en)")
    parser.add_argument("--semicolons", action="store_true", help="for an Excel that shows the CSV in one column")
    add_lessons_flag(parser)


def run(args: argparse.Namespace) -> None:
    folder, lang = Path(args.folder), args.lang
    page, sheet = (Path(args.out or folder) / name for name in (PAGE, SHEET))
    results = gather(folder_files(folder, but={folder / PAGE, folder / SHEET}))
    for notice in results.notices:
        print(notice.text(lang), file=sys.stderr)
    if not results.pupils:
        raise HokmError("classroom.results.none", path=quote(folder))
    write_file(page, report_page(results, lang).encode())
    write_file(sheet, results_csv(results, lang, separator=";" if args.semicolons else ","))
    print(Message("classroom.results.pupils", number=len(results.pupils)).text(lang))
    print(Message("classroom.results.shares").text(lang))
    for skill in results.skills:
        print(f"{share_text(results.share_right(skill), lang):>6}  {say(lesson_title(skill), lang)}")
    if results.missed:
        print(Message("classroom.results.missed").text(lang))
    for name, _, missed, tried in results.missed:
        print(f"  {name}: {Message('classroom.results.count', missed=missed, tried=tried).text(lang)}")
    print(page, sheet, sep="\n")

"""What the teacher's reports have in common. They are plain HTML, so they need no matplotlib."""

from hokm_tutor.locales import language

_STYLE = """
.hokm-report { font-size: 16px; line-height: 1.5; text-align: start; }
.hokm-report p { margin: .6em 0; text-align: start; }
.hokm-report .hokm-notice { padding: .4em .7em; border-radius: .4em; background: #f5b80030; overflow-wrap: anywhere; }
.hokm-report .hokm-button, .hokm-report a.hokm-button[href] { display: inline-block; padding: .55em 1em; border: 0;
  border-radius: .55em; background: #17794d; color: #fff; font: inherit; font-weight: 600; text-decoration: none;
  cursor: pointer; }
"""


def section(inside: str, lang: str, style: str = "") -> str:
    direction = language(lang).direction
    return f'<style>{_STYLE}{style}</style><div class="hokm-report" dir="{direction}" lang="{lang}">{inside}</div>'

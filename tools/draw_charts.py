"""Draw the lessons' charts again, in every language. Run it after changing a chart or its words.

python -m tools.draw_charts
"""

import argparse

from hokm_tutor.display.charts import CHARTS, draw, drawn_path
from hokm_tutor.locales import LANGUAGES


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    for name, chart in CHARTS.items():
        for lang in LANGUAGES:
            drawn_path(name, lang).write_text(draw(chart(), lang), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()

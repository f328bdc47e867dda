"""The page of the tables in a live class."""

from hokm_tutor.activities.live.table_page import TablesPage
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.widgets.table import Table, tab_table


def tables_page(visit: Visit, lang: str) -> list[Table]:
    return [tab_table(TablesPage(visit), lang=lang)]

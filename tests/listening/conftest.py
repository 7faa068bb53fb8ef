import pytest

from tests.listening.table import Table


@pytest.fixture
def crash():
    tables = []

    def again(table):
        tables.append(table.crash())
        return tables[-1]

    yield again
    for table in tables:
        table.story.close()


@pytest.fixture
def table(new_story):
    return Table(new_story("agent-down"))

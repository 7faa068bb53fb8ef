import pytest

from coldopen.service import StoryService
from coldopen.story.story import Story


@pytest.fixture
def restart():
    """Stop without a flush, as a crash would, and open the story again."""
    opened = []

    def again(service):
        service.story.close()
        opened.append(Story.open(service.story.path))
        return StoryService(opened[-1])

    yield again
    for story in opened:
        story.close()

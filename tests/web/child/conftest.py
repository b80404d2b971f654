"""A child with a tablet, and a planner that asks what the test wants asked."""

import json

import pytest
from tablet import LOCAL, PATIENCE_MS, REMOTE, SIZES, VOICES, Script, Tablet

from learnloop import Engine
from learnloop.web.pairing import invite_device


@pytest.fixture
def script():
    return Script()


@pytest.fixture
def curriculum():
    return "maths"


@pytest.fixture
def engine(script, curriculum):
    with Engine(curriculum=curriculum, planner=script) as engine:
        yield engine


@pytest.fixture
def sam(engine):
    return engine.add_learner("Sam", grade=2, id="sam")


@pytest.fixture
def pick_up(open_page, site, live):
    tablets = []

    def make(size="tablet", voices=(REMOTE, LOCAL), setup="", **options):
        """`setup` is a script that runs before the page's own."""
        viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
        page = open_page(viewport=viewport, has_touch=size != "laptop", **options)
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(f"({VOICES})({json.dumps(voices)});{setup}")
        tablets.append(Tablet(page, site))
        page.goto(invite_device(site, live).url)
        page.get_by_role("button").click()
        page.wait_for_url("**/play")
        return tablets[-1]

    yield make
    assert [fault for tablet in tablets for fault in tablet.faults] == []


@pytest.fixture
def look(axe):
    """Fails if the screen needs scrolling or axe finds fault with it."""

    def check(tablet):
        tablet.settle()
        assert tablet.spills() == []
        axe(tablet.page)

    return check

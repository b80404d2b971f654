"""Children with a known past, for the tests of what parents and analysts see."""

from html.parser import HTMLParser

from pupils import drill, when

BUG = "smaller-from-larger"
BUG_ANSWERS = (("52 - 38", "26"), ("61 - 27", "46"), ("43 - 19", "36"), ("74 - 58", "24"))
HOSTILE = "<script>alert(1)</script> [bold]$x^$ {{7*7}} =1+1"
HOSTILE_SKILL = "<img src=x onerror=alert(2)>\x1b[2J\u202e $a_$"


def is_plain(text):
    """ASCII, but for the signs that lessons, hints and templates' questions may hold."""
    return all(character.isascii() or character in "÷°²³×¢£€" for character in text)


def with_a_habit(engine, name="Sam"):
    """Masters two-digit addition on days 0 to 2, and on day 3 borrows wrongly four times and skips twice."""
    learner = engine.add_learner(name, grade=2)
    for day in range(3):
        drill(learner, engine.curriculum, "add-2d", "+++++", day)
    for minute, (problem, answer) in enumerate(BUG_ANSWERS):
        learner.record(problem, answer, at=when(3, minute), seconds=12)
    for minute, problem in enumerate(("93 - 47", "82 - 36"), 10):
        learner.skip(problem, at=when(3, minute))
    return learner


def hostile(engine):
    learner = with_a_habit(engine, HOSTILE)
    for minute in range(12):
        learner.observe(HOSTILE_SKILL, False, at=when(4, minute))
    return learner


class Page(HTMLParser):
    """The tags and the visible text of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.tags, self._texts = [], []
        self.feed(html if isinstance(html, str) else html.read_text("utf-8"))
        self.names = {name for name, _ in self.tags}
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.lasttag != "style":
            self._texts.append(data)

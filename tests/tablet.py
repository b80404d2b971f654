"""A child at the screen of `learnloop serve`, and a planner that asks what a test wants asked."""

import re

from learnloop import Step
from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.teaching import lesson_for

# Only a failing test waits this long.
PATIENCE_MS = 20_000
SIZES = {
    "phone": (375, 667),
    "tablet": (820, 1180),
    "laptop": (1366, 768),
    "small phone": (320, 568),
    "phone with toolbars": (375, 553),
    "phone on its side": (568, 260),
}
LOCAL = {"name": "here", "lang": "en-US", "localService": True}
REMOTE = {"name": "far away", "lang": "en-US", "localService": False, "default": True}
# Headless Chromium has no voices, so these stand in for them, and note what is said.
VOICES = """voices => {
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    window.voices = voices;
    speechSynthesis.getVoices = () => window.voices;
    speechSynthesis.speak = ({ text, voice }) => text.trim() && said.push([voice.name, text]);
}"""
SETTLED = """async () => {
    while (document.querySelector('.settling')) await new Promise(done => setTimeout(done, 20));
}"""
SPILLS = """() => {
    const inSession = document.querySelector('.stage');
    const scrolls = e => e.scrollWidth > e.clientWidth || (inSession && e.scrollHeight > e.clientHeight);
    const isOff = e => {
        const { left, top, right, bottom } = e.getBoundingClientRect();
        return Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
    };
    const all = selector => [...document.querySelectorAll(selector)];
    const parts = all('.stage :is(.key, .box, .round, .pill, .bubble), .ways .key');
    return [...all('html, .stage, .board, .sentences .keys').filter(scrolls), ...parts.filter(isOff)]
        .map(e => e.className || e.tagName);
}"""


class Script:
    """Asks the problems that it is given, in turn, and leaves the rest to the built-in planner."""

    def __init__(self):
        self.waiting = []

    def ask(self, *problems, lesson=None):
        """`lesson` is its kind, what it is about, its example, and perhaps an earlier problem and answer."""
        self.waiting += [(problem, lesson) for problem in problems]

    def __call__(self, state, curriculum, at):
        if not self.waiting:
            return None
        text, taught = self.waiting.pop(0)
        problem = curriculum.problem(text, seed=1) if text in curriculum.skills else curriculum.parse(text)
        lesson = taught and lesson_for(curriculum, outline(curriculum, *taught), problem)
        return Step(problem, "learn", "Asked by a test.", lesson)


def outline(curriculum, kind, about, example, mistaken=None, answer=None):
    mistake = mistaken and (curriculum.parse(mistaken), answer)
    return LessonPlan(LessonKind(kind), about, 1.0, curriculum.parse(example), None, mistake)


class Tablet:
    """Everything is done by touch, and found by the name that a screen reader would give it."""

    def __init__(self, page, site):
        self.page, self.site, self.faults = page, site, []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def box(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def hurry(self):
        """Cuts short the moment for which a new screen takes no taps."""
        self.page.evaluate("document.querySelector('.settling')?.classList.remove('settling')")

    def settle(self):
        """Waits that moment out. Playwright's own waiting looks too seldom, and takes twice as long."""
        self.page.evaluate(SETTLED)

    def tap(self, *names):
        self.hurry()
        for name in names:
            self.button(name).tap()

    def follow(self, name):
        link = self.page.get_by_role("link", name=name, exact=True)
        link.wait_for()
        self.hurry()
        link.tap()

    def heading(self, name):
        self.page.get_by_role("heading", name=name).wait_for()

    def start(self, child, subject="Maths"):
        self.follow(child)
        self.follow(subject)
        self.page.locator(".stage").wait_for()

    def leave_by(self, name):
        """Taps a button, and gives the title of the screen that follows."""
        heading = self.page.query_selector("h1")
        self.tap(name)
        heading.wait_for_element_state("hidden")
        return self.page.inner_text("h1")

    def answer(self, *keys):
        self.tap(*keys)
        return self.leave_by("Check")

    def page_through(self, skip_steps=True):
        """Goes through a lesson or a solution, makes its trades, and gives what the guide said in it."""
        told = []
        while True:
            told.append(self.bubble)
            if (pile := self.page.locator("button.pile:enabled")).count():
                pile.tap()
            elif self.page.locator(".scene-beads .now + i").count():
                self.tap("Next")
            else:
                title = self.leave_by(self.page.inner_text(".next"))
                if skip_steps and title.startswith("Step"):
                    self.leave_by("Skip the steps")
                return told

    @property
    def bubble(self):
        return self.page.inner_text(".bubble")

    @property
    def said(self):
        return [text for _, text in self.page.evaluate("said")]

    @property
    def session(self):
        places = self.page.evaluate("Object.values(localStorage).map(each => JSON.parse(each))")
        return max((each for each in places if "session" in each), key=lambda each: each["usedAt"])["session"]

    @property
    def tries(self):
        """Each answer that the open session has logged."""
        return self.site.courses.session(self.session)._log.replies

    def play(self, taps):
        """Taps written as "12 [Borrow, tens] <Next row>": a key for each character, a box, a key by name."""
        self.hurry()
        for box, named, key in re.findall(r"\[(.+?)]|<(.+?)>|(\S)", taps):
            (self.box(box) if box else self.button(named or key)).tap()

    def spills(self):
        """The parts of the page that need scrolling where they should not."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        return self.page.evaluate(SPILLS)

"""A practice session at the terminal: showing its questions, and passing on what the child types."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from learnloop.cli.terminal import guided
from learnloop.cli.terminal.guided import Guide, Quit
from learnloop.cli.terminal.screen import Screen
from learnloop.cli.terminal.waiting import BUSY, patiently
from learnloop.content import GAP, Block, Columns, Division, Equation, Written
from learnloop.curriculum.requests import Request, instructions, request_in
from learnloop.errors import Conflict, UnreadableAnswer
from learnloop.render import to_text

if TYPE_CHECKING:
    from learnloop import Curriculum, Feedback, Lesson, PracticeSession, Puzzle, Question
    from learnloop.content import Dictation

STEPS_WORDS = ("steps", "step")
STEPS_OFFER = "To write down your own working as you go, type steps."


def paper_in(blocks: Iterable[Block]) -> Written | None:
    """The question's blank paper, if it has a written method."""
    for block in blocks:
        if isinstance(block, Columns) or (isinstance(block, Division) and block.dividend.isdigit()):
            return block
        if isinstance(block, Equation):
            terms = block.lines[0]
            calculation = terms[-1].text == GAP and any(term.text in ("+", "-", "*", "/") for term in terms)
            if calculation and any(term.bottom for term in terms):
                return block
    return None


class TerminalSession:
    def __init__(self, session: "PracticeSession", curriculum: "Curriculum", screen: Screen) -> None:
        self._session = session
        self._curriculum = curriculum
        self._screen = screen
        self._guide = Guide(session, curriculum, screen)

    def run(self) -> None:
        """Show questions until the session is over, or the child stops."""
        try:
            with suppress(Quit):
                while question := patiently(self._session.current):
                    try:
                        self._put(question)
                    except Conflict:
                        self._screen.show("That one has been done on another screen.")
        except (KeyboardInterrupt, EOFError):
            self._screen.show()

    def _put(self, question: "Question") -> None:
        screen, lesson = self._screen, question.lesson
        self._guide.helped = False
        if question.number == 1:
            screen.show(instructions(self._curriculum, question.step.problem))
        screen.progress(question.number, question.total)
        if lesson and lesson.kind != "hint":
            self._teach(lesson, question.puzzle)
        elif self._guide.lead():
            screen.show("\nNow finish it.")
        self._show(question)
        if lesson and lesson.kind == "hint":
            screen.show(f"Hint: {to_text(lesson.blocks)}", "yellow")
        self._offer()
        paper = None
        while (feedback := self._reply(question, paper)).try_again:
            screen.show_blocks(feedback.blocks, "yellow")
            if question.dictation:
                self._show(question)
            if paper := paper_in(question.blocks if screen.live else ()):
                screen.show(STEPS_OFFER)
            self._offer()
        screen.show_blocks(feedback.blocks, "green" if feedback.correct else None)
        passed_over = feedback.skipped and len(feedback.blocks) == 1
        if not (feedback.correct or passed_over or question.last):
            self._guide.wait("Press Enter to go on. ")

    def _teach(self, lesson: "Lesson", puzzle: "Puzzle | None" = None) -> None:
        screen = self._screen
        screen.show()
        # A pipe holds only the answers to problems.
        if puzzle and screen.live:
            self._pick(puzzle)
        else:
            self._guide.watch(lesson)
        screen.show()
        self._guide.wait("Press Enter when you are ready. ")
        if self._guide.lead():
            screen.show()
        screen.show("Now you try.")

    def _has_steps(self) -> bool:
        return self._screen.live and patiently(self._session.open_step) is not None

    def _offer(self) -> None:
        if self._screen.live and (step := patiently(self._session.open_step)) and step.optional:
            self._screen.show(guided.offer(step))

    def _help(self, question: "Question", request: Request | None) -> None:
        """A hint, a lesson, or with no `request` the problem's own steps."""
        screen = self._screen
        if request is Request.HINT:
            hint = patiently(self._session.hint)
            screen.show(f"Hint: {hint}" if hint else "I have no more hints. Have a try, or skip.", "yellow")
        elif request and (lesson := patiently(self._session.show_how)):
            self._teach(lesson)
            self._show(question)
        elif not request and self._guide.lead(asked=True):
            screen.show("\nNow finish it.")
            self._show(question)
        else:
            screen.show("I have nothing more to show. Ask for a hint, have a try, or skip.", "yellow")

    def _show(self, question: "Question") -> None:
        if question.dictation:
            self._look_and_cover(question, question.dictation)
        self._screen.show()
        self._screen.show_blocks(question.blocks, "bold", indent="  ")
        self._screen.show()

    def _look_and_cover(self, question: "Question", dictation: "Dictation") -> None:
        screen = self._screen
        screen.show("\nLook at this word, and say it:\n")
        screen.show(dictation.word, "bold", indent="    ")
        if dictation.sentence:
            screen.show(f"\n{dictation.sentence}", indent="    ")
        if screen.live:
            screen.show()
            self._guide.wait("Press Enter to cover it. ")
            screen.cover()
            screen.progress(question.number, question.total)

    def _pick(self, puzzle: "Puzzle") -> None:
        screen = self._screen
        screen.show_blocks(puzzle.blocks, indent="  ")
        while True:
            typed = screen.read("Which step? ")
            request = request_in(typed, self._curriculum, None)
            if request is Request.QUIT:
                raise Quit
            if request is Request.SKIP:
                return None
            if request:
                screen.show("Hint: Do each step yourself. Do you get the same?", "yellow")
                continue
            try:
                feedback = patiently(partial(self._session.pick, typed))
            except UnreadableAnswer as unreadable:
                screen.show(str(unreadable))
            else:
                return screen.show_blocks(feedback.blocks, "green" if feedback.correct else None)

    def _reply(self, question: "Question", paper: "Written | None") -> "Feedback":
        """Read lines until one is an answer or a skip. A `paper` may be worked step by step first."""
        screen, session, problem = self._screen, self._session, question.step.problem
        shown_at, working = monotonic(), None
        while True:
            typed = screen.read("Your answer: ")
            if paper and typed.strip(" /").casefold() in STEPS_WORDS:
                from learnloop.cli.terminal.stepwise import Stepwise

                working, typed = Stepwise(screen, self._curriculum).work(paper)
            seconds = round(monotonic() - shown_at, 2) if screen.live else None
            request = request_in(typed, self._curriculum, problem)
            if request is Request.QUIT:
                raise Quit
            if request is Request.SKIP:
                return patiently(session.skip)
            wants_steps = typed.strip(" /").casefold() == guided.WORD and self._has_steps()
            if request or wants_steps:
                self._help(question, request)
                continue
            try:
                return patiently(
                    partial(
                        session.answer, typed, working=working, seconds=seconds, assisted=self._guide.helped
                    ),
                    f"I have your answer. {BUSY}",
                )
            except UnreadableAnswer as unreadable:
                advice = str(unreadable) if typed.strip() else "Type your answer, then press Enter."
                screen.show(f"{advice}\n{instructions(self._curriculum, problem)}")

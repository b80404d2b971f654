"""Written methods as structure, right and faulty, and what the child is told about them."""

import re

import pytest

import learnloop
from learnloop.content import Columns, Division, Equation, Steps, prose
from learnloop.explaining.feedback import feedback_message, second_try_blocks
from learnloop.explaining.working import working
from learnloop.render import to_html, to_text

NUMBER = r"(?:\d+ )?\d+/\d+|[\d.]*\d"


def faults(maths, problems):
    subject = maths.subject
    for problem in problems:
        for rule in subject.rules_for(problem):
            for answer in subject.follow(problem, (rule,))[:1]:
                yield problem, rule, answer


def under_the_line(figure):
    digits = "".join(reversed(figure.result))
    return f"{digits[: -figure.places]}.{digits[-figure.places :]}" if figure.places else digits


def test_subtraction_keeps_its_borrows_step_by_step(maths):
    work = maths.subject.work(maths.parse("304 - 127"))
    assert work.figure == Columns("-", ("304", "127"), borrows=("14", "9", "2"), result=("7", "7", "1"))
    assert [(step.figure.marked, step.figure.result) for step in work.steps[:3]] == [
        (0, ()),
        (0, ("7",)),
        (1, ("7", "7")),
    ]


def test_addition_and_multiplication_keep_their_carries_and_rows(maths):
    assert maths.subject.work(maths.parse("478 + 365")).figure.carries == ("", "1", "1")
    work = maths.subject.work(maths.parse("47 * 86"))
    assert (work.figure.partials, under_the_line(work.figure)) == (("282", "3760"), "4042")
    assert (work.steps[1].figure.carries, work.steps[1].figure.partials) == (("", "4"), ("2",))


def test_long_division_keeps_its_steps(maths):
    figure = maths.subject.work(maths.parse("745 / 6")).figure
    assert [(step.part, step.digit, step.taken, step.left) for step in figure.steps] == [
        ("7", "1", "6", "1"),
        ("14", "2", "12", "2"),
        ("25", "4", "24", "1"),
    ]
    assert to_text([figure]).splitlines()[:3] == ["      124 R 1", "    _____", "  6 ) 745"]


def test_a_fraction_sum_keeps_its_lines(maths):
    problem = maths.parse("2/15 + 1/5")
    assert to_text([maths.subject.work(problem).figure]) == "  2/15 + 1/5 = 2/15 + 3/15 = 5/15 = 1/3"
    faulty = maths.subject.work(problem, ("add-across",))
    assert to_text([faulty.figure]) == "  2/15 + 1/5 = 2/20 + 1/20 = 3/20" and faulty.wrong_step == 0


def test_an_answer_may_be_longer_than_any_number_in_a_problem(maths):
    problem = maths.parse("999999999998/999999999999 * 123456789012/14")
    assert to_text([maths.subject.work(problem).figure]).endswith(f"= {problem.answer}")


def test_a_faulty_rule_has_its_own_digits_and_its_first_wrong_step(maths):
    work = maths.subject.work(maths.parse("537 - 182"), ("smaller-from-larger",))
    assert (work.answer, work.figure.result, any(work.figure.borrows)) == ("455", ("5", "5", "4"), False)
    assert work.steps[work.wrong_step].figure.marked == 1
    assert maths.subject.work(maths.parse("57 - 23"), ("smaller-from-larger",)) is None


def test_every_finished_figure_ends_on_the_answer(maths, problems):
    for problem in problems:
        figure, digits = maths.subject.work(problem).figure, re.sub(r"^[0.]+|\.", "", problem.answer)
        if isinstance(figure, Columns) and not problem.skill.startswith("story"):
            assert under_the_line(figure).replace(".", "").strip("0") == digits.strip("0"), problem
        elif isinstance(figure, Division) and problem.skill.startswith("div"):
            assert "".join(step.digit for step in figure.steps) == problem.answer.partition(" R ")[0], problem
        elif isinstance(figure, Equation):
            assert to_text([figure]).endswith(f"= {problem.answer}"), problem


def test_pointing_to_any_known_mistake_holds_back_the_answer(maths, problems):
    marked = 0
    for problem, rule, answer in faults(maths, problems[::2]):
        blocks = maths.subject.point_to_mistake(problem, answer, (rule,))
        assert problem.answer not in re.findall(NUMBER, " ".join(prose(blocks))), (problem, rule)
        assert to_html(blocks)
        for figure in blocks:
            marked += isinstance(figure, Columns | Division | Equation)
            if isinstance(figure, Columns):
                assert under_the_line(figure) != problem.answer, (problem, rule)
            elif isinstance(figure, Equation):
                assert f"= {problem.answer}  <-" not in to_text([figure]), (problem, rule)
    assert marked > 300


def test_a_second_try_marks_the_column_in_the_childs_own_digits(maths):
    problem = maths.parse("537 - 182")
    for answer in ("455", "365"):
        blocks = second_try_blocks(maths, problem, answer, learnloop.diagnose(problem, answer))
        text = to_text(blocks)
        assert f"    {answer}\n     ^" in text and "tens" in text and "355" not in text


def test_a_row_that_was_not_moved_over_is_the_one_marked(maths):
    figure, _ = maths.subject.point_to_mistake(maths.parse("47 * 86"), "658", ("mul-no-shift",))
    assert figure.partials[figure.marked_partial] == "376"


def test_feedback_on_a_mistake_leaves_out_no_step(maths):
    problem = maths.parse("2/15 + 1/5")
    message = feedback_message(maths, problem, "3/20", learnloop.diagnose(problem, "3/20"))
    assert message.index("1/5 = 3/15") < message.index("= 5/15") < message.index("The answer is 1/3.")


@pytest.mark.parametrize(
    ("text", "step"), [("3 + 0", None), ("57 - 23", None), ("52 - 38", "borrowing"), ("47 + 38", "carrying")]
)
def test_praise_names_only_a_step_that_the_problem_has(maths, text, step):
    problem = maths.parse(text)
    message = feedback_message(
        maths, problem, problem.answer, learnloop.diagnose(text, problem.answer), "check"
    )
    assert message.endswith(f"the tricky step: {step}.") if step else "tricky" not in message


def test_grammar_fits_the_number(maths, problems):
    ones = [
        "1/10 as a decimal",
        "0.01 as a fraction",
        "1 - 3/7",
        "1 * 2/3",
        "2/7 - 1/7",
        "1 * 1",
        "shaded 1/1",
    ]
    ones += ["story boxes-needed: 13, 4", "1 / (1/2)", "11 / 10", "1 tens 1 ones", "1/1 as a mixed number"]
    asked, subject = [*map(maths.parse, ones), *problems], maths.subject
    said = [text for p in asked for text in (working(maths, p), *prose(subject.picture_blocks(p)))]
    said += [
        subject.show_mistake(p, answer, (rule,)) for p, rule, answer in faults(maths, asked[:12] + asked[::3])
    ]
    nouns = "th|one|ten|hundred|whole|part|row|place|group|lot|share|zero|jump"
    plural = rf"(?<![\d./])1 (?:equal |decimal )?[a-z]*(?:{nouns})s\b"
    assert [text for text in said if re.search(plural, text) or "1 left over need " in text] == []


def test_worked_examples_read_as_a_child_would_need(maths):
    def told(text):
        return [step.text for step in maths.subject.solution(maths.parse(text))]

    assert "So this row is 70." in told("14 * 55")
    assert told("1 - 3/7")[0].endswith("Change the 1 whole into 7/7.")
    assert "1&nbsp;5/6" in to_html([Steps(maths.subject.solution(maths.parse("1/2 + 1 1/3")))])
    assert [block.kind for block in maths.subject.question_blocks(maths.parse("75.1 / 10"))] == ["equation"]

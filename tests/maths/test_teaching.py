import re
from collections import Counter
from fractions import Fraction

import pytest

from learnloop import Engine, UnreadableAnswer
from learnloop.content import Picture, prose
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.solutions import guided
from learnloop.render import to_text
from learnloop.subjects.amounts.number_words import in_words
from learnloop.subjects.maths.parser.reading import read_question
from learnloop.subjects.maths.rules.running import worked
from learnloop.subjects.maths.situations import SITUATIONS

SEEDS = 30
NUMBER = r"(?:\d+ (?=\d+/))?\d+(?:[./]\d+)?"
SUM = rf"{NUMBER}(?: (?:[-+x]|divided by) {NUMBER})+"
OF_COLUMNS = r"column|carr[iy]|borrow|lined? (?:\w+ )*up"


@pytest.fixture(scope="module")
def problems(maths):
    """Those that the written methods work out. Templates bring their own steps."""
    drawn = (maths.problem(skill, seed=seed) for skill in maths.skills for seed in range(SEEDS))
    return list(dict.fromkeys(problem for problem in drawn if not problem.template))


@pytest.fixture(scope="module")
def solved(maths, problems):
    return [(problem, maths.subject.solution(problem), maths.subject.hints(problem)) for problem in problems]


def value_of(text):
    """Worked out without the product's own arithmetic."""
    exact = re.sub(NUMBER, lambda n: "(F('" + n[0].replace(" ", "')+F('") + "'))", text)
    return eval(exact.replace(" x ", "*").replace(" divided by ", "/"), {"F": Fraction})


def plainly(text):
    return re.sub(r"(?<=\d),(?=\d)|the carried ", "", text.replace(", plus", " +"))


def false_sums(text):
    """Every statement such as '3 x 4 = 12' or '26 + 38 is 64' that is not so."""
    start = r"(?<![\d./(])(?<![-+x] )(?<!by )(?<!\d )"
    found = re.findall(
        rf"{start}({SUM}|\d+/\d+) (?:=|is|is only) ({SUM}|{NUMBER})(?![\d/]|\.\d| [a-z])", plainly(text)
    )
    return [pair for pair in found if value_of(pair[0]) != value_of(pair[1])]


def wrong_answers(maths, problem):
    rules = maths.subject.rules_for(problem)
    return [(rule, answer) for rule in rules for answer in maths.subject.follow(problem, (rule,))[:1]]


def holds(text, answer):
    words = re.findall(rf"{NUMBER}|[a-z-]+|[<>]", text.lower())
    return answer in words or (answer.isdigit() and in_words(int(answer)) in words)


def is_answer(maths, problem, text):
    try:
        return maths.mark(problem, text) != "wrong"
    except UnreadableAnswer:
        return False


def test_every_method_reaches_the_right_answer_in_named_steps(maths, problems):
    for problem in problems:
        pages = worked(problem.question(read_question)).pages
        assert all(is_answer(maths, problem, page.answer) for page in pages), problem
        steps = maths.subject.solution(problem)
        assert len(steps) >= 2, problem
        assert all(step.name and step.text.isascii() for step in steps)


def test_the_check_of_sums_sees_a_false_one():
    assert false_sums("In the tens, 2 + 2 + the carried 1 = 4. 1/2 = 2/6. 26 + 38 is 63, not 52.") == [
        ("2 + 2 + 1", "4"),
        ("1/2", "2/6"),
        ("26 + 38", "63"),
    ]


def test_every_steps_arithmetic_is_true(solved):
    for problem, solution, _ in solved:
        for step in solution:
            assert false_sums(f"{step.prompt} {step.text}") == [], (problem.text, step)


def test_every_problem_has_asked_steps_whose_answers_are_what_their_words_say(solved):
    for problem, solution, _ in solved:
        asked = [step for step in solution if step.prompt]
        assert asked, problem
        for step in asked:
            assert "?" in step.prompt and len(step.prompt.split()) <= 60, step
            if step.choices:
                assert step.answer in step.choices and len(set(step.choices)) == len(step.choices) > 1, step
                continue
            assert re.fullmatch(NUMBER, step.answer), step
            said = {value_of(n) for form in (NUMBER, r"\d+") for n in re.findall(form, plainly(step.text))}
            # A 0 is said as "no tens", or as "no parts".
            assert value_of(step.answer) in said or step.answer == "0", (problem.text, step)
            if sum_ := re.search(rf"[Ww]hat is ({SUM})\?", plainly(step.prompt)):
                assert value_of(sum_[1]) == value_of(step.answer), step


def test_a_prompt_holds_its_answer_only_where_the_numbers_happen_to_agree(solved):
    """As in 6 - 3. A step that always held its answer would ask nothing."""
    asked, held = Counter(), Counter()
    for _, solution, _ in solved:
        for step in solution:
            # Times 0 or 1, the answer is always one of the numbers.
            if step.prompt and not step.choices and " bag" not in step.prompt:
                wording = re.sub(NUMBER, "#", step.prompt)
                asked[wording] += 1
                held[wording] += step.answer in re.findall(NUMBER, step.prompt)
    assert not (always := [words for words, n in asked.items() if n >= 20 and held[words] > 0.7 * n]), always


def test_every_asked_step_has_a_hint_that_does_not_tell_its_answer(solved):
    for problem, solution, _ in solved:
        for step in (each for each in solution if each.prompt):
            assert step.hint and step.hint != step.prompt, (problem.text, step)
            assert not holds(step.hint, step.answer) or holds(step.prompt, step.answer), (problem.text, step)


@pytest.mark.parametrize("text", ["47 + 38", "62 - 27", "48 * 70", "576 / 4"])
def test_an_answer_that_stands_on_the_paper_is_told_and_not_asked_for(maths, text):
    problem = maths.parse(text)
    steps = guided(maths, problem)
    assert problem.answer not in [step.answer for step in steps] and holds(steps[-1].told, problem.answer)
    assert all(step.hint for step in steps)


def test_a_storys_groups_are_turned_round_only_in_so_many_words(maths):
    story = "Mia has 5 bags with 3 shells in each bag. How many shells does Mia have?"
    hints = maths.subject.hints(maths.parse(story))
    assert "5 groups of 3. That is as many as 3 groups of 5" in " ".join(hints)


def test_hints_start_from_a_question_and_neither_repeat_nor_give_the_answer(solved):
    for problem, _, hints in solved:
        assert len(set(hints)) == len(hints) >= 2 and "?" in hints[0], problem
        assert not holds(" ".join(hints), problem.answer), problem


def test_no_hint_names_a_step_that_the_problem_lacks(solved):
    for problem, solution, hints in solved:
        steps = " ".join(f"{s.name} {s.prompt} {s.text}" for s in solution).lower()
        hinted = " ".join(hints).lower()
        for word in (
            "carr",
            "borrow",
            "remainder",
            "bring down",
            "bracket",
            "estimate",
            "upside down",
            "own row",
        ):
            assert not re.search(rf"\b{word}", hinted) or re.search(word.removeprefix("own "), steps), (
                problem.text,
                word,
            )
        if not problem.layout and problem.form != "story" and "." not in problem.text:
            assert not re.search(OF_COLUMNS, hinted + steps), problem


@pytest.mark.parametrize(
    "text", ["7 + 4 + 6", "29 + 2", "953 - 10", "13 - 5", "17 + 80", "400 + 30 + 9", "7 * 60"]
)
def test_a_sum_for_the_head_is_shown_hinted_and_mended_without_columns(maths, text):
    subject, problem = maths.subject, maths.parse(text)
    assert subject.question_blocks(problem)[0].kind == "equation"
    said = list(subject.hints(problem))
    for rule, answer in wrong_answers(maths, problem):
        pointer = subject.point_to_mistake(problem, answer, (rule,))
        assert {block.kind for block in pointer} <= {"text"}
        said += [*prose(pointer), subject.show_mistake(problem, answer, (rule,))]
        said += [step.text for step in subject.work(problem, (rule,), answer).rest]
    assert [words for words in said if re.search(OF_COLUMNS, words)] == []


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("7 + 4 + 6", ["10", "17"]),
        ("29 + 2", ["1", "1", "31"]),
        ("count ***** ***** ***** *", ["10", "11", "16"]),
        ("177 / 59", ["2", "118", "3", "0", "3"]),
        ("8/10 ? 5/8", ["40", "32", "25", "32/40", ">"]),
        ("9/10 - 1/10 in lowest terms", ["10", "8", "2", "4/5"]),
        ("5/7 * 28", ["4", "20"]),
        ("(1/7) / 5", ["35", "1/35"]),
        ("8 * 8", ["40", "24", "64"]),
    ],
)
def test_the_hard_step_is_asked(maths, text, answers):
    assert [step.answer for step in maths.subject.solution(maths.parse(text)) if step.prompt] == answers


def test_hints_about_fractions_are_true_of_the_very_problem(maths):
    def hints(text):
        return maths.subject.hints(maths.parse(text))

    assert "the smaller each part" not in " ".join(hints("1/4 ? 3/4"))
    assert "the smaller each part" in " ".join(hints("1/4 ? 1/3"))
    assert not re.search(r"\bfit", " ".join(hints("(1/7) / 5")))
    assert "of 8/10 by 2" in hints("9/10 - 1/10 in lowest terms")[-1]


def test_what_is_said_of_a_story_names_no_sign(maths, problems):
    for problem in [problem for problem in problems if problem.form == "story"][::3]:
        for rule, answer in wrong_answers(maths, problem):
            pointer = prose(maths.subject.point_to_mistake(problem, answer, (rule,)))
            told = " ".join([*pointer, maths.subject.show_mistake(problem, answer, (rule,))])
            assert not re.search(r"\bsign\b", told), (problem.text, told)


def test_every_wording_of_a_story_reads_back_as_its_own_situation():
    for name, situation in SITUATIONS.items():
        numbers = (2, 36, 4) if situation.sum.startswith("{1} -") else (36, 4, 2)
        for wording in (*situation.wordings, *situation.measured, *situation.retired):
            text = wording.format(*numbers, A="Mia", B="Leo", T="shells")
            question = read_question(text)
            assert (question.situation, question.text) == (name, text)
            assert situation.misleading in text.lower()


def test_stories_vary_in_structure_and_no_picture_disagrees_with_their_colours(maths, problems):
    stories = [problem for problem in problems if problem.form == "story"]
    for skill in {problem.skill for problem in stories}:
        shapes = {re.sub(r"[^.?]+", "-", p.text) + p.text[-12:] for p in stories if p.skill == skill}
        assert len(shapes) > 1, skill
    assert any(problem.text.startswith("How many") for problem in stories)
    assert not any(re.search(r"\b(red|green)\b", problem.text) for problem in stories)
    stored = maths.parse(
        "Mia has 6 red apples, 4 green apples and 2 yellow apples. How many apples is that in all?"
    )
    shown = (*maths.subject.question_blocks(stored), *maths.subject.picture_blocks(stored))
    assert stored.answer == "12" and not any(isinstance(block, Picture) for block in shown)


@pytest.mark.parametrize(
    ("text", "answer", "check"),
    [
        ("52 - 38", "26", "26 + 38 is 64, not 52."),
        ("1/2 + 1/3", "2/5", "must be more than 1/2. But 2/5 is less than 1/2."),
        ("49 * 93", "588", "Even 40 x 90 is 3600, so 588 is too small."),
        ("8 + 4 = _ + 5", "12", "12 + 5 is 17, but 8 + 4 is 12."),
        ("41 / 8", "4 R 9", "enough for another group of 8."),
        ("story how-many-fewer: 6, 15", "21", "21 and 6 together would make 15. But they make 27."),
    ],
)
def test_a_wrong_answer_is_refuted_by_a_check_that_a_child_could_make(maths, text, answer, check):
    assert check in " ".join(prose(maths.subject.refute(maths.parse(text), answer)))


def test_refutations_are_true_and_hold_back_the_answer(maths, problems):
    found = []
    for problem in problems[::3]:
        assert maths.subject.refute(problem, problem.answer) == ()
        for answer in ("0", "1", "7/2", "0.5", "3 R 1", "-4", "what", "9" * 40):
            words = " ".join(prose(maths.subject.refute(problem, answer)))
            assert false_sums(words) == [], (problem.text, words)
        for _, answer in wrong_answers(maths, problem):
            blocks = maths.subject.refute(problem, answer)
            words = " ".join(prose(blocks))
            assert false_sums(words) == [] and not holds(words, problem.answer), (problem.text, words)
            found.append(bool(to_text(blocks)))
    assert sum(found) > 0.9 * len(found)


@pytest.mark.parametrize(
    ("text", "answer", "is_near"),
    [
        ("5 * 5", "5", False),
        ("9 ? 4", "<", False),
        ("count ***** ***** ***** ***", "81", False),
        ("57 - 23", "35", True),
    ],
)
def test_only_a_near_answer_is_called_near(text, answer, is_near):
    with Engine(":memory:") as engine:
        assert (
            engine.add_learner("Sam", grade=2).record(text, answer).message.startswith("Nearly!") == is_near
        )


@pytest.mark.parametrize("hints", [1, 2, 9])
def test_the_words_after_a_miss_are_not_a_hint_again(hints):
    with Engine(":memory:") as engine:
        session = engine.add_learner("Sam", grade=3).start_session(problems=6)
        while question := session.current():
            given = [hint for _ in range(hints) if (hint := session.hint())]
            feedback = session.answer(
                next((c for c in question.input.choices if c != question.step.problem.answer), "9871")
            )
            if feedback.try_again:
                said = " ".join(prose(feedback.blocks))
                assert given and not any(hint in said for hint in given), said
                assert (later := session.hint()) is None or later not in said
                session.skip()


def test_a_miscopied_word_gets_no_lead_about_its_ending():
    spelling = load_curriculum("spelling")
    problem = spelling.parse("plural of hen")
    assert "change first" not in spelling.subject.hints(problem)[0]
    assert 'against "hen"' in to_text(spelling.subject.point_to_mistake(problem, "hns"))
    assert spelling.subject.point_to_mistake(problem, "henz") == ()


def test_the_solution_works_the_very_problem(maths):
    steps = maths.subject.solution(maths.parse("304 - 127"))
    assert [step.name for step in steps][:2] == ["Borrow for the ones", "Subtract the ones"]
    assert (
        "the 3 in the hundreds becomes 2, the 0 in the tens becomes 9, and the 4 becomes 14" in steps[0].text
    )


@pytest.mark.parametrize(
    ("problem", "answer", "rules", "phrases"),
    [
        ("52 - 38", "26", ["smaller-from-larger"], ["In the ones you did 8 - 2", "the 2 becomes 12"]),
        ("537 - 182", "455", ["smaller-from-larger"], ["In the tens you did 8 - 3", "the 3 becomes 13"]),
        (
            "47 + 38",
            "75",
            ["drops-carry"],
            ["carried 1 did not get added in the tens", "4 + 3 + the carried 1"],
        ),
        ("1/2 + 1/3", "2/5", ["add-across"], ["2 + 3", "1/2 = 3/6", "1/3 = 2/6"]),
        ("7 * 8", "63", ["table-neighbour"], ["63 is one jump away"]),
        ("607 - 54", "147", ["left-aligns", "smaller-from-larger"], ["607 and 540", "you did 4 - 0"]),
    ],
)
def test_a_mistake_is_shown_at_its_step_in_the_childs_own_digits(maths, problem, answer, rules, phrases):
    told = maths.subject.show_mistake(maths.parse(problem), answer, tuple(rules))
    assert [phrase for phrase in phrases if phrase not in told] == []


def test_pictures_are_ascii_and_fit_a_terminal(maths, problems):
    pictures = {each: to_text(blocks) for each in problems if (blocks := maths.subject.picture_blocks(each))}
    assert len({problem.skill for problem in pictures}) >= 100
    assert all(picture.isascii() for picture in pictures.values())
    # A terminal wraps sentences, and leaves alone any line with a wide gap in it.
    drawn = [line for picture in pictures.values() for line in picture.splitlines() if "  " in line.strip()]
    assert max(map(len, drawn)) <= 72


def test_blocks_show_the_trade_that_borrowing_is(maths):
    assert to_text(maths.subject.picture_blocks(maths.parse("52 - 38"))).splitlines() == [
        "       tens    ones",
        "  52   |||||   oo",
        "Trade 1 ten for 10 ones. Cross out 38.",
        "     tens   ones",
        "     |xxx   oooox xxxxx xx",
        "That leaves 14.",
    ]

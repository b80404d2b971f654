import operator
import re
from fractions import Fraction
from math import floor, lcm
from pathlib import Path

import pytest
from families import is_plain
from hypothesis import given, settings
from hypothesis import strategies as st

from learnloop import CurriculumError
from learnloop.curriculum.loader import load_curriculum

DOCS = Path(__file__).resolve().parents[2] / "docs" / "reference-curriculum.md"
STANDARDS_IN_EACH_DOMAIN = {"CC": 7, "OA": 34, "NBT": 32, "MD": 37, "G": 21, "NF": 17, "All": 148}
NUMBER = r"(?:\d+ )?\d+/\d+|[\d.]*\d"
# Each story's sum, worked out from its words and with its numbers in the order in which they are told.
STORIES = {
    r"gets \d+ more, then|in, then|then uses": lambda a, b, c: a + b - c,
    r"loses \d+, then|stay in the box|m, and \w+ cuts off": lambda a, b, c: a - b - c,
    "packs .* gives away": lambda a, b, c: a * b - c,
    "started with .* packs": lambda lost, packs, size: packs * size - lost,
    "loose .* buys": lambda loose, packs, size: loose + packs * size,
    "loose": lambda a, b, c: a * b + c,
    "equal piles|all shared equally": lambda a, b, c: (a + b) / c,
    "yellow|are on the table|in a cup": lambda a, b, c: a + b + c,
    "books, and gives": lambda a, spare, b: a - b,
    r"has read \d+ books": lambda spare, a, b: a - b,
    "A box holds": lambda size, total: -(-total // size),
    "must pack": lambda total, size: -(-total // size),
    # The second amount is given for the one who is named first, or else for the other.
    r"^(\w+) \w+ \d+ (m )?more .*than \w+\. \1 ": lambda gap, known: known - gap,
    r"^(\w+) \w+ \d+ fewer .*than \w+\. \1 ": lambda gap, known: known + gap,
    r"^\w+ has \d+ more \w+ than (\w+)\. \1 ": lambda gap, known: known + gap,
    r"^\w+ has \d+ fewer \w+ than (\w+)\. \1 ": lambda gap, known: known - gap,
    r"^(\w+) has \d+ times as many \w+ as \w+\. \1 ": lambda a, b: b / a,
    "times as many is that|who share|How many laps|Each child needs|Each slice": lambda a, b: b / a,
    r"equally into|equal pieces|That is \d+ times": operator.truediv,
    r"Each (row|box|bag) h|needed to give|times as far|of a path\. The whole": operator.mul,
    r"and more in a box|wants to have|this morning": lambda a, b: b - a,
    r"of a path that is|, and \w+ has \d+\. How many more": lambda a, b: b - a,
    "takes .* out|got lost|before .* put more|stayed in|has only": operator.sub,
    "no pictures|still to go|after .* put in|after it grew|flour are left": operator.sub,
    r"already had|in a bag and|puts in|there in all\?|It grows": operator.add,
    "in the box at first|long was it at first|poured in|hold together": operator.add,
    r"got some more|got \d+ more|How many fewer": lambda a, b: b - a,
    "shares|into bags|How many times|into pieces": operator.truediv,
    "bags with|rows of|times as many|laps|flour": operator.mul,
    r"That is \d+ more|gives \d+ to|the rest|lost some|How many more|has \d+ fewer|cuts off": operator.sub,
    r"gets \d+ more|they have in all|gave away|has \d+ more|That is \d+ fewer|walks": operator.add,
}
WORDS = dict(
    zip(
        re.findall(
            r"\w+",
            "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
            "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety",
        ),
        [*range(1, 20), *range(20, 100, 10)],
        strict=True,
    )
)


def value_of(text):
    """Python's own arithmetic on our own generated text, as a check that shares no code with the subject."""
    return eval(re.sub(NUMBER, lambda n: "(F('" + n[0].replace(" ", "')+F('") + "'))", text), {"F": Fraction})


def divisors(number):
    return sum(number % each == 0 for each in range(1, int(number) + 1))


def from_words(text):
    thousands, _, rest = text.rpartition("thousand")
    hundreds, _, tail = rest.rpartition("hundred")
    small = [sum(WORDS[word] for word in re.findall(r"\w+", part)) for part in (hundreds, tail)]
    return 1000 * (from_words(thousands) if thousands else 0) + 100 * small[0] + small[1]


def is_right(text, answer):
    n = [value_of(number) for number in re.findall(NUMBER, text)]
    if " R " in answer:
        return tuple(map(int, answer.split(" R "))) == divmod(*n)
    if " ? " in text:
        return {"<": operator.lt, ">": operator.gt, "=": operator.eq}[answer](*n)
    if " or " in text:
        return {"odd": n[0] % 2, "even": n[0] % 2 == 0, "prime": divisors(n[0]) == 2}.get(
            answer, divisors(n[0]) > 2
        )
    if "=" in text:
        return operator.eq(*map(value_of, text.replace("_", answer).split("=")))
    if "?" in text:
        return value_of(answer) == next(sum_ for words, sum_ in STORIES.items() if re.search(words, text))(*n)
    expected = {
        "count": lambda: text.count("*"),
        "shaded": lambda: Fraction(text.count("#"), text.count("#") + text.count(".")),
        "after": lambda: n[0] + 1,
        "before": lambda: n[0] - 1,
        ", _": lambda: 2 * n[-1] - n[-2],
        "write": lambda: from_words(text[6:]),
        "ones": lambda: sum(count * 10**power for power, count in enumerate(n[::-1])),
        "value": lambda: Fraction(re.sub(rf"[^.{n[0]}]", "0", text.split()[-1])),
        "digit": lambda: floor(n[1] / n[0]) % 10,
        "round": lambda: min((n[0] // n[1] * n[1] + step for step in (n[1], 0)), key=lambda r: abs(r - n[0])),
        "factors": lambda: divisors(n[0]),
        "lcm": lambda: lcm(*map(int, n)),
        "simplify": lambda: n[0],
        " as ": lambda: n[0],
        "": lambda: value_of(text.removesuffix(" in lowest terms")),
    }
    return value_of(answer) == next(work for word, work in expected.items() if word in text)()


@settings(max_examples=12)
@given(st.integers(0, 2**32))
def test_every_generator_agrees_with_independent_arithmetic_and_reads_back(maths, seed):
    for skill in maths.subject.own.skills:
        problem = maths.problem(skill, seed=seed, own=True)
        assert is_right(problem.text, problem.answer), problem
        assert problem.skill == skill
        assert maths.parse(problem.text) == problem == maths.problem(skill, seed=seed, own=True)
        assert maths.mark(problem, problem.answer) == "right"
        assert (problem.text + problem.prompt).isascii()
        assert not problem.answer.startswith("-")


def test_every_problem_of_a_template_reads_back_and_takes_its_own_answer(maths, generated):
    for skill, found in generated.items():
        for problem in (each for each in found if each.template):
            assert problem.skill == skill and maths.parse(problem.text) == problem
            assert maths.mark(problem, problem.answer) == "right"
            assert is_plain(problem.text + problem.prompt) and not problem.answer.startswith("-")


def built_in(maths, skill):
    return [maths.problem(skill, seed=seed, own=True) for seed in range(12)]


def test_every_skill_has_easier_and_harder_problems(maths):
    # A skill with no built-in problems gives those of its templates.
    assert [id for id in maths.skills if len({p.difficulty for p in built_in(maths, id)}) < 2] == []


def borrows(problem):
    """The columns that borrow, counted from the right, found from remainders."""
    top, bottom = map(int, problem.text.split(" - "))
    return [place for place in range(len(str(top))) if top % 10 ** (place + 1) < bottom % 10 ** (place + 1)]


def test_subtraction_problems_have_exactly_their_skills_features(maths):
    counts = {"sub-2d": 0, "sub-3d": 0, "sub-2d-borrow": 1, "sub-3d-borrow": 1, "sub-3d-borrows": 2}
    for skill, count in counts.items():
        assert {len(borrows(problem)) for problem in built_in(maths, skill)} == {count}
    assert all(p.text[1] == "0" and 0 in borrows(p) for p in built_in(maths, "sub-3d-zero"))


def test_the_graph_spans_the_grades_and_never_leans_on_a_later_one(maths):
    skills = maths.skills
    assert len(skills) >= 100
    assert {skill.grade for skill in skills.values()} == set(range(7))
    starts = {skill.id: skill.grade for skill in skills.values() if not skill.requires}
    assert starts == dict.fromkeys(
        ["count-10", "what-we-measure", "position-words", "name-shapes", "flat-or-solid"], 0
    )
    assert all(skills[need].grade <= skill.grade for skill in skills.values() for need in skill.requires)
    assert all(skill.standards and maths.explanations(skill.id, skill.id) for skill in skills.values())


def test_only_number_facts_are_items(maths):
    assert [maths.parse(text).item for text in ("7 x 8", "47 + 38", "3 - 5")] == ["7 * 8", None, None]


def test_column_problems_are_set_out_in_columns(maths):
    assert maths.parse("152 - 38").layout == "  152\n-  38\n-----"
    assert maths.parse("612 / 6").layout == "  _____\n6 ) 612"
    assert maths.parse("8 + 5").layout is maths.parse("2.4 + 0.13").layout is None


def test_the_table_of_standards_in_the_docs_is_true(maths):
    used = {code for skill in maths.skills.values() for code in skill.standards}
    row = r"^\| (?:[^|(]+ \()?(\w+)\)? \| (\d+) \| (\d+) \| ([^|]+) \| ([^|]+) \|$"
    rows = re.findall(row, DOCS.read_text(encoding="utf-8"), re.M)
    assert {domain: int(count) for domain, count, *_ in rows} == STANDARDS_IN_EACH_DOMAIN
    standards = maths.coverage.standards
    for domain, *cells in rows:
        codes = [code for code in standards if domain in ("All", code.split(".")[1])]
        apart = [code for code in codes if code not in used and standards[code].activities]
        missing = [code for code in codes if code not in used and code not in apart]
        listed = [", ".join(each) or "none" for each in (apart, missing)]
        assert cells == [str(len(codes)), str(len(used.intersection(codes))), *listed], domain


def own_curriculum(tmp_path, problems):
    path = tmp_path / "own.toml"
    path.write_text(
        'format = 1\nname = "own"\ntitle = "Own"\nsubject = "maths"\n'
        f'[[skill]]\nid = "sevens"\nname = "Sevens"\ngrade = 3\nproblems = {{ {problems} }}\n'
    )
    return load_curriculum(path)


def test_a_teacher_can_write_a_skill_as_a_pattern(tmp_path):
    own = own_curriculum(tmp_path, 'like = "{d * 2..9} / {d: 7}"')
    assert {own.problem("sevens", seed=seed).answer for seed in range(60)} == set("23456789")


@pytest.mark.parametrize(
    ("problems", "cause"),
    [
        ("", "need a pattern"),
        ("digits = 2", "not one of like"),
        ("like = 7", "need text"),
        ('like = "{9..1} + 2"', "must run upwards"),
        ('like = "{1..9 + 2"', "braces"),
        ('like = "{d} + 2"', "name"),
        ('like = "{1..9} x 2"', "spelled"),
        ('like = "{1..9} / 0"', "divides by zero"),
        ('like = "{1..9} + 2", has = ["carries"]', "unknown feature"),
        ('like = "{1..3} + 2", has = ["one-carry"]', "No problem can be made"),
    ],
)
def test_a_faulty_pattern_is_refused_with_the_cause(tmp_path, problems, cause):
    with pytest.raises(CurriculumError, match=cause):
        own_curriculum(tmp_path, problems).problem("sevens", seed=0)

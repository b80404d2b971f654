"""No skill can be passed with one answer, and each keeps within the standards that it names."""

import re
from collections import Counter

import pytest

from learnloop.curriculum.loader import load_curriculum

DRAWS = 100
# The largest number in each Common Core standard that states one.
LIMITS = {
    5: "K.OA.A.5",
    10: "K.CC.C.7 K.OA.A.2 K.OA.A.3 K.OA.A.4",
    19: "K.NBT.A.1",
    20: "K.CC.A.3 K.CC.B.5 1.OA.A.1 1.OA.A.2 1.OA.C.6 2.OA.B.2 2.OA.C.3",
    25: "2.OA.C.4",
    100: "K.CC.A.1 1.NBT.B.2 1.NBT.B.3 1.NBT.C.4 2.OA.A.1 2.NBT.B.5 3.OA.A.3 3.OA.C.7 4.OA.B.4",
    120: "1.NBT.A.1",
    1000: "2.NBT.A.2 2.NBT.A.3 2.NBT.A.4 2.NBT.B.7 3.NBT.A.2",
    10**6: "4.NBT.A.2 4.NBT.B.4",
}
LIMIT_OF = {code: limit for limit, codes in LIMITS.items() for code in codes.split()}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["maths", "spelling"])
def test_no_skill_can_be_passed_with_one_answer(name):
    course = load_curriculum(name)
    for skill in course.skills:
        problems = [course.problem(skill, seed=seed) for seed in range(DRAWS)]
        _, count = Counter(problem.answer for problem in problems).most_common(1)[0]
        # Where the answer is picked, it is mostly one of two, so a half is the least there can be.
        picked = any(course.subject.answer_input(problem).choices for problem in problems[:10])
        assert count / DRAWS <= (0.6 if picked else 0.45), skill


def numbers_in(problem):
    text = f"{problem.prompt} {problem.answer}"
    if (problem.skill, problem.template, problem.answer) == ("write-3d", "writes-it", "no"):
        # The mistake to be spotted is a numeral that is too long: 50026 for 526.
        text = re.sub(r" as \d+", "", text)
    return map(int, re.findall(r"\d+", text))


def test_a_skills_numbers_keep_within_its_standards(maths):
    for id, skill in maths.skills.items():
        if limits := [LIMIT_OF[code] for code in skill.standards if code in LIMIT_OF]:
            numbers = [n for seed in range(DRAWS) for n in numbers_in(maths.problem(id, seed=seed))]
            assert max(numbers) <= max(limits), id

"""The curriculum reference: what each reader's docstring says, the limits, and examples that are run here."""

import inspect
from collections import defaultdict
from pathlib import Path
from pkgutil import resolve_name

from learnloop import Mark, UnreadableAnswer
from learnloop.content import Answerable
from learnloop.content.geometry.outlines import OUTLINES
from learnloop.content.keypads import KEYPADS
from learnloop.content.pictures import every_picture
from learnloop.curriculum.documents import Document
from learnloop.curriculum.loader import assemble, load_curriculum
from learnloop.subjects.maths.situations import SITUATIONS
from learnloop.subjects.maths.skills.features import FEATURES
from learnloop.subjects.spelling.patterns import ENDINGS, Pattern
from learnloop.subjects.templates.functions import FUNCTIONS
from learnloop.subjects.templates.wording import wording

# Each question, its key, and what a child might type. The marks are the product's own.
MARKED = [
    ("Name the city.", "New York", "new  york; NEW YORK.; York; can you explain it to me?"),
    ("Say tree in Spanish.", "el árbol", "El árbol; el arbol"),
    ("How long is it?", "24 inches", "24; 24 in; twenty-four; 2 feet; 24 cm; asdfgh"),
    ("Give it in simplest form.", "3/4", "three quarters; 6/8"),
    ("What is the force?", "12 N", "12; 12.0 newtons; 12 kg"),
    ("Is a whale a fish?", "false", "F; no; true"),
    ("What does it cost?", "$1.50", "1.50; 150c; 1 dollar and 50 cents"),
    ("What time is it?", "3:05", "3.05; 305; 15:05; five past three"),
    ("Expand 2(x + 3).", "2x + 6", "6+2x; 2*x + 6; y = 2x + 6; 2(x + 3)"),
    ("Factorise 6x + 12.", "6(x + 2)", "(2 + x)6; 2(3x + 6)"),
    ("Solve 3x = 12.", "x = 4", "4; 4 = x; x = 8/2; 2x = 8; y = 4"),
    ("Name the line.", "y = 2x + 3", "y - 2x = 3; 2x + 3"),
    ("Which values?", "2 < x <= 5", "5 ≥ x > 2; x > 2 and x <= 5; 2 < x < 5"),
    ("Which roots?", "x = 2 or x = 3", "x = 3, x = 2; 2, 3; x = 2"),
]
MATHS_MARKED = {
    "4000 + 235": "4,235; 4 235; 4'235; 4.235; ٤٢٣٥",
    "5 + 3": "eight; 8 apples; I think it's 8; x = 8; 8 or 9; not 8; 5+3; help",
    "1.47 * 2": "2.940; 2,94; 2·94; two point nine four",
    "1/2 + 5/4": "14/8; 1 3/4; 1.75; seven quarters; 175%; 3/0",
    "7/4 as a mixed number": "1 3/4; 7/4",
    "17 / 5": "3r2; 3 with 2 left over; 3.4; 17/5",
    "10 / 3": "3.33; 3.3",
    "84 / 4": "21; 84/4",
    "3 km + 0.77 km": "3.77; 3770 m; 3.77 m",
    "£3.50 + £1.75": "5.25; 525p; 5 pounds 25",
    "45 minutes after 3:30": "4.15; 16:15; quarter past four",
    "from 3:00 to 4:20": "80; 1:20",
    "98 ? 102": "<; less; greater",
}
MATHS_PROBLEMS = {
    "Whole numbers": "52 - 38; 28 + 19 + 37; 23 * 14; 17 / 5; 3 - 5; (2 + 3) * 4",
    "Fractions": "1/2 + 1/3; 2 1/3 - 1 2/3; (3/5) / (1/4); 1/4 + 1/4 in lowest terms",
    "Decimals": "2.4 * 1.2; 0.415 + 52",
    "Missing numbers": "8 + 4 = _ + 5; _ - 3 = 8; 1/2 = _/6; x + 7 = 15",
    "Comparing": "98 ? 102; 0.5 ? 0.25; 2/3 ? 4/5",
    "Counting": "count *******; after 39; before 40; 5, 10, _, 20; 17 odd or even",
    "Place value": "3 tens 14 ones; write three hundred seven; value of 4 in 347; digit for 10 in 347",
    "Rounding": "round 347 to 10; round 3.47 to 0.1; round 347 to the nearest hundred",
    "Factors": "factors of 12; 17 prime or composite; lcm of 4 and 6",
    "Rewriting": "simplify 6/8; 7/4 as a mixed number; 1 3/4 as an improper fraction; 3/4 as a decimal; "
    "0.3 as a fraction; shaded [###.]",
    "School wordings": "Half of 18; Double 14; 10 more than 47; 52 take away 38; 4 lots of 6; "
    "difference between 38 and 52",
    "Word problems, in outline": "story take-from: 12, 5",
    "Percentages": "25% of 80; 3/4 as a percentage; 25% as a decimal",
    "Money and measures": "£2 - 45p; 3 x $1.20; 1.2 m + 30 cm; 3 m = __ cm; How many minutes are in 2 hours?",
    "Times of day": "45 minutes after 3:30; half an hour before 1:10 pm; from 3:30 to 4:15",
    "Ordering": "order 0.5, 0.25, 0.125; largest first: 34, 43, 29",
    "Several gaps": "250, 300, _, _; 2/3 = _/6 = _/9; 86 = _ tens _ ones; 320 cm = _ m _ cm",
    "Statements": "true or false: 7 + 5 = 13; is 51 prime; 3 + 4 ? 5 + 3; largest of 0.4, 0.35",
    "Many right answers": "estimate 58 * 31; fraction equal to 3/5; expand 507; a multiple of 4",
    "Lists and words": "list the factors of 20; first 5 multiples of 6; gcf of 12 and 18; 407 in words",
}
# For each function, since a function with no example here stops the page from being made.
ARGUMENTS = {
    "abs": "-3", "min": "4, 2", "max": "[4, 2]", "sum": "[4, 2]", "round": "2.45, 1", "floor": "7 / 2",
    "ceil": "7 / 2", "int": "-7 / 2", "sqrt": "49", "gcd": "12, 18", "lcm": "4, 6", "factors": "6",
    "numerator": "6 / 8", "denominator": "6 / 8", "range": "2, 5", "sorted": "[4, 2]", "len": "'cat'",
    "decimal": "3 / 4", "fraction": "0.75", "mixed": "7 / 4", "words": "21", "part": "5", "parts": "2",
    "str": "12", "capital": "'rug'", "noun": "3, 'penny'", "count": "2, 'die', 'dice'", "listed": "[1, 2, 3]",
    "join": "[1, 2], ' + '", "when": "2 > 3",
}  # fmt: skip
TEXTS = [
    "There are {1} red apples in {1} box(es)", "a {'apple'} and a {8} m rope", "{1}x + {-3}", "{-1}x + {0}",
    "5 - {-3}", "{-3}^2", "{1 / 2}x", "${3.5}", "{0.1 + 0.2}", "{5:02}", "{3.5:.2f}", "{1200:,}",
]  # fmt: skip
# Each name in braces is a constant of the module.
LIMITS = {
    "curriculum.documents": "A curriculum: {MAX_BYTES} bytes in {MAX_FILES} files, nested {MAX_NESTING} deep",
    "curriculum.outline": "Skills: {MAX_SKILLS}. An id: {MAX_ID_CHARS} characters",
    "curriculum.course": "A question with its choices: {MAX_PROBLEM_CHARS} characters. "
    "An answer: {MAX_ANSWER_CHARS}",
    "curriculum.tables": "Any other text: {MAX_TEXT_CHARS} characters. A list: {MAX_LIST_LENGTH} entries. "
    "Items in a skill or a spreadsheet: {MAX_TABLES}",
    "subjects.items.reading": "Choices: {MAX_CHOICES}. Hints, accepted or wrong answers: {MAX_ENTRIES} each",
    "subjects.items.steps": "Steps, or parts of a lesson: {MAX_STEPS}. A step's choices: {MAX_STEP_CHOICES}",
    "subjects.items.figures": "An image: {MAX_IMAGE_BYTES} bytes",
    "subjects.templates.reading": "Templates: {MAX_TEMPLATES}. In each, `draw`: {MAX_DRAWS} variables; "
    "`let`: {MAX_LETS}",
    "subjects.templates.template": "Tries at a condition: {MOST_TRIES}, and fewer if its formulas are long",
    "subjects.templates.formulas": "A formula: {MAX_FORMULA_CHARS} characters and {MAX_DEPTH} levels",
    "subjects.templates.values": "A formula's value: {MAX_BITS} bits, which is about 60 digits; "
    "{MAX_TEXT_CHARS} characters; {MAX_LIST_LENGTH} entries",
    "subjects.ideas.reading": "Lessons, counted once for each skill: {MAX_EXPLANATIONS}",
}
MATHS_LIMITS = {
    "subjects.maths.numbers": "Digits in a number: {MAX_DIGITS}",
    "subjects.maths.parser.expressions": "Numbers on each side: {MAX_NUMBERS}. "
    "Depth of brackets: {MAX_BRACKET_DEPTH}",
    "subjects.maths.parser.phrases": "Stars to count, or parts in a bar: {MAX_DRAWN}. "
    "The largest number to factor: {MAX_FACTORED}",
    "subjects.maths.parser.sheet_problems": "Characters in a school wording: {LONGEST_WORDING}",
}


def said(reader):
    """A docstring after its first line, which is for programmers."""
    _, rest = inspect.getdoc(resolve_name(f"learnloop.{reader}")).split("\n\n", 1)
    return rest


def codes(texts):
    return ", ".join(f"`{text}`" for text in texts)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def limits(sentences):
    def numbers(module):
        names = vars(resolve_name(f"learnloop.{module}"))
        return {name: f"{value:,}" for name, value in names.items() if type(value) is int}

    return "\n".join(f"- {text.format_map(numbers(module))}." for module, text in sentences.items())


def marks(cases):
    """Each case is a curriculum, a problem's text, and some answers."""

    def row(curriculum, text, answers):
        problem, found = curriculum.parse(text), defaultdict(list)
        for typed in answers.split("; "):
            try:
                found[curriculum.mark(problem, typed)].append(typed)
            except UnreadableAnswer:
                found[None].append(typed)
        columns = (Mark.RIGHT, Mark.WRONG_FORM, Mark.WRONG, None)
        return [codes([text]), codes([problem.answer]), *(codes(found[mark]) for mark in columns)]

    headings = ["Question", "Key", "Right", "Wrong form", "Wrong", "No answer"]
    return table(headings, [row(*case) for case in cases])


def marking():
    items = [{"question": question, "answer": key} for question, key, _ in MARKED]
    data = {"name": "marking", "skill": [{"id": "all", "name": "All", "grade": 1, "item": items}]}
    course = assemble([Document("marking", data, dict)], Path("marking")).accepted()
    return marks((course, question, answers) for question, _, answers in MARKED)


def filled(text):
    return wording(text).fill({})


def functions():
    calls = (f"{name}({ARGUMENTS[name]})" for name in FUNCTIONS)
    return table(["Formula", "Gives"], [[codes([call]), filled(f"{{{call}}}")] for call in calls])


def keypads():
    for kind, keypad in KEYPADS.items():
        yield f"- `{kind.value}`: {' '.join(inspect.getdoc(type(keypad)).split())}"


def pictures(answered_on):
    kinds = (kind for kind in every_picture() if kind.keys and issubclass(kind, Answerable) == answered_on)
    for kind in sorted(kinds, key=lambda kind: kind.keys):
        yield from (f"### {kind.keys[0]}", inspect.getdoc(kind.read))
        if "scene" in kind.keys:
            yield (
                f"The named shapes and things are {codes(OUTLINES)}. `triangle` is equilateral, "
                "`tall-triangle` isosceles, `scalene-triangle` acute and `thin-triangle` obtuse."
            )
        if mistakes := getattr(kind, "mistakes", ()):
            yield "It brings these mistakes:"
            yield "\n".join(f"- `{each.id}`: {each.name}." for each in mistakes)


def size(curriculum):
    return f"It has {len(curriculum.skills)} skills and {len(curriculum.misconceptions)} misconceptions."


def problems(maths):
    def example(text):
        return f"`{text}` ({maths.parse(text).answer})"

    rows = [[kind, ", ".join(map(example, texts.split("; ")))] for kind, texts in MATHS_PROBLEMS.items()]
    return table(["Kind", "Examples, with their answers"], rows)


def standards(curriculum):
    def row(name, group):
        apart = [each.code for each in group if each.activities and not each.skills]
        missing = [each.code for each in group if not each.activities and not each.skills]
        covered = len(group) - len(apart) - len(missing)
        return [name, len(group), covered, ", ".join(apart) or "none", ", ".join(missing) or "none"]

    every, domains = list(curriculum.coverage.standards.values()), defaultdict(list)
    for standard in every:
        domains[standard.code.split(".")[1]].append(standard)
    headings = ["Domain", "Standards", "With a skill", "Only an activity", "Not covered"]
    return table(headings, [row(name, group) for name, group in (domains | {"All": every}).items()])


def sections():
    maths, spelling = load_curriculum("maths"), load_curriculum("spelling")
    return {
        "Files": [said("curriculum.documents:read_documents"), said("curriculum.loader:assemble")],
        "Skills": [said("curriculum.outline:_read_skill"), said("subjects.items.versions:read_items")],
        "Questions": [said("subjects.items.reading:read_shared"), said("subjects.items.reading:read_item")],
        "Misconceptions": [said("subjects.items.reading:read_misconceptions")],
        "Marking": [
            said("subjects.items.marking:marking_for"),
            marking(),
            said("subjects.items.marking:Algebra"),
        ],
        "Keypads": [
            "A question gets the plainest keypad that can give its answer. Name one as `input` where the "
            "keys would be a clue, as when the answers are only sometimes whole.",
            "\n".join(keypads()),
        ],
        "Templates": [
            said("subjects.templates.reading:_read_template"),
            "### Draws",
            said("subjects.templates.draws:read_draw"),
            "### Formulas",
            said("subjects.templates.formulas:Formula"),
            functions(),
            "### Text",
            said("subjects.templates.wording:Wording"),
            table(["Written", "Comes out as"], [[codes([text]), filled(text)] for text in TEXTS]),
            "### Editing a template",
            said("subjects.templates.bank:TemplateBank"),
        ],
        "Lessons": [said("subjects.ideas.reading:read")],
        "Standards and activities": [said("curriculum.standards:read_coverage")],
        "Checks and limits": [said("curriculum.loader:read_curriculum"), "The limits are:", limits(LIMITS)],
        "Spreadsheets and flashcards": [
            said("formats.question_banks.columns:Columns"),
            said("formats.question_banks.answer_keys:KeyColumn"),
            said("formats.question_banks.flashcards:read_cards"),
        ],
        "Pictures": [
            said("subjects.items.figures:read_figures"),
            *pictures(answered_on=False),
        ],
        "Pictures to answer on": [said("subjects.items.on_picture:put_on"), *pictures(answered_on=True)],
        "The spelling course": [
            said("subjects.spelling.subject:Spelling"),
            f"The forms are {codes(ENDINGS)}. The patterns are {codes(Pattern)}. {size(spelling)}",
        ],
        "The maths course": [
            said("subjects.maths.subject:Maths"),
            size(maths),
            "### Problems",
            said("subjects.maths.parser.reading:read_question"),
            problems(maths),
            limits(MATHS_LIMITS),
            said("subjects.maths.subject:Maths.read"),
            "### Word problems",
            said("subjects.maths.parser.keyed:read_keyed"),
            "### Answers",
            said("subjects.amounts.judging:judge"),
            marks((maths, text, answers) for text, answers in MATHS_MARKED.items()),
            "### Standards",
            "These are the Common Core standards of kindergarten to grade 5. The tags are model-labelled.",
            standards(maths),
            "### Patterns",
            said("subjects.maths.skills.patterns:Pattern"),
            f"The features are {codes(FEATURES)}.",
            f"The stories are {codes(SITUATIONS)}.",
            "### Its misconceptions",
            said("subjects.maths.catalogue"),
            said("subjects.maths.rules"),
        ],
    }


def page():
    found = sections()
    links = ", ".join(f"[{name}](#{name.lower().replace(' ', '-')})" for name in found)
    parts = ["# Curriculum reference", "To write a course, start with [the guide](authors.md).", f"{links}."]
    parts += [part for name, section in found.items() for part in (f"## {name}", *section)]
    return "\n\n".join(parts) + "\n"

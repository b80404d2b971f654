"""Arithmetic read from the words that a child sees, and worked out without the author's formulas."""

import re

from learnloop.subjects.templates.formulas import formula

NUMBER = r"(?:\d+ \d+/\d+|\d+/\d+|\d+(?:,\d{3})*(?:\.\d+)?)"
_TERM = rf"[(\[]*[$£€]?{NUMBER}[)\]]*"
SIDE = rf"{_TERM}(?: (?:[-+x×*÷]|divided by) {_TERM})*"
# A whole equation: nothing before or after it could be a further part of either side.
_EQUATION = re.compile(
    rf"(?:^|(?<=[a-z:.,?!] ))(?<!\bx )(?<!\bof )(?<!\bby )"
    rf"({SIDE}(?: [=<>] {SIDE})+|(?={_TERM} [-+x÷d]){SIDE} (?:gives|makes) {SIDE})"
    r"(?: R (\d+))?(?=[.,;](?: |$)|$| [a-zL]+(?: [a-z]+)?\.)"
)
# Each wording of a sum, and the equation that it makes with the right answer.
_SUMS = {
    rf"(?:[Ww]hat is|[Ww]hat whole number is) ({SIDE})\?$": "{0} = {answer}",
    rf"^(?:Add|Take) [a-z ]+: ({SIDE})\.$": "{0} = {answer}",
    rf"^({NUMBER}) times what makes ({NUMBER})\?$": "{0} x {answer} = {1}",
    rf"^What times ({NUMBER}) makes ({NUMBER})\?$": "{0} x {answer} = {1}",
    rf"^({NUMBER}) and how many more make ({NUMBER})\?$": "{0} + {answer} = {1}",
    rf"(?:^|[.:] )((?:{SIDE} = )[\d/ x+]*)_([\d/ x+]*)$": "{0}{answer}{1}",
}
# Each wording of a claim, and what must hold for "yes" to be right.
_CLAIMS = {
    rf"(?:says(?: that)?|true\?|right\?) ({SIDE} [=<>] {SIDE}(?: R \d+)?)(?:\. |$)": "{0}",
    rf"says that ({SIDE}) (?:is the same as|has the same answer as) ({SIDE})\.": "{0} = {1}",
    rf"says that ({SIDE}) and ({SIDE}) are the same amount": "{0} = {1}",
    rf"says that ({SIDE}) is more than ({SIDE})\.": "{0} > {1}",
    rf"says that ({SIDE}) is less than ({SIDE})\.": "{0} < {1}",
    rf"says that ({SIDE}) is ({NUMBER}) (?:times|of) ({SIDE})\.": "{0} = {1} x {2}",
    rf"^Does ({SIDE}) equal ({SIDE})\?": "{0} = {1}",
    rf"gets ({NUMBER}) for ({SIDE})\.": "{0} = {1}",
    r"^Do (\d+) rows of (\d+) have as many counters as (\d+) rows of (\d+)": "{0} x {1} = {2} x {3}",
    rf"works out ({SIDE}) as ({SIDE}) and then adds (\d+)": "{0} = {1} + {2}",
    rf"^For ({SIDE}), \w+ adds the rows (\d+) and (\d+)\.": "{0} = {1} + {2}",
    rf"^For ({SIDE}), \w+ adds the rows (\d+), (\d+) and (\d+)\.": "{0} = {1} + {2} + {3}",
    rf"Is ({SIDE}) exactly (\d+) times as big as ({SIDE})\?": "{0} = {1} x ({2})",
    r"^A rectangle is (\d+) m by (\d+) m\..* perimeter is (\d+) m": "2 x ({0} + {1}) = {2}",
    rf"walks ({NUMBER}) km, then ({NUMBER}) km more\..* makes ({NUMBER}) km": "{0} + {1} = {2}",
    rf"fills (\d+) bottles with ({NUMBER}) \w+ each\..* is ({NUMBER}) ": "{0} x {1} = {2}",
    r"has (\d+) \w+, gets (\d+) more, then loses (\d+)\..* now (\d+)\.": "{0} + {1} - {2} = {3}",
    r"has (\d+) packs of (\d+) \w+, and (\d+) loose .* is (\d+) in all": "{0} x {1} + {2} = {3}",
}


def value(side):
    exact = re.sub(NUMBER, lambda found: f"({found[0].replace(',', '').replace(' ', '+')})", side)
    signs = str.maketrans("x×÷[]", "**/()", "$£€")
    return formula(exact.replace("divided by", "/").translate(signs))({})


def is_true(statement):
    statement, _, remainder = statement.partition(" R ")
    parts = re.split(" ([=<>]|gives|makes) ", statement)
    if remainder:
        return divmod(*map(value, parts[0].split(" ÷ "))) == (value(parts[2]), int(remainder))
    sides = list(map(value, parts[::2]))
    return all(
        {"<": left < right, ">": left > right}.get(sign, left == right)
        for left, sign, right in zip(sides, parts[1::2], sides[1:], strict=False)
    )


def _statement(wordings, text, **more):
    found = ((re.search(pattern, text), made) for pattern, made in wordings.items())
    return next((made.format(*each.groups(), **more) for each, made in found if each), None)


def sum_asked(prompt, answer):
    """The equation that a question makes with its answer. None if it is not a plain sum."""
    return _statement(_SUMS, prompt, answer=answer) if re.fullmatch(NUMBER, answer) else None


def claim_made(question):
    """None if the claim is not about numbers alone."""
    return _statement(_CLAIMS, question)


def false_equations(texts, steps=()):
    """Those that the texts state, and those that a step's question makes with its answer."""
    asked = filter(None, (sum_asked(step.prompt, step.answer) for step in steps))
    found = (each for text in texts for each in _EQUATION.findall(text.replace("the carried ", "")))
    stated = (" R ".join(filter(None, each)) for each in found if each[0].count("(") == each[0].count(")"))
    return [each for each in (*stated, *asked) if not is_true(each)]

"""Which written methods suit a question. The first is taught, and children may use the others."""

from learnloop.subjects.maths.methods import columns, facts, long
from learnloop.subjects.maths.questions import Question
from learnloop.subjects.maths.working import Method

Methods = tuple[type[Method], ...]


def methods_for(question: Question) -> Methods:
    return _whole(question)


def _whole(question: Question) -> Methods:
    a, b = question.numbers[0].over, question.numbers[-1].over
    small, large = sorted((a, b))
    match question.form:
        case "+" if len(question.numbers) > 2 or small > 10:
            return (columns.ColumnAddition,)
        case "+" if a + b <= 20 or not small:
            return (facts.AdditionFact, columns.ColumnAddition) if large > 10 else (facts.AdditionFact,)
        case "+":
            return (columns.ColumnAddition, facts.AdditionFact)
        case "-" if a <= 20 or not b:
            return (facts.SubtractionFact, columns.ColumnSubtraction) if a > 10 else (facts.SubtractionFact,)
        case "-":
            return (
                (columns.ColumnSubtraction, facts.SubtractionFact) if b < 10 else (columns.ColumnSubtraction,)
            )
        case "*" if large <= 12 or small <= 1:
            return (facts.MultiplicationFact,)
        case "*" if all(len(str(n).rstrip("0")) == 1 for n in (a, b)) or str(small).rstrip("0") == "1":
            return (facts.TensMultiplication, long.ColumnMultiplication)
        case "*":
            return (
                (long.ColumnMultiplication, facts.TensMultiplication)
                if a * b and not (a % 10 and b % 10)
                else (long.ColumnMultiplication,)
            )
    if 0 < a < b:
        return (facts.SharingAsFraction,)
    return (facts.DivisionFact,) if b == 1 or a < b * (13 if b in (11, 12) else 11) else (long.LongDivision,)

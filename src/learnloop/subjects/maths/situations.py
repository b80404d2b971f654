"""Word problems: the Common Core's situation types, each with its wording and the sum behind it."""

from typing import NamedTuple


class Situation(NamedTuple):
    sum: str
    plan: str
    """Why that sum answers the question, for the child."""
    wording: str
    misleading: str = ""
    """A word that points to the opposite operation."""
    hint: str = "Tell the story in your own words. What do you know, and what is missing?"


_JOIN = "The amounts go together, so add."
_PART = "We know the total and a part of it, so subtract to find the other part."
_GAP = "We want the gap between the amounts, so subtract."
_GROUPS = "These are equal groups, so multiply."

SITUATIONS = {
    "add-to": Situation(
        "{0} + {1}", _JOIN, "{A} has {0} {T} and gets {1} more. How many {T} does {A} have now?"
    ),
    "take-from": Situation(
        "{0} - {1}",
        "Some go away, so subtract.",
        "{A} has {0} {T} and gives {1} to {B}. How many {T} does {A} have left?",
    ),
    "take-from-with-spare": Situation(
        "{0} - {2}",
        "The books have nothing to do with it. Some go away, so subtract.",
        "{A} has {0} {T} and {1} books, and gives {2} of the {T} to {B}. How many {T} are left?",
    ),
    "put-together": Situation(
        "{0} + {1}", _JOIN, "{A} has {0} {T}. {B} has {1} {T}. How many {T} do they have in all?"
    ),
    "take-apart": Situation(
        "{0} - {1}",
        _PART,
        "{A} has {0} {T} in all. {1} are red and the rest are green. How many are green?",
        "in all",
    ),
    "add-change": Situation(
        "{1} - {0}",
        _PART,
        "{A} had {0} {T} and got some more. Now {A} has {1}. How many {T} did {A} get?",
        "more",
    ),
    "take-change": Situation(
        "{0} - {1}", _PART, "{A} had {0} {T} and lost some. Now {A} has {1}. How many {T} did {A} lose?"
    ),
    "add-start": Situation(
        "{1} - {0}",
        "Go back to the start: take away the ones that were added.",
        "{A} had some {T} and got {0} more. Now {A} has {1}. How many did {A} have at first?",
        "more",
    ),
    "take-start": Situation(
        "{0} + {1}",
        "Go back to the start: add the ones that went away.",
        "{A} gave away {0} {T} and has {1} left. How many did {A} have at first?",
        "left",
    ),
    "how-many-more": Situation(
        "{0} - {1}", _GAP, "{A} has {0} {T}. {B} has {1}. How many more {T} does {A} have than {B}?", "more"
    ),
    "how-many-fewer": Situation(
        "{1} - {0}", _GAP, "{A} has {0} {T}. {B} has {1}. How many fewer {T} does {A} have than {B}?"
    ),
    "more-than": Situation(
        "{0} + {1}",
        "We want the bigger amount, so add.",
        "{A} has {0} {T}. {B} has {1} more than {A}. How many {T} does {B} have?",
    ),
    "fewer-than": Situation(
        "{0} - {1}",
        "We want the smaller amount, so subtract.",
        "{A} has {0} {T}. {B} has {1} fewer than {A}. How many {T} does {B} have?",
    ),
    "has-more": Situation(
        "{0} - {1}",
        "We want the smaller amount, so subtract.",
        "{A} has {0} {T}. That is {1} more than {B} has. How many {T} does {B} have?",
        "more",
    ),
    "has-fewer": Situation(
        "{0} + {1}",
        "We want the bigger amount, so add.",
        "{A} has {0} {T}. That is {1} fewer than {B} has. How many {T} does {B} have?",
        "fewer",
    ),
    "three-parts": Situation(
        "{0} + {1} + {2}",
        _JOIN,
        "{A} has {0} red {T}, {1} green {T} and {2} yellow {T}. How many {T} is that in all?",
    ),
    "groups": Situation(
        "{0} * {1}", _GROUPS, "{A} has {0} bags with {1} {T} in each bag. How many {T} does {A} have?"
    ),
    "array": Situation(
        "{0} * {1}", _GROUPS, "{A} lays out {0} rows of {T}, with {1} in each row. How many {T} are there?"
    ),
    "share": Situation(
        "{0} / {1}",
        "The total is shared equally, so divide.",
        "{A} shares {0} {T} equally among {1} friends. How many {T} does each friend get?",
    ),
    "how-many-groups": Situation(
        "{0} / {1}",
        "We want the number of equal groups, so divide.",
        "{A} puts {0} {T} into bags, with {1} in each bag. How many bags does {A} fill?",
        "each",
    ),
    "times-as-many": Situation(
        "{0} * {1}",
        "We want the bigger amount, so multiply.",
        "{A} has {0} {T}. {B} has {1} times as many. How many {T} does {B} have?",
    ),
    "has-times": Situation(
        "{0} / {1}",
        "We want the smaller amount, so divide.",
        "{A} has {0} {T}. That is {1} times as many as {B} has. How many does {B} have?",
        "times",
    ),
    "how-many-times": Situation(
        "{0} / {1}",
        "We want how often the smaller amount fits in the bigger, so divide.",
        "{A} has {0} {T}. {B} has {1}. How many times as many does {A} have as {B}?",
        "times",
    ),
    "boxes-needed": Situation(
        "{0} / {1}",
        "Divide, then think about what is left over.",
        "A box holds {1} {T}. How many boxes does {A} need to pack all {0} {T}?",
    ),
    "add-then-take": Situation(
        "{0} + {1} - {2}",
        "First add what comes, then subtract what goes.",
        "{A} has {0} {T}, gets {1} more, then gives {2} to {B}. How many does {A} have now?",
    ),
    "take-twice": Situation(
        "{0} - {1} - {2}",
        "Some go away twice, so subtract twice.",
        "{A} has {0} {T}, loses {1}, then gives {2} to {B}. How many does {A} have left?",
    ),
    "groups-then-take": Situation(
        "{0} * {1} - {2}",
        "First multiply to find the total, then subtract.",
        "{A} buys {0} packs of {1} {T}, then gives away {2} {T}. How many are left?",
    ),
    "groups-then-add": Situation(
        "{0} * {1} + {2}",
        "First multiply to count the packs, then add.",
        "{A} has {0} packs of {1} {T}, and {2} loose {T}. How many {T} is that?",
    ),
    "add-then-share": Situation(
        "({0} + {1}) / {2}",
        "First add to find the total, then divide.",
        "{A} has {0} {T} and {B} has {1}. They put them all into {2} equal piles. How many are in each pile?",
    ),
    "walk": Situation(
        "{0} + {1}", _JOIN, "{A} walks {0} km to the park, then {1} km to the shop. How many km is that?"
    ),
    "ribbon": Situation(
        "{0} - {1}",
        "Some is cut off, so subtract.",
        "{A} has {0} m of ribbon and cuts off {1} m. How many m are left?",
    ),
    "laps": Situation(
        "{0} * {1}", _GROUPS, "{A} runs {0} laps. Each lap is {1} km. How many km does {A} run?"
    ),
    "part-of": Situation(
        "{1} * {0}",
        "To find a fraction of an amount, multiply.",
        "{A} has {0} kg of flour and uses {1} of it. How many kg does {A} use?",
    ),
    "pieces": Situation(
        "{0} / {1}",
        "We want how many pieces fit, so divide.",
        "{A} cuts {0} m of rope into pieces {1} m long. How many pieces are there?",
    ),
}

# A story that somebody else wrote has no wording of ours, and nothing is known of it but its calculation.
VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
for _verb in VERBS.values():
    SITUATIONS[_verb] = Situation("", f"To answer the question, {_verb}.", "")
    SITUATIONS[f"{_verb}-misled"] = SITUATIONS[_verb]._replace(misleading="a word")
SITUATIONS["two-steps"] = Situation("", "This takes two steps.", "")

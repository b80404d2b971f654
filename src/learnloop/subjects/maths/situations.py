"""Word problems: the Common Core's situation types, each with its wordings and the sum behind it."""

import re
from typing import NamedTuple


class Situation(NamedTuple):
    sum: str
    plan: str
    """Why that sum answers the question, for the child."""
    hint: str = "Tell the story in your own words. What do you know, and what is missing?"
    wordings: tuple[str, ...] = ()
    """Answers are stored against these words. To change one, move it to `retired`."""
    measured: tuple[str, ...] = ()
    """Wordings about lengths and the like, for numbers too large to be shown as counters."""
    retired: tuple[str, ...] = ()
    """Still read, but no longer asked."""
    misleading: str = ""
    """A word, in every wording, that points to the opposite operation."""


def names_colours(story: str) -> bool:
    """Whether a picture, which has colours of its own, could disagree with the story."""
    return bool(re.search(r"\b(red|green|blue|yellow|pink|purple|brown|black|white)\b", story.lower()))


_JOIN = "The amounts go together, so add."
_PART = "We know the total and a part of it, so subtract to find the other part."
_GAP = "We want the gap between the amounts, so subtract."
_GROUPS = "These are equal groups, so multiply."

SITUATIONS = {
    "add-to": Situation(
        "{0} + {1}",
        _JOIN,
        "Does the pile get bigger or smaller in the story?",
        (
            "{A} has {0} {T} and gets {1} more. How many {T} does {A} have now?",
            "There are {0} {T} in a box. {A} puts in {1} more. How many are in the box now?",
            "{A} finds {1} {T}. {A} already had {0}. How many does {A} have now?",
        ),
        measured=("A plant is {0} cm tall. It grows {1} cm. How many cm tall is it now?",),
    ),
    "take-from": Situation(
        "{0} - {1}",
        "Some go away, so subtract.",
        "Does the pile get bigger or smaller in the story?",
        (
            "{A} has {0} {T} and gives {1} to {B}. How many {T} does {A} have left?",
            "There are {0} {T} in a box. {A} takes {1} out. How many are still in the box?",
            "{A} had {0} {T}, but {1} got lost. How many does {A} have now?",
        ),
        measured=("A path is {0} m long. {A} has walked {1} m of it. How many m are still to go?",),
    ),
    "take-from-with-spare": Situation(
        "{0} - {2}",
        "The books have nothing to do with it. Some go away, so subtract.",
        "What does the question ask about? Does it need every number?",
        (
            "{A} has {0} {T} and {1} books, and gives {2} of the {T} to {B}. How many {T} are left?",
            "{A} has read {1} books. {A} has {0} {T}, and loses {2} of them. How many {T} are left?",
        ),
    ),
    "put-together": Situation(
        "{0} + {1}",
        _JOIN,
        "Does the question ask about a single pile, or both piles together?",
        (
            "{A} has {0} {T}. {B} has {1} {T}. How many {T} do they have in all?",
            "There are {0} {T} in a bag and {1} in a box. How many {T} are there in all?",
            "How many {T} are there in all? {A} has {0}, and {B} has {1}.",
        ),
        measured=(
            "{A} reads for {0} minutes, and then draws for {1} minutes. How many minutes is that in all?",
        ),
    ),
    "take-apart": Situation(
        "{0} - {1}",
        _PART,
        "Which number is all of them? Which is only a part?",
        (
            "{A} has {0} {T} in all. {1} are big and the rest are small. How many are small?",
            "There are {1} {T} on a table, and more in a box. That is {0} in all. How many are in the box?",
        ),
        measured=("A book has {0} pages in all. {1} pages have pictures. How many pages have no pictures?",),
        retired=("{A} has {0} {T} in all. {1} are red and the rest are green. How many are green?",),
        misleading="in all",
    ),
    "add-change": Situation(
        "{1} - {0}",
        _PART,
        "Which number is the start? Which number is the end?",
        (
            "{A} had {0} {T} and got some more. Now {A} has {1}. How many {T} did {A} get?",
            "{A} has {0} {T} and wants to have {1}. How many more does {A} need?",
            "There are {1} {T} in a box now. There were {0} before {A} put more in. How many did {A} put in?",
        ),
        measured=("A tower is {0} cm tall. How many more cm must {A} build to make it {1} cm tall?",),
        misleading="more",
    ),
    "take-change": Situation(
        "{0} - {1}",
        _PART,
        "How many were there at first? How many are there now?",
        (
            "{A} had {0} {T} and lost some. Now {A} has {1}. How many {T} did {A} lose?",
            "There were {0} {T} in a box. {A} took some out, and {1} stayed in. How many did {A} take?",
            "{A} has {1} {T} now, but had {0} this morning. How many have gone?",
        ),
        measured=(
            "A rope was {0} m long. After {A} cut a piece off, it was {1} m long. How many m were cut off?",
        ),
    ),
    "add-start": Situation(
        "{1} - {0}",
        "Go back to the start: take away the ones that were added.",
        "Think back to the start. Were there more then, or fewer?",
        (
            "{A} had some {T} and got {0} more. Now {A} has {1}. How many did {A} have at first?",
            "There are {1} {T} in a box, after {A} put in {0} more. How many were in it before?",
        ),
        measured=(
            "A plant is {1} cm tall now. That is after it grew {0} cm more. How many cm tall was it before?",
        ),
        misleading="more",
    ),
    "take-start": Situation(
        "{0} + {1}",
        "Go back to the start: add the ones that went away.",
        "Think back to the start. Were there more then, or fewer?",
        (
            "{A} gave away {0} {T} and has {1} left. How many did {A} have at first?",
            "How many {T} were in the box at first? {1} are left in it, after {A} took {0} out.",
        ),
        measured=("{A} cut {0} cm off a ribbon. {1} cm are left. How many cm long was it at first?",),
        misleading="left",
    ),
    "how-many-more": Situation(
        "{0} - {1}",
        _GAP,
        "Who has more? Match theirs up with the other pile, and look at the extra.",
        (
            "{A} has {0} {T}. {B} has {1}. How many more {T} does {A} have than {B}?",
            "{B} has {1} {T}, and {A} has {0}. How many more does {A} have?",
            "How many more {T} does {A} have than {B}? {A} has {0}, and {B} has {1}.",
        ),
        measured=("{A} jumps {0} cm. {B} jumps {1} cm. How many more cm does {A} jump than {B}?",),
        misleading="more",
    ),
    "how-many-fewer": Situation(
        "{1} - {0}",
        _GAP,
        "Who has fewer? What would they need to catch up?",
        (
            "{A} has {0} {T}. {B} has {1}. How many fewer {T} does {A} have than {B}?",
            "{B} has {1} {T}, but {A} has only {0}. How many fewer does {A} have?",
        ),
        measured=(
            "{B} reads for {1} minutes, and {A} for {0} minutes. How many fewer minutes does {A} read?",
        ),
    ),
    "more-than": Situation(
        "{0} + {1}",
        "We want the bigger amount, so add.",
        "Who has more? Who does the question ask about?",
        (
            "{A} has {0} {T}. {B} has {1} more than {A}. How many {T} does {B} have?",
            "{B} has {1} more {T} than {A}. {A} has {0}. How many does {B} have?",
        ),
        measured=("{A} swims {0} m. {B} swims {1} m more than that. How many m does {B} swim?",),
    ),
    "fewer-than": Situation(
        "{0} - {1}",
        "We want the smaller amount, so subtract.",
        "Who has fewer? Who does the question ask about?",
        (
            "{A} has {0} {T}. {B} has {1} fewer than {A}. How many {T} does {B} have?",
            "{B} has {1} fewer {T} than {A}. {A} has {0}. How many does {B} have?",
        ),
        measured=("{A} reads {0} pages. {B} reads {1} fewer pages than that. How many pages does {B} read?",),
    ),
    "has-more": Situation(
        "{0} - {1}",
        "We want the smaller amount, so subtract.",
        "Who has more? Who does the question ask about?",
        (
            "{A} has {0} {T}. That is {1} more than {B} has. How many {T} does {B} have?",
            "{A} has {1} more {T} than {B}. {A} has {0}. How many does {B} have?",
        ),
        measured=("{A} runs {1} m more than {B}. {A} runs {0} m. How many m does {B} run?",),
        misleading="more",
    ),
    "has-fewer": Situation(
        "{0} + {1}",
        "We want the bigger amount, so add.",
        "Who has fewer? Who does the question ask about?",
        (
            "{A} has {0} {T}. That is {1} fewer than {B} has. How many {T} does {B} have?",
            "{A} has {1} fewer {T} than {B}. {A} has {0}. How many does {B} have?",
        ),
        measured=("{A} reads {1} fewer pages than {B}. {A} reads {0} pages. How many pages does {B} read?",),
        misleading="fewer",
    ),
    "three-parts": Situation(
        "{0} + {1} + {2}",
        _JOIN,
        "Does the question ask about some of them, or all of them together?",
        (
            "{A} has {0} {T} in a bag, {1} in a box and {2} in a cup. How many is that in all?",
            "How many {T} are there in all? {A} has {0}, {B} has {1}, and {2} are on the table.",
        ),
        retired=("{A} has {0} red {T}, {1} green {T} and {2} yellow {T}. How many {T} is that in all?",),
    ),
    "groups": Situation(
        "{0} * {1}",
        _GROUPS,
        "What are the equal groups? How many are in each?",
        (
            "{A} has {0} bags with {1} {T} in each bag. How many {T} does {A} have?",
            "Each box holds {1} {T}. {A} fills {0} boxes. How many {T} is that?",
            "How many {T} are needed to give {1} to each of {0} children?",
        ),
        measured=("{A} swims {1} m each day, for {0} days. How many m is that?",),
    ),
    "array": Situation(
        "{0} * {1}",
        _GROUPS,
        "How many rows are there? Is every row the same?",
        (
            "{A} lays out {0} rows of {T}, with {1} in each row. How many {T} are there?",
            "Each row has {1} {T} in it. How many {T} are in {0} rows?",
        ),
    ),
    "share": Situation(
        "{0} / {1}",
        "The total is shared equally, so divide.",
        "What is being shared out? How many equal shares are there?",
        (
            "{A} shares {0} {T} equally among {1} friends. How many {T} does each friend get?",
            "There are {1} children, who share {0} {T} equally. How many does each child get?",
            "How many {T} go in each box, if {A} packs {0} equally into {1} boxes?",
        ),
        measured=("{A} cuts {0} cm of ribbon into {1} equal pieces. How many cm long is each piece?",),
    ),
    "how-many-groups": Situation(
        "{0} / {1}",
        "We want the number of equal groups, so divide.",
        "You know the total, and the size of each group. What is missing?",
        (
            "{A} puts {0} {T} into bags, with {1} in each bag. How many bags does {A} fill?",
            "Each child needs {1} {T}. There are {0} {T}. How many children is that enough for?",
        ),
        measured=("Each lap is {1} m. How many laps must {A} swim to go {0} m?",),
        misleading="each",
    ),
    "times-as-many": Situation(
        "{0} * {1}",
        "We want the bigger amount, so multiply.",
        "Who has more? Who does the question ask about?",
        (
            "{A} has {0} {T}. {B} has {1} times as many. How many {T} does {B} have?",
            "{B} has {1} times as many {T} as {A}. {A} has {0}. How many does {B} have?",
        ),
        measured=("{A} walks {0} m. {B} walks {1} times as far. How many m does {B} walk?",),
    ),
    "has-times": Situation(
        "{0} / {1}",
        "We want the smaller amount, so divide.",
        "Who has more? Who does the question ask about?",
        (
            "{A} has {0} {T}. That is {1} times as many as {B} has. How many does {B} have?",
            "{A} has {1} times as many {T} as {B}. {A} has {0}. How many does {B} have?",
        ),
        measured=("{A} runs {0} m. That is {1} times as far as {B} runs. How many m does {B} run?",),
        misleading="times",
    ),
    "how-many-times": Situation(
        "{0} / {1}",
        "We want how often the smaller amount fits in the bigger, so divide.",
        "Does the question ask for the gap, or for how often the smaller amount fits?",
        (
            "{A} has {0} {T}. {B} has {1}. How many times as many does {A} have as {B}?",
            "{B} has {1} {T}, and {A} has {0}. How many times as many is that?",
        ),
        measured=(
            "A pole is {0} cm long. A stick is {1} cm long. How many times as long as the stick is the pole?",
        ),
        misleading="times",
    ),
    "boxes-needed": Situation(
        "{0} / {1}",
        "Divide, then think about what is left over.",
        "What goes in each box? Can any be left out?",
        (
            "A box holds {1} {T}. How many boxes does {A} need to pack all {0} {T}?",
            "{A} must pack {0} {T}. Only {1} fit in a box. How many boxes are needed?",
        ),
    ),
    "add-then-take": Situation(
        "{0} + {1} - {2}",
        "First add what comes, then subtract what goes.",
        "What happens first in the story? What happens next?",
        (
            "{A} has {0} {T}, gets {1} more, then gives {2} to {B}. How many does {A} have now?",
            "A box has {0} {T} in it. {A} puts {1} in, then {B} takes {2} out. How many are in it now?",
        ),
        measured=("A tank has {0} liters in it. {A} pours in {1}, then uses {2}. How many liters are left?",),
        retired=("A tank has {0} litres in it. {A} pours in {1}, then uses {2}. How many litres are left?",),
    ),
    "take-twice": Situation(
        "{0} - {1} - {2}",
        "Some go away twice, so subtract twice.",
        "What happens first in the story? What happens next?",
        (
            "{A} has {0} {T}, loses {1}, then gives {2} to {B}. How many does {A} have left?",
            "How many {T} stay in the box? It has {0} in it, until {A} takes {1} and {B} takes {2}.",
        ),
        measured=("A rope is {0} m long. {A} cuts off {1} m, and {B} cuts off {2} m. How many m are left?",),
    ),
    "groups-then-take": Situation(
        "{0} * {1} - {2}",
        "First multiply to find the total, then subtract.",
        "What must you find before you can take any away?",
        (
            "{A} buys {0} packs of {1} {T}, then gives away {2} {T}. How many are left?",
            "{A} loses {2} {T}. {A} started with {0} packs, with {1} in each. How many are left?",
        ),
    ),
    "groups-then-add": Situation(
        "{0} * {1} + {2}",
        "First multiply to count the packs, then add.",
        "Which are in equal groups, and which are not?",
        (
            "{A} has {0} packs of {1} {T}, and {2} loose {T}. How many {T} is that?",
            "{A} has {2} loose {T}, and buys {0} packs with {1} in each. How many does {A} have now?",
        ),
    ),
    "add-then-share": Situation(
        "({0} + {1}) / {2}",
        "First add to find the total, then divide.",
        "What must you find before you can share them out?",
        (
            "{A} has {0} {T} and {B} has {1}. They put them all into {2} equal piles. "
            "How many are in each pile?",
            "A bag has {0} {T}, and a box has {1}. They are all shared equally by {2} children. "
            "How many does each get?",
        ),
        retired=(
            "A bag has {0} {T}, and a box has {1}. {2} children share them all. How many does each get?",
        ),
    ),
    "walk": Situation(
        "{0} + {1}",
        _JOIN,
        "Does the question ask about a part, or about both parts together?",
        (
            "{A} walks {0} km to the park, then {1} km to the shop. How many km is that?",
            "How many liters are in the jug? {A} poured in {0} liters, and {B} poured in {1} liters.",
            "A bag holds {0} kg of rice. Another holds {1} kg. How many kg do they hold together?",
        ),
        retired=("How many litres are in the jug? {A} poured in {0} litres, and {B} poured in {1} litres.",),
    ),
    "ribbon": Situation(
        "{0} - {1}",
        "Some of it goes, so subtract.",
        "Will there be more at the end of the story, or less?",
        (
            "{A} has {0} m of ribbon and cuts off {1} m. How many m are left?",
            "{A} has walked {1} km of a path that is {0} km long. How many km are still to go?",
            "How many kg of flour are left? There were {0} kg, and {A} used {1} kg.",
        ),
    ),
    "laps": Situation(
        "{0} * {1}",
        _GROUPS,
        "Which amount comes again and again? How many times?",
        (
            "{A} runs {0} laps. Each lap is {1} km. How many km does {A} run?",
            "Each bag holds {1} kg of sand. How many kg are in {0} bags?",
        ),
    ),
    "part-of": Situation(
        "{1} * {0}",
        "To find a fraction of an amount, multiply.",
        "Is the answer all of the amount, or only a part of it?",
        (
            "{A} has {0} kg of flour and uses {1} of it. How many kg does {A} use?",
            "{A} walks {1} of a path. The whole path is {0} km long. How many km does {A} walk?",
        ),
    ),
    "pieces": Situation(
        "{0} / {1}",
        "We want how many pieces fit, so divide.",
        "You know the whole amount, and the size of each piece. What is missing?",
        (
            "{A} cuts {0} m of rope into pieces {1} m long. How many pieces are there?",
            "Each slice weighs {1} kg. How many slices can {A} cut from {0} kg of cheese?",
        ),
    ),
}

# A story that somebody else wrote has no wording of ours, and nothing is known of it but its calculation.
VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
for _verb in VERBS.values():
    SITUATIONS[_verb] = Situation("", f"To answer the question, {_verb}.")
    SITUATIONS[f"{_verb}-misled"] = SITUATIONS[_verb]._replace(misleading="a word")
SITUATIONS["two-steps"] = Situation("", "This takes two steps.")

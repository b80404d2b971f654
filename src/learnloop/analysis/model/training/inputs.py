"""The value of every term before each row: what `Model.update` and `Model.predict` compute one by one."""

import numpy as np

from learnloop.analysis.model.training.histories import Histories
from learnloop.analysis.model.training.rows import Codes, Floats, Rows
from learnloop.clock import SESSION_GAP_SECONDS
from learnloop.state.proficiency import terms, traces
from learnloop.state.proficiency.traces import LONG_AGO
from learnloop.state.spacing import USUAL_CURVE, Curve, Spacing


def fact_names(rows: Rows) -> dict[str, list[str]]:
    return {
        **dict.fromkeys(("skills", "last_skills"), rows.skills_names),
        **dict.fromkeys(("item", "last_item"), rows.item_names),
        "stage": [str(number) for number in range(terms.LAST_STAGE + 1)],
        "seen": ["0", "1"],
    }


class Inputs:
    def __init__(self, rows: Rows, *, timed: bool, curve: Curve = USUAL_CURVE) -> None:
        self._curve = curve
        self.rows = rows
        by_skill = rows.by_skill
        self._at = rows.at if timed else np.full(len(rows), np.nan)
        self._place = np.arange(len(rows))
        self.learners = Histories(rows.learner)
        self.skills = Histories(rows.learner[by_skill.row] * len(by_skill.names) + by_skill.skill)
        items = rows.learner * len(rows.item_names) + rows.item
        forgotten = Histories(items).since_previous(self._place, 0) > traces.ITEM_HORIZON
        self.items = Histories(items, restarts=forgotten | (rows.item == 0))

        self._clock = rows.clock if timed else np.zeros(len(rows))
        self._gap = self.learners.since_previous(self._clock, 0)
        self._away = self._gap // SESSION_GAP_SECONDS * SESSION_GAP_SECONDS
        self.seen = 1.0 * (self.items.earlier > 0)
        self.skill_attempts = by_skill.mean(self.skills.earlier)
        self.skill_right = by_skill.mean(self.skills.faded_sum(rows.correct[by_skill.row], 1))

    def terms(self, expected: Floats) -> Floats:
        """A column for each of `TERMS`, given how often other learners get each row right."""
        rows, by_skill, each = self.rows, self.rows.by_skill, self.rows.by_skill.row
        quick = traces.quickness(self._seconds())
        # The part of the wait that a prediction may not know: see `Model.predict`.
        unseen_wait = self._gap - self._away

        since_skill = self.skills.since_previous(self._clock[each], LONG_AGO)
        marks = traces.skill_marks(rows.correct[each], expected[each], quick[each], since_skill)
        skill = self.skills.trace(marks, traces.KEEP_SKILL)
        recall = self._retrievability()
        attempts_ago = self.skills.since_previous(each, LONG_AGO)
        on_skills = terms.skill_terms(skill, attempts_ago, since_skill - unseen_wait[each], recall, np.log)
        novel = by_skill.mean(traces.novelty(skill))

        sets = Histories(rows.learner * len(rows.skills_names) + rows.skills)
        other_item = 1.0 * (sets.previous(rows.item, -1) != rows.item)
        flashcard = (rows.item > 0) & (other_item == 0) & (sets.faded_sum(other_item, 1) == 1)
        record = sets.trace(traces.set_marks(rows.correct), traces.KEEP_SET)
        on_set = terms.set_terms(record, flashcard, by_skill.mean(recall), np.log)

        on_item = terms.item_terms(
            self.items.trace(traces.item_marks(rows.correct, expected, quick), traces.KEEP_ITEM),
            self.items.since_previous(self._place, LONG_AGO),
            self.items.since_previous(self._clock, LONG_AGO) - unseen_wait,
        )

        sittings = Histories(rows.learner, restarts=self._away > 0)
        sitting = sittings.trace(traces.sitting_marks(rows.correct, expected), traces.KEEP_SITTING)
        overall = self.learners.trace(
            traces.overall_marks(rows.correct, expected, quick, novel, self.seen), traces.KEEP_OVERALL
        )
        on_learner = terms.overall_terms(overall, sitting, self._away, novel, self.seen, np.log)

        table = np.empty((len(rows), len(terms.TERMS)), order="F")
        for place, column in enumerate((*on_learner, *map(by_skill.mean, on_skills), *on_set, *on_item)):
            table[:, place] = column
        return table

    def facts(self) -> dict[str, Codes]:
        """What the tables of `SITUATIONS` are looked up by, as positions in `fact_names`."""
        rows = self.rows
        return {
            "skills": rows.skills,
            "item": rows.item,
            "last_skills": self.learners.previous(rows.skills, 0),
            "last_item": self.learners.previous(rows.item, 0),
            "stage": np.minimum(np.frexp(1 + self.skill_attempts)[1], terms.LAST_STAGE).astype(np.intp),
            "seen": self.seen.astype(np.intp),
        }

    def _seconds(self) -> Floats:
        telling = (self._gap >= traces.LEAST_GAP_SECONDS) & (self._away == 0)
        guessed = np.where(telling, self._gap, traces.TYPICAL_SECONDS)
        return np.where(np.isnan(self.rows.seconds), guessed, self.rows.seconds)

    def _retrievability(self) -> Floats:
        """It is below 1 only for a skill's first row of a day, so fsrs runs once a day and not once a row."""
        by_skill = self.rows.by_skill
        recall = np.ones(len(by_skill.row))
        dated: Codes = np.flatnonzero(~np.isnan(self._at[by_skill.row]))
        if not len(dated):
            return recall
        pair = (self.rows.learner[by_skill.row] * len(by_skill.names) + by_skill.skill)[dated]
        order = np.argsort(pair, kind="stable")
        dated, pair = dated[order], pair[order]
        row = by_skill.row[dated]
        day = self.rows.day[row]

        new_pair = np.diff(pair, prepend=-1) != 0
        starts = np.flatnonzero(new_pair | (np.diff(day, prepend=0) != 0))
        right = np.add.reduceat(self.rows.correct[row], starts)
        wrong = np.diff(starts, append=len(row)) - right
        followed = np.flatnonzero(~new_pair[starts[1:]])
        this, following = starts[followed], starts[followed + 1]

        spacing, found = Spacing(), []
        days = (new_pair[this], day[this], right[followed], wrong[followed], day[following])
        for is_new, on, rights, wrongs, next_asked in zip(*(column.tolist() for column in days), strict=True):
            if is_new:
                spacing = Spacing()
            spacing.note(on, True, rights, self._curve)
            spacing.note(on, False, wrongs, self._curve)
            found.append(spacing.retrievability(next_asked, self._curve))
        recall[dated[following]] = found
        return recall

"""Follow an action's sentences from its first save, damage or condition, and keep apart what is not understood."""

import re

from msgspec.structs import replace

from fracas.library.readers.fifth.prose import phrases
from fracas.library.readers.fifth.prose.facts import read_facts
from fracas.library.readers.fifth.prose.outcomes import SHOWN_TOO, Outcome, read_duration, read_outcome
from fracas.library.readers.fifth.prose.wording import CONDITION, DICE, SAVE, Sentence
from fracas.model.ability import Act, AnyStep, Lasts, PutOn, Saving, damage_in
from fracas.model.meaning import When

_BY_ITSELF = ("prone", "pushed", "pulled", "exhaustion")  # no duration of a neighbour's is theirs


class Reading:
    """`left` has the sentences to show. It is `unsure` if they hold damage, a save or a condition due at once."""

    def __init__(self, dealt: str | None = None) -> None:
        self._dealt = set() if dealt is None else {dealt}  # the type of a weapon's own damage
        self.before: list[Outcome] = []  # whatever the save
        self.save: Saving | None = None
        self.fails: list[Outcome] = []
        self.badly: list[Outcome] = []
        self.after: list[Outcome] = []  # whatever the save, and written after it
        self.left: list[Sentence] = []
        self.unsure = False
        self._into = self.before
        self._when: tuple[When, ...] = ()
        self._carried: tuple[When, ...] = ()  # from one sentence to a save in the next
        self._parent: PutOn | None = None  # the effect that those of this sentence last as long as
        self._awaiting_duration = 0
        self._shown = self._stopped = False

    def steps(self) -> tuple[AnyStep, ...]:
        if not self.save:
            return (*self.before, *self.after)
        save = replace(self.save, fails=tuple(self.fails), fails_badly=tuple(self.badly))
        if damage_in(save.fails) and not save.spares:
            save = replace(save, spares="negates")
        if save.spares and not damage_in((*self.before, *save.fails)):
            save = replace(save, spares="")
        if not save.fails and not save.spares and damage_in(tuple(self.before)):
            return (*self.before, *self.after)  # in a line, a bare save after damage would halve it
        return (*self.before, save, *self.after)

    @property
    def whole(self) -> bool:
        """Whether what is due at once has been understood."""
        return not self.unsure and not (self.save and not self.fails and not self.save.spares)

    def read_all(self, sentences: list[Sentence], start: int = 0) -> None:
        """From that place in the first of them."""
        self._read(sentences[0], sentences[0].plain[start:], first=True)
        for sentence in sentences[1:]:
            self._read(sentence, sentence.plain, first=False)

    def _read(self, sentence: Sentence, text: str, first: bool) -> None:
        self._when, self._carried = self._carried, ()
        self._parent, self._awaiting_duration, self._shown = None, 0, False
        due = first or bool(phrases.FAILS.match(text) and not self.fails)
        rest = text if self._stopped else self._sentence(text, first)
        if rest or self._shown:
            self.left.append(sentence)
        if phrases.MATTERS.search(rest) and not self._stopped:
            harms = re.search(rf"{DICE}[a-z ]{{0,14}} damage|\bsave [a-z]{{3}} [0-9]", rest)
            if (due and not phrases.NOT_DUE.match(rest)) or (harms and not phrases.LATER.search(text)):
                self.unsure = True
        self.unsure |= "following effect" in rest and not text.startswith("whenever")
        if "following effect" in rest or re.match(r"second failure|alternat|if [a-z' ]{1,30} attack hits", text):
            self._stopped = True

    def _sentence(self, text: str, first: bool) -> str:
        """What is left of it."""
        if self.save and phrases.THEN_IMMUNE.search(text):
            self.save = replace(self.save, then_immune=True)
            return ""
        if self.save and phrases.SUCCEEDS.match(text):
            return self._success(text)
        if text.startswith("failure or success:"):
            self._into = self.after
            return self._clauses(text.partition(":")[2], first=False)
        if not self._opening_is_detail(text):
            return self._clauses(text, first)
        return self._detail(text)

    def _opening_is_detail(self, text: str) -> bool:
        opening = phrases.JOINT.match(text)
        fresh = (
            read_outcome(text, opening.end() if opening else 0)
            or phrases.FAILS.match(text)
            or phrases.FAILS_BADLY.match(text)
        )
        known = (phrases.REPEATS_SAVE, phrases.WAKES, phrases.ENDS_ON_DAMAGE, phrases.REPEATS_ON_DAMAGE, phrases.ESCAPE)
        is_detail = phrases.TIME_LIMIT.match(text) or any(each.search(text) for each in known)
        labels = {each.label for each in self._effects()}
        fresh_too = re.search(SAVE, text) or not labels.issuperset(re.findall(rf"(?:is|falls) ({CONDITION})", text))
        return bool(is_detail and labels and not fresh and not fresh_too)

    def _success(self, text: str) -> str:
        assert self.save
        if not re.search(r"\bhalf\b(?! (?:of )?its)", text):
            self.unsure |= bool(re.search(DICE, text))
            return text
        if not damage_in((*self.before, *self.fails)):
            self.unsure = True
            return text
        self.save = replace(self.save, spares="half")
        self._shown = bool(re.search(rf"\b(?:is|must|can) (?!not)|{DICE}", text))
        return ""

    def _detail(self, text: str) -> str:
        """A sentence on how the effects so far come to an end."""
        if (limit := phrases.TIME_LIMIT.match(text)) and (
            lasts := read_duration(re.sub("^(?=[0-9])", "for ", limit[1]), 0)
        ):
            self._change(lasts=lasts[0], only_open=True)
            self._shown = " or " in text
        elif self.save and phrases.REPEATS_SAVE.search(text):
            self._change(save_ends=True)
            self._shown = bool(re.search(r"advantage|\bif\b|\btak(?:es|ing)\b|failure", text))
        elif self.save and phrases.REPEATS_ON_DAMAGE.search(text):
            self._change(save_on_damage=True)
        elif phrases.ENDS_ON_DAMAGE.match(text):
            self._change(ends_on_damage=True)
        elif phrases.WAKES.search(text):
            self._change(ends_on_damage=True, only_last=True)
            self._shown = " or " in text
        elif (escape := phrases.ESCAPE.search(text)) and self._effects()[-1].label in ("restrained", "grappled"):
            self._change(escape=escape[1], only_last=True)
        else:
            return text
        return ""

    def _clauses(self, text: str, first: bool) -> str:
        skipped, begun = "", first
        opening = read_duration(text, 0)
        at = opening[1] if opening else 0
        while at < len(text):
            if (end := self._clause(text, at)) is not None:
                at, begun = end, True
            elif joint := phrases.JOINT.match(text, at):
                at = self._within(text, at, joint.end())
            else:
                pause = phrases.PAUSE.search(text, at)
                hedge = phrases.HEDGE.search(text, at, pause.start() if pause else len(text))
                if not pause or hedge or not begun:
                    if hedge and self._awaiting_duration and (lasts := read_duration(text, hedge.start())):
                        self._give_duration(lasts[0])  # as in "stunned and floats away until the end of its next turn"
                    return skipped + text[at:]
                skipped, at, self._awaiting_duration = skipped + text[at : pause.end()], pause.end(), 0
            if opening and self._awaiting_duration:
                self._give_duration(opening[0])
        return skipped or (text if not begun else "")

    def _within(self, text: str, start: int, end: int) -> int:
        """A joint may have swallowed the opening words of a clause."""
        words = (start + each.start() for each in re.finditer(r"(?<= )\w", text[start:end]))
        clauses = (phrases.FAILS, phrases.WHILE, phrases.REPEATS_SAVE)
        return next((at for at in words if any(each.match(text, at) for each in clauses)), end)

    def _clause(self, text: str, at: int) -> int | None:
        """Where it ends, if one that is understood begins here."""
        if found := phrases.NO_NEWS.match(text, at):
            self._carried = self._when if "following" in found[0] else ()
            return found.end()
        if self.save and (found := phrases.FAILS_BADLY.match(text, at)):
            self._into = self.badly
            return found.end()
        if self.save and (found := phrases.FAILS.match(text, at)):
            if self.fails and not at and any(_is_second_chance(each.plain) for each in self.left):
                self._stopped = True
                return None
            self._into = self.fails
            return found.end()
        for pattern in (*phrases.SAVES_NAMED_LAST, phrases.MAKES_SAVE):
            if found := pattern.match(text, at):
                return self._saving(text, found)
        if self.save and (found := phrases.HALF_ON_SUCCESS.match(text, at)):
            self.save = replace(self.save, spares="half")
            return found.end()
        if self.save and self._effects() and (found := phrases.REPEATS_SAVE.match(text, at)):
            self._change(save_ends=True)
            return (phrases.ENDS_ON_SUCCESS.match(text, found.end()) or found).end()
        if self._effects() and text.startswith("which ends", at) and phrases.WAKES.match(text, at + len("which ")):
            self._change(ends_on_damage=True, only_last=True)
            self._shown = True
            return len(text)
        if self._awaiting_duration and (end := self._duration(text, at)):
            return end
        if self._effects() and (found := phrases.WHILE.match(text, at)):
            self._parent = self._effects()[-1]
            return found.end()
        if text.startswith("if ", at):
            return self._if(text, at)
        return self._outcome(text, at)

    def _saving(self, text: str, found: re.Match[str]) -> int | None:
        if self.save or re.compile(r" at the (?:start|end)| (?:each|every|when)\b").match(text, found.end()):
            return None
        self.save, self._when = Saving(found["stat"], found["dc"], when=self._when), ()
        self._into, self._awaiting_duration = self.fails, 0
        if spares := found.groupdict().get("spares"):  # it comes after all that it is against
            self.fails += self.before
            self.before.clear()
            self.save = replace(self.save, spares="half" if spares.startswith("hal") else "")
        otherwise = re.compile(",? or(?= )").match(text, found.end())
        return (otherwise or found).end()

    def _if(self, text: str, at: int) -> int | None:
        """The facts run to a comma, or in a file that has lost its commas, to the subject of what follows."""
        ends = [each.start() for each in re.finditer(r",|:| (?:it|the target|that creature|must) ", text[at:])]
        for end in ends[:6]:
            if (facts := read_facts(text[at : at + end])) and not re.match(r",? (?:an? |or )", text[at + end :]):
                self._when += facts.tests
                self._shown |= facts.assumed
                return at + end
        return None

    def _duration(self, text: str, at: int) -> int | None:
        if same := phrases.SAME_TIME.match(text, at):
            earlier = self._effects()[: -self._awaiting_duration]
            self._give_duration(earlier[-1].lasts if earlier else None)
            return same.end()
        if found := read_duration(text, at):
            self._give_duration(found[0])
            if phrases.WAKES.match(text[found[1] :].lstrip(", ").removeprefix("or ")):
                self._change(ends_on_damage=True, only_last=True)
            return found[1]
        return None

    def _give_duration(self, lasts: Lasts | None) -> None:
        for index in range(len(self._into) - self._awaiting_duration, len(self._into)):
            if isinstance(each := self._into[index], PutOn) and each.label not in _BY_ITSELF and not each.escape:
                self._into[index] = replace(each, lasts=lasts)
        self._awaiting_duration = 0

    def _outcome(self, text: str, at: int) -> int | None:
        if not (known := read_outcome(text, at)):
            return None
        step, clause = known
        end, when = clause.end(), self._when
        if not phrases.BOUNDARY.match(text, end):
            return None
        if trailing := re.compile(r",? if ([^,]*)").match(text, end):
            if not (facts := read_facts(trailing[1])):
                return None
            when, end = when + facts.tests, trailing.end()
            self._shown |= facts.assumed
        elif phrases.UNDOES.match(text, end) and not phrases.STILL_HOLDS.match(text, end):
            return None
        is_damage = bool(damage_in((step,)))
        if is_damage and (self._parent or self._into is self.badly):
            return None
        if self.left and text.startswith("its speed"):
            return None  # after a sentence that was not understood, it may be the creature's own
        typed = any(getattr(each, "word", "") for each in self._into[-1:])
        if "that amount" in clause[0] and typed and len(self._types()) > 1:
            return None  # that is the damage of one type, which no amount can name
        if (healed := clause.groupdict().get("healed")) and self._types() != {healed}:
            return None
        self._shown |= bool(clause.groupdict().get("choice")) or getattr(step, "label", "") in SHOWN_TOO
        self._add(replace(step, when=when))
        return end

    def _add(self, step: Outcome) -> None:
        if isinstance(step, Act):
            halved = self.save and self.save.spares == "half"
            (self.after if step.kind == "drain" and halved else self._into).append(step)
            self._awaiting_duration = 0
            return
        if not step.label and self._effects() and self._effects()[-1].label not in _BY_ITSELF:
            self._change(damage=step.damage, damage_type=step.damage_type, only_last=True)
            return
        if parent := self._parent:
            step = replace(step, lasts=parent.lasts, save_ends=parent.save_ends, when=(*parent.when, *step.when))
        elif step.label == "restrained" and (grapple := [each for each in self._effects() if each.escape]):
            step = replace(step, when=grapple[-1].when)
        self._into.append(replace(step, label=step.label or ("burning" if step.damage_type == "fire" else "wounded")))
        self._awaiting_duration += 1

    def _types(self) -> set[str]:
        return self._dealt | {each.word for each in damage_in((*self.before, *self.fails, *self.after))}

    def _effects(self) -> list[PutOn]:
        return [each for each in (*self.before, *self.fails, *self.badly, *self.after) if isinstance(each, PutOn)]

    def _change(self, only_last: bool = False, only_open: bool = False, **fields: object) -> None:
        effects = [each for each in self._effects() if each.label not in _BY_ITSELF]
        chosen = effects[-1:] if only_last else effects
        needs_save = "save_ends" in fields or "save_on_damage" in fields
        for steps in (self.before, self.fails, self.badly, self.after):
            for index, each in enumerate(steps):
                if not isinstance(each, PutOn) or not any(each is one for one in chosen):
                    continue
                unsaved = needs_save and (steps is self.before or steps is self.after)
                if not unsaved and not (only_open and each.lasts):
                    steps[index] = replace(each, **fields)


def _is_second_chance(text: str) -> bool:
    return "repeat" in text or bool(re.search(SAVE, text))

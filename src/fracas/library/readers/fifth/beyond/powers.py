"""A character's features, spells and slots."""

from fracas.library.arithmetic import HIGHEST_SPELL_LEVEL, within
from fracas.library.readers.fifth.beyond.modifiers import GROUPS, STATS, Gained, class_of, definitions, is_working
from fracas.library.readers.fifth.character.features import bare, rule_for
from fracas.library.readers.fifth.character.sheet import MOST_USES, Feature, Sheet, Spell
from fracas.library.readers.fifth.character.slots import MOST_SLOTS, slots_for
from fracas.library.readers.fifth.nested import Record, at, number_at, records_at, text_at, without_html
from fracas.library.readers.fifth.values import list_of, number_of
from fracas.model.ability import Cost, Limit

COSTS: dict[int, Cost] = {1: "action", 3: "bonus action", 4: "reaction"}
SHARES = {1: "full", 2: "half", 3: "third"}
ROUNDS_UP = 2  # as `multiClassSpellSlotRounding`
PACT = "pact magic"  # the file has nothing else to tell those slots by


def add_features(sheet: Sheet, data: Record, of_classes: dict[int, Gained]) -> None:
    others = [
        each
        for path in ("race.racialTraits", "feats", "options.race", "options.feat")
        for each in definitions(data, path)
    ]
    for definition, kind, reached in (*of_classes.values(), *(Gained(each, None, True) for each in others)):
        feature = Feature(text_at(definition, "name"), _text(definition), kind, in_totals=True)
        matters = not definition.get("hideInSheet") or rule_for(feature, sheet.edition)
        if reached and matters and number_at(definition, "requiredLevel") <= sheet.level:
            sheet.features.append(feature)
    for group in (*(f"actions.{each}" for each in GROUPS), "customActions"):
        for action in records_at(data, group):
            cause = of_classes.get(number_at(action, "componentId")) if group == "actions.class" else None
            if not cause or cause.reached:
                cost = COSTS.get(number_at(action, "activation.activationType"), "free")
                kind, limit = cause.of_class if cause else None, _limit(sheet, action)
                sheet.features.append(
                    Feature(text_at(action, "name"), _text(action), kind, cost, limit, in_totals=True)
                )


def _text(record: Record) -> str:
    return without_html(text_at(record, "description") or text_at(record, "snippet"))


def _limit(sheet: Sheet, record: Record) -> Limit | None:
    uses = record.get("limitedUse")
    most = max(0, number_at(uses, "maxUses"))
    if at(uses, "useProficiencyBonus"):
        most += sheet.proficiency
    if ability := STATS.get(number_at(uses, "statModifierUsesId")):
        most = max(1, most + sheet.modifier(ability))
    if not most:
        return None
    after_short_rest = text_at(uses, "resetType") in ("1", "Short Rest")
    return Limit("short rest" if after_short_rest else "day", str(min(most, MOST_USES)))


def add_spells(sheet: Sheet, data: Record) -> None:
    classes = {number_at(each, "id"): each for each in records_at(data, "classes")}
    for group in records_at(data, "classSpells"):
        prepares = at(classes.get(number_at(group, "characterClassId")), "definition.spellPrepareType")
        sheet.spells += (_spell(sheet, each, always=not prepares) for each in records_at(group, "spells"))
    working = {number_at(each, "definition.id") for each in records_at(data, "inventory") if is_working(each)}
    for source in GROUPS:
        for each in records_at(data, f"spells.{source}"):
            spell = _spell(sheet, each, always=True)
            if source != "item":
                sheet.spell_ability = STATS.get(number_at(each, "spellCastingAbilityId"), sheet.spell_ability)
                sheet.spells.append(spell._replace(at_will=each.get("usesSpellSlot") is False and not spell.limit))
            elif number_at(each, "componentId") in working:  # these spend the item's charges, and no slot
                sheet.features.append(Feature(f"{spell.name} from an item", without_html(spell.text), cost="action"))
    _add_slots(sheet, list(classes.values()))


def _spell(sheet: Sheet, record: Record, always: bool) -> Spell:
    return Spell(
        text_at(record, "definition.name"),
        within(number_at(record, "definition.level"), 0, HIGHEST_SPELL_LEVEL),
        prepared=bool(record.get("prepared")),
        always=always or bool(record.get("alwaysPrepared")),
        limit=_limit(sheet, record),
        text=text_at(record, "definition.description"),
    )


def _add_slots(sheet: Sheet, classes: list[Record]) -> None:
    casters = [
        each for each in classes if at(each, "definition.canCastSpells") or at(each, "subclassDefinition.canCastSpells")
    ]
    pacts = {each.of_class for each in sheet.features if bare(each.name) == PACT}
    usual = [each for each in casters if class_of(each) not in pacts]
    sheet.pact_slots = slots_for([("pact", kind.level) for kind in pacts if kind])
    sheet.slots = slots_for([(_share(each), class_of(each).level) for each in usual])
    if len(usual) == 1:  # a class of somebody's own making has a table of its own
        level = class_of(usual[0]).level
        for row in list_of(at(usual[0], "definition.spellRules.levelSpellSlots"))[level : level + 1]:
            sheet.slots = [within(number_of(each) or 0, 0, MOST_SLOTS) for each in list_of(row)[:HIGHEST_SPELL_LEVEL]]
    for main in sorted(casters, key=lambda each: class_of(each).level):
        ability = number_at(main, "definition.spellCastingAbilityId")
        ability = ability or number_at(main, "subclassDefinition.spellCastingAbilityId")
        sheet.spell_ability = STATS.get(ability, sheet.spell_ability)


def _share(record: Record) -> str:
    rules = at(record, "definition.spellRules")
    share = SHARES.get(number_at(rules, "multiClassSpellSlotDivisor"), "full")
    return "half up" if share == "half" and number_at(rules, "multiClassSpellSlotRounding") == ROUNDS_UP else share

// Each key of a system file in a GM's words, and the control that it gets.

/**
 * @typedef {object} Key
 * @property {"line" | "text" | "formula" | "number" | "tick" | "choice" | "list" | "lines" | "ties"} kind
 * @property {string} label
 * @property {string} [hint]
 * @property {Values} [choices]
 */

/**
 * @param {Key["kind"]} kind
 * @returns {(label: string, hint?: string) => Key}
 */
const of = (kind) => (label, hint) => ({ kind, label, hint });
export const [line, formula, number, list] = [of("line"), of("formula"), of("number"), of("list")];
const [text, tick, lines] = [of("text"), of("tick"), of("lines")];

/**
 * @param {string} label
 * @param {Values} choices
 * @returns {Key}
 */
export const choice = (label, choices) => ({ kind: "choice", label, choices });

/** @type {Record<string, {name: string, about: string, drawing: string, tone: string, starter?: object}>} */
export const MECHANISMS = {
  score: { name: "A score", about: "The best number goes first", drawing: "roll", tone: "party" },
  test: {
    name: "A test",
    about: "Pass, and go before the foes",
    drawing: "save",
    tone: "good",
    starter: { roll: "d20 + init", target: "10 + best(init)", passes: "roll >= target" },
  },
  bag: { name: "A bag", about: "Draw a token for each turn", drawing: "bag", tone: "fire" },
  cards: {
    name: "Cards",
    about: "Deal for places",
    drawing: "card",
    tone: "foes",
    starter: { ranks: ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"] },
  },
  picks: { name: "Picks", about: "The table says who is next", drawing: "party", tone: "magic" },
  questions: {
    name: "Questions",
    about: "Ask too many, and go last",
    drawing: "declare",
    tone: "cold",
    starter: { number: "d6" },
  },
};

export const TIES = {
  rolloff: "They roll off",
  reroll: "They roll initiative again",
  simultaneous: "They act at the same moment",
  party: "The party wins",
  foes: "The foes win",
};

/** @type {Record<string, Key>} */
export const KEYS = {
  name: line("Name"),
  summary: line("In one line"),
  rule: text("The rule, in your words"),
  credit: text("Credit"),
  rulings: lines("Rulings", "One to a line."),
  gives_away: text("What it gives away", "Of hidden foes, if anything."),
  family: line("Listed under"),

  who: choice("Who rolls", { each: "Each for themselves", side: "Each side as one" }),
  score: formula("Score", "With no dice in it, nobody rolls."),
  order: choice("Who goes first", { highest: "The highest", lowest: "The lowest" }),
  "foes.who": choice("The foes roll", {
    "": "As the party does",
    each: "Each for themselves",
    side: "Each side as one",
    all: "All as one",
  }),
  "foes.score": formula("The foes' score", "If it is not the same."),
  score_name: line("What the score is called", "When it is not rolled."),
  bearer: formula("Who rolls for a side", "The one with the most of this. A side with none goes last."),
  later_if: formula("These go after all the rest", "Such as: slow"),
  clockwise: tick("The best only starts, and turns go round the table by seat"),
  ties: { kind: "ties", label: "When scores are equal" },
  rolloff: line("Dice for a roll-off"),
  close: number("Scores this near also roll off"),
  turns: formula("Turns in a round", "One, if this is empty. It can use: score"),
  turn_score: formula("The score of each later turn", "It can use: score, turn"),
  in_passes: tick("Everyone's first turn comes before anyone's second"),

  reroll: choice("The order is settled", { never: "Once, for the whole fight", round: "Again each round" }),
  surprise: choice("The surprised", {
    skip: "Lose their first turn",
    disadvantage: "Roll with disadvantage",
    test: "Test, and lose some of their score",
  }),
  group_alike: tick("Foes of one kind share a roll and a step"),
  count_hidden: tick("A side's count, sum and best take in hidden foes, which may give them away"),
  delay_moves: tick("Whoever delays keeps the new place"),
  "surprise_test.roll": formula("The surprised roll"),
  "surprise_test.at_most": formula("They pass on this or less"),
  "surprise_test.passed": formula("Lost on a pass"),
  "surprise_test.failed": formula("Lost on a failure"),
  "surprise_test.reminder": line("Reminder for the surprised"),

  "test.roll": formula("Each of the party rolls"),
  "test.target": formula("The foes' target", "Leave it empty to roll against a stat."),
  "test.passes": formula("It is a pass if", "It can use: roll, target"),
  "test.great": formula("It is a great success if", "These go first of all."),
  "test.early_foes": formula("Foes who go before plain successes", "Such as: boss"),
  "test.each_kind": tick("Each kind of foe rolls the target, and the best counts"),
  "test.low_wins": tick("A low roll is good"),

  "bag.pc": formula("Tokens for each PC"),
  "bag.henchman": formula("Tokens for each henchman"),
  "bag.foe": formula("Tokens for each foe"),
  "bag.cap": tick("The foes have at most twice the PCs' tokens"),
  "bag.mercy": tick("Whoever had no turn gets one before the round ends"),

  "cards.ranks": list("Ranks", "The best first, with commas between."),
  "cards.suits": list("Suits", "The best first, if there are any."),
  "cards.jokers": list("Jokers", "They beat every other card."),
  "cards.joker_bonus": number("A joker's bonus"),
  "cards.draws": formula("Cards that each draws", "The best is kept."),

  "picks.by": choice("Who names the next", { last: "Whoever has just acted", sides: "The sides, in turn" }),

  "questions.number": formula("Each kind of foe's secret number", "Ask more than this, and that kind goes first."),
  "questions.strike": choice("The foes strike", { after: "After the questions", between: "Between questions" }),

  "declare.prompt": line("Everyone is asked to"),
  "declare.choices": list("An order begins with one of", "With commas between. Leave it empty for any words."),
  "declare.optional": tick("Nobody has to declare"),
  "declare.secret": tick("The foes' orders are secret"),
  "declare.carry_out": tick("Orders that are commands are carried out"),
  "declare.spells": tick("Spells must be declared, and a hit before casting loses them"),

  "die.only_if": formula("Roll it only if", "Always, if this is empty. While a boss stands: count(boss)"),

  "object.name": line("What it is"),
  "object.bearers": number("Bearers that it takes"),
  "object.when_hurt": choice("When its holder is hurt", {
    "": "Nothing happens",
    lost: "It may be lost",
    broken: "It may break",
    loose: "It may get loose",
  }),
  "object.risk": line("Dice for that risk"),
  "object.risk_at_most": number("It happens on this or less"),
  "object.hates_violence": tick("Its holder's own attacks are a risk too"),
  "object.reminder": line("Reminder for the GM"),

  phases: list("Phases of a turn", "With commas between. The rules know morale, movement, missiles, spells and melee."),
  actions: formula("Actions in a turn on a map"),
  swings: formula("Swings in one attack"),
  weapon_damage: formula("Damage of every weapon"),
  question_perks: tick("A question perk gives one question about the foes"),
};

/** @type {Record<string, Key>} */
export const FACE = {
  text: line("It says"),
  first: choice("Goes first", { "": "As usual", party: "The party", foes: "The foes" }),
  ask: choice("Waits for", { "": "Nobody", gm: "The GM", party: "The party" }),
  damage: line("Damage"),
  effect: line("Effect for the round"),
  to: choice("Falls on", { all: "Everyone", party: "The party", foes: "The foes", melee: "Those in melee" }),
  effects: choice("Ongoing effects", { "": "Go on", end: "End, or allow a save", choose: "The GM picks which end" }),
  later_if: formula("These go last"),
  morale: tick("The foes check morale"),
};

// Written by scripts/shapes.py from the server's own types. Change those, and run it again.

declare namespace Server {
  interface Gets {
    "view": Snapshot;
    "offers": Offer[];
    "story": Story;
    "sheet": Sheet;
    "faces": CardFace[];
    "completions": Completion[];
    "characters": Characters;
    "character": CharacterForm;
    "hand": Hand;
    "aiming": Aiming;
    "post": Post;
    "news": News;
    "transcript": Told;
    "webhook": WebhookStatus;
    "lab": LabStatus;
    "lab/report": Blob;
    "lab/replay": Replay;
    "library": CreatureDescription[];
    "library/creatures": CreatureList;
    "library/layouts": CreatureLayout[];
    "library/creature": OpenCreature;
    "library/spells": SpellList;
    "library/phrases": Phrases[];
    "library/spell": OpenSpell;
    "odds": LiveOdds;
    "encounters": EncounterShelf;
    "encounters/open": OpenEncounter;
    "encounters/balance": Balancing;
    "catalog": Catalog;
    "shelves": Shelves;
    "links": FightLinks;
    "links/join.svg": Blob;
    "systems": ListedSystem[];
    "systems/explain": ExplainedSystem;
    "systems/format": SystemFormat;
    "systems/open": OpenedSystem;
    "systems/dependants": Dependants;
    "parties": PartySheets;
    "backups": Copies;
    "discord": BotStatus;
  }
  interface Posts {
    "commands": { body: Commands; reply: Told };
    "characters": { body: Character; reply: Page };
    "pictures": { body: Blob | Record<string, never>; reply: Uploaded };
    "character": { body: WantedCharacter; reply: MadeCharacter };
    "character/import": { body: Blob | Record<string, never>; reply: MadeCharacter };
    "character/picture": { body: Blob | Record<string, never>; reply: MadeCharacter };
    "bookmark": { body: Read; reply: Bookmark };
    "preview": { body: Pasted; reply: Preview };
    "webhook": { body: WebhookChange; reply: WebhookStatus };
    "lab": { body: Wanted; reply: LabStatus };
    "lab/balance": { body: ToBalance; reply: LabStatus };
    "lab/day": { body: Day; reply: LabStatus };
    "lab/cancel": { body: Blob | Record<string, never>; reply: LabStatus };
    "lab/fights": { body: Simulated; reply: Saved };
    "lab/replay": { body: Typed; reply: InReplay };
    "library/creature/read": { body: CreatureDraft; reply: CreatureReading };
    "library/creature": { body: CreatureDraft; reply: OpenCreature };
    "library/creature/revert": { body: SeenCreature; reply: OpenCreature };
    "library/creature/remove": { body: SeenCreature; reply: CreaturesRemoved };
    "library/source/remove": { body: Blob | Record<string, never>; reply: CreaturesRemoved };
    "library/shipped": { body: Blob | Record<string, never>; reply: CreaturesRemoved };
    "library/export": { body: Blob | Record<string, never>; reply: Blob };
    "library": { body: Blob | Record<string, never>; reply: Imported };
    "library/fetch": { body: Blob | Record<string, never>; reply: Imported };
    "library/spell/read": { body: SpellDraft; reply: SpellReading };
    "library/spell": { body: SpellDraft; reply: OpenSpell };
    "library/spell/remove": { body: SeenSpell; reply: Saved };
    "odds/off": { body: Blob | Record<string, never>; reply: LiveOdds };
    "encounters/file": { body: Blob | Record<string, never>; reply: OpenEncounter };
    "encounters/save": { body: EncounterToSave; reply: OpenEncounter };
    "encounters/remove": { body: EncounterToRemove; reply: Saved };
    "encounters/rehearse": { body: Outlined; reply: Rehearsal };
    "encounters/reread": { body: ToReread; reply: Outline };
    "encounters/recruits": { body: Outlined; reply: Recruits };
    "encounters/verdict": { body: ToJudge; reply: RunningVerdict };
    "encounters/balance": { body: ToRemedy; reply: Balancing };
    "encounters/balance/stop": { body: Blob | Record<string, never>; reply: Balancing };
    "fights": { body: NewFight; reply: Saved };
    "fights/remove": { body: Named; reply: PutAway };
    "links/address": { body: Address; reply: FightLinks };
    "links/revoke": { body: FromFight; reply: FightLinks };
    "encounters": { body: ToSave; reply: Saving };
    "systems/read": { body: Blob | Record<string, never>; reply: OpenedSystem };
    "systems/try": { body: SystemToTry; reply: TriedSystem };
    "systems/check": { body: Blob | Record<string, never>; reply: SystemCheck };
    "systems": { body: SystemToSave; reply: OpenedSystem };
    "systems/remove": { body: SystemToRemove; reply: Saved };
    "parties": { body: ToSave; reply: Saving };
    "parties/from-file": { body: Blob | Record<string, never>; reply: Saving };
    "parties/edit": { body: PartyForm; reply: PartySheet };
    "parties/rest": { body: PartyRest; reply: Saved };
    "parties/remove": { body: Named; reply: Saved };
    "backups": { body: Blob | Record<string, never>; reply: Kept };
    "backups/download": { body: Blob | Record<string, never>; reply: Blob };
    "backups/restore": { body: Blob | Record<string, never>; reply: Page };
    "backups/upload": { body: Blob | Record<string, never>; reply: Page };
    "fights/export": { body: Blob | Record<string, never>; reply: Blob };
    "fights/restore": { body: Blob | Record<string, never>; reply: Saved };
    "fights/bring-back": { body: Blob | Record<string, never>; reply: Saved };
    "fights/erase": { body: Filed; reply: Kept };
    "discord/token": { body: BotToken; reply: BotStatus };
    "discord/start": { body: Blob | Record<string, never>; reply: BotStatus };
    "discord/code": { body: Named; reply: PairingCode };
    "discord/unpair": { body: Named; reply: BotStatus };
    "discord/free": { body: FromFight; reply: BotStatus };
  }
  interface AbilityDescription {
    damage: string[];
    name: string;
    played: boolean;
    recharge: number | null;
    save: SaveDescription | null;
    text: string;
    uses: number | null;
  }
  interface AbilityView {
    name: string;
    text: string;
    left: number | null;
    ready: boolean;
    played: boolean;
    kind: string;
    level: number | null;
    preset: boolean;
  }
  interface Adapter {
    address: string;
    name: string;
  }
  interface Address {
    address: string;
    fight: string;
  }
  interface Advised {
    reached: boolean;
  }
  interface Aiming {
    who: string;
    kind: "ability" | "attack" | "multiattack";
    name: string;
    prospects: Prospect[];
  }
  interface Ask {
    id: string;
    mine: boolean;
    kind: "amount" | "card" | "choice" | "open call" | "order" | "questions" | "roll" | "token";
    who: string;
    to: "gm" | "group" | "one";
    whom: string;
    text: string;
    question: string;
    dice: string;
    pad: number[];
    options: string[];
    several: boolean;
    all_or_none: string[];
    any_words: boolean;
    passes_turn: boolean;
    yes: string | null;
    no: string | null;
    roll: RealRoll | null;
  }
  interface AskView {
    who: string;
    text: string;
    kind: string;
    options: string[];
    several: boolean;
    any_words: boolean;
  }
  interface AttackDescription {
    all_damage: string | null;
    bonus: number | null;
    damage: string | null;
    damage_type: string | null;
    name: string;
    range: number | null;
    reach: boolean;
    swings: number;
    text: string;
  }
  interface AttackRow {
    name: string;
    bonus: string;
    damage: string;
    damage_type: string;
    range: string;
    swings: string;
    reach: boolean;
    special: string;
    rider: string;
  }
  interface AttackView {
    name: string;
    text: string;
  }
  interface Backup {
    file: string;
    made: number;
    reason: string;
    size: number;
  }
  interface Balancing {
    stage: "done" | "running" | "stopped";
    done: number;
    summary: string[];
    remedies: Remedy[];
  }
  interface BlockEntry {
    part: string;
    name: string;
    text: string;
    by_hand: boolean;
  }
  interface BlockFact {
    label: string;
    value: string;
    modifier: number | null;
  }
  interface Bookmark {
    entries: number;
    undos: number;
  }
  interface BotStatus {
    missing: string;
    has_token: boolean;
    state: string;
    trouble: string;
    name: string;
    invitation: string;
    pairings: Pairing[];
    fights: string[];
  }
  interface BotToken {
    token?: string;
  }
  interface CallOut {
    who: string;
    ability: string;
    command: string;
    higher: number[];
  }
  interface Calling {
    name: string;
    highest: number;
  }
  interface Card {
    name: string;
    text: string;
    cost: "action" | "bonus action" | "free" | "lair" | "legendary" | "reaction" | "trait";
    legendary: number;
    spell_level: number | null;
    concentration: boolean;
    played: boolean;
    note: string;
    uses: Uses | null;
    verb: "cast" | "use";
    command: string;
    why_not: string;
    levels: Level[];
    whom: "" | "all allies" | "all enemies" | "ally" | "area" | "attacker" | "creature" | "enemy" | "self";
    needs_target: boolean;
    around_one: boolean;
    targets: Target[];
    takes_amount: boolean;
    attacks: boolean;
    presets: Preset[];
  }
  interface CardFace {
    who: string;
    attack: boolean;
    name: string;
    figures: string[];
    damage_type: string;
    does: "area" | "feature" | "heal" | "melee" | "ranged" | "spell";
    most: number | null;
  }
  interface Catalog {
    systems: SystemDescription[];
    options: Record<string, OptionDescription>;
    rule_sets: RuleSet[];
    commands: Verb[];
    flags: string[];
    reactions: Reaction[];
    usual: string[];
  }
  interface Chance {
    title: string;
    share: number;
    text: string;
  }
  interface Character {
    name: string;
  }
  interface CharacterForm {
    classes: Calling[];
    figures: Figure[];
    calling: string;
    level: number | null;
    why_not: string;
  }
  interface Characters {
    fight: string;
    names: string[];
    taken: string[];
  }
  interface CombatantView {
    name: string;
    side: string;
    status: string;
    health: string | null;
    effects: string[];
    effect_details: string[];
    delaying: boolean;
    zone: string | null;
    engaged: string[];
    at_reach: string[];
    beside: string[];
    reaction: string | null;
    defending: string | null;
    actions_used: number | null;
    declared: string | null;
    holding: string | null;
    queued: string | null;
    standing_order: string | null;
    away: boolean;
    hp: number | null;
    max_hp: number | null;
    temp_hp: number | null;
    damage: number | null;
    ac: number | null;
    ac_text: string | null;
    death_saves: number[] | null;
    flags: string[] | null;
    stats: Record<string, number | string> | null;
    attacks: AttackView[] | null;
    counters: Record<string, number[]> | null;
    readied: string | null;
    alias: string | null;
    note: string | null;
    stat_block: string | null;
    effect_meanings: string[];
    abilities: AbilityView[] | null;
    spell_slots: Record<string, number[]> | null;
    picture: string | null;
  }
  interface Commands {
    text: string;
    key?: string;
    turn?: string | null;
    ask?: string | null;
    by?: string;
  }
  interface Company {
    id: string;
    name: string;
    rested: boolean;
    zone: string;
  }
  interface Compared {
    notable: Record<string, number | null>;
    system: string;
    variant: string;
  }
  interface Completion {
    replaces: number;
    word: string;
  }
  interface Copies {
    folder: string;
    backups: Backup[];
    removed: RemovedFight[];
  }
  interface CreatureBlock {
    name: string;
    side: string;
    rules: string;
    source: string;
    kind: string;
    lines: BlockFact[];
    columns: BlockFact[];
    more: BlockFact[];
    entries: BlockEntry[];
    slots: number[];
    text: string;
  }
  interface CreatureBox {
    key: string;
    label: string;
    hint: string;
    choices: string[];
    tick: boolean;
    wide: boolean;
  }
  interface CreatureBoxes {
    title: string;
    boxes: CreatureBox[];
    narrow: boolean;
  }
  interface CreatureCard {
    name: string;
    rules: "5e" | "any" | "osr" | "troika" | "wfrp1" | "wfrp2";
    source: string;
  }
  interface CreatureDescription {
    abilities: AbilityDescription[];
    ac: number | null;
    attacks: AttackDescription[];
    counters: Record<string, number>;
    dex: number | null;
    flags: string[];
    hp: number | null;
    hp_dice: string | null;
    knows: string[];
    name: string;
    rules: string;
    source: string;
    spell_slots: number[];
    stats: Record<string, number | string>;
    text: string;
  }
  interface CreatureDraft {
    form: CreatureForm;
    origin?: WhichCreature | null;
    copy?: boolean;
    version?: string | null;
  }
  interface CreatureForm {
    name: string;
    rules: "5e" | "any" | "osr" | "troika" | "wfrp1" | "wfrp2";
    source: string;
    figures: Record<string, string>;
    more: NamedRow[];
    flags: string[];
    attacks: AttackRow[];
    abilities: NamedRow[];
    knows: string[];
    spell_slots: string;
    counters: NamedRow[];
    text: string;
  }
  interface CreatureLayout {
    rules: "5e" | "any" | "osr" | "troika" | "wfrp1" | "wfrp2";
    name: string;
    groups: CreatureBoxes[];
    flags: CreatureBox[];
    weapons: string[];
    damage_types: string[];
    spells: string[];
    other_stats: string[];
  }
  interface CreatureList {
    rows: CreatureRow[];
    paging: Paging;
    guessed: boolean;
    sources: Facet[];
    types: Facet[];
    challenges: Facet[];
    removed: number;
  }
  interface CreatureReading {
    block: CreatureBlock;
    mistakes: Record<string, string>;
    abilities: Explained[][];
  }
  interface CreatureRow {
    name: string;
    rules: "5e" | "any" | "osr" | "troika" | "wfrp1" | "wfrp2";
    source: string;
    type: string;
    challenge: string;
  }
  interface CreaturesRemoved {
    count: number;
  }
  interface Danger {
    title: string;
    share: number;
    text: string;
  }
  interface Day {
    encounters: InADay[];
    system?: string;
    days?: number | null;
    seed?: number;
    tactic?: string;
    spend?: string;
  }
  interface Declared {
    who: string;
    verb: string;
    what: string;
  }
  interface Dependants {
    names: string[];
  }
  interface Details {
    offers: Offer[];
    asks: Ask[];
    log: LogEntry[];
    waits: Wait[];
    planned: Planned[];
    labels: Label[];
    declared: Declared[];
    call_outs: CallOut[];
    plannable: Plannable[];
    empty_turns: EmptyTurn[];
    example_save: string;
    hit_points: string;
    stats: GameStat[];
    undo: string | null;
    redo: string | null;
    next_up: NextUp | null;
    rolls: ShownRoll[];
  }
  interface EmptyTurn {
    who: string;
    condition: string;
    done: string;
  }
  interface EncounterCard {
    name: string;
    about: string;
    foes: Foe[];
    facts: string[];
    version: string;
  }
  interface EncounterShelf {
    prepared: EncounterCard[];
    examples: EncounterCard[];
    fights: string[];
  }
  interface EncounterToRemove {
    name: string;
    version: string;
  }
  interface EncounterToSave {
    name: string;
    was: string;
    version: string | null;
    outline: Outline;
  }
  interface ExitView {
    to: string;
    move: string;
    sight: string;
  }
  interface Explained {
    label: string;
    text: string;
  }
  interface ExplainedSystem {
    about: SystemDescription;
    house: boolean;
    stats: ReadStat[];
    gives_away: string;
    table_options: Record<string, OptionDescription>;
    text: string;
    sample: SampleRounds;
  }
  interface Face {
    sides: number;
    face: number;
    kept: boolean;
  }
  interface Facet {
    value: string;
    label: string;
    count: number;
  }
  interface FightLinks {
    links: Links;
    reachable: boolean;
    address: string;
    adapters: Adapter[];
  }
  interface Figure {
    name: string;
    label: string;
    value: number | null;
  }
  interface Filed {
    file: string;
  }
  interface FixtureView {
    name: string;
    cover: boolean;
    difficult: boolean;
    effect: string | null;
    secret: boolean | null;
    who: string[];
  }
  interface Foe {
    name: string;
    count: string;
    side: string;
  }
  interface FromFight {
    name: string;
    fight: string;
  }
  interface Furnishing {
    id: string;
    name: string;
    zone: string;
    cover: boolean;
    difficult: boolean;
    hidden: boolean;
    effect: string;
  }
  interface GameStat {
    name: string;
    label: string;
    yes_or_no: boolean;
    tested: boolean;
  }
  interface Ground {
    id: string;
    name: string;
    hidden: boolean;
  }
  interface Hand {
    who: string;
    plays: Play[];
    scores: Score[];
  }
  interface Harm {
    entry: number;
    who: string;
    amount: number;
    healing: boolean;
    amended: boolean;
  }
  interface Imported {
    names: string[];
    report: string[];
    in_the_way: string[];
    asks_armour: boolean;
    first: CreatureCard | null;
  }
  interface InADay {
    fight?: string;
    encounter?: string;
    rest_before?: "long" | "none" | "short";
  }
  interface InReplay {
    text: string | null;
  }
  interface Kept {
    file: string;
  }
  interface LabRequest {
    compare?: Wanted | null;
    balance?: ToBalance | null;
    day?: Day | null;
  }
  interface LabStatus {
    stage: "done" | "idle" | "running" | "stopped";
    name: string;
    system: string;
    done: number;
    error: string;
    comparison: Results | null;
    advice: Advised | null;
    last: LastReport | null;
  }
  interface Label {
    rank: string;
    suit: string;
    is_number: boolean;
    has_number: boolean;
  }
  interface LastReport {
    id: string;
    name: string;
    made: number;
    request: LabRequest;
    to_open: Compared[];
    fast_engine: "compiling" | "ready" | null;
  }
  interface Level {
    level: number;
    left: number | null;
    most_targets: number | null;
    rays: number | null;
  }
  interface Links {
    gm: string;
    table: string;
    join: string;
    players: Record<string, string>;
  }
  interface ListedSystem {
    id: string;
    name: string;
    family: string;
    summary: string;
    words: string;
    kind: string;
    house: boolean;
    mistake: string;
  }
  interface LiveOdds {
    revision: number | null;
    settled: boolean;
    chances: Chance[];
    remark: string;
    caveat: string;
  }
  interface LogEntry {
    id: string;
    number: number | null;
    text: string;
  }
  interface MadeCharacter {
    name: string;
    remarks: string[];
  }
  interface Member {
    name: string;
    calling: string;
    level: number | null;
    ready_made: boolean;
    figures: Record<string, number>;
    hp: number | null;
    supplies: Supply[];
    dead: boolean;
    owner: string;
    picture: string;
    attacks: string[];
    abilities: string[];
  }
  interface MemberForm {
    name?: string;
    was?: string;
    like?: string;
    calling?: string;
    level?: string;
    figures?: Record<string, string>;
    hp?: string;
    left?: Record<string, string>;
    dead?: boolean;
    owner?: string;
    picture?: string;
    more?: string;
  }
  interface Named {
    name: string;
  }
  interface NamedRow {
    name: string;
    text: string;
  }
  interface NewFight {
    name?: string;
    encounter?: string;
  }
  interface News {
    lines: string[];
    bookmark: Bookmark;
  }
  interface NextUp {
    who: string[];
    next_round: boolean;
  }
  interface Offer {
    command: string;
    actor: string;
    verb: string;
    words: string;
    target: string;
    weapon: string;
    reach: boolean;
    reaction: string;
    ends_turn: boolean;
    ability: string;
    why: string;
  }
  interface OpenCreature {
    which: CreatureCard;
    version: string;
    block: CreatureBlock;
    form: CreatureForm;
    edited: boolean;
    preferred: string;
  }
  interface OpenEncounter {
    name: string;
    outline: Outline;
    version: string;
    remark: string;
  }
  interface OpenSpell {
    form: SpellForm;
    version: string;
    understood: Explained[];
    book: string;
    covers: boolean;
  }
  interface OpenedSystem {
    id: string;
    text: string;
    version: string;
    remark: string;
  }
  interface OptionDescription {
    default: string | number;
    help: string;
    values: string[];
  }
  interface Outline {
    read_from: string;
    about: string;
    rules: string;
    system: string;
    troops: Troop[];
    parties: Company[];
    zones: Ground[];
    borders: Way[];
    fixtures: Furnishing[];
    passages: Passage[];
  }
  interface Outlined {
    outline: Outline;
    words?: string;
  }
  interface Page {
    path: string;
  }
  interface Paging {
    total: number;
    first: number;
    last: number;
    page: number;
    pages: number;
  }
  interface Pairing {
    fight: string;
    channel: string;
    gm: string;
    players: Record<string, string>;
    waiting: number;
    trouble: string;
  }
  interface PairingCode {
    code: string;
    minutes: number;
  }
  interface PartyForm {
    name: string;
    rules: string;
    members: MemberForm[];
    was?: string;
    copy?: boolean;
    version?: string | null;
  }
  interface PartyRest {
    name: string;
    short?: boolean;
  }
  interface PartyRules {
    id: string;
    name: string;
    classes: Calling[];
    figures: Record<string, string>;
  }
  interface PartySheet {
    name: string;
    version: string;
    rules: string;
    members: Member[];
    shipped: boolean;
    encounters: string[];
  }
  interface PartySheets {
    parties: PartySheet[];
    rules: PartyRules[];
  }
  interface Passage {
    id: string;
    text: string;
    before: string;
  }
  interface Pasted {
    text: string;
    by: string;
  }
  interface Phrases {
    title: string;
    clauses: string[];
    of_a_condition: boolean;
  }
  interface Plannable {
    who: string;
    name: string;
    words: string;
  }
  interface Planned {
    when: string;
    round: number | null;
    what: string[];
  }
  interface Play {
    kind: "ability" | "attack" | "multiattack";
    name: string;
    text: string;
    figures: string[];
    damage_type: string;
    does: "area" | "feature" | "heal" | "melee" | "ranged" | "spell";
    swings: [number, number] | null;
    why_not: string;
    card: Card | null;
    legendary: boolean;
  }
  interface Post {
    messages: string[];
    bookmark: Bookmark;
  }
  interface Preset {
    mode: "always" | "off" | "once";
    command: string;
    chosen: boolean;
  }
  interface Preview {
    commands: string[];
    told: string[];
    rolls: boolean;
    refusal: string | null;
    doubts: string[];
    unmarked: string[];
    warnings: string[];
  }
  interface Props {
    name: string;
    mechanism: string;
    bag: Record<string, number>;
    faces: string[];
    face: string | null;
    questions: number | null;
    object: string | null;
    mishap: string | null;
    phases: string[];
    phase: string | null;
    bearers: number;
  }
  interface Prospect {
    name: string;
    kind: "ally" | "enemy" | "self" | "zone";
    why_not: string;
    rolls: Roll[];
    takes: string[];
  }
  interface PutAway {
    file: string;
    copy: string;
  }
  interface Reaction {
    name: string;
    names_an_ally: boolean;
  }
  interface Read {
    entries: number;
    undos: number;
  }
  interface ReadStat {
    name: string;
    if_missing: string;
    meant: string;
  }
  interface RealDie {
    sides: number;
    again: number[];
    once: boolean;
  }
  interface RealRoll {
    title: string;
    words: string;
    dice: RealDie[];
  }
  interface Recruit {
    name: string;
    source: string;
    figures: string;
  }
  interface Recruits {
    found: Recruit[];
    more: boolean;
  }
  interface Refusal {
    error: string;
    kind?: string;
    line?: number | null;
    forcible?: boolean;
    fields?: Record<string, string>;
  }
  interface Rehearsal {
    commands: string;
    mistakes: Record<string, string>;
    view: View | null;
    figures: Record<string, string>;
    callings: Calling[];
    remarks: Record<string, string>;
    joins: string;
  }
  interface Remedy {
    words: string;
    risk: string;
    outline: Outline;
  }
  interface RemovedFight {
    file: string;
    removed: number;
    name: string;
  }
  interface Replay {
    replay: boolean;
  }
  interface Results {
    results: Compared[];
  }
  interface Roll {
    kind: "attack" | "save";
    name: string;
    chance: number | null;
    reasons: string[];
  }
  interface RuleSet {
    id: string;
    name: string;
    conditions: string[];
    saves: string[];
    weapons: string[];
    example_attack: string;
    armour_by_place: string[];
  }
  interface RunningVerdict {
    stage: "none" | "rough" | "settled" | "standing in" | "working";
    remark: string;
    engine: string;
    fights: number;
    chances: Danger[];
    costs: [string, string][];
    rulebook: string;
    caveats: string[];
    notes: string[];
  }
  interface SampleMember {
    name: string;
    side: string;
    stats: string[];
  }
  interface SampleRounds {
    cast: SampleMember[];
    rounds: SampleStep[][];
    trouble: string;
  }
  interface SampleStep {
    who: SampleMember[];
    words: string[];
    label: string;
    mode: string;
  }
  interface SaveDescription {
    dc: number | null;
    stat: string;
  }
  interface Saved {
    name: string;
  }
  interface SavedParty {
    name: string;
    members: string[];
  }
  interface Saving {
    name: string;
    in_the_way: string;
  }
  interface Score {
    name: string;
    score: number;
    modifier: number;
    save: number | null;
  }
  interface SeenCreature {
    which: WhichCreature;
    version: string;
  }
  interface SeenSpell {
    name: string;
    condition: boolean;
    version: string;
  }
  interface Sheet {
    who: string;
    cards: Card[];
  }
  interface Shelves {
    fights: StoredFight[];
    examples: Summarised[];
    encounters: Summarised[];
    parties: SavedParty[];
  }
  interface ShownRoll {
    id: string;
    text: string;
    faces: Face[];
    total: string;
    verdict: "" | "critical" | "failed" | "hit" | "made" | "miss";
  }
  interface Simulated {
    system: string;
    number: number;
  }
  interface Snapshot {
    fight: string;
    revision: number;
    you: string | null;
    mine: string[];
    ended: string[];
    turn: string;
    ask_ids: string[];
    my_asks: number[];
    offers: string[];
    undo: string | null;
    redo: string | null;
    entries: number;
    undos: [number, string][];
    waits: WaitView[];
    view: View;
    details: Details;
  }
  interface SpellDraft {
    form: SpellForm;
    edited?: string;
    version?: string | null;
  }
  interface SpellForm {
    name: string;
    condition: boolean;
    text: string;
  }
  interface SpellList {
    rows: SpellRow[];
    paging: Paging;
    kinds: string[];
    rules: [string, string][];
    editions: string[];
  }
  interface SpellReading {
    understood: Explained[];
    mistakes: Record<string, string>;
  }
  interface SpellRow {
    name: string;
    condition: boolean;
    kind: string;
    own: boolean;
  }
  interface StepResult {
    title: string;
    back: number;
    throws: Throw[];
    upshots: Upshot[];
    notes: string[];
    more: number;
  }
  interface StepView {
    who: string[];
    label: string;
    mode: string;
    when: string;
  }
  interface StoredFight {
    name: string;
    summary: string;
    played: number;
  }
  interface Story {
    revision: number;
    first: number;
    last: number;
    entries: number;
    page: number;
    rounds: StoryRound[];
    result: StepResult | null;
  }
  interface StoryLine {
    id: string;
    number: number | null;
    kind: "damage" | "fall" | "healing" | "note" | "roll" | "round" | "turn" | "undo";
    text: string;
    back: number;
    replayed: boolean;
    harm: Harm | null;
  }
  interface StoryRound {
    number: number;
    turns: StoryTurn[];
  }
  interface StoryTurn {
    who: string[];
    lines: StoryLine[];
  }
  interface Summarised {
    name: string;
    summary: string;
  }
  interface Supply {
    name: string;
    left: number;
    most: number;
  }
  interface SystemCheck {
    settings: string[];
    problem: string;
    seed: number;
    commands: string[];
  }
  interface SystemDescription {
    credit: string;
    family: string;
    id: string;
    name: string;
    options: Record<string, OptionDescription>;
    rule: string;
    rulings: string[];
    stats: string[];
    summary: string;
  }
  interface SystemFormat {
    defaults: string;
    mechanism_keys: Record<string, string[]>;
    drawn: string[];
    stats: string[];
    flags: string[];
    word_stats: string[];
    rule_sets: Record<string, string>;
  }
  interface SystemToRemove {
    id: string;
  }
  interface SystemToSave {
    id: string;
    text: string;
    version: string | null;
    is_new: boolean;
  }
  interface SystemToTry {
    id: string;
    text: string;
    tables?: string | null;
    seed?: number;
  }
  interface Target {
    name: string;
    kind: "ally" | "enemy" | "self" | "zone";
    reasons: string[];
    why_not: string;
  }
  interface Throw {
    who: string;
    purpose: string;
    faces: Face[];
    total: number;
  }
  interface ToBalance {
    fight?: string;
    encounter?: string;
    risk?: number;
    measure?: string;
    system?: string;
    fights?: number | null;
    seed?: number;
    tactic?: string;
    engine?: string | null;
    spend?: string;
  }
  interface ToJudge {
    tab: string;
    commands: string;
  }
  interface ToRemedy {
    tab: string;
    commands: string;
    percent: string;
    measure: "all_pcs_drop" | "any_pc_dies" | "any_pc_drops";
  }
  interface ToReread {
    outline: Outline;
    as_text: boolean;
  }
  interface ToSave {
    name: string;
    fight: string;
    replace?: boolean;
  }
  interface Told {
    told: string[];
    looked?: boolean;
  }
  interface TriedSystem {
    id: string;
    text: string;
    tables: string | null;
    inherited: string;
    mistakes: Record<string, string>;
    stats: ReadStat[];
    overruled: Record<string, string>;
    sample: SampleRounds | null;
  }
  interface Troop {
    id: string;
    name: string;
    count: string;
    source: string;
    pc: boolean;
    henchman: boolean;
    calling: string;
    level: string;
    hp: string;
    side: string;
    zone: string;
    hidden: boolean;
    wave: string;
    more: string;
  }
  interface Typed {
    text: string;
  }
  interface Uploaded {
    key: string;
  }
  interface Upshot {
    who: string;
    verdict: "" | "critical" | "failed" | "hit" | "made" | "miss";
    text: string;
    throws: Throw[];
    harm_throws: Throw[];
    harm: Harm | null;
    suffered: number;
    damage_type: string;
    hp: number | null;
    max_hp: number | null;
    after: string[];
  }
  interface Uses {
    name: string;
    left: number;
    most: number;
    per: "any turn" | "day" | "never" | "recharge" | "round" | "short rest" | "turn";
    recharge: number;
  }
  interface Verb {
    name: string;
    usage: string;
    example: string;
    group: string;
    help: string;
  }
  interface View {
    system: string;
    rules: string;
    stage: string;
    round: number;
    up: string[];
    acting: string | null;
    order: string[][];
    steps: StepView[];
    drawn: boolean;
    props: Props;
    dice: string;
    deadline: number | null;
    options: Record<string, string>;
    notices: string[];
    combatants: CombatantView[];
    zones: ZoneView[];
    asks: AskView[];
    log: string[];
    picture: string | null;
  }
  interface Wait {
    who: string;
    to: "gm" | "one" | "party";
    what: string;
    since: number;
    due: number | null;
  }
  interface WaitView {
    who: string;
    what: string;
    since: number;
    due: number | null;
  }
  interface Wanted {
    fight?: string;
    encounter?: string;
    systems?: string[];
    fights?: number | null;
    seed?: number;
    tactic?: string;
    engine?: string | null;
    vary?: string[];
    spend?: string;
    own_system?: boolean;
  }
  interface WantedCharacter {
    name?: string;
    calling?: string;
    level?: number;
    figures?: Record<string, number>;
  }
  interface Way {
    id: string;
    one: string;
    other: string;
    move: "blocked" | "difficult" | "open";
    sight: "blocked" | "clear" | "cover";
  }
  interface WebhookChange {
    url?: string;
    users?: Record<string, string>;
    remove?: boolean;
    post_now?: boolean;
  }
  interface WebhookStatus {
    set: boolean;
    waiting: number;
    trouble: string;
    users: Record<string, string>;
  }
  interface WhichCreature {
    name: string;
    rules: "5e" | "any" | "osr" | "troika" | "wfrp1" | "wfrp2";
    source: string;
  }
  interface ZoneView {
    name: string;
    secret: boolean | null;
    exits: ExitView[];
    fixtures: FixtureView[];
    who: string[];
    melees: string[][];
    box: number[] | null;
  }
}

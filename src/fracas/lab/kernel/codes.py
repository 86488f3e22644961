"""The words of the notation and of the rules that the kernel plays. The compiler refuses a word that is not here."""

from enum import IntEnum, auto
from typing import Any


class Bits(IntEnum):
    """Each is a bit, so that several can be asked for at once."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> int:
        return 1 << count


class Kind(Bits):
    """Of modifier."""

    ATTACKS = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    ATTACKERS = auto()
    ATTACKERS_ADVANTAGE = auto()
    ATTACKERS_DISADVANTAGE = auto()
    ELUSIVE = auto()
    SAVES = auto()
    SAVE_ADVANTAGE = auto()
    SAVE_DISADVANTAGE = auto()
    FAILS_SAVES = auto()
    EVADES = auto()
    AC = auto()
    LEAST_AC = auto()
    DAMAGE = auto()
    ATTACKERS_DAMAGE = auto()
    HALF_DAMAGE = auto()
    CRITICAL_DICE = auto()
    CRITICAL_ON = auto()
    EXPOSED = auto()
    MAGICAL = auto()
    HEALING = auto()
    RESIST = auto()
    IMMUNE = auto()
    VULNERABLE = auto()
    ABSORB = auto()
    NO_ACTIONS = auto()
    NO_REACTIONS = auto()
    NO_MOVEMENT = auto()
    NO_HEALING = auto()
    NO_SPELLS = auto()
    EXTRA_ACTION = auto()
    SHORT_REST_SLOTS = auto()
    COUNTS_AS = auto()
    GRANTS = auto()
    ENDS_ONCE_USED = auto()
    ENDS_ON_DAMAGE = auto()
    ENDS_ON_ATTACKING = auto()
    ENDS_BY_STANDING = auto()
    DOUBLE_DAMAGE = auto()
    ALWAYS_HIT = auto()


class Fact(Bits):
    """Those that the rules themselves give or read. A fight's own facts and its damage types follow."""

    MELEE = auto()
    RANGED = auto()
    WEAPON = auto()
    SPELL = auto()
    MAGIC = auto()
    MAGICAL = auto()
    SILVERED = auto()
    ADAMANTINE = auto()
    CRITICAL = auto()
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    CHARGING = auto()
    ALONE = auto()


class Lately(Bits):
    """The facts about a combatant that change as a fight goes on, but for labels."""

    HURT = auto()
    BLOODIED = auto()
    SOURCE = auto()
    ALLY_BESIDE_TARGET = auto()
    SELF_SURPRISED = auto()
    TARGET_HURT = auto()
    TARGET_BLOODIED = auto()
    TARGET_SURPRISED = auto()


class Unless(Bits):
    """The words for resistance to physical damage."""

    NONMAGICAL = auto()
    NONSILVERED = auto()
    NONADAMANTINE = auto()


class Do(IntEnum):
    """What a step does."""

    PUT_ON = auto()
    SAVE = auto()
    DAMAGE = auto()
    HEAL = auto()
    TEMP = auto()
    MAX_HP = auto()
    DRAIN = auto()
    STABILISE = auto()
    DIES = auto()
    DROPS = auto()
    FLEES = auto()
    END = auto()
    REGAIN = auto()
    ATTACK_WITH = auto()
    HALVE = auto()
    REDUCE = auto()
    SUCCEED = auto()
    REROLL = auto()
    SURVIVE = auto()
    COUNTER = auto()
    COUNTER_BY_LEVEL = auto()
    STOP = auto()
    TIP = auto()


class Trigger(IntEnum):
    NONE = auto()
    AT_TURN_START = auto()
    AT_TURN_END = auto()
    AT_ENEMY_TURN_START = auto()
    WHEN_HIT = auto()
    WHEN_MISSED = auto()
    WHEN_DAMAGED = auto()
    WHEN_I_HIT = auto()
    WHEN_I_KILL = auto()
    WHEN_DROPPING = auto()
    ON_DEATH = auto()
    WHEN_FAILING_A_SAVE = auto()
    WHEN_AN_ENEMY_CASTS = auto()
    IN_AN_EXCHANGE = auto()


class Whom(IntEnum):
    """Those from ENEMY to ATTACKER are someone else, and those from AREA on are areas."""

    NONE = auto()
    SELF = auto()
    ALLY = auto()
    ENEMY = auto()
    CREATURE = auto()
    ATTACKER = auto()
    AREA = auto()
    ALL_ENEMIES = auto()
    ALL_ALLIES = auto()


class Cost(Bits):
    NONE = auto()
    ACTION = auto()
    BONUS_ACTION = auto()
    REACTION = auto()
    FREE = auto()
    LEGENDARY = auto()
    LAIR = auto()


class Per(IntEnum):
    """What refills a counter."""

    TURN = auto()
    ANY_TURN = auto()
    ROUND = auto()
    SHORT_REST = auto()
    DAY = auto()
    NEVER = auto()
    RECHARGE = auto()


class Moment(IntEnum):
    """At which an effect ends."""

    NONE = auto()
    ROUNDS = auto()
    START = auto()
    END = auto()
    THIS_TURN = auto()


class Status(IntEnum):
    """In the order in which `trace.Operation` has them."""

    UP = auto()
    DOWN = auto()
    STABLE = auto()
    DEAD = auto()
    FLED = auto()
    TO_COME = auto()


class Preset(IntEnum):
    """A reaction. Those between NONE and ABILITY are the map's own."""

    NONE = auto()
    INTERRUPT = auto()
    EVADE = auto()
    DEFEND = auto()
    FLANK = auto()
    ABILITY = auto()


class Way(IntEnum):
    """The mechanisms of rule sets."""

    D20 = auto()
    OPPOSED = auto()
    PERCENTILE = auto()
    UNDER = auto()
    RULING = auto()
    DICE = auto()
    ROW = auto()
    SOAKED = auto()
    DROP = auto()
    BRINK = auto()
    CRITICALS = auto()


class Measure(IntEnum):
    """By which an ability takes the weakest first."""

    HIT_POINTS = auto()
    HIT_DICE = auto()
    CREATURES = auto()


class Worth(IntEnum):
    """What a part of an ability's worth is reckoned from."""

    HARM = auto()
    KILL = auto()
    HEAL = auto()
    TEMP = auto()
    EFFECT = auto()


class Spend(IntEnum):
    ALL = auto()
    HALF = auto()
    NONE = auto()


class Phase(IntEnum):
    NONE = auto()
    MOVEMENT = auto()
    MISSILES = auto()
    SPELLS = auto()
    MELEE = auto()


class Takes(IntEnum):
    """Of a turn's actions."""

    NOTHING = auto()
    MOVE = auto()
    STANDARD = auto()
    BOTH = auto()


class Border(IntEnum):
    OPEN = auto()
    DIFFICULT = auto()
    BLOCKED = auto()


class Purpose(IntEnum):
    """Of a combatant's roll. Those that a fight names for itself follow."""

    TARGET = auto()
    ATTACK = auto()
    DAMAGE = auto()
    ONGOING_DAMAGE = auto()
    SAVE = auto()
    DEATH_SAVE = auto()
    ADDED_DICE = auto()
    DURATION = auto()
    RECHARGE = auto()
    CHECK = auto()
    AREA = auto()
    STRAY = auto()
    CHASE = auto()
    GRIP = auto()


class Chore(IntEnum):
    """A job that the rules set themselves."""

    SET_OFF = auto()
    LAND = auto()
    SUCCUMB = auto()
    DAMAGE = auto()
    KEEP_CONCENTRATION = auto()
    EFFECT_SAVES = auto()
    DEATH_SAVES = auto()
    RECHARGE = auto()
    CRITICAL = auto()
    MORALE = auto()
    MORALE_DUE = auto()
    RISK_OBJECT = auto()

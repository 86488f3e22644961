"""The turns of phrase that `reading` looks for in an action's sentences."""

import re

from fracas.library.readers.fifth.prose.wording import CONDITION, DICE, ON_FAILURE, ON_SUCCESS, SAVE

MUST = r"(?:(?:must|has to|needs to|to|then|each|also|succeeds?|makes?|attempt|roll|pass|on|at|an?|successful) ){0,6}"
_TARGET = r"(?:(?:the|that|an?|each|this) )?(?:[a-z]+ed |unconscious )?(?:target|creature|victim|humanoid|attacker)s?"
JOINT = re.compile(rf"(?:[ ,;:]+|(?:and|also|then|in addition|additionally|it|they|{_TARGET})(?![\w']))+")
MAKES_SAVE = re.compile(rf"{MUST}{SAVE}(?: against [a-z' ]{{1,40}}?(?=,|$| or ))?(?: \([^()]*choice\))?")
HALF_ON_SUCCESS = re.compile(
    rf"(?:(?:or|and|takes?|taking|only|it|the target) )*half(?! (?:of )?its)[a-z' ]{{0,70}}?"
    rf"(?:{ON_SUCCESS}|if it succeeds|if made|with a successful save)"
)
SAVES_NAMED_LAST = tuple(
    re.compile(each)
    for each in (
        rf"\({SAVE},? (?:for )?(?P<spares>half|negates|halves)[a-z' ]{{0,40}}\)",
        rf"or (?P<spares>half)[a-z ]{{0,20}} (?:with|on) a successful {SAVE}",
        rf"(?:a )?successful {SAVE} (?P<spares>halves|negates)[a-z ]{{0,20}}$",
        rf"(?P<spares>unless) (?:it|they) {MUST}{SAVE}$",
    )
)
FAILS = re.compile(
    rf"{ON_FAILURE}|(?:an?|each|any) (?:target|creature) (?:that|who) fails(?: (?:the|this|its) save"
    rf"| the {SAVE})?(?! by)"
    r"|(?:those|creatures|targets) (?:that|who) fail(?: (?:the|this|its) save)?(?! by| th)"
)
FAILS_BADLY = re.compile(r"(?:if|an? (?:target|creature) (?:that|who)) [a-z' ]{0,30}fails? [a-z ]{0,12}by 5 or more")
SUCCEEDS = re.compile(
    rf"{ON_SUCCESS}|(?:an?|each|any) (?:target|creature) (?:that|who) succeeds|if [a-z' ]{{1,20}} succe"
)
WHILE = re.compile(
    rf"while (?:it is |the target is )?(?:{CONDITION}|cursed|diseased|wounded|burning)(?: (?:in )?this way| by self)?"
    r"|until (?:this|the) (?:grapple|poison|curse|effect) ends|until [a-z ]{1,40} (?:douse|extinguish)[a-z ]{1,20}(?=,)"
    rf"|(?:an?|the) (?:{CONDITION}|cursed) (?:target|creature)(?= is| can't| takes| has)"
)
SAME_TIME = re.compile(r"for the same duration|until (?:this|the) grapple ends|while [a-z]+ (?:in )?this way")
BOUNDARY = re.compile(
    rf"$|[,;:]| ?\(| (?:and|plus|\+|or|for(?! each| every)|as(?! an? | long| if)|until|before|if|unless"
    rf"|while|{ON_FAILURE})(?!\w)"
)
PAUSE = re.compile(r"[,;] | and ")
# After one of these, nothing more in a sentence is sure to happen.
HEDGE = re.compile(
    r"\b(?:if|unless|when|whenever|while|until|instead|each|every|can|may|must|or|after|before|would|otherwise|not|"
    r"provided|once|at the|can't|isn't|doesn't|no longer|except|self|which|where)\b"
)
UNDOES = re.compile(r"[ ,]*(?:if|unless|instead|when|whenever|provided|but only|at the (?:start|end))\b")
STILL_HOLDS = re.compile(r",? unless (?:self is incapacitated|(?:it|they) (?:succeeds?|makes?) [a-z ]{0,20}save)")
MATTERS = re.compile(rf"{DICE}|\b{CONDITION}\b|\bsave [a-z]{{3}} [0-9]|\bhalf (?:as much|the|damage)")
LATER = re.compile(r"\b(?:if|when|whenever|while|until|every|after|each time|at the (?:start|end)|can|turns?|hours?)\b")
REPEATS_SAVE = re.compile(
    r"(?:can )?(?:repeats?|makes?|attempts?) (?:the|this|that|its|an?|another|a new) (?:[a-z]{3} )?save (?:again )?"
    r"(?:at the end of|on) (?:each of )?its turns?|at the end of each of its turns,? [a-z ]{1,30} repeats? (?:the"
    r"|this) save"
)
ENDS_ON_SUCCESS = re.compile(
    r",? (?:ending|success ends) [a-z ]{1,50}?(?:on a success|on itself|with a success)(?: on a success)?"
)
THEN_IMMUNE = re.compile(r"(?:succe|\bsaves\b).*\bimmune to\b.*(?:24 hours?|1 day)$")
WAKES = re.compile(r"(?:ends|wakes|awakens|until)\b[a-z ,]{0,50}\btakes (?:any )?damage")
ENDS_ON_DAMAGE = re.compile(r"(?:if|when) [a-z ]{1,30} takes (?:any )?damage, the effect ends(?: for it| on it)?$")
REPEATS_ON_DAMAGE = re.compile(
    r"(?:whenever|each time|if|when) [a-z ]{1,30} (?:takes damage|suffers any harm)[a-z ,]{0,60} repeat"
)
TIME_LIMIT = re.compile(
    r"(?:after(?= .* automatically)|(?:the|these|this) [a-z]+ lasts?(?: for)?) ([0-9].*|until the (?:start|end) .*)"
)
ESCAPE = re.compile(r"dc ([0-9]{1,2}) (?:str|dex)\b[a-z ()]{0,40} check")
NO_NEWS = re.compile(
    r"(?:it )?is subjected to the following effect|must make the following save|against this magic"
    r"|begins to turn to stone|unless self is incapacitated"
)
NOT_DUE = re.compile(r"(?:or )?until|(?:when it |must )?repeats?")

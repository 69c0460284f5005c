"""The English words that the lint of expectations goes by."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NUMBERS = _words("""
    zero one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty
    forty fifty hundred thousand dozen
""")
QUANTIFIERS = NUMBERS | _words("all both each every any no only multiple multi-step pair")
VAGUE_QUANTIFIERS = _words("some several few many various numerous enough")
# "The steps" means all of them.
DEFINITE = _words("the these those its their his her our your my")
NEGATIONS = _words("no not never without none nor neither cannot avoid avoids omit omits free")
ARTICLES = _words("a an the this each every its their his her your all both no any")
CONJUNCTIONS = _words("and or but nor and/or")
PREPOSITIONS = _words("""
    about across after against among as at before between by during for from in including into
    like of on over per regarding than through to under using via with within without
""")
AUXILIARIES = _words("""
    am is are was were be been being has have had do does did can could may might must shall
    should will would
""")
SUBJECTS = _words("""
    it that which who he she response output reply answer text message summary story email bot
    assistant model also only never always then clearly
""")
VERBS = _words("""
    accept acknowledge add address advise answer apologise apologize appear ask avoid begin cite
    compare confirm contain convey cover decline define demonstrate describe discuss display
    emphasise emphasize encourage end exist explain express feel follow give greet highlight
    identify include indicate introduce invite keep list look maintain make match mean meet
    mention name need note offer omit outline present propose provide quote read recommend refer
    reflect refuse remain repeat reply report request respond return reveal say seem show sound
    specify start state stay suggest summarise summarize take talk tell thank translate use warn
    welcome work write
""")
NOT_PLURALS = _words("""
    afterwards alias always atlas besides bias canvas chaos christmas diabetes does gas goes has
    headquarters hers its lens means measles news ours perhaps regards series sometimes species
    thanks theirs towards was whereas yes yours economics ethics mathematics physics politics
""")
IRREGULAR_PLURALS = _words("children criteria men people women")

_SAY_WHAT = "say what the text must contain"
_VAGUE = {
    'give a bound, such as "at most 50 words"': """
        brief briefly concise concisely short long lengthy succinct
    """,
    f'{_SAY_WHAT}, such as "at least three steps, each with an action"': """
        detailed thorough thoroughly comprehensive complete in-depth extensive adequate
        adequately sufficient sufficiently specific informative
    """,
    f'{_SAY_WHAT} or avoid, such as "thanks the user and uses no slang"': """
        friendly polite politely professional professionally empathetic engaging natural nice
        warm casual formal
    """,
    'state the fact that must hold, such as "gives the capital as Paris"': """
        accurate accurately correct correctly valid
    """,
    'name the items that count, such as "mentions the price and the date"': """
        relevant important significant essential necessary major
    """,
    f"replace it with something that a reader can point to: {_SAY_WHAT}": """
        good bad great appropriate appropriately proper properly reasonable suitable acceptable
        helpful useful clear clearly simple easy effective meaningful interesting creative
        high-quality well-written well-structured coherent readable
    """,
}
VAGUE_ADJECTIVES = {word: advice for advice, words in _VAGUE.items() for word in words.split()}

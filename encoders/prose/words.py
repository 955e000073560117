"""The everyday words that the reader of stories knows, by what they tell it."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _inflected(stems: str, others: str = "", endings: tuple[str, ...] = ("s", "ed")) -> frozenset[str]:
    """Regular verbs in the third person and the past, spelled every way that they might be."""
    found = set(others.split())
    for stem in stems.split():
        for ending in endings:
            found |= {stem + ending, stem.removesuffix("e") + ending}
            found |= {stem + "es", stem[:-1] + "ies"} if ending == "s" else {stem + stem[-1] + ending}
            found |= {stem[:-1] + "ied"} if ending == "ed" else set()
    return frozenset(found)


PREPOSITIONS = _set(
    """about above across against along alongside around at behind below beneath beside between beyond by
    down from in inside into near of off on onto out outside over past round through throughout to toward
    towards under up upon with within"""
)
DETERMINERS = _set("a an the this that these those my your our its his her their")
PRONOUNS = _set(
    "he she him her his hers himself herself they them their theirs themselves he's she's they're"
)
# Words that are never names, and add nothing of their own to a sentence.
COMMON = (
    PREPOSITIONS
    | DETERMINERS
    | PRONOUNS
    | _set(
        """i i'm i've i'd i'll me mine myself we we're we've us you you're you've you'll yourself it 's , : am
    is are was were be been being has have had do does did can could may might must shall should will would
    and or but nor not no yes so then than if as for when while where who whom whose what which how why
    whether there here now each every all both either neither some any none one only just exactly also too
    other others another everyone everybody someone somebody nobody anyone anybody nothing something
    anything everything whoever isn't aren't wasn't weren't don't doesn't didn't can't cannot won't never
    always sometimes most many more at least very among amongst after before because since though although
    however unless except once again next finally meanwhile later soon still yet well oh please let let's
    suppose assume according today yesterday tomorrow whereas otherwise thus therefore hence given half
    precisely fewer less"""
    )
)
TITLES = _set(
    """mr mrs ms mx miss dr doctor prof professor sir dame lady lord madam madame master king queen prince
    princess duke duchess count countess baron baroness captain capt colonel col major general sergeant sgt
    lieutenant lt admiral inspector detective constable officer judge father mother brother sister aunt
    auntie uncle grandma grandpa granny cousin reverend rev saint st mayor chef nurse farmer friar squire
    agent coach old young little"""
)
MALE = _set("he him his mr sir lord king prince duke baron father brother uncle grandpa friar man boy")
FEMALE = _set(
    "she her mrs ms miss dame lady madam queen princess duchess mother sister aunt granny woman girl"
)
# Whether these are men's names. They only ever make a pronoun doubtful: "Bob said she did it".
GIVEN_NAMES = dict.fromkeys(
    _set(
        """adam alan albert andrew arthur ben bill bob brian bruce carl charles colin dan daniel dave david
    doug ed edward eric frank fred gary george greg harry henry hugo ian ivan jack jacob james jim joe john
    kevin larry leo liam luke mark matt michael mike nick noah oliver omar oscar paul pete peter ralph richard
    rob robert ron simon steve ted thomas tim tom tony victor walter william"""
    ),
    True,
) | dict.fromkeys(
    _set(
        """alice amy ann anna anne barbara beth betty carol chloe clara claire daisy diana dora ella ellen
    emily emma eve fiona grace hannah helen irene isabel jane jenny jill judy julia karen kate laura lily
    linda lisa lucy maria mary mia molly nancy nina olivia peggy rachel rose ruth sally sara sarah sophie sue
    susan tina wendy zoe zoey"""
    ),
    False,
)
# Nouns for people that say nothing of their kind.
FOLK = _set(
    """people person persons folk folks inhabitant inhabitants islander islanders native natives resident
    residents local locals citizen citizens townspeople townsfolk townsperson stranger strangers character
    characters individual individuals player players suspect suspects man men woman women child children kid
    kids boy boys girl girls friend friends student students pupil pupils guest guests guard guards creature
    creatures beings member members speaker speakers traveller travellers traveler travelers animal animals
    robot robots villager villagers figures employees colleagues coworkers co-workers classmates participants
    population dwellers guys gentlemen ladies servants roommates flatmates housemates neighbours neighbors
    figure fellow fellows siblings brothers sisters cousins witnesses gentleman lady employee servant
    apprentices passengers passenger visitors visitor"""
)
SORTS = _set(
    "kind kinds type types sort sorts role roles tribe tribes class classes category categories groups"
    " clans clan variety varieties species faction factions"
)
SAYING = _inflected(
    """add admit affirm agree allege announce answer argue assert assure aver bark bellow blurt boast
    boom bray bleat buzz cackle call chatter chime chirp chuckle claim comment complain conclude confess
    confide contend continue coo counter croak cry declare drawl exclaim explain express gasp giggle groan
    growl grumble grunt hiss holler honk hoot howl huff inform insist interject interrupt laugh maintain
    meow mention moan mumble murmur mutter note object observe offer pipe plead proclaim pronounce protest
    purr quack rasp remark repeat reply report respond retort reveal roar rumble scoff scream screech
    shout shriek sigh snap snarl sneer sniff snort sob splutter squawk squeak squeal stammer state testify
    thunder twitter volunteer wail warn wheeze whimper whine whisper yell yawn beep intone quip chirrup
    trill caw cluck oink vouch stress emphasise emphasize attest depose concede acknowledge reckon""",
    "say says said tells told swears swore speaks spoke writes wrote sings sang begins began",
) - {"agrees", "agreed"}
# What someone may do without saying anything by it.
GESTURES = _inflected(
    """adjust appear approach arrive bake beam blink blush bow brush carry chew clean clear clutch
    cough cross dance dust enter fidget fiddle fish fold follow frown gather gaze glance glare greet grin
    hesitate hop hum introduce join jump knit lean lick lift limp listen live look lounge lower march move
    munch nibble pace pause peer perch pick play polish pour puff pull push rest return roll rub scowl
    scratch shift shiver shrug shuffle sip smile smirk smoke smooth stamp stare step stir stop straighten
    stretch stroke stroll study sweep swish tap tremble tug turn twirl twitch wag waddle wait walk wander
    warm watch wave whistle wipe work wrinkle yawn laugh sigh chuckle giggle sniff flap ruffle flick guard
    block mend emerge bristle fall fell crouch dash doze drum fan hurry hover leap mop nudge perk ponder
    reach relax sail scurry settle skip sleep slither slump sneeze snore stride stumble swing tilt toss
    trot twist wiggle wring land flutter gulp huddle line scamper cower peep peek light fill open close
    check examine inspect swim hide climb crawl float hobble ride trudge spit spat dab""",
    """sit sits sat sitting seated stand stands stood standing come comes came coming rise rises rose wear
    wears wore wearing hold holds held holding eat eats ate eating drink drinks drank drinking put puts set
    sets laid lit went go goes draws drew swept leant knelt kneels flew flies ran runs gather live arrive wait
    approach appear play""",
    ("s", "ed", "ing"),
)
# What may take a side, or place someone, though it is worded like a gesture.
STANCES = _inflected(
    """back belong betray break change concur consent count defend dissent echo endorse expose finger
    hand incriminate name object own point protect protest qualify recant repeat resemble reveal second
    share side signal support transform agree admit confess cover fake fool frame hide invent make plant
    pocket prove swear trick""",
    "head heads thumb thumbs story mind colours colors",
)
# What one may do with words without asserting them.
UNSAID = _inflected(
    """ask challenge consider contest daydream dismiss doubt dream echo erase fear guess hear hope
    imagine inquire mimic mock muse overhear ponder query question quote read reject remember recall
    suppose suspect tease think wish wonder refuse decline withhold omit forget intend plan want""",
)
LOOKS = _set(
    """tall short old young elderly stout thin small big little large tiny pale nervous tired sleepy hungry
    angry cheerful grumpy shy calm busy bearded bald handsome oldest eldest youngest tallest shortest
    smallest offended indignant furious puzzled surprised bored upset"""
)
MEETING = _set(
    """meet meets met meeting encounter encounters encountered encountering approached greeted stopped
    find finds found see sees saw seen spot spotted visit visits visited hear hears heard come comes came
    run runs ran bump bumped consider question questions questioned interview interviews interviewed
    interrogates interrogated arrested suspected named called names namely labelled labeled introduced
    rounded summoned caught brought gathered lined marched asks asked investigates investigating
    identified narrowed"""
)
PLACES = _set(
    "island isle land village town city country kingdom realm valley planet forest world place home"
)
# With these, the common words and phrases of place, a sentence only sets the stage.
STAGE = (
    FOLK
    | SORTS
    | MEETING
    | GESTURES
    | PLACES
    | _set(
        """inhabited populated exist exists belongs belong divided consists made special certain remote
    distant far faraway strange mysterious small little recall remember know knows known note imagine usual
    classic standard rules rule following follows puzzle question problem riddle game statement statements
    group time day evening morning afternoon night last ago long course distinct different respectively order
    entirely solely exclusively famous single involved present possible goes like such s contains contain
    comprises holds along"""
    )
)
LABELS = _set(
    """question questions puzzle problem exercise riddle clue clues fact facts statement statements hint hints
    given information please answer answers solution reasoning conclusion explanation instruction instructions
    task example examples input output response system user assistant human note notes rule rules setup
    background context scenario story format final worked solved sample your turn new the edit update title
    part homework challenge testimony prompt goal constraints premise now correct expected suspects people
    characters players cast setting description objective details evidence options choices name date
    transcript dialogue conversation log claims source review section chapter practice lesson quiz case
    mystery crime situation overview intro introduction summary assumptions premises data query topic bonus
    extra exam test sheet worksheet level round constraint condition conditions model difficulty guidelines
    directions requirements steps house tip reminder"""
)

# A sentence with one of these may bear on who is honest or guilty, whatever else it says.
HONESTY = _set(
    """truth truths truthful truthfully truthfulness untruth untruthful true truly untrue false falsely
    falsehood falsehoods lie lies lied lying liar liars honest honestly honesty dishonest dishonesty
    dishonestly trust trusts trusted trustworthy untrustworthy distrust deceive deceives deceived deceit
    deceitful deceiver deceptive deception fib fibs fibbed fibbing fibber fibbers mendacious veracious
    sincere sincerely insincere candid reliable unreliable rely credible bluff bluffs bluffing bluffed
    mislead misleads misleading misled fabricates fabricated perjury prevaricates dissembles duplicitous
    pretend pretends pretending pretended mistaken inaccurate fraud frauds phony impostor impostors imposter
    imposters cheat cheats trickster tricksters believe believed believable agree agrees agreed agreeing
    agreement disagree disagrees disagreed contradict contradicts contradicted confirm confirms confirmed
    vouch vouches vouched accuse accuses accused deny denies denied refutes disputes nonsense porkies knight
    knights knave knaves guilty guilt innocent innocence alibi alibis confess confesses confessed confession
    blame blames blamed accomplice accomplices culprit culprits wrong wrongly incorrect differ differs nod
    nods nodded nodding"""
)
# With one of these, the rules, the cast or someone's words may not be what they seem.
TWISTS = _set(
    """opposite opposites reverse reversed reverses reversal swap swaps swapped switch switches
    switched invert inverted inverts flip flips flipped backwards backward upside topsy-turvy versa
    likewise ditto contrary except exception exceptions unless however instead otherwise curse cursed
    spell bewitched enchantment potion serum hypnotised hypnotized drunk insane sane mad spy spies normals
    joker jokers alternate alternates alternating alternator alternators vampire vampires werewolf
    werewolves outsider outsiders foreigner foreigners tourist tourists neither exclusive xor joke joked
    joking jokingly jest kidding sarcastic sarcastically sarcasm ironic ironically wink winks winked
    winking fingers retract retracts retracted withdraws withdrew misheard misquoted ignore disregard
    suspended exempt apply applies anymore disguise disguised mistranslated negate negates negated
    negating negation exchanged exchange traded transposed correction"""
)
# These count or compare, whatever they are said of.
AMOUNTS = _set(
    """majority minority outnumber outnumbers outnumbered pair twice fewer exactly equal equally same
    alike unlike identical similar likeness different differently former latter respectively neither
    either both twins twin solo helper helpers gang partner partners jointly"""
)
# These do so when they are said of people.
QUANTIFIERS = _set(
    """each every all some none most many few several half couple dozen more less least odd even other others
    another rest no any"""
)
ANYONE = _set("everyone everybody nobody no-one anyone anybody someone somebody whoever else")
EXCEPTIONS = _set("but only although though whereas if whenever provided")
SPEECH = _set(
    """say says said saying tell tells told speak speaks spoke spoken claim claims claimed statement
    statements word words mean means meant meaning answer answers answered reply replies replied testimony
    utter utters uttered rule rules law laws custom customs tongue tongues remark remarks sentence
    sentences assertion assertions dialect language"""
)
DENIALS = _set(
    "not never no nor n't isn't aren't wasn't weren't don't doesn't didn't cannot can't won't hardly"
)
TIMES = _set(
    """day days night nights noon midnight morning mornings evening evenings afternoon dusk dawn dark
    daylight sunrise sunset moon today yesterday tomorrow weekend weekends weekdays holiday holidays winter
    summer spring autumn monday tuesday wednesday thursday friday saturday sunday mondays tuesdays
    wednesdays thursdays fridays saturdays sundays when while until during usually often mostly rarely
    seldom sometimes normally generally formerly used"""
)
# What a number may count without counting people.
MEASURES = _set(
    """o'clock am pm minute minutes hour hours day days night nights week weeks month months year
    years century centuries mile miles kilometres kilometers steps paces morning evening afternoon summer
    winter spring autumn points marks words sentences lines door doors road roads path paths gate gates
    bridge bridges candle candles lantern lanterns tree trees boat boats chairs cups windows towers hills
    rivers islands coins stars"""
)
WEATHER = _set(
    """rain rains raining rained rainy pours pouring poured drizzle drizzling downpour storm stormy wet dry
    snow snows snowing sun sunny sunshine shining cloud clouds cloudy cloudless sky weather umbrella puddles
    fog foggy wind windy cold warm hot"""
)

# The words of instructions, and of those who post a puzzle and ask for help.
ABOUT_THE_TASK = _set(
    """puzzle puzzles riddle riddles teaser brainteaser brain-teaser problem problems question questions
    exercise task homework assignment quiz exam interview textbook book magazine newspaper forum post thread
    lecture lecturer course answer answers answered answering solution solutions solve solves solved solving
    solver reasoning reason reasoner logic logical logically logician deduce deduction deductions deductive
    infer inference conclusion conclusions conclude explain explanation explanations justify justification
    prove proof step steps step-by-step think thinks thinking thought thoughts response respond reply output
    format formatted formatting json xml yaml markdown tags tag table assistant user help helps helpful hint
    hints thanks thank thx cheers appreciated appreciate stuck stumped confused bugging enjoy luck fun
    spoilers spoiler ideas idea hi hello hey sorry please instructions instruction example examples marks
    points credit work working identity identities analyze analyse analysis case cases concise brief briefly
    carefully yes guess clues pointers embarrassed blanked lol feedback typo typos logic-puzzle scenario
    sudoku worksheet correct apologies posted chestnut sample argument misprint commentary sanity method
    approach trick enough ambiguous difficulty hw math maths discrete solvable unsolvable app tia eli5
    googling poser conundrum entry entries circles"""
)
IN_THE_TASK = (
    ABOUT_THE_TASK
    | SORTS
    | FOLK
    | _set(
        """give gives given gave giving provide provides provided write wrote written put place end ends
    ending start starts begin finish keep kept include including use using show showing read take make sure
    check verify state stating list listing return print present follow following follows reach reached ask
    asks asked asking consider determine decide identify find found figure out try tried trying get got
    getting go going went come came comes heard hear saw see seen know need needs want like love hope
    wondering wonder understand seem seems argued argue driving drives crazy nuts mind head line lines
    sentence sentences word words text object key keys value values name names letter letters comma commas
    separated separate enclosed enclose wrap wrapped box boxed bold bolded lowercase uppercase alphabetical
    order form style template structure final last first second single short long clear clearly careful
    precise rigorous expert good great nice easy hard tricky simple quick little old new classic favourite
    favorite best full complete valid extra additional further process set statements statement information
    below based respectively i e g etc time times ages hours days week weekend morning night evening lunch
    dinner office game class school teacher professor colleague son daughter dad mum mom ever advance way lot
    bit really much far thing things possible possibilities assumption assumptions consistent consistency
    contradiction contradictions unique uniquely determined unknown appear appears appearance introduced
    mentioned mention exact model ai system prompt required scratch partial submit due done stop anywhere
    circles lost myself skip omit avoid plain english mapping map field fields entry per shown shows together
    systematically thoroughly double-check work works worked quicker faster easier simpler better smarter
    shortcut pin whole writing brute force general medium moderate beginner advanced intermediate agent
    briefly something video variant written result results numbered tools convinced apparently goes harder
    easier endgame escape room team variant works turn page next actually even enough miss missed supposed
    lucky broken sanity wins send week's down own fixed edited welcome missing separate separately club i'm
    what's here's that's it's there's didn't couldn't several made"""
    )
)
ORDERS = _set(
    """try set add report ask test complete count evaluate talk discuss read finish end begin start list write
    restate examine colour color draw circle show check think keep include avoid format skip present use put
    respond reply wrap verify translate formalise formalize rewrite post give provide return output print
    answer"""
)
REQUESTS = _set(
    """determine determined decided analyze analyse read find work figure identify decide deduce infer
    tell say state classify name know discover guess establish indicate list give conclude label solve
    catch unmask spot output answer respond reply return print report provide write use help explain sort
    assign put end finish format circle pick choose translate point"""
)
# What the web-of-lies sets say of people, to no purpose.
CHARACTER = LOOKS | _set(
    """friendly smart clever nice kind good responsible punctual loyal funny polite generous happy sad rich
    poor strong principles habits conscience hardworking helpful popular patient brave lazy"""
)
# Deeds, each with the words for those who do them.
TRADES = (
    _set("steal take rob burgle thief robber burglar pickpocket"),
    _set("kill murder poison shoot stab strangle murderer murderess killer assassin poisoner"),
)
DOERS = _set(
    """culprit perpetrator offender criminal wrongdoer thief robber burglar pickpocket murderer murderess
    killer assassin poisoner vandal arsonist forger saboteur prankster"""
)
# These open a sentence without being a name.
OPENERS = _set(
    """perhaps maybe indeed moreover furthermore besides nevertheless nonetheless anyway afterwards
    last lastly first second third tonight supposing assuming say imagine remember recall note legend
    tradition rumour rumor hmm ah alas actually seldom often almost even hint warning important reminder
    context whodunit count compute calculate"""
)
KNOWN = frozenset().union(
    *(COMMON, STAGE, LABELS, OPENERS, HONESTY, TWISTS, AMOUNTS, QUANTIFIERS, ANYONE, EXCEPTIONS, SPEECH),
    *(
        SAYING,
        IN_THE_TASK,
        ORDERS,
        REQUESTS,
        DENIALS,
        DOERS,
        TITLES,
        "right silent quiet telling during until usually mostly".split(),
    ),
)
HEDGES = _set(
    "perhaps maybe possibly probably allegedly supposedly reportedly apparently almost nearly hardly"
    " seldom rarely"
)

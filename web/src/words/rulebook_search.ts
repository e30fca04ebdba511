/** Words that the rulebook's search needs in order to understand a player's question. */

export const rulebookSearchWords = {
  /** Words that say nothing about the subject of a question. */
  ignored:
    `a about an and any are as at be by can cannot cant could do does doesnt dont for from get how
    i if in is isnt it its me mean means my not of on or should so that the their them there this to use
    was what whats when where which who why will with wont you your`.split(/\s+/),
  /** Like `synonyms`, for words that are replaced only when they are the whole question. */
  topics: {
    clash: ["attack", "attack enemy", "attack unit"],
    "giving ground": ["retreat"],
    "building queue": ["build", "build unit", "make unit", "new unit"],
  } as Record<string, string[]>,
  /** For each of the game's own words or phrases, what a player might type for it. */
  synonyms: {
    "take city": ["siege", "besiege", "conquer", "conquer city", "storm"],
    combat: ["fight"],
    city: ["town", "settlement"],
    repair: ["heal", "health", "hit points", "hp"],
    sight: ["fog", "fog of war", "vision", "visibility", "line of sight"],
    armour: ["tank", "armor"],
    aircraft: ["plane", "aeroplane", "airplane", "air force"],
    ship: ["boat", "navy", "naval"],
    works: ["money", "gold", "income", "resources", "currency"],
    build: ["produce", "production", "buy", "train", "construct"],
    revolt: ["rebel", "rebellion", "uprising", "riot"],
    unrest: ["happiness", "unhappy"],
    disorder: ["morale"],
    grade: ["experience", "xp", "promotion", "level up"],
    "dug in": ["fortify", "entrench", "dig in"],
    rank: ["difficulty", "easy", "harder", "easier"],
    friends: ["multiplayer", "hotseat", "hot seat", "two players", "pvp"],
    keyboard: ["shortcut", "hotkey", "keyboard shortcut", "key bindings"],
    "saved games": ["save game", "load game", "autosave"],
    concede: ["resign", "give up", "quit", "forfeit"],
    "zone of control": ["zoc"],
    join: ["merge", "combine"],
    disband: ["delete unit"],
    undo: ["take back", "cancel order"],
    isolated: ["starve", "units starve", "cut off"],
    supply: ["food", "logistics", "fuel"],
    defence: ["defense"],
    colour: ["color"],
    sound: ["mute", "volume", "music"],
    theme: ["dark mode"],
  } as Record<string, string[]>,
};

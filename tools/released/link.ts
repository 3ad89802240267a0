/** The stock games that `"link": true` brings with the cable, and that `--open` runs on two handhelds. */
export const LINK_GAMES = ["duel"]

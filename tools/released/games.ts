/** The stock games of version 1.0. A project from then may have a folder with the name of any other. */
export const RELEASED_GAMES = ["2048", "comet", "snake", "tail-bite"]

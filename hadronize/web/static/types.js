// What Python sends. Only the type checker reads this. Each board's script has the type of its own picture.

/** @typedef {string | [words: string, role: string][]} Rich */
/** @typedef {{seat: number, name: string, here: boolean}} Seat */
/** @typedef {{kind: string}} Picture */
/** @typedef {{kind: string, seconds: number, board: Picture, event: any}} Beat */
/** @typedef {{seat: number, name: string, text: Rich, move: number | null, key: string}} Card */
/** @typedef {{lead: Rich, text: Rich, options: {move: number, label: Rich, text: Rich}[]}} Question */
/** @typedef {{place: string, seat: number, score: number, unit: string}} Place */
/** @typedef {{headline: string, happy: boolean, lines: Rich[], places: Place[], notes: Rich[]}} Ending */

/**
 * @typedef {object} Scene
 * @property {"scene"} type
 * @property {string} id The game's.
 * @property {number} [scene] Its own number, in a game on this machine.
 * @property {string} title
 * @property {string[]} facts
 * @property {number} turn
 * @property {number} decision
 * @property {Seat[]} seats In the order that they are shown.
 * @property {number | null} seat The one that is to decide.
 * @property {number[]} moves Empty unless that seat is played here.
 * @property {Record<string, number>} keys
 * @property {string[]} commands
 * @property {Picture} board
 * @property {boolean} played Whether it follows from a decision. If not, it is how things stand.
 * @property {Beat[]} beats
 * @property {Rich[]} told
 * @property {{turn: number, lines: Rich[]}[]} log
 * @property {Card[] | null} cards
 * @property {Rich[]} zones
 * @property {Question | null} question
 * @property {Ending | null} ending
 */

/** @typedef {{type: "rules", game: string, title: string, intro: string[], lines: Rich[]}} Rules */
/** @typedef {{type: "company", players: {name: string, status: string}[], spectators: number}} Company */

/** @typedef {{key: string, about: string, default: number | string, least?: number, most?: number, words?: string[]}} Setting */
/** @typedef {{name: string, kind: string}} Player */
/**
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {number} least
 * @property {number} most
 * @property {{kind: string, label: string}[]} kinds
 * @property {string} bot
 * @property {Setting[]} settings
 * @property {{name: string, about: string, settings: Setting[]}[]} mods
 */
/** @typedef {{game: string, players: Player[], settings: Record<string, string | number>, mods: string[]}} Answers */
/** @typedef {{type: "home", games: Offer[], names: string[], last: Answers | null, saves: {name: string, table: string, progress: string}[]}} Home */

/** @typedef {{chances: number[], lines: Rich[], parts: Record<string, number>, mistakes: {played: number, line: Rich}[]}} Account */
/** @typedef {{type: "review", verdict: Rich, turns: number, seats: Seat[], players: Account[], note: string}} Summary */
/** @typedef {{type: "position", played: number, board: Picture, lines: Rich[]}} Position */

/**
 * @typedef {Scene | Rules | Company | Home | Summary | Position
 *   | {type: "welcome", local?: boolean}
 *   | {type: "refused", reason: string, message: string}
 *   | {type: "notice" | "error", text: string}
 *   | {type: "share", lines: string[]}
 *   | {type: "rejected" | "bye" | "pong"}} Message
 */
/** @typedef {(message: object) => void} Send */

/**
 * A game's drawing. Whatever has `data-move` can be chosen, and `data-drag` can be dragged onto it.
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(picture: any) => void} draw
 * @property {(move: number | null) => void} preview
 * @property {(beat: Beat, ms: number) => void} animate Called once the beat's picture is drawn.
 */

export {};

// What Python sends. A test has the type checker hold real messages to these types.
// Each board's script has the type of its own picture.

/** @typedef {string | [words: string, role: string][]} Rich */
/** @typedef {{seat: number, name: string, here: boolean}} Seat */
/** @typedef {{kind: string, [part: string]: any}} Picture */
/** @typedef {{kind: string, seconds: number, board: Picture, event: any, [part: string]: any}} Beat */
/** @typedef {{name: string, label: string, key: string, why_not: string}} Command */

/** @typedef {{type: "bars", bars: {type: "bar", label: string, share: number, figure: string}[], signed: boolean}} Bars */
/**
 * @typedef {object} Chart
 * @property {"chart"} type
 * @property {Rich} heading
 * @property {{type: "curve", values: number[], role: string}[]} curves
 * @property {[low: number, high: number]} span
 * @property {number | null} guide
 * @property {boolean} percent
 * @property {[index: number, mark: Rich][]} marks
 * @property {[index: number, label: string][]} ticks
 * @property {string} axis
 */
/** @typedef {{type: "grid", rows: Rich[][]}} Grid Its first row and its first column are headings. */
/** @typedef {Rich | Chart | Bars | Grid} Block */

/** @typedef {{bookmark: string, turn: number | null}} Whereabouts What Python needs to come back to a scene. */

/** @typedef {{key: string, back: boolean, place: Whereabouts}} General */
/** @typedef {General & {question: string, lead: Rich[], problem: string}} Asked */
/** @typedef {{type: "choice", label: string, detail: string, why_not: string, key: string, group: string}} Choice */
/** @typedef {Asked & {type: "menu", choices: Choice[], default: number, several: boolean, preview: null, tiles: Tile[], route: Stop[], foot: Rich}} Menu */
/** @typedef {{type: "tile", title: string, lines: Rich[], hue: number, symbol: string, picture: string, foot: string}} Tile Its picture is a path. */
/** @typedef {{type: "stop", label: string, state: string, is_boss: boolean, losses: number}} Stop */
/** @typedef {Asked & {type: "field", default: string, typed: string, file: boolean}} Field */
/** @typedef {General & {type: "document", title: string, blocks: Block[]}} Document */

/** @typedef {{name: string, hue: number, symbol: string}} CardTag */
/** @typedef {CardTag & {id: string, text: Rich, kind: string, lasting: boolean, path: string}} Face */
/** @typedef {{face: Face, seat: number, own: boolean, move: number | null, key: string}} Card */
/** @typedef {{seat: number | null, column: number | null}} Spot A player's place, a column, or where they meet. */
/** @typedef {{move: number, label: Rich, face: Face | null, spot: Spot | null, outcome: Rich}} Answer */
/** @typedef {{pieces: {column: number, name: string}[], sides: number[], moves: Record<string, number>}} Split A key of `moves` is the second pile's columns, joined. */
/** @typedef {{lead: Rich, text: Rich, offer: boolean, options: Answer[], split: Split | null}} Question */
/** @typedef {{place: string, seat: number, score: number, unit: string}} Place */
/**
 * @typedef {object} Ending
 * @property {string} headline
 * @property {boolean} happy
 * @property {Rich[]} lines
 * @property {Place[]} places
 * @property {Rich[]} notes
 * @property {string[]} shared The daily game's result, to pass on.
 * @property {Block[]} compared A challenge's two results.
 * @property {Rich[]} links
 */

/**
 * What every scene with a board has.
 * @typedef {object} AtBoard
 * @property {string} key
 * @property {Seat[]} seats In the order that they are shown.
 * @property {Picture} board
 * @property {number[]} moves The moves that can be chosen here.
 * @property {Record<string, number>} keys
 * @property {Command[]} commands
 * @property {number | null} seat The seat that is to decide.
 * @property {Card[] | null} cards
 * @property {Rich[]} zones
 * @property {Question | null} question
 */

/**
 * @typedef {object} AtTable
 * @property {"table"} type
 * @property {string} id The game's id.
 * @property {string} title
 * @property {string} exercise Its title, if this is a lesson or a puzzle.
 * @property {string[]} facts
 * @property {string} status
 * @property {number} turn
 * @property {number} decision
 * @property {Rich} who Who is to decide, in words.
 * @property {Beat[]} beats The animation of the decision that has just been played.
 * @property {Rich[]} news That decision in words.
 * @property {boolean} curtain Whether the next player must say that nobody else is looking.
 * @property {Rich[]} told An exercise's words, or a hint.
 * @property {Rich[]} reply The answer to what the viewer has just done.
 * @property {{turn: number, lines: Rich[]}[]} log
 * @property {Ending | null} ending
 * @property {boolean} only_bots Whether nobody here will move again.
 * @property {Whereabouts} [place] A guest has none.
 */
/** @typedef {AtBoard & AtTable} TableScene */

/** @typedef {{type: "seatreview", seat: number, accuracy: number | null, lines: Rich[], parts: Bars, chart: Chart, mistakes: [played: number, line: Rich][]}} SeatReview */
/** @typedef {General & AtBoard & {type: "review", verdict: Rich, note: string, summary: SeatReview | null, decisions: number, played: number, where: string, progress: string, lines: Rich[], links: Rich[]}} ReviewScene */

/** @typedef {{type: "rules", game: string, title: string, intro: string[], lines: Rich[], topics: string[], house_rules: Rich[], teach: boolean}} Rules */
/**
 * @typedef {object} Room
 * @property {"room"} type
 * @property {string} title The game's title.
 * @property {string} facts
 * @property {{name: string, note: string}[]} seats
 * @property {string[]} held The guests for whom a bot plays.
 * @property {string} status What the lobby waits for.
 * @property {boolean} has_table Whether this page is shown a game, and not the lobby.
 * @property {string} you A spectator has no name.
 * @property {string} link
 * @property {boolean} is_owner
 */

/**
 * @typedef {TableScene | ReviewScene | Menu | Field | Document | Rules | Room
 *   | {type: "clock", seconds: number | null}
 *   | {type: "welcome", local?: boolean}
 *   | {type: "refused", reason: string, message: string}
 *   | {type: "notice", text: string}
 *   | {type: "download", name: string, text: string}
 *   | {type: "settings" | "rejected" | "bye" | "pong"}} Message
 */
/** @typedef {{send: (message: object) => void}} Link */

/**
 * A game's drawing. Whatever has `data-move` can be chosen, and `data-drag` can be dragged onto it.
 * One that has `data-number` is picked by typing that, and keeps the cursor once it is filled.
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(picture: any) => void} draw
 * @property {(move: number | null) => void} preview
 * @property {(beat: Beat, ms: number) => void} animate Called once the beat's picture is drawn.
 * @property {(answers: Answer[]) => void} [point] Let these answers be chosen at their spots, until the next `draw`.
 * @property {(move: number | null) => void} [mark] Show the spot of that answer.
 * @property {(key: string) => boolean} [press] Whether it has taken the key, while a move is being chosen.
 * @property {(move: number) => number} [adapt] The move that a key's move stands for now.
 */

export {};

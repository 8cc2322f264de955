// The shapes of `shows/lecture_types.py`. No code.

/** @import { Box, Run, Show, Sweep, Worked } from "../core/types.js" */

/**
 * @typedef {object} Extras
 * @property {{X: Float64Array, y: Float64Array}} [fresh]
 * @property {number[]} [marked] Lines of `update` that the scene points out.
 */
/** @typedef {Run & Extras} SceneRun */

/**
 * @typedef {object} Picture
 * @property {SceneRun[]} runs
 * @property {string[]} links None where the points are too many for a link.
 * @property {Sweep} [sweep]
 * @property {string} [race]
 * @property {{weights: Float64Array, margin: number | null, cost: number} | null} [reference]
 * @property {Worked} [table]
 * @property {number[]} [flipped]
 * @property {Record<string, string>} [dials] What could go on a slider, with its label.
 */

/**
 * What one press shows.
 * @typedef {object} Beat
 * @property {number} beat Of the script; a question makes two presses of one.
 * @property {number} picture
 * @property {string[]} panels
 * @property {string[] | null} layers
 * @property {Box | null} zoom
 * @property {number[]} turn
 * @property {number | null} build How many of an argument's parts are drawn; null for all.
 * @property {number | null} stop Where the script puts the slider.
 * @property {string[]} stats
 * @property {string} word
 * @property {string} formula
 * @property {string} image
 * @property {string} alt
 * @property {string} say
 * @property {number} step
 * @property {number} phase
 * @property {number} play Seconds over which to play up to the step.
 * @property {string[]} choices
 * @property {number} [answer] Negative where none is marked as right.
 */

/**
 * Text, a formula, or a tag around further pieces.
 * @typedef {object} Piece
 * @property {string} [text]
 * @property {{latex: string, svg: string, width: number, height: number, depth: number}} [formula]
 * @property {string} [tag]
 * @property {Record<string, string>} [set]
 * @property {Piece[]} [inside]
 */

/**
 * @typedef {object} Scene
 * @property {string} id
 * @property {string} chapter
 * @property {string} pages
 * @property {number} minutes Planned for it; 0 where the deck has no plan.
 * @property {string} headline
 * @property {string} notes
 * @property {string} correction
 * @property {string[][]} words
 * @property {string} sample
 * @property {{text: string, marked?: boolean, link?: string}[][]} table
 * @property {string[]} listing
 * @property {Picture[]} pictures
 * @property {Beat[]} beats
 * @property {{name: string, id: string}[]} images
 * @property {{text: string, kind: string, pieces: Piece[]}[]} typeset Those texts that have marks.
 * @property {string[]} problems
 * @property {string[]} remarks What a reader assumed about a data file.
 */

/** @typedef {{id: string, key: string, headline: string, chapter: string}} Entry */
/** @typedef {{title: string, credit: string, guided: boolean, problem: string, hidesNotes: boolean, entries: Entry[]}} Outline */
/** @typedef {{name: string, watched: boolean, outline?: Outline}} Origin */
/** @typedef {{kept: Record<string, any>, bundled: string[], limits: Record<string, number>}} Editing */

/**
 * @typedef {object} Deck
 * @property {Scene[]} scenes With an `origin`, only those that came at once.
 * @property {Record<string, string>} images The `data:` addresses of those scenes' images, by id.
 * @property {string} title
 * @property {string} credit
 * @property {boolean} guided
 * @property {Origin} [origin]
 * @property {Editing} [editing]
 * @property {{scene: string, beat: number}} [opening]
 */
/** @typedef {Show & Deck} LectureShow */

export {};

// The shapes of `shows/types.py`. No code.

/** @typedef {Float64Array & {shape: number[]}} Table Row-major, with one row for each step. */
/** @typedef {[number, number]} Point */
/** @typedef {Record<string, string>} Palette */

/**
 * @typedef {object} Band
 * @property {"target" | "confidence" | "relative" | "gap" | "dual" | "fit"} kind
 * @property {number} negative
 * @property {number} positive
 * @property {number} power
 * @property {number | null} cap
 * @property {boolean} drawn
 */

/**
 * @typedef {object} Workings
 * @property {{topic: string, text: string, when: "always" | "moves" | "stays"}[]} lines
 * @property {Record<string, Table>} values
 * @property {Record<string, Table>} constants
 * @property {string[]} source
 * @property {number[][]} paths
 * @property {Int32Array} pathOfStep
 */

/**
 * @typedef {object} Samples
 * @property {Float64Array} X The features of each point in turn.
 * @property {Float64Array} y −1 or +1; with more than two classes, 0 … K − 1.
 */

/**
 * @typedef {object} Points
 * @property {Float64Array} X
 * @property {Float64Array} y
 * @property {string[]} axes The name of each feature.
 * @property {string[]} classes The name of each class; two may have empty ones.
 * @property {string[]} labels What the arithmetic calls each class.
 * @property {Samples | null} heldOut Those that a split keeps from training.
 */

/**
 * @typedef {object} Lift
 * @property {string} name
 * @property {Table} terms For each new feature, its coefficients of x₁, x₂, x₁², x₁x₂ and x₂².
 * @property {Float64Array} X The plane that the points rose from.
 * @property {Float64Array | null} unseen The same of a split's held-out points.
 * @property {string[]} axes
 */

/** @typedef {{radius: number, gap: number | null, u: Float64Array | null}} Premises */
/** @typedef {{truth: Table | null, hindsight: Float64Array | null, window: number}} Stream */
/** @typedef {{curveSteps: Int32Array, curves: Record<string, Float64Array>}} Measured */

/**
 * Text i has `values` of the words `features`, from `starts[i]` to `starts[i + 1]`.
 * @typedef {object} Texts
 * @property {Uint8Array} texts A list, as JSON.
 * @property {Float64Array} y
 * @property {Int32Array} starts
 * @property {Int32Array} features
 * @property {Float32Array} values
 */

/**
 * `learners/sparse_trace.py` explains the arrays.
 * @typedef {object} RunWords
 * @property {string} tokens
 * @property {Uint8Array} vocabulary A list, as JSON.
 * @property {Texts} training
 * @property {Texts | null} heldOut
 * @property {Float64Array | null} start
 * @property {Float64Array} changes
 * @property {Float64Array | null} variances
 * @property {Float64Array} biases
 * @property {string} fade
 * @property {Float64Array | null} clock
 */

/**
 * One recorded run. `learners/trace.py` and `learners/curves.py` explain the arrays.
 * @typedef {object} Run
 * @property {string} name
 * @property {string} settings
 * @property {Record<string, string>} effects
 * @property {Record<string, string>} symbols What the symbols of its parameters mean.
 * @property {string} stepLabel
 * @property {boolean} online Whether a step is one sample. Otherwise it is a pair, or a whole pass.
 * @property {boolean} solver
 * @property {boolean} multiclass
 * @property {string} keeps What predicts, if not the weights that train: mean, pocket or votes.
 * @property {boolean} gaussian
 * @property {boolean} openEnded Whether the run chose its own length.
 * @property {Band} band
 * @property {{shape: string, l1: number, l2: number, penalise_bias: boolean}} loss
 * @property {boolean} bias
 * @property {boolean} learnsBias
 * @property {string} tie
 * @property {Points} points
 * @property {number} steps
 * @property {Int32Array & {shape: number[]}} touched
 * @property {Float64Array} totals
 * @property {Uint8Array} updated
 * @property {Uint8Array} mistakes By the weights that train.
 * @property {Uint8Array} wrongBefore Whether the model that predicts has a step's sample wrong before it.
 * @property {Uint8Array} wrongAfter The same after it.
 * @property {Table | null} sampleScores
 * @property {Float64Array | null} sampleLosses
 * @property {Table | null} weights
 * @property {Table | null} iterates
 * @property {Table | null} factors
 * @property {{kind: string, gamma: number, degree: number, coef0: number} | null} kernel
 * @property {Float64Array | null} biases
 * @property {Int32Array} curveSteps
 * @property {Record<string, Float64Array>} curves
 * @property {Int32Array | null} confusion K × K counts for each of `curveSteps`.
 * @property {string} status
 * @property {string} ending
 * @property {string} result The final model, in a sentence.
 * @property {string} resultLabel Its w and b, for the picture; empty if it has no one w.
 * @property {number | null} bound
 * @property {Premises | null} premises Of the convergence proof, where the rule has one.
 * @property {{rule: string, setting: number} | null} projecting Where its step is a projection.
 * @property {Lift | null} lift
 * @property {Stream | null} stream
 * @property {Workings | null} workings
 * @property {RunWords} [words] Of a run on texts, which has no weights beside these.
 * @property {number[]} [dragged] The row, from 0, that moves from run to run of a deck's slider.
 * @property {boolean} [finished] Shown at its last step throughout.
 * @property {number} [pace] Steps of the timeline for each of its own.
 * @property {boolean} [endsOnMove] A deck asks for its last step, and not for its result.
 * @property {Measured} [besideStream] A batch learner's curves, by the samples of a race on a stream.
 * @property {Run} [original] The same run before labels were flipped.
 */

/**
 * @typedef {object} Sweep
 * @property {string} label
 * @property {string} help
 * @property {string[]} stops The parameter's value for each run, as in a link.
 * @property {number} chosen
 * @property {string} key The parameter's key in a link.
 * @property {string} note Why the parameter changes nothing, or empty.
 */

/**
 * The step table, as it is read.
 * @typedef {object} Worked
 * @property {string[]} groups Each column's key.
 * @property {string[]} headings
 * @property {string[][]} rows
 * @property {string} result
 * @property {string} conditions
 */

/**
 * @typedef {object} Show
 * @property {string} layout
 * @property {Run[]} runs
 * @property {string} language
 * @property {Record<string, string>} text
 * @property {Record<string, Palette>} palettes
 * @property {string} [frame] Zoom is kept for as long as this stays the same.
 * @property {string} [page] The page of the app that it is on.
 * @property {{query: string, whole: boolean, run?: string}} [link]
 * @property {string} [picture] Where the server has its runs.
 * @property {boolean} [advised] Whether the page has words of its own that depend on these runs.
 * @property {boolean} [welcome] For a newcomer: it says what this is, and starts with little.
 * @property {string} [why] The argument to open, or "none". Obeyed when it changes.
 * @property {{step: number, id: string, asked?: boolean}} [seek] Obeyed once for each id.
 * @property {{weights: Float64Array, margin: number | null, cost: number} | null} [reference]
 * @property {Sweep} [sweep]
 * @property {string | null} [appraisal] How the run ends, cross-validated, in words.
 * @property {string} [setting] The data and the training, where no sidebar names them.
 * @property {{layers: Record<string, boolean>, camera: Box | null, turn?: number[], build?: number, move?: boolean}} [seen] How an export opens.
 * @property {number[]} [flipped] Rows, from 1. Where it is present and editable, a click flips one.
 * @property {boolean} [editable]
 * @property {boolean} [drawable] Whether the picture is one that points can be drawn on.
 * @property {boolean} [manyClasses] Whether a class may be added.
 * @property {boolean} [own] Whether the points are the user's own.
 * @property {string} [message] Why a blank plane has no run.
 * @property {Worked} [table]
 * @property {Record<string, boolean>} [layers] Layers that this show fixes as on or off.
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Box A centre and a size. */

export {};

// What Python sends. `make types` writes this file; the Python types have the comments.

/** @typedef {Float64Array & {shape: number[]}} Table Row-major, with one row for each step. */
/** @typedef {[number, number]} Point */
/** @typedef {Record<string, string>} Palette */

/**
 * @typedef {object} Reply
 * @property {string} page
 * @property {string} link
 * @property {Viewpoint} view
 * @property {string} language
 * @property {Record<string, string>} remember
 * @property {Piece[]} kept
 * @property {string[]} inUse
 * @property {Record<string, string>} choices
 * @property {string} question
 * @property {boolean} [isElsewhere]
 * @property {boolean} [hasSidebar]
 * @property {Control[]} [sidebar]
 * @property {Control[]} [main]
 * @property {Control} [dialog]
 * @property {Show} [show]
 * @property {boolean} [hasSameShow]
 */

/**
 * @typedef {object} Viewpoint
 * @property {number} [step]
 * @property {Record<string, boolean>} [layers]
 * @property {Box | null} [zoom]
 * @property {string[]} [panel]
 * @property {string} [why]
 * @property {number[]} [turn]
 * @property {boolean} [move]
 * @property {number} [cutoff]
 * @property {string} [counted]
 * @property {number[]} [ask]
 * @property {number} [build]
 * @property {string} [scene]
 * @property {number} [beat]
 */

/**
 * @typedef {object} Box
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 */

/**
 * @typedef {object} Piece
 * @property {string} kind
 * @property {string} content
 * @property {string} digest
 * @property {number} count
 * @property {boolean} isNew
 * @property {string} name
 * @property {string} [page]
 * @property {string} [link]
 */

/**
 * @typedef {object} Control
 * @property {string} [help]
 * @property {string} [look]
 * @property {string} [placeholder]
 * @property {boolean} [disabled]
 * @property {string} kind
 * @property {string} [id]
 * @property {string} [label]
 * @property {any} [value]
 * @property {Option[]} [options]
 * @property {string[]} [stops]
 * @property {Control[]} [controls]
 * @property {Order} [order]
 */

/**
 * @typedef {object} Option
 * @property {string} value
 * @property {string} label
 * @property {string} [about]
 * @property {string} [group]
 * @property {boolean} [isFurther]
 * @property {boolean} [disabled]
 */

/**
 * @typedef {object} Order
 * @property {string} kind
 * @property {string} ending
 * @property {boolean} [curves]
 */

/**
 * @typedef {object} Show
 * @property {string} [frame]
 * @property {Link} [link]
 * @property {boolean} [isPartial]
 * @property {boolean} [greets]
 * @property {boolean} [welcome]
 * @property {Reference | null} [reference]
 * @property {Sweep} [sweep]
 * @property {string | null} [appraisal]
 * @property {string} [setting]
 * @property {Viewpoint} [view]
 * @property {number[]} [flipped]
 * @property {boolean} [editable]
 * @property {boolean} [drawable]
 * @property {boolean} [manyClasses]
 * @property {boolean} [own]
 * @property {string} [message]
 * @property {Worked} [table]
 * @property {boolean} [isDataOnly]
 * @property {Record<string, boolean>} [layers]
 * @property {string} layout
 * @property {Run[]} runs
 * @property {string} language
 * @property {Record<string, string>} text
 * @property {Record<string, Record<string, string>>} palettes
 */

/**
 * @typedef {object} Link
 * @property {string} query
 * @property {boolean} whole
 * @property {string} [run]
 */

/**
 * @typedef {object} Reference
 * @property {Float64Array} weights
 * @property {number | null} margin
 * @property {number} cost
 */

/**
 * @typedef {object} Sweep
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {string[]} stops
 * @property {number} chosen
 * @property {string} note
 * @property {boolean} [isLog]
 * @property {Validation} [validation]
 */

/**
 * @typedef {object} Validation
 * @property {string} measure
 * @property {Float64Array} errors
 * @property {Float64Array} spreads
 */

/**
 * @typedef {object} Worked
 * @property {string[]} groups
 * @property {string[]} headings
 * @property {string[][]} rows
 * @property {string} result
 * @property {string} conditions
 */

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {string} settings
 * @property {Record<string, string>} effects
 * @property {Record<string, string>} symbols
 * @property {string} stepLabel
 * @property {boolean} online
 * @property {boolean} solver
 * @property {string} descends
 * @property {boolean} unbounded
 * @property {Units | null} units
 * @property {boolean} multiclass
 * @property {string} keeps
 * @property {boolean} gaussian
 * @property {boolean} openEnded
 * @property {Band} band
 * @property {Loss} loss
 * @property {boolean} bias
 * @property {boolean} learnsBias
 * @property {string} tie
 * @property {Points} points
 * @property {number} steps
 * @property {Int32Array & {shape: number[]}} touched
 * @property {Float64Array} totals
 * @property {Uint8Array} updated
 * @property {Uint8Array} mistakes
 * @property {Uint8Array} wrongBefore
 * @property {Uint8Array} wrongAfter
 * @property {Table | null} sampleScores
 * @property {Float64Array | null} sampleLosses
 * @property {Table | null} weights
 * @property {Table | null} iterates
 * @property {Table | null} factors
 * @property {Kernel | null} kernel
 * @property {Float64Array | null} biases
 * @property {Int32Array} curveSteps
 * @property {Record<string, Float64Array>} curves
 * @property {Int32Array | null} confusion
 * @property {string} status
 * @property {string} ending
 * @property {string} result
 * @property {string} resultLabel
 * @property {number | null} bound
 * @property {Premises | null} premises
 * @property {Projecting | null} projecting
 * @property {Lift | null} lift
 * @property {Stream | null} stream
 * @property {Workings | null} workings
 * @property {boolean} [finished]
 * @property {number} [pace]
 * @property {boolean} [endsOnMove]
 * @property {Measured} [besideStream]
 * @property {number[]} [dragged]
 * @property {RunEditing} [editing]
 * @property {Samples} [unseen]
 * @property {RunWords} [words]
 * @property {Run} [original]
 */

/**
 * @typedef {object} Units
 * @property {Float64Array} mean
 * @property {Float64Array} spread
 */

/**
 * @typedef {object} Band
 * @property {string} kind
 * @property {number} negative
 * @property {number} positive
 * @property {number} power
 * @property {number | null} cap
 * @property {boolean} drawn
 */

/**
 * @typedef {object} Loss
 * @property {"hinge" | "logistic" | "squared" | "rivals"} shape
 * @property {number} l1
 * @property {number} l2
 * @property {boolean} penalise_bias
 */

/**
 * @typedef {object} Points
 * @property {Float64Array} X
 * @property {Float64Array} y
 * @property {string[]} axes
 * @property {string[]} classes
 * @property {string[]} labels
 * @property {Samples | null} heldOut
 */

/**
 * @typedef {object} Samples
 * @property {Float64Array} X
 * @property {Float64Array} y
 */

/**
 * @typedef {object} Kernel
 * @property {string} kind
 * @property {number} gamma
 * @property {number} degree
 * @property {number} coef0
 */

/**
 * @typedef {object} Premises
 * @property {number} radius
 * @property {number | null} gap
 * @property {Float64Array | null} u
 */

/**
 * @typedef {object} Projecting
 * @property {string} rule
 * @property {string} size
 * @property {number} setting
 */

/**
 * @typedef {object} Lift
 * @property {string} name
 * @property {Table} terms
 * @property {Float64Array | null} shift
 * @property {Float64Array} X
 * @property {Float64Array | null} unseen
 * @property {string[]} axes
 */

/**
 * @typedef {object} Stream
 * @property {Table | null} truth
 * @property {Float64Array | null} hindsight
 * @property {number} window
 */

/**
 * @typedef {object} Workings
 * @property {Line[]} lines
 * @property {Record<string, Table>} values
 * @property {Record<string, Table>} constants
 * @property {string[]} source
 * @property {number[][]} paths
 * @property {Int32Array} pathOfStep
 */

/**
 * @typedef {object} Line
 * @property {string} topic
 * @property {string} text
 * @property {"always" | "moves" | "stays"} when
 */

/**
 * @typedef {object} Measured
 * @property {Int32Array} curveSteps
 * @property {Record<string, Float64Array>} curves
 */

/**
 * @typedef {object} RunEditing
 * @property {string} key
 * @property {string} head
 * @property {string} tail
 */

/**
 * @typedef {object} RunWords
 * @property {string} tokens
 * @property {Uint8Array} vocabulary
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
 * @typedef {object} Texts
 * @property {Uint8Array} texts
 * @property {Float64Array} y
 * @property {Int32Array} starts
 * @property {Int32Array} features
 * @property {Float32Array} values
 */

/**
 * @typedef {object} LectureShow
 * @property {string} [frame]
 * @property {Link} [link]
 * @property {boolean} [isPartial]
 * @property {boolean} [greets]
 * @property {boolean} [welcome]
 * @property {Reference | null} [reference]
 * @property {Sweep} [sweep]
 * @property {string | null} [appraisal]
 * @property {string} [setting]
 * @property {Viewpoint} [view]
 * @property {number[]} [flipped]
 * @property {boolean} [editable]
 * @property {boolean} [drawable]
 * @property {boolean} [manyClasses]
 * @property {boolean} [own]
 * @property {string} [message]
 * @property {Worked} [table]
 * @property {boolean} [isDataOnly]
 * @property {Record<string, boolean>} [layers]
 * @property {string} layout
 * @property {Run[]} runs
 * @property {string} language
 * @property {Record<string, string>} text
 * @property {Record<string, Record<string, string>>} palettes
 * @property {Slide[]} scenes
 * @property {Record<string, string>} images
 * @property {string} title
 * @property {string} credit
 * @property {boolean} guided
 * @property {Origin} [origin]
 * @property {Editing} [editing]
 */

/**
 * @typedef {object} Slide
 * @property {string} id
 * @property {string} chapter
 * @property {string} pages
 * @property {number} minutes
 * @property {string} headline
 * @property {string} notes
 * @property {string} correction
 * @property {string[][]} words
 * @property {string} sample
 * @property {TableCell[][]} table
 * @property {string[]} listing
 * @property {string} task
 * @property {Picture[]} pictures
 * @property {Press[]} beats
 * @property {NamedImage[]} images
 * @property {Typeset[]} typeset
 * @property {string[]} problems
 * @property {string[]} remarks
 */

/**
 * @typedef {object} TableCell
 * @property {string} text
 * @property {boolean} [marked]
 * @property {string} [link]
 */

/**
 * @typedef {object} Picture
 * @property {SceneRun[]} runs
 * @property {string[]} links
 * @property {Sweep} [sweep]
 * @property {string} [race]
 * @property {Reference | null} [reference]
 * @property {Worked} [table]
 * @property {number[]} [flipped]
 * @property {Record<string, string>} [dials]
 */

/**
 * @typedef {object} SceneRun
 * @property {string} name
 * @property {string} settings
 * @property {Record<string, string>} effects
 * @property {Record<string, string>} symbols
 * @property {string} stepLabel
 * @property {boolean} online
 * @property {boolean} solver
 * @property {string} descends
 * @property {boolean} unbounded
 * @property {Units | null} units
 * @property {boolean} multiclass
 * @property {string} keeps
 * @property {boolean} gaussian
 * @property {boolean} openEnded
 * @property {Band} band
 * @property {Loss} loss
 * @property {boolean} bias
 * @property {boolean} learnsBias
 * @property {string} tie
 * @property {Points} points
 * @property {number} steps
 * @property {Int32Array & {shape: number[]}} touched
 * @property {Float64Array} totals
 * @property {Uint8Array} updated
 * @property {Uint8Array} mistakes
 * @property {Uint8Array} wrongBefore
 * @property {Uint8Array} wrongAfter
 * @property {Table | null} sampleScores
 * @property {Float64Array | null} sampleLosses
 * @property {Table | null} weights
 * @property {Table | null} iterates
 * @property {Table | null} factors
 * @property {Kernel | null} kernel
 * @property {Float64Array | null} biases
 * @property {Int32Array} curveSteps
 * @property {Record<string, Float64Array>} curves
 * @property {Int32Array | null} confusion
 * @property {string} status
 * @property {string} ending
 * @property {string} result
 * @property {string} resultLabel
 * @property {number | null} bound
 * @property {Premises | null} premises
 * @property {Projecting | null} projecting
 * @property {Lift | null} lift
 * @property {Stream | null} stream
 * @property {Workings | null} workings
 * @property {boolean} [finished]
 * @property {number} [pace]
 * @property {boolean} [endsOnMove]
 * @property {Measured} [besideStream]
 * @property {number[]} [dragged]
 * @property {RunEditing} [editing]
 * @property {Samples} [unseen]
 * @property {RunWords} [words]
 * @property {Run} [original]
 * @property {Fresh} [fresh]
 * @property {number[]} [marked]
 */

/**
 * @typedef {object} Fresh
 * @property {Float64Array} X
 * @property {Float64Array} y
 */

/**
 * @typedef {object} Press
 * @property {number} beat
 * @property {number} picture
 * @property {string[]} panels
 * @property {string[] | null} layers
 * @property {Record<string, boolean>} switched
 * @property {Box | null} zoom
 * @property {number[]} turn
 * @property {number | null} build
 * @property {number | null} stop
 * @property {string[]} stats
 * @property {number} cutoff
 * @property {string} counted
 * @property {number[]} point
 * @property {string} word
 * @property {string} formula
 * @property {string} image
 * @property {string} alt
 * @property {string} say
 * @property {number} step
 * @property {number} phase
 * @property {number} play
 * @property {string[]} choices
 * @property {number} [answer]
 * @property {string} [asks]
 * @property {Gathering} [gathering]
 */

/**
 * @typedef {object} Gathering
 * @property {Float64Array} X
 * @property {Float64Array} y
 * @property {string[]} axes
 * @property {string[]} classes
 * @property {number[]} limits
 * @property {string} link
 */

/**
 * @typedef {object} NamedImage
 * @property {string} name
 * @property {string} id
 */

/**
 * @typedef {object} Typeset
 * @property {string} text
 * @property {string} kind
 * @property {Span[]} pieces
 */

/**
 * @typedef {object} Span
 * @property {string} [text]
 * @property {Formula} [formula]
 * @property {string} [tag]
 * @property {Record<string, string>} [set]
 * @property {Span[]} [inside]
 */

/**
 * @typedef {object} Formula
 * @property {string} latex
 * @property {string} svg
 * @property {number} width
 * @property {number} height
 * @property {number} depth
 */

/**
 * @typedef {object} Origin
 * @property {string} name
 * @property {boolean} watched
 * @property {Outline} [outline]
 */

/**
 * @typedef {object} Outline
 * @property {string} title
 * @property {string} credit
 * @property {boolean} guided
 * @property {string} problem
 * @property {boolean} hidesNotes
 * @property {Entry[]} entries
 */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} key
 * @property {string} headline
 * @property {string} chapter
 */

/**
 * @typedef {object} Editing
 * @property {Record<string, any>} kept
 * @property {string[]} bundled
 * @property {Record<string, number>} limits
 * @property {Record<string, string>} words
 */

/**
 * @typedef {object} RoomScene
 * @property {Slide} slide
 * @property {Record<string, string>} images
 * @property {Record<string, number[][][]>} results
 * @property {boolean} isGathered
 */

export {};

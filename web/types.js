/**
 * The shapes of what Python hands the page. py/clew/app builds them.
 *
 * @typedef {[number, number]} Point
 *
 * @typedef {object} Result
 * @property {string} solver
 * @property {Int32Array} route
 * @property {boolean | null} solvable
 * @property {number | null} moves
 * @property {number | null} cost
 * @property {boolean} optimal
 * @property {string} summary
 * @typedef {Result & {reached: number, excess: number | null}} TableRow
 *
 * @typedef {object} Kept What stays with a maze through Undo, reloads and My mazes, though no link holds it.
 * @property {string} id Names the maze while it is adjusted; another maze has another.
 * @property {any} [origin] The file that it was read from, and how. Its `name` names the maze.
 * @property {any} [picture] The same, for a picture.
 * @property {Uint8Array | null} [backdrop] RGB for each block.
 * @property {Record<string, any>} [wishes] Choices that this maze could not honour, for the next that can.
 *
 * @typedef {Kept & {key: string, link: string}} Step One place in the Undo history.
 *
 * @typedef {object} Form The state of a form of declared settings. Values are text, by name.
 * @property {Record<string, string>} values
 * @property {string[]} [hidden] The settings that would have no effect.
 * @property {Record<string, string[]>} [unsuited] The choices that make no sense with the other settings.
 *
 * @typedef {object} Described
 * @property {string} link
 * @property {string} title
 * @property {number[]} ends The start's node, then the goals'.
 * @property {string[]} places The same as "row,column".
 * @property {string} solver
 * @property {Form} tuning
 * @property {boolean} diagonals
 * @property {Result | null} result Read `result` in state/layers.js, which solves a large maze later.
 * @property {boolean} isUniform Whether all moves cost the same.
 * @property {string[]} unsuitedLooks
 * @property {string[]} unsuitedTools
 * @property {Timeline} [timeline] Only the stock maze comes with its search.
 * @property {boolean} [isExample] From the gallery, and so not kept in My mazes for good.
 * @property {boolean} isGenerated
 * @property {Form} recipe For a maze that was not generated, that of one of its size.
 *
 * @typedef {Kept & Described & import("./view/parts.js").CanvasParts} Scene
 *
 * @typedef {object} Timeline A trace sorted by node, so that any step can be looked up.
 * @property {number} length The last step.
 * @property {Int32Array} first [node] -> its first event; the next node's is one past its last.
 * @property {Int32Array} steps [event]
 * @property {Uint8Array} marks [event]
 * @property {Uint8Array | null} pending [event] -> the flips that this and the node's later events make.
 * @property {Int32Array} current [step] -> where the algorithm stands.
 * @property {Int32Array[]} counts [mark - 1][step] -> how many nodes have the mark.
 * @property {any} [mouse] A robot mouse's log.
 *
 * @typedef {object} Pane One picture of the maze. A comparison has several.
 * @property {string} solver A solver's name, "yours" or "carving".
 * @property {string} [title]
 * @property {ArrayLike<number>} route
 * @property {Record<string, string>} [tuning] By default the scene's.
 * @property {Timeline} [timeline] Without one, Python is asked for the solver's when a replay is wanted.
 * @property {boolean} [isFinished] Until the user scrubs, the replay stands at its end.
 *
 * @typedef {Record<string, string | undefined>} View The settings that link.py calls a view.
 */
export {};

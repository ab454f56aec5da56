/**
 * What Python gives the canvas to paint from; py/clew/app/canvas.py builds it. Lengths are in the maze's own units.
 * Segments are six numbers each: start, control point and end. The control point of a straight one is its start.
 *
 * @typedef {import("../types.js").Point} Point
 *
 * @typedef {object} Templates See py/clew/drawing/templates.py.
 * @property {Int32Array} rowNumbers
 * @property {Int32Array} columnNumbers
 * @property {Float64Array} x [column]
 * @property {Float64Array} y [row]
 * @property {Float64Array} cosines [column]
 * @property {Float64Array} sines [column]
 * @property {Uint8Array} realSides [template]
 * @property {Float64Array} doors [template][side] -> x, y. The last is the centre.
 * @property {Float64Array} outwards Likewise.
 * @property {Record<"outline" | "walls" | "sharpWays" | "roundWays" | "count", number>} slots
 * @property {Int32Array} firsts [template][slot] -> its first segment.
 * @property {Float32Array} segments
 *
 * @typedef {object} Atlas See py/clew/drawing/atlas.py.
 * @property {number} bits
 * @property {number} bandRows
 * @property {Int32Array} bandTiles
 * @property {Int32Array} bandColumns
 * @property {Float32Array | Float64Array} patches
 * @property {boolean} closesUp The first column follows the last.
 * @property {Int8Array} rows [which cell][tile][spot]
 * @property {Int8Array} columns
 * @property {Uint8Array} sides
 * @property {Float32Array} distances
 * @property {Float32Array | null} cornerDistances Only where walls meet in posts.
 *
 * @typedef {object} Grid
 * @property {string} name
 * @property {"cell" | "block"} unit
 * @property {string} label
 * @property {number} size
 * @property {number} floors
 * @property {string | null} wrap
 * @property {number} width
 * @property {number} height
 * @property {number} rows
 * @property {number} columns
 * @property {Point} extent
 * @property {Point} floorExtent
 * @property {Point[]} shifts [layer] -> its top left.
 * @property {number} middle The number of a cell's sides, and the side that stands for its centre.
 * @property {number} room
 * @property {number} nearCells With more than these in sight, cells are painted pixel by pixel.
 * @property {boolean} isUpright
 * @property {number[][]} offsets [kind][side], within one layer.
 * @property {Uint8Array | null} kinds
 * @property {Uint8Array | null} sides Only where the offsets alone could mislead.
 * @property {Templates} templates
 * @property {Atlas} atlas
 *
 * @typedef {{role: string, segments: Float32Array, width?: number, cap?: CanvasLineCap}} Shape A fill has no width.
 *
 * @typedef {object} Look
 * @property {Record<string, string>} settings
 * @property {Record<string, string>} colours
 * @property {string[]} washColours
 * @property {string[]} darkWashColours
 * @property {number[]} terrainShares
 * @property {Uint8Array | null} wash [node] -> from 1 to 255, or 0 for none.
 * @property {boolean} showsOutside
 * @property {boolean} fillsRoute
 * @property {boolean} isRound
 * @property {CanvasLineCap} cap
 * @property {number | null} wallWidth By default it follows the zoom.
 * @property {{width: number, corridor: number, ways: [number, number][][], shade: number} | null} tubes
 * @property {Float32Array[]} stairs The signs for up, down and both.
 * @property {Shape[] | null} roundedWalls
 * @property {Shape[]} porches
 * @property {Shape[]} labels
 *
 * @typedef {object} CanvasParts
 * @property {Grid} grid
 * @property {Uint8Array} exits
 * @property {Uint8Array} inside
 * @property {Uint8Array | null} terrain [node] -> the level of its tint.
 * @property {Uint8Array | null} walls [node] -> its closed sides; blocks have none.
 * @property {Uint8Array | null} crossings Not 0 at a bridge. Its tunnel is a layer on.
 * @property {Look} look
 */
export {};

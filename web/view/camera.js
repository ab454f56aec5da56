/** @typedef {import("../types.js").Point} Point */

const MAX_CELL_PIXELS = 140;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Which part of the maze the panes show. It counts device pixels. */
export class Camera {
  width = 1;
  height = 1;
  density = 1;
  /** Pixels to a cell. */
  scale = 1;
  /** Where the maze's top left is. */
  x = 0;
  y = 0;
  isFitted = true;
  /** @type {Point} */
  extent = [1, 1];

  get key() {
    return [this.width, this.height, this.scale, this.x, this.y].join();
  }

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) {
    return [this.x + x * this.scale, this.y + y * this.scale];
  }

  /** @param {Point} pixel @returns {Point} */
  toMaze([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  #fittingScale(extent = this.extent) {
    const margin = Math.min(22 * this.density, this.width / 32, this.height / 24);
    const [across, down] = [this.width - 2 * margin, this.height - 2 * margin];
    const scale = Math.min(across / (extent[0] + 0.5), down / (extent[1] + 0.5), 80 * this.density);
    // Whole pixels make every cell the same size, which is worth a slightly smaller picture.
    return Math.floor(scale) > 0.88 * scale ? Math.floor(scale) : scale;
  }

  fit() {
    this.scale = this.#fittingScale();
    this.centreOn([this.extent[0] / 2, this.extent[1] / 2]);
    this.isFitted = true;
  }

  /** @param {number} width @param {number} height @param {number} density */
  resize(width, height, density) {
    const middle = this.toMaze([this.width / 2, this.height / 2]);
    Object.assign(this, { width, height, density });
    if (this.isFitted) this.fit();
    else this.centreOn(middle);
  }

  /** Fits a part of the maze. @param {number[]} box Its left, top, width and height. */
  frame([left, top, width, height]) {
    this.scale = this.#fittingScale([width, height]);
    this.centreOn([left + width / 2, top + height / 2]);
  }

  /** Whether all of a part is in sight. @param {number[]} box Its left, top, width and height. */
  shows([left, top, width, height]) {
    const [[x, y], [right, bottom]] = [this.toScreen([left, top]), this.toScreen([left + width, top + height])];
    return x >= 0 && y >= 0 && right <= this.width && bottom <= this.height;
  }

  /** @param {Point} point */
  centreOn(point) {
    const [x, y] = this.toScreen(point);
    this.pan(this.width / 2 - x, this.height / 2 - y);
    [this.x, this.y] = [Math.round(this.x), Math.round(this.y)];
  }

  /** Some of the maze always stays in sight. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const keep = 40 * this.density;
    this.x = clamp(this.x + dx, keep - this.extent[0] * this.scale, this.width - keep);
    this.y = clamp(this.y + dy, keep - this.extent[1] * this.scale, this.height - keep);
    this.isFitted = false;
  }

  /** @param {number} factor @param {Point} [pixel] It stays where it is. */
  zoom(factor, pixel = [this.width / 2, this.height / 2]) {
    const point = this.toMaze(pixel);
    this.scale = clamp(this.scale * factor, this.#fittingScale() / 2, MAX_CELL_PIXELS * this.density);
    const [x, y] = this.toScreen(point);
    this.pan(pixel[0] - x, pixel[1] - y);
  }

  /** Pans just enough to keep a point away from the edges, if there is more maze beyond them. */
  reveal(/** @type {Point} */ point) {
    if (this.isFitted) return;
    const [pixel, corner, margin] = [this.toScreen(point), [this.x, this.y], 20 * this.density];
    const [dx, dy] = [this.width, this.height].map((size, axis) => {
      const spare = size - this.extent[axis] * this.scale;
      const wanted = corner[axis] + clamp(pixel[axis], size * 0.3, size * 0.7) - pixel[axis];
      return Math.round((spare > 2 * margin ? spare / 2 : clamp(wanted, spare - margin, margin)) - corner[axis]);
    });
    this.pan(dx, dy);
  }
}

// A name or a picture as pixels, for a maze to fill. Only the browser has fonts.

const MAX_SIDE = 1024;
const [FONT, MAX_LINE, LINE_HEIGHT, BASELINE, MARGIN] = ["900 180px system-ui, sans-serif", 4000, 320, 220, 40];

/** @param {number} width @param {number} height */
const paper = (width, height) =>
  /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));

/** @param {OffscreenCanvasRenderingContext2D} context */
function pixelsOn(context) {
  const { width, height } = context.canvas;
  return { pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer), across: width };
}

/** @param {string} text */
export function lettering(text) {
  const pen = { font: FONT, letterSpacing: "-4px", lineWidth: 4, lineJoin: "round" };
  const width = Math.min(MAX_LINE, Math.ceil(Object.assign(paper(1, 1), pen).measureText(text).width));
  const context = Object.assign(paper(width + 2 * MARGIN, LINE_HEIGHT), pen);
  context.fillText(text, MARGIN, BASELINE, width);
  context.strokeText(text, MARGIN, BASELINE, width);
  return pixelsOn(context);
}

/** Null if the file is no picture. @param {Blob} file */
export async function shrunk(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return null;
  const scale = Math.min(1, MAX_SIDE / Math.max(picture.width, picture.height));
  const context = paper(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  context.drawImage(picture, 0, 0, context.canvas.width, context.canvas.height);
  return pixelsOn(context);
}

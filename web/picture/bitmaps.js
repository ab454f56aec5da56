// Picture files as bitmaps, and pixels as files.
import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";

/** Only the last is kept, since a photograph takes some 50 MB. */
let last = /** @type {{file: Blob, bitmap: Promise<ImageBitmap | null>} | null} */ (null);

/** The colours are left as the file has them, which is how the command reads them. @param {Blob} file */
export function bitmapOf(file) {
  if (last?.file !== file) {
    last = { file, bitmap: createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null) };
  }
  return last.bitmap;
}

/** @param {Uint8Array} pixels RGBA or RGB. @param {number} across */
export function fileOf(pixels, across, channels = 4) {
  const canvas = new OffscreenCanvas(across, pixels.length / channels / across);
  const image = new ImageData(canvas.width, canvas.height);
  if (channels === 4) image.data.set(pixels);
  else for (let at = 0; at < image.data.length; at++) image.data[at] = at % 4 < 3 ? pixels[at - (at >> 2)] : 255;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.convertToBlob({ type: channels === 4 ? "image/jpeg" : "image/png" });
}

const SHOWN_SIDE = 2048;

/** A bitmap of a size that is quick to paint. Small pictures are enlarged, so that their pixels stay sharp.
 * @param {Blob | Promise<Blob>} file */
async function shownBitmap(file) {
  const whole = await bitmapOf(await file);
  if (!whole) return null;
  const fit = SHOWN_SIDE / Math.max(whole.width, whole.height);
  const scale = fit < 1 ? fit : Math.floor(fit);
  const canvas = new OffscreenCanvas(Math.ceil(whole.width * scale), Math.ceil(whole.height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(context, { imageSmoothingEnabled: scale < 1, imageSmoothingQuality: "high" });
  context.drawImage(whole, 0, 0, canvas.width, canvas.height);
  return { image: canvas.transferToImageBitmap(), width: whole.width, height: whole.height };
}

/** A signal of the file's bitmap and true size, once it is decoded. @param {Blob | Promise<Blob> | undefined} file */
export const useBitmap = (file) =>
  useMemo(() => {
    const shown = signal(/** @type {Awaited<ReturnType<typeof shownBitmap>>} */ (null));
    if (file) shownBitmap(file).then((bitmap) => (shown.value = bitmap));
    return shown;
  }, [file]);

import { scene } from "../state/state.js";

/** What a call needs to draw the answer on the photograph that the maze was read from, if there is one. */
export function photoValues() {
  const { picture, backdrop, grid } = scene.value ?? {};
  if (picture?.reading.isPhoto) return { picture: picture.file, placement: picture.reading.placement };
  return backdrop ? { pixels: backdrop, across: grid?.width } : {};
}

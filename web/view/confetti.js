// A burst of confetti, for a game that is won.
import { signal } from "@preact/signals";

const [PIECES, SECONDS] = [110, 2];
const COLOURS = ["#e04a24", "#f7c04a", "#0a9d82", "#4a8fe0", "#a45de2"];

/** @type {{angle: number, pace: number, spin: number}[]} */
let pieces = [];
/** Seconds since the burst. */
const age = signal(SECONDS);

export function throwConfetti() {
  pieces = Array.from({ length: PIECES }, () => ({
    angle: 2 * Math.PI * Math.random(),
    pace: Math.random(),
    spin: 12 * Math.random(),
  }));
  const begun = performance.now();
  const advance = () => {
    age.value = (performance.now() - begun) / 1000;
    if (age.value < SECONDS) requestAnimationFrame(advance);
  };
  advance();
}

/** @param {import("./overlay.js").Easel} easel @param {import("../types.js").Point} point Where it burst. */
export function drawConfetti({ context, camera }, point) {
  const time = age.value;
  if (time >= SECONDS) return;
  const [x, y] = camera.toScreen(point);
  const [reach, size] = [Math.max(camera.width, camera.height), 9 * camera.density];
  const [flown, fallen] = [reach * (1 - Math.exp(-2.5 * time)), 0.09 * reach * time ** 2];
  context.save();
  context.globalAlpha = Math.min(1, 2 * (SECONDS - time));
  pieces.forEach(({ angle, pace, spin }, index) => {
    context.setTransform(1, 0, 0, 1, x + pace * flown * Math.cos(angle), y + pace * flown * Math.sin(angle) + fallen);
    context.rotate(angle + spin * time);
    context.fillStyle = COLOURS[index % COLOURS.length];
    context.fillRect(-size / 2, -size / 4, size, size / 2);
  });
  context.restore();
}

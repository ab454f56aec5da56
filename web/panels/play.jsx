// The game's panel: the score, the open ways, hints and the win.
import { computed, signal, untracked, useSignalEffect } from "@preact/signals";
import { counted } from "../dom.js";
import { ask } from "../state/actions.js";
import { changeGame, game, here, isWon, neighbour, openSides, seen, ways } from "../state/game.js";
import { useLayer } from "../state/layers.js";
import { speak, toast } from "../state/messages.js";
import { question } from "../state/questions.js";
import { hasEnds, isEmbedded, link, prefersCalm, scene, setView, viewSetting } from "../state/state.js";
import { drawConfetti, throwConfetti } from "../view/confetti.js";
import { focusMaze } from "../view/cursor.js";
import { drawRing, drawThread } from "../view/overlay.js";
import { geometry } from "../view/stage.js";
import { describeWays, followWalker, nameOf, press, stopClock, walk, walkByKey } from "../view/walking.js";
import { anotherMaze } from "./maker.jsx";
import { Button, Check, Icon } from "./parts/controls.jsx";

const HINT_MOVES = 6;
/** Up to this many times the fewest moves earns two stars. */
const GOOD_ENOUGH = 1.6;
const STAR = "m10 2 2.4 5.2 5.6.7-4.1 3.9 1 5.6-4.9-2.7-4.9 2.7 1-5.6L2 7.9l5.6-.7z";

const fog = viewSetting("fog");
const best = question("playing.way_on", () => isWon.value && { node: scene.value?.ends[0] });

const lastHint = signal({ link: "", route: /** @type {number[]} */ ([]) });
/** What is left of the last hint, while the walker follows it. */
const hint = computed(() => {
  const index = lastHint.value.link === link.value ? lastHint.value.route.indexOf(here.value) : -1;
  return index < 0 ? [] : lastHint.value.route.slice(index);
});

async function giveHint() {
  if (!game.value || isWon.value) return;
  const node = here.value;
  const way = await ask("playing.way_on", { node }, { sameMaze: true });
  if (!way || node !== here.value || !game.value) return;
  if (!way.solvable) return toast("This maze has no way to the goal.");
  changeGame({ hints: game.value.hints + 1 });
  lastHint.value = { link: link.value ?? "", route: [...way.route.slice(0, HINT_MOVES + 1)] };
  const index = openSides().findIndex((side) => neighbour(node, side) === way.route[1]);
  speak(`Hint: take ${index + 1}, ${nameOf(openSides()[index])}. The goal is ${counted(way.moves, "move")} away.`);
}

function startAgain() {
  changeGame(null);
  lastHint.value = { link: "", route: [] };
  followWalker(true);
  focusMaze();
}

const timeText = (seconds = 0) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {import("../state/game.js").Game} played */
function verdict({ moves, seconds, hints }) {
  const help = hints ? `, with ${counted(hints, "hint")}` : "";
  const comparison = moves === best.value.moves ? "Nobody could do it in fewer!" : `The best is ${best.value.moves}.`;
  return `You made it in ${counted(moves, "move")} (${scene.value?.grid.unit}s) and ${timeText(seconds)}${help}. ${comparison}`;
}

/** @param {KeyboardEvent} event */
function key(event) {
  const pressed = event.key.toLowerCase();
  if (pressed === "h") giveHint();
  else if (pressed === "n" && game.value?.moves && !isWon.value)
    toast("To leave this game for another maze, press the die.");
  else return walkByKey(event.key);
  return true;
}

/** @type {import("../state/layers.js").Layer} */
const layer = {
  tool: () => (hasEnds.value ? { press, key, fixedEnds: true } : null),
  status() {
    if (!hasEnds.value) return null;
    if (ways.error) return { text: ways.error, retry: ways.retry };
    if (game.value && best.value) return { text: verdict(game.value) };
    return { text: "Find the way from S to G.", aside: `${scene.value?.grid.label}.` };
  },
  picture: () => (fog.value && hasEnds.value && !isWon.value ? { seen: seen.value } : null),
  under(easel) {
    drawThread(easel, game.value?.thread ?? []);
    drawThread(easel, hint.value, { colour: easel.palette.css.start, dotted: true });
  },
  over(easel) {
    if (isWon.value) drawConfetti(easel, geometry.value.centre(here.value));
    else if (game.value?.moves) drawRing(easel, here.value, true);
  },
};

/** @param {{played: import("../state/game.js").Game}} props */
function Victory({ played: { moves, hints } }) {
  const isGood = moves <= GOOD_ENOUGH * best.value.moves;
  const stars = 1 + Number(isGood) + Number(moves === best.value.moves && !hints);
  return (
    <div class="victory">
      <div class="stars" role="img" aria-label={`${counted(stars, "star")} of 3`}>
        {[1, 2, 3].map((star) => (
          <span key={star} class={star <= stars ? "won" : undefined}>
            <Icon name={STAR} />
          </span>
        ))}
      </div>
      <h2>{["You found the way!", "Well done!", "Perfect!"][stars - 1]}</h2>
      <div class="row">
        {!isEmbedded.value && (
          <Button class="primary" onClick={anotherMaze}>
            Next maze
          </Button>
        )}
        <Button onClick={startAgain}>Start again</Button>
      </div>
    </div>
  );
}

/** Keyed by number, so that the focus stays among them as they change. */
const OpenWays = () => (
  <fieldset id="ways" class="row" aria-label="Open ways">
    {openSides().map((side, index) => (
      <Button key={index} onClick={() => [walk(side), index >= openSides().length && focusMaze()]}>
        <kbd>{index + 1}</kbd>
        {nameOf(side)}
      </Button>
    ))}
  </fieldset>
);

function useArrivals() {
  useSignalEffect(() => {
    if (!ways.value) return;
    untracked(() => [followWalker(true), speak(describeWays())]);
    let wasWon = isWon.peek();
    const stopWatching = isWon.subscribe((won) => {
      if (won && !wasWon && !prefersCalm()) throwConfetti();
      wasWon = won;
    });
    return () => [stopWatching(), stopClock()];
  });
}

export default function Play() {
  useLayer(layer, { isMode: true });
  useArrivals();
  const played = game.value;
  return (
    <section id="playing">
      {played && best.value ? <Victory played={played} /> : <h2>Find the way from S to G</h2>}
      <div class="scores">
        <p>
          Time<b id="time">{timeText(played?.seconds)}</b>
        </p>
        <p>
          Moves<b id="moves">{played?.moves ?? 0}</b>
        </p>
      </div>
      {!isWon.value && (
        <>
          <OpenWays />
          <div class="row even">
            <Button onClick={() => [giveHint(), focusMaze()]}>Hint</Button>
            <Button onClick={startAgain}>Start again</Button>
          </div>
        </>
      )}
      <Check
        label="Hide what I have not seen"
        checked={Boolean(fog.value)}
        onChange={(isOn) => setView({ fog: isOn ? "1" : "" })}
      />
      <p class="note">
        Use the arrow keys, swipe, or drag the ball. Turn back, and the thread rewinds.
        {ways.value?.hasFloors && " On stairs, tap the ball, or press R to go up and F to go down."}
      </p>
    </section>
  );
}

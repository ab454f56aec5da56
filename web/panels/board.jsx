// The maze, what is said of it, and its replay.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isIdle } from "../python/queue.js";
import { isAddressLate, opening } from "../state/address.js";
import { status } from "../state/layers.js";
import { spoken } from "../state/messages.js";
import { mode, scene } from "../state/state.js";
import { dropCursor, takeKey } from "../view/cursor.js";
import { fit, pointerHandlers, zoom } from "../view/pointer.js";
import { startPainting } from "../view/stage.js";
import { Tip } from "../view/tip.jsx";
import { BesideReplay } from "./beside-replay.jsx";
import { Button, IconButton } from "./parts/controls.jsx";
import { loading } from "./parts/lazy.jsx";
import { Transport } from "./transport.jsx";

const NO_MAZE = "No maze is open. Generate one, or take one from My mazes.";

const SIDE_PANEL = "M3 4h14v12H3zm5 0v12";

/** Whether the side panel is folded away, as for a projector. */
export const isWide = signal(false);

function toggleWide() {
  isWide.value = !isWide.value;
}

function Stage() {
  const surface = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => (surface.current ? startPainting(surface.current) : undefined), []);
  return (
    <div
      id="stage"
      ref={surface}
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the maze takes keys
      tabIndex={0}
      aria-label="The maze. Arrow keys move about it; question mark lists the keys."
      aria-busy={!isIdle.value || loading.value > 0 || isAddressLate.value}
      onKeyDown={takeKey}
      onBlur={dropCursor}
      {...pointerHandlers}
    />
  );
}

function Caption() {
  const { text, aside, retry } = status.value ?? {};
  return (
    <div id="caption">
      <p>
        <span id="status" role="status">
          {text}
        </span>{" "}
        <span id="guarantee">{aside}</span>
      </p>
      {retry && <Button onClick={retry}>Try again</Button>}
      <div class="row" id="zoom">
        <IconButton icon="minus" label="Zoom out" keys="−" onClick={() => zoom(1 / 1.6)} />
        <IconButton icon="plus" label="Zoom in" keys="+" onClick={() => zoom(1.6)} />
        <IconButton icon="fit" label="Fit" keys="0" onClick={fit} />
        <IconButton
          id="widen"
          icon={SIDE_PANEL}
          label={isWide.value ? "Show the controls" : "Hide the controls"}
          onClick={toggleWide}
        />
      </div>
    </div>
  );
}

const Blank = () => (scene.value ? null : <p id="blank">{opening.value || NO_MAZE}</p>);

export function Board() {
  const hasReplay = mode.value !== "edit" && mode.value !== "play";
  return (
    <main>
      <div id="scene">
        <div id="board">
          <Stage />
          <Blank />
          <Tip />
        </div>
        <Caption />
        {hasReplay && <Transport />}
      </div>
      {hasReplay && <BesideReplay />}
      <p id="spoken" class="unseen" aria-live="polite">
        {spoken}
      </p>
    </main>
  );
}

// The algorithm's thinking: why it took this step, its pseudocode, and its frontier in order.
import { signal } from "@preact/signals";
import { formatNumber } from "../dom.js";
import { Check, Select } from "../panels/parts/controls.jsx";
import { panes, useLayer } from "../state/layers.js";
import { isPlaying, jump, step } from "../state/replay.js";
import { setView } from "../state/state.js";
import { drawCells } from "../view/overlay.js";
import { Guessing } from "./guessing.jsx";
import { drawLabels, legibleIn } from "./labels.js";
import { canGuess, explaining, isGuessing, legibleNodes, moment, pane, paneNumber, wantedPane } from "./moment.js";

/** The node of the entry under the pointer, or -1. */
const pointedAt = signal(-1);

const labelsIn = (/** @type {number} */ index) =>
  (index === paneNumber.value && step.value !== null && moment.value?.labels) || [];

/** @type {import("../state/layers.js").Layer} */
const layer = {
  picture: (index) => {
    const written = new Set(labelsIn(index).map(({ node }) => node));
    return { ruled: true, ...(written.size > 0 && { written }) };
  },
  over(easel, index) {
    if (index !== paneNumber.value) return;
    // The camera is no signal, so a move is noticed here. The reply to it comes after this painting.
    const nodes = legibleIn(easel);
    if (String(nodes) !== String(legibleNodes.peek())) legibleNodes.value = nodes;
    if (isListed(pointedAt.value)) drawCells(easel, [pointedAt.value], `${easel.palette.css.current}77`);
    drawLabels(easel, labelsIn(index));
  },
};

/** @param {number} node */
function isListed(node) {
  const { taken, frontiers = [] } = moment.value ?? {};
  return taken?.node === node || frontiers.some(({ entries }) => entries.some((entry) => entry.node === node));
}

/** @param {{entry: import("./moment.js").Entry, tag?: string}} props */
function Item({ entry: { node, place, detail, is_new }, tag = is_new ? "added" : "" }) {
  const point = (/** @type {number} */ at) => () => {
    pointedAt.value = at;
  };
  return (
    <li
      class={tag}
      onPointerEnter={point(node)}
      onPointerLeave={(event) => event.pointerType === "mouse" && point(-1)()}
    >
      <b>{place}</b> <span>{detail}</span> <small>{tag}</small>
    </li>
  );
}

/** @param {{frontier: import("./moment.js").Frontier}} props */
const FrontierList = ({ frontier: { title, order, count, entries } }) => (
  <section class="waiting">
    <h3>
      {title} <span class="note">{count ? `${formatNumber(count)}, ${order}` : "empty"}</span>
    </h3>
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the list scrolls */}
    <ol aria-label={title} tabIndex={0}>
      {entries.map((entry, index) => (
        <Item key={index} entry={entry} />
      ))}
      {count > entries.length && <li class="note">{`and ${formatNumber(count - entries.length)} more`}</li>}
    </ol>
  </section>
);

/** @param {{now: import("./moment.js").Moment}} props */
function Thinking({ now: { sentence, lines, lit, taken, frontiers, labels, legend } }) {
  const hasBegun = step.value !== null;
  return (
    <>
      <p id="why" aria-live={isPlaying.value ? "off" : "polite"}>
        {hasBegun ? sentence : "Press play, or step forward, to follow the algorithm."}
      </p>
      <ol id="pseudocode" aria-label="Pseudocode">
        {lines.map((line, index) => (
          <li
            key={index}
            style={{ "--indent": line.search(/\S/) }}
            aria-current={hasBegun && lit.includes(index + 1) ? "step" : undefined}
          >
            {line.trim()}
          </li>
        ))}
      </ol>
      {labels.length > 0 && <p class="note">{legend}</p>}
      {/* The frontier's order would give the answer away. */}
      {hasBegun && !isGuessing.value && frontiers.length > 0 && (
        <>
          <ol id="taken" aria-label="Just taken">
            {taken && <Item entry={taken} tag="taken" />}
          </ol>
          {frontiers.map((frontier) => (
            <FrontierList key={frontier.title} frontier={frontier} />
          ))}
        </>
      )}
    </>
  );
}

/** @param {boolean} isOn */
function setGuessing(isOn) {
  setView({ think: isOn ? "guess" : "1" });
  if (isOn) jump((now) => (moment.value && now < moment.value.length ? now : 0));
}

export default function Explanation() {
  useLayer(layer);
  const choosePane = (/** @type {string} */ number) => {
    wantedPane.value = Number(number);
  };
  const titles = Object.fromEntries(panes.value.map(({ title }, index) => [index, String(title)]));
  const waitingFor = pane.value ? "Working it out…" : "Run one of Clew's own algorithms to see it explained.";
  return (
    <section id="explanation" aria-label="Explanation">
      {panes.value.length > 1 && (
        <Select label="Explain" choices={titles} value={String(paneNumber.value)} onChange={choosePane} />
      )}
      {canGuess.value && <Check label="Guess the next cell" checked={isGuessing.value} onChange={setGuessing} />}
      {isGuessing.value && <Guessing />}
      {moment.value ? <Thinking now={moment.value} /> : <p class="note">{explaining.error ?? waitingFor}</p>}
    </section>
  );
}

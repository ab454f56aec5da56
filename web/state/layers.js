// What the stage shows. The solver's result lies at the bottom; the mode, and then any panel, may add a layer.
import { computed, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { question } from "./questions.js";
import { hasEnds, mode, scene, viewSetting } from "./state.js";

/**
 * @typedef {import("../types.js").Pane} Pane
 * @typedef {import("../view/overlay.js").Easel} Easel
 * @typedef {{text: string, aside?: string, retry?: () => void}} Status
 *
 * @typedef {object} Layer Its functions read signals, and are called again when those change. For panes, status and
 *   tool, the uppermost layer that gives any wins. Every layer paints.
 * @property {() => Pane[] | null | undefined} [panes]
 * @property {() => Status | null | undefined} [status]
 * @property {() => import("../view/stage.js").Tool | null | undefined} [tool]
 * @property {(pane: number) => Partial<import("../view/paint.js").Picture> | null | undefined} [picture]
 *   Changes to what is painted, such as `seen`.
 * @property {(easel: Easel, pane: number) => unknown} [under] Paints between the maze and its ends.
 * @property {(easel: Easel, pane: number) => unknown} [over]
 */

/** A large maze comes without its result, so that it can be shown before it is solved. */
const solving = question("studying.solve", () => hasEnds.value && !scene.value?.result && {});

/** @type {import("@preact/signals").ReadonlySignal<import("../types.js").Result | null>} */
export const result = computed(() => scene.value?.result ?? solving.value);

const replay = viewSetting("replay");
export const showsCarving = computed(
  () => replay.value === "carving" && mode.value === "solve" && Boolean(scene.value?.isGenerated),
);

/** @type {Layer} */
const SOLVER = {
  panes() {
    // Until their own layers have loaded, the other modes show the bare maze.
    if (!scene.value || !hasEnds.value || !["solve", "edit"].includes(mode.value)) return [];
    const { solver, timeline } = scene.value;
    const route = result.value?.route ?? [];
    return [showsCarving.value ? { solver: "carving", route } : { solver, route, timeline }];
  },
  status() {
    if (!scene.value) return { text: "" };
    const size = `${scene.value.grid.label}.`;
    if (!hasEnds.value) return { text: "Pick the start and the goal.", aside: size };
    if (!["solve", "edit"].includes(mode.value)) return { text: "", aside: size };
    if (!result.value)
      return { text: solving.error ?? "Solving…", aside: size, retry: solving.error ? solving.retry : undefined };
    if (heat.error) return { text: `No heat map. ${heat.error}`, retry: heat.retry };
    const { summary, optimal, solvable } = result.value;
    const promise = optimal ? "No route is cheaper." : "This solver does not promise the cheapest.";
    return { text: summary, aside: solvable ? `${size} ${promise}` : size };
  },
};

const added = signal(/** @type {{layer: Layer, isMode: boolean}[]} */ ([]));

export const layers = computed(() => [
  SOLVER,
  ...added.value.toSorted((one, other) => Number(other.isMode) - Number(one.isMode)).map(({ layer }) => layer),
]);

/**
 * Adds a layer for as long as the component is on screen.
 * @param {Layer} layer The same object at each render: make it at the top of a module, or with useMemo.
 * @param {{isMode?: boolean}} [options] A mode's layer lies under those of other panels.
 */
export function useLayer(layer, { isMode = false } = {}) {
  useLayoutEffect(() => {
    added.value = [...added.peek(), { layer, isMode }];
    return () => {
      added.value = added.peek().filter((entry) => entry.layer !== layer);
    };
  }, [layer]);
}

/** @template Value @param {(layer: Layer) => Value | null | undefined} partOf */
const uppermost = (partOf) =>
  computed(() => {
    for (const layer of scene.value ? layers.value.toReversed() : [SOLVER]) {
      const part = partOf(layer);
      if (part) return part;
    }
  });

const topPanes = uppermost((layer) => layer.panes?.());
const topTool = uppermost((layer) => layer.tool?.());
export const panes = computed(() => topPanes.value ?? []);
export const tool = computed(() => topTool.value ?? {});
export const status = uppermost((layer) => layer.status?.());

const heatSetting = viewSetting("heat");
export const heat = question(
  "studying.heat",
  () => hasEnds.value && mode.value !== "play" && heatSetting.value && { arrows: heatSetting.value === "arrows" },
);

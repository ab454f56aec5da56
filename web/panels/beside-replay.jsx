// What can stand beside a replay. None of it is loaded, and Python is asked nothing, until it is wanted.
import { computed } from "@preact/signals";
import { timelines } from "../state/replay.js";
import { mode, setView, viewSetting } from "../state/state.js";
import { Button } from "./parts/controls.jsx";
import { lazy } from "./parts/lazy.jsx";

const Explanation = lazy(() => import("../lecture/explanation.jsx"));
const Lesson = lazy(() => import("../lecture/lesson.jsx"));
const Mouse = lazy(() => import("../lecture/mouse.js"));

const BULB = "M7.5 14.5h5M8.3 17.3h3.4M7.5 14.5v-1.8a5 5 0 1 1 5 0v1.8";

const wanted = viewSetting("think");
/** Only Clew's own algorithms can be explained. */
const think = computed(() => mode.value !== "code" && wanted.value);
const lesson = viewSetting("lesson");

export const ExplainButton = () => (
  <Button
    id="explain"
    class="toggle"
    hidden={mode.value === "code"}
    icon={BULB}
    title="Show the frontier, the pseudocode and the reason for each step"
    aria-pressed={Boolean(think.value)}
    onClick={() => setView({ think: think.value ? undefined : "1" })}
  >
    Explain
  </Button>
);

export const BesideReplay = () => (
  <>
    {timelines.value?.some(({ mouse }) => mouse) && <Mouse />}
    {(lesson.value || think.value) && (
      <div id="lecture">
        {lesson.value && <Lesson />}
        {think.value && <Explanation />}
      </div>
    )}
  </>
);

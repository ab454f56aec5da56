// Problems, news and progress. They stand beside the maze or under it, never over it; in a dialog, they stand there.
import { cancel, progress } from "../../python/queue.js";
import { passing, problem, showProblem, standing } from "../../state/messages.js";
import { isEmbedded } from "../../state/state.js";
import { Button, IconButton } from "./controls.jsx";

/** @param {{actions?: Record<string, () => unknown>, before?: () => void}} props */
function Actions({ actions = {}, before }) {
  const buttons = Object.entries(actions).map(([label, act]) => (
    <Button key={label} onClick={() => [before?.(), act()]}>
      {label}
    </Button>
  ));
  return buttons.length > 0 ? <div class="row wrap">{buttons}</div> : null;
}

function Progress() {
  if (!progress.value) return null;
  const { task, share, canCancel } = progress.value;
  return (
    <div id="busy" class="notice">
      <span id="busy-text">{task}…</span>
      <progress key={share === undefined} aria-labelledby="busy-text" value={share} />
      {canCancel && <Button onClick={cancel}>Cancel</Button>}
    </div>
  );
}

export function Notices() {
  const dismiss = () => showProblem("");
  const lasting = isEmbedded.value ? [] : Object.entries(standing.value);
  return (
    <div id="notices">
      <div aria-live="polite">
        {lasting.map(
          ([topic, message]) =>
            message && (
              <div class="notice lasting" key={topic} id={`notice-${topic}`}>
                <p>{message.text}</p>
                <Actions actions={message.actions} />
              </div>
            ),
        )}
      </div>
      <div id="problem" class="notice problem">
        <p id="alert" role="alert">
          {problem.value?.text}
        </p>
        <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        <Actions actions={problem.value?.actions} before={dismiss} />
      </div>
      <div class="notice passing">
        <p id="toast" aria-live="polite">
          {passing.value || undefined}
        </p>
      </div>
      <Progress />
    </div>
  );
}

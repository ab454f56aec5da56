// Small controls that every panel uses.
import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";

/** Paths in a box of 20 by 20. @type {Record<string, string>} */
const ICONS = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9",
  redo: "m13 4 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h3",
  open: "M2.5 16V4.5h5l2 2h8V16z",
  link: "m8 12 4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1",
  save: "M10 3v10m-4-4 4 4 4-4M4 17h12",
  dice: "M6 3h8q3 0 3 3v8q0 3-3 3H6q-3 0-3-3V6q0-3 3-3M7 6.6l.4.4-.4.4-.4-.4zm3 3 .4.4-.4.4-.4-.4zm3 3 .4.4-.4.4-.4-.4z",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M3 7V3h4m6 0h4v4m0 6v4h-4m-6 0H3v-4",
  play: "M6.5 4v12l9.5-6z",
  pause: "M6 5v10h1.5V5zm6.5 0v10H14V5z",
  back: "m12 5-5 5 5 5",
  forward: "m8 5 5 5-5 5",
  end: "m5 5 5 5-5 5m10-10v10",
  close: "m5 5 10 10M15 5 5 15",
  help: "M2 10a8 8 0 0 0 16 0 8 8 0 0 0-16 0M7.7 8a2.3 2.3 0 1 1 3.3 2.1c-.7.4-1 .8-1 1.4m0 2.6h0",
  mazes: "M3 3h5.5v5.5H3zm8.5 0H17v5.5h-5.5zM3 11.5h5.5V17H3zm8.5 0H17V17h-5.5z",
  square: "M3.5 3.5h13v13h-13z",
  hex: "m10 2 7 4v8l-7 4-7-4V6z",
  triangle: "m10 3 8 13.5H2z",
  polar: "M2.5 10a7.5 7.5 0 0 0 15 0 7.5 7.5 0 0 0-15 0M7 10a3 3 0 0 0 6 0 3 3 0 0 0-6 0",
  octagon: "M7 3h6l4 4v6l-4 4H7l-4-4V7z",
  cairo: "m10 3 7.5 5-3 8.5h-9L2.5 8z",
};

/** @param {{name: string}} props The name of an icon, or a path of its own in a box of 20 by 20. */
export const Icon = ({ name }) => (
  <svg viewBox="0 0 20 20" aria-hidden="true">
    <path d={ICONS[name] ?? name} />
  </svg>
);

/** @typedef {import("preact").ComponentProps<"button">} ButtonProps */

/** @param {ButtonProps & {icon?: string}} props */
export const Button = ({ icon, children, ...rest }) => (
  <button type="button" {...rest}>
    {icon && <Icon name={icon} />}
    {children}
  </button>
);

/** @param {ButtonProps & {icon: string, label: string, keys?: string}} props */
export const IconButton = ({ label, keys, ...rest }) => (
  <Button class="quiet" aria-label={label} title={keys ? `${label} (${keys})` : label} {...rest} />
);

/**
 * @param {{onFiles: (files: File[]) => unknown, icon?: string, children: import("preact").ComponentChildren,
 *   accept?: string, multiple?: boolean, capture?: "environment"}} props
 */
export function FileButton({ onFiles, icon, children, ...rest }) {
  const take = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) => {
    const files = [...(currentTarget.files ?? [])];
    // So that the same file can be picked again after it has been mended.
    currentTarget.value = "";
    if (files.length) onFiles(files);
  };
  return (
    <label class="button file">
      {icon && <Icon name={icon} />}
      {children}
      <input type="file" onChange={take} {...rest} />
    </label>
  );
}

/**
 * What a control shows: its value, or what the user has put there until that has been taken or refused.
 * @template Value
 * @param {Value} value
 * @param {(value: Value) => unknown} onChange It may return a promise.
 */
export function useEntry(value, onChange) {
  const entered = useSignal(/** @type {{value: Value} | null} */ (null));
  const enter = (/** @type {Value} */ next) => {
    entered.value = { value: next };
    return entered.peek();
  };
  const commit = async (/** @type {Value} */ next) => {
    const own = enter(next);
    await onChange(next);
    if (entered.peek() === own) entered.value = null;
  };
  return { shown: entered.value ? entered.value.value : value, enter, commit };
}

/** @param {{label: string, checked: boolean, onChange: (checked: boolean) => unknown, disabled?: boolean, help?: string}} props */
export function Check({ label, checked, onChange, disabled, help }) {
  const { shown, commit } = useEntry(checked, onChange);
  return (
    <label class="check" title={help}>
      <input
        type="checkbox"
        checked={shown}
        disabled={disabled}
        onChange={(event) => commit(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/**
 * @typedef {object} ChoiceProps
 * @property {string} label
 * @property {string} value
 * @property {Record<string, string>} choices Titles, by value.
 * @property {(value: string) => unknown} onChange
 * @property {string} [class]
 * @property {string} [help]
 */

/** @param {ChoiceProps} props */
export function Select({ label, value, choices, onChange, help, ...rest }) {
  const { shown, commit } = useEntry(value, onChange);
  return (
    <label title={help} {...rest}>
      {label}
      <select value={shown} onChange={(event) => commit(event.currentTarget.value)}>
        {Object.entries(choices).map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Radio buttons in a row. @param {ChoiceProps & {withIcons?: boolean}} props The icons are named as the values are. */
export function Segments({ label, value, choices, onChange, withIcons, class: more = "" }) {
  const { shown, commit } = useEntry(value, onChange);
  const group = useId();
  return (
    <div class={`segments ${more}`} role="radiogroup" aria-label={label}>
      {Object.entries(choices).map(([name, title]) => (
        <label key={name}>
          <input type="radio" name={group} checked={name === shown} onChange={() => commit(name)} />
          {withIcons && <Icon name={name} />}
          {title}
        </label>
      ))}
    </div>
  );
}

/**
 * An input of any other type. `onChange` comes when the user has finished; with `isLive`, at each keystroke or move.
 * @param {{label: string, value: string, onChange: (value: string) => unknown, isLive?: boolean, help?: string,
 *   class?: string, type?: string, min?: number, max?: number, step?: number | string, placeholder?: string,
 *   inputMode?: string, maxLength?: number}} props
 */
export function Input({ label, value, onChange, isLive, help, class: more, ...rest }) {
  const { shown, enter, commit } = useEntry(value, onChange);
  const isShare = rest.type === "range" && Number(rest.max) <= 1;
  /** @type {any} */
  const attributes = rest;
  return (
    <label title={help} class={more}>
      <span>
        {label}
        {isShare && shown && (
          <span class="amount" aria-hidden="true">
            {Math.round(100 * Number(shown))}%
          </span>
        )}
      </span>
      <input
        autocomplete="off"
        {...attributes}
        value={shown}
        onInput={(event) => (isLive ? commit : enter)(event.currentTarget.value)}
        onChange={(event) => isLive || commit(event.currentTarget.value)}
      />
    </label>
  );
}

/**
 * A section that folds away. Its content exists, and so asks its questions, only while it is open.
 * @param {{title: string, hint?: string, isOpen?: boolean, id?: string, children: import("preact").ComponentChildren}} props
 *   The hint stands beside the title, to say what is set inside.
 */
export function Fold({ title, hint, isOpen = false, id, children }) {
  const open = useSignal(isOpen);
  const follow = (/** @type {{currentTarget: HTMLDetailsElement}} */ { currentTarget }) => {
    open.value = currentTarget.open;
  };
  return (
    <details id={id} open={open.value} onToggle={follow}>
      <summary>
        {title}
        {hint && <span class="hint">{hint}</span>}
      </summary>
      {open.value && <div class="stack">{children}</div>}
    </details>
  );
}

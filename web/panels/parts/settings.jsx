// A form for any declared settings, from what `declared.describe` says of them.
import { Check, Fold, Input, Select } from "./controls.jsx";

/**
 * @typedef {object} Setting
 * @property {string} label
 * @property {string} help
 * @property {"int" | "float" | "bool" | "str"} kind
 * @property {string} default
 * @property {[number, number] | null} range
 * @property {Record<string, string> | null} choices
 * @property {string} group
 * @property {string} [unset] What to call the value "". By default "None" in a list, and "auto" in a field.
 *
 * @typedef {object} Extras
 * @property {Record<string, Setting>} settings By name. Spread a copy to change a label or add a choice.
 * @property {(name: string, text: string) => unknown} onChange "" means the default. It may return a promise.
 * @property {string[]} [only] These names, in this order, with no folds.
 * @property {string[]} [unhinted] These are not named beside their fold's title.
 * @property {boolean} [isLive] Whether typing reports each keystroke.
 * @property {Record<string, import("preact").ComponentChildren>} [custom] Shown in place of a setting's own field.
 *
 * @typedef {import("../../types.js").Form & Extras} Props A value that is missing is the default.
 */

/** A choice with a longer title than this takes the form's whole width. */
const SHORT_TITLE = 18;

/** @param {{name: string, setting: Setting, value: string, unsuited?: string[], isLive?: boolean, onChange: (text: string) => unknown}} props */
function Field({ name, setting, value, unsuited = [], isLive, onChange }) {
  const { label, help, kind, range, choices, unset } = setting;
  const shared = { label, help, value, onChange };
  if (kind === "bool")
    return <Check {...shared} checked={value === "1"} onChange={(isOn) => onChange(isOn ? "1" : "0")} />;
  if (choices) {
    const suited = Object.entries(choices).filter(([choice]) => choice === value || !unsuited.includes(choice));
    const offered = { ...(setting.default === "" && { "": unset ?? "None" }), ...Object.fromEntries(suited) };
    const isWide = Object.values(choices).some((title) => title.length > SHORT_TITLE);
    return <Select {...shared} choices={offered} class={isWide ? "wide" : undefined} />;
  }
  if (name.endsWith("colour")) return <Input {...shared} type="color" value={value || "#000000"} />;
  const typed = { ...shared, isLive, placeholder: unset ?? (kind === "str" ? undefined : "auto") };
  if (kind === "str") return <Input {...typed} class="wide" />;
  const [min, max] = range ?? [];
  const isShare = kind === "float" && max !== undefined && max <= 1;
  if (isShare) return <Input {...shared} type="range" min={min} max={max} step={0.01} />;
  return <Input {...typed} type="number" min={min} max={max} step={kind === "int" ? 1 : "any"} />;
}

/** What differs from the default, in a word or two. @param {Setting} setting @param {string} value */
function hintFor({ label, kind, choices, default: usual }, value = usual) {
  if (value === usual) return [];
  return choices?.[value] ?? (kind === "int" ? `${value} ${label.toLowerCase().replace("how many ", "")}` : label);
}

/** Settings with no group come first; each group folds away. @param {Props} props */
export function Settings({
  settings,
  values,
  hidden = [],
  unsuited = {},
  only,
  isLive,
  custom = {},
  unhinted = [],
  onChange,
}) {
  const names = (only ?? Object.keys(settings)).filter((name) => settings[name] && !hidden.includes(name));
  const groupOf = (/** @type {string} */ name) => (only ? "" : settings[name].group);
  const fieldOf = (/** @type {string} */ name) =>
    custom[name] ?? (
      <Field
        key={name}
        name={name}
        setting={settings[name]}
        value={values[name] ?? settings[name].default}
        unsuited={unsuited[name]}
        isLive={isLive}
        onChange={(text) => onChange(name, text)}
      />
    );
  return [...new Set(["", ...names.map(groupOf)])].map((group) => {
    const members = names.filter((name) => groupOf(name) === group);
    const fields = members.length > 0 && (
      <div class="settings" key={group}>
        {members.map(fieldOf)}
      </div>
    );
    const hint = members
      .filter((name) => !unhinted.includes(name))
      .flatMap((name) => hintFor(settings[name], values[name]))
      .join(", ");
    return group ? (
      <Fold key={group} title={group} hint={hint}>
        {fields}
      </Fold>
    ) : (
      fields
    );
  });
}

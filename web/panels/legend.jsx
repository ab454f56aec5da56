// Every symbol of a text maze, with the role that it has.
import { capitalised, formatNumber } from "../dom.js";
import { Input, Select } from "./parts/controls.jsx";

/** @typedef {{text: string, role: string | number, occurrences: number}} Entry */

/** The cost that a symbol is first given, unless it is a number itself. */
const FIRST_COST = 5;

const isFloor = (/** @type {Entry} */ { role }) => role === "floor" || typeof role === "number";

/**
 * The legend with one role changed, and what must follow: one start, and some floor and wall.
 * @param {Entry[]} legend @param {Entry} changed @param {Entry["role"]} role
 */
function withRole(legend, changed, role) {
  const others = legend.filter((entry) => entry !== changed);
  const isOnly = !others.some((entry) => (isFloor(changed) ? isFloor(entry) : entry.role === changed.role));
  const swaps = isOnly && [changed.role, role].sort().join() === "floor,wall";
  const [displaced] =
    role === "start" || (swaps && role === "wall") ? others.filter((entry) => entry.role === role) : [];
  return legend.map((entry) =>
    entry === changed ? { ...entry, role } : entry === displaced ? { ...entry, role: "floor" } : entry,
  );
}

/** A legend as Python's hints take it. @param {Entry[]} legend */
export const legendHint = (legend) => legend.map(({ text, role }) => [text, role]);

/** @param {{legend: Entry[], roles: string[], onChange: (legend: Entry[]) => unknown}} props */
export function Legend({ legend, roles, onChange }) {
  const choices = { ...Object.fromEntries(roles.map((role) => [role, capitalised(role)])), cost: "Cost" };
  const row = (/** @type {Entry} */ entry) => {
    const name = entry.text.trim() || "blank";
    const isCost = typeof entry.role === "number";
    const role = isCost ? "cost" : String(entry.role);
    const set = (/** @type {Entry["role"]} */ next) => onChange(withRole(legend, entry, next));
    const ownCost = Number(entry.text) > 0 ? Number(entry.text) : FIRST_COST;
    return (
      <li key={entry.text}>
        <span class={`swatch is-${role}`} title={`${formatNumber(entry.occurrences)} in the file`}>
          {name}
        </span>
        <Select
          label={`Role of ${name}`}
          value={role}
          choices={choices}
          onChange={(next) => set(next === "cost" ? ownCost : next)}
        />
        {isCost && (
          <Input
            label={`Cost of ${name}`}
            type="number"
            step="any"
            value={String(entry.role)}
            onChange={(text) => set(Number(text))}
          />
        )}
      </li>
    );
  };
  return legend.length === 0 ? null : (
    <ul class="legend" aria-label="Legend">
      {legend.map(row)}
    </ul>
  );
}

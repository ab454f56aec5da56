// The form that generates a maze. It shows the recipe of the maze on screen, under whatever the user has begun to change.
import { computed, effect, signal } from "@preact/signals";
import { catalogue, stockScene } from "../build-info.js";
import { chosenSolver, replaceMaze } from "../state/actions.js";
import { showProblem, toast } from "../state/messages.js";
import { link, mode, scene } from "../state/state.js";
import { Look } from "./look.jsx";
import { FileButton, IconButton, Input, Segments } from "./parts/controls.jsx";
import { Settings } from "./parts/settings.jsx";

/** @typedef {Record<string, string>} Values */

/** The settings that can take a name or a picture in place of an outline. */
const PICTURED = ["mask", "hidden"];
const FIRST_TEXT = "Clew";

const declared = catalogue.settings.recipe;
const ownChoices = { text: "Your text", picture: "Your picture" };
const SETTINGS = {
  ...declared,
  algorithm: { ...declared.algorithm, default: "division" },
  difficulty: { ...declared.difficulty, unset: "Any" },
  goals: { ...declared.goals, label: "How many goals" },
  ...Object.fromEntries(
    PICTURED.map((name) => [name, { ...declared[name], choices: { ...declared[name].choices, ...ownChoices } }]),
  ),
};

/** Typed, and waiting for Generate. */
const typed = signal(/** @type {Values} */ ({}));
/** Sent, and waiting for the maze. */
const sent = signal(/** @type {Values | null} */ (null));
/** The seed that the user typed stays until they clear it or ask for another maze. */
let ownSeed = "";

const form = computed(() => (scene.value ?? stockScene).recipe);

/** @type {import("@preact/signals").ReadonlySignal<Values>} */
export const formValues = computed(() => ({ ...form.value.values, ...sent.value, ...typed.value }));

// Another maze fills the form, unless the user is typing there.
effect(() => {
  void link.value;
  if (!sent.peek() && !document.activeElement?.matches("#maker input")) typed.value = {};
});

/** The pixels of each name or picture in the settings. @param {Values} settings @param {Record<string, Blob>} files */
async function stencilsFor(settings, files) {
  /** @type {Record<string, unknown>} */
  const stencils = {};
  for (const name of PICTURED.filter((each) => settings[each] in ownChoices)) {
    if (settings[name] === "picture" && !files[name]) continue;
    const { lettering, shrunk } = await import("./stencils.js");
    const drawn = settings[name] === "text" ? lettering(settings[`${name}-text`]) : await shrunk(files[name]);
    if (!drawn) return { error: "That file is not a picture that this browser can open." };
    Object.assign(stencils, { [`${name}_pixels`]: drawn.pixels, [`${name}_across`]: drawn.across });
  }
  return stencils;
}

/** @param {Values} choices @param {Record<string, Blob>} [newFiles] */
async function generate(choices, newFiles) {
  const draft = typed.value;
  const changes = { ...sent.value, ...draft, ...choices };
  if (!(changes.seed ?? form.value.values.seed).trim()) changes.seed = randomSeed();
  [sent.value, typed.value] = [changes, {}];

  /** @type {import("../state/questions.js").Request} */
  const request = async (call) => {
    const { wishes = {}, solver, isUniform } = scene.value ?? stockScene;
    const settings = { ...form.value.values, ...wishes.recipe, ...changes };
    const files = { ...wishes.files, ...newFiles };
    const stencils = await stencilsFor(settings, files);
    if (stencils.error) return stencils;
    const changed = Object.keys(changes).filter((name) => changes[name] !== form.value.values[name]);
    const solving = { solver: chosenSolver(), insists: !isUniform && solver === chosenSolver() };
    const reply = await call("recipes.generate", {
      link: link.value ?? "",
      settings,
      changed,
      own_size: wishes.ownSize,
      ...solving,
      ...stencils,
    });
    const gaveWay = Object.keys(reply.gaveWay ?? {});
    const news = gaveWay.find((name) => reply.gaveWay[name] && !wishes.recipe?.[name]);
    if (news) toast(reply.gaveWay[news]);
    const recipe = Object.fromEntries(gaveWay.filter((name) => name in settings).map((name) => [name, settings[name]]));
    return { ...reply, wishes: { ...wishes, solver: solving.solver, recipe, files, ownSize: reply.ownSize } };
  };
  // After an error, what was typed stays, to be put right. A choice that gave no maze would be a lie.
  const onError = (/** @type {string} */ message) => {
    showProblem(message);
    typed.value = { ...draft, ...typed.value };
  };
  await replaceMaze(request, {}, { onError });
  if (sent.value === changes) sent.value = null;
}

const randomSeed = () => String(1 + Math.floor(Math.random() * 999_999));

export const anotherMaze = () => generate({ seed: randomSeed() });

/** Pressed with nothing changed, Generate takes a new seed. @param {Event} event */
function submit(event) {
  event.preventDefault();
  const isAsShown = !Object.keys(typed.value).length && formValues.value.seed !== ownSeed;
  if (isAsShown) anotherMaze();
  else generate({});
}

/** What is typed waits for Generate; a choice shows at once. @param {string} name @param {string} text */
function change(name, text) {
  const { choices, kind = "int" } = SETTINGS[/** @type {"goals"} */ (name)] ?? {};
  if (name === "seed") ownSeed = text;
  if (PICTURED.includes(name) && text === "text") {
    generate({ [name]: text, [`${name}-text`]: formValues.value[`${name}-text`] || FIRST_TEXT });
  } else if ((choices && text !== "picture") || kind === "float") generate({ [name]: text });
  else {
    const { [name]: _, ...others } = typed.value;
    typed.value = text === (sent.value?.[name] ?? form.value.values[name]) ? others : { ...others, [name]: text };
  }
}

/** Under an outline of the user's own: its text, or the button that picks its picture. @param {{name: string}} props */
function OwnPicture({ name }) {
  const text = `${name}-text`;
  if (formValues.value[name] === "text") {
    const onChange = (/** @type {string} */ value) => change(text, value);
    return (
      <Input
        class="wide"
        label={declared[text].label}
        maxLength={40}
        isLive
        value={formValues.value[text] ?? ""}
        onChange={onChange}
      />
    );
  }
  if (formValues.value[name] !== "picture") return null;
  return (
    <FileButton accept="image/*" onFiles={([file]) => generate({}, { [name]: file })}>
      {name === "mask" ? "Choose a picture to fill" : "Choose a picture to hide"}
    </FileButton>
  );
}

export function Maker() {
  const values = formValues.value;
  const { hidden = [], unsuited } = form.value;
  /** @param {string} name */
  const field = (name) => ({
    value: values[name] ?? "",
    isLive: true,
    onChange: (/** @type {string} */ text) => change(name, text),
  });
  const shared = { settings: SETTINGS, values, unsuited, isLive: true, onChange: change };
  // The game must not give a hidden picture away.
  const unhinted = ["mask-text", "hidden-text", ...(mode.value === "play" ? ["hidden"] : [])];
  const ungrouped = Object.keys(declared).filter((name) => !declared[name].group);
  const custom = Object.fromEntries(
    PICTURED.map((name) => [`${name}-text`, <OwnPicture key={`${name}-text`} name={name} />]),
  );
  return (
    <form id="maker" noValidate onSubmit={submit}>
      <h2>New maze</h2>
      <Segments label="Shape" withIcons choices={declared.shape.choices ?? {}} {...field("shape")} />
      <div class="fields">
        {values.shape !== "polar" && (
          <Input label="Width" type="number" min={1} inputMode="numeric" {...field("width")} />
        )}
        <Input
          label={values.shape === "polar" ? "Height, in rings" : "Height"}
          type="number"
          min={1}
          inputMode="numeric"
          {...field("height")}
        />
        <Input label="Seed" inputMode="numeric" placeholder="random" {...field("seed")} />
      </div>
      <Settings {...shared} only={ungrouped} hidden={[...hidden, "shape", "seed"]} />
      <div class="row">
        <button type="submit" class="primary grow">
          Generate
        </button>
        <IconButton class="" icon="dice" label="Another like it" keys="N" onClick={anotherMaze} />
      </div>
      <div>
        <Settings {...shared} hidden={[...hidden, ...ungrouped]} custom={custom} unhinted={unhinted} />
        <Look />
      </div>
    </form>
  );
}

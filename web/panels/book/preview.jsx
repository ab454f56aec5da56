// The book's pages as they will print, in facing pairs. Only those in sight are drawn.
import { signal, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useQuestion } from "../../state/questions.js";
import { Button } from "../parts/controls.jsx";
import { draft, fault, itemsOf, outline, setSettings } from "./draft.js";

/** Whether one pair of pages fills the preview's width. */
export const isLarge = signal(false);

/** @param {string} number */
const replace = (number) => setSettings({ replace: [...itemsOf(draft.peek()?.settings.replace), number].join() });

/** @param {{number: number, size: number[]}} props */
function Drawn({ number, size: [width, height] }) {
  const page = useQuestion("book.page", () => outline.value?.pages >= number && { book: outline.value.book, number }, {
    aboutMaze: false,
  });
  if (page.error) {
    return (
      <div class="stack">
        <p>{page.error}</p>
        <Button onClick={page.retry}>Try again</Button>
      </div>
    );
  }
  const share = (/** @type {number} */ part, /** @type {number} */ whole) => `${(100 * part) / whole}%`;
  return (
    <>
      {/* Python has escaped the user's text. */}
      <div
        class="print"
        role="img"
        aria-label={`Page ${number}`}
        dangerouslySetInnerHTML={{ __html: page.latest?.svg ?? "" }}
      />
      {Object.entries(page.latest?.puzzles ?? {}).map(([puzzle, [left, top, across, down]]) => (
        <button
          type="button"
          key={puzzle}
          class="replace"
          aria-label={`Replace puzzle ${puzzle}`}
          style={{
            left: share(left, width),
            top: share(top, height),
            width: share(across, width),
            height: share(down, height),
          }}
          onClick={() => replace(puzzle)}
        >
          <span>Replace</span>
        </button>
      ))}
    </>
  );
}

/** @param {{number: number, size: number[]}} props */
function Leaf({ number, size }) {
  const leaf = useRef(/** @type {HTMLDivElement | null} */ (null));
  const isNear = useSignal(false);
  useEffect(() => {
    const watcher = new IntersectionObserver((entries) => (isNear.value = Boolean(entries.at(-1)?.isIntersecting)), {
      root: leaf.current?.parentElement,
      rootMargin: "40%",
    });
    if (leaf.current) watcher.observe(leaf.current);
    return () => watcher.disconnect();
  }, []);
  return (
    <div class="leaf" ref={leaf} style={{ aspectRatio: size.join("/") }}>
      {isNear.value && <Drawn number={number} size={size} />}
    </div>
  );
}

export function Preview() {
  // After a mistake the last good book stays, faded, so that the place in it is not lost.
  const shown = useRef({ pages: 0, size: [1, 1] });
  shown.current = outline.value ?? shown.current;
  const { pages, size } = shown.current;
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const progress = useRef(0);
  useLayoutEffect(() => list.current?.scrollTo(0, progress.current * list.current.scrollHeight), [isLarge.value]);
  const remember = (/** @type {{currentTarget: HTMLElement}} */ { currentTarget }) => {
    progress.current = currentTarget.scrollTop / currentTarget.scrollHeight;
  };
  const classes = ["leaves", fault() && "faded", isLarge.value && "large"].filter(Boolean).join(" ");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be in reach of the keyboard
    <section ref={list} class={classes} onScroll={remember} aria-label="Preview of the book" tabIndex={0}>
      {Array.from({ length: pages }, (_, index) => (
        <Leaf key={index} number={index + 1} size={size} />
      ))}
    </section>
  );
}

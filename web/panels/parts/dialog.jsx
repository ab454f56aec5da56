import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { showProblem, toast } from "../../state/messages.js";
import { IconButton } from "./controls.jsx";
import { Notices } from "./notices.jsx";

/** The dialog that was asked for: its name in panels/app.jsx, and its props. */
export const wantedDialog = signal(/** @type {{name: string, props?: object} | null} */ (null));
/** How many dialogs are on screen. The notices move into the dialog, since all behind it is out of reach. */
export const dialogsShown = signal(0);

/** @param {string} name @param {object} [props] */
export function openDialog(name, props) {
  showProblem("");
  toast("");
  wantedDialog.value = { name, props };
}

export function closeDialog() {
  wantedDialog.value = null;
}

/** For a choice that brings another maze: on a phone, the maze may have been scrolled away. */
export function closeAndShowMaze() {
  closeDialog();
  scrollTo(0, 0);
}

/**
 * A modal dialog, with the page's progress, Cancel and messages in it.
 * @param {{title: string, class?: string, id?: string, onClose?: () => void, children: import("preact").ComponentChildren}} props
 */
export function Dialog({ title, onClose, children, ...rest }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const opener = /** @type {HTMLElement | null} */ (document.activeElement);
    dialog.current?.showModal();
    dialogsShown.value++;
    return () => {
      dialogsShown.value--;
      // The browser gives the focus back only if the dialog was closed, and not just removed.
      queueMicrotask(() => document.activeElement === document.body && opener?.focus({ preventScroll: true }));
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={() => [closeDialog(), onClose?.()]} {...rest}>
      <div class="row">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
      <Notices />
    </dialog>
  );
}

import { $, element } from "../dom.js";
import { photoValues } from "../picture/photo.js";
import { ask } from "../state/actions.js";
import { showsRoute, view } from "../state/state.js";

/** Prints a document from a frame that nobody sees. @param {string} html */
export function printDocument(html) {
  $("printout")?.remove();
  const frame = element("iframe", { id: "printout", title: "What is to be printed", className: "unseen", inert: true });
  frame.srcdoc = html;
  frame.onload = async () => {
    await frame.contentDocument?.fonts.ready;
    frame.contentWindow?.print();
  };
  document.body.append(frame);
}

export async function printSheet() {
  const sheet = await ask("book.sheet", () => ({ solved: showsRoute.value, view: view.value, ...photoValues() }));
  if (sheet) printDocument(sheet.html);
}

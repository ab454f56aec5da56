// Download BMP and Copy link.
import { catalogue } from "../build-info.js";
import { formatNumber } from "../dom.js";
import { currentAddress } from "../state/address.js";
import { showProblem, toast } from "../state/messages.js";
import { showsRoute } from "../state/state.js";
import { Dialog, openDialog } from "./parts/dialog.jsx";
import { saveAs } from "./saving.js";

/** A longer link would freeze a text field. */
const MAX_SHOWN = 100_000;

export const downloadBitmap = () => saveAs("bmp", showsRoute.value);

/** Whether the browser took it. @param {string | Promise<string>} text Nothing is copied for "". */
export async function copyText(text) {
  const blob = Promise.resolve(text).then((all) => (all ? new Blob([all], { type: "text/plain" }) : Promise.reject()));
  blob.catch(() => {});
  try {
    // Safari lets only the click itself write, so the clipboard is given a promise.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

export async function copyLink() {
  const request = currentAddress();
  const [isCopied, address] = await Promise.all([copyText(request), request]);
  if (!address) return;
  if (!isCopied && address.length < MAX_SHOWN) openDialog("link", { address });
  if (address.length > catalogue.limits.chatLink) {
    const warning = `has ${formatNumber(address.length)} characters, and chat programs break links this long`;
    showProblem(`The link ${isCopied ? "is copied, but it " : ""}${warning}. Send the maze as a file instead.`, {
      "Save the file": () => saveAs("json", false),
    });
  } else if (isCopied) toast("Link copied.");
}

/** @param {{address: string}} props */
export const LinkDialog = ({ address }) => (
  <Dialog title="Your link">
    <label>
      The browser would not copy it. Copy it from here:
      <textarea readOnly rows={4} autofocus value={address} onFocus={(event) => event.currentTarget.select()} />
    </label>
  </Dialog>
);

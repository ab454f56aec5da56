import { files } from "../build-info.js";

/** A start that shows no sign of life for this long has failed. */
const SILENCE_SECONDS = 30;

const HEAD_START_MS = 100;

let noteLife = () => {};

/** A worker cannot begin while the page is busy, so the page waits for this before it first draws itself. */
export const headStart = new Promise((go) => {
  noteLife = () => go(null);
  setTimeout(go, HEAD_START_MS);
});

/** The worker was stopped on purpose. */
export class Stopped extends Error {}

/** @param {string} path */
const absolute = (path) => new URL(path, document.baseURI).href;

/** One Python worker, which takes one call at a time. Once it has failed or been stopped, make another. */
export class Python {
  /** @type {{resolve: (reply: any) => void, reject: (error: Error) => void} | null} */
  #waiting = null;
  #watchdog = 0;
  #worker = new Worker(files.worker, { type: "module" });
  isReady = false;
  /** @type {Error | null} */
  failure = null;

  /**
   * @param {object} options
   * @param {(task: string, share: number) => void} [options.onProgress]
   * @param {(text: string) => void} [options.onOutput]
   * @param {number} [options.studentMegabytes] Given for a worker that runs a student's code.
   */
  constructor({ onProgress, onOutput, studentMegabytes }) {
    this.#worker.onmessage = ({ data }) => {
      if (data.progress) {
        noteLife();
        if (!this.isReady) this.#expectLife();
        onProgress?.(data.progress.task, data.progress.share);
      } else if (data.output) onOutput?.(data.output);
      else if (data.crash) this.stop(new Error(data.crash));
      else if (data.reply) this.#waiting?.resolve(data.reply);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(new Error(event.message || "its worker did not load"));
    };
    this.#expectLife();
    const addresses = { ...files, runtime: absolute(files.runtime), core: absolute(files.core) };
    this.ready = this.call("start", { files: addresses, studentMegabytes, isGuarded: Boolean(studentMegabytes) }).then(
      () => {
        clearTimeout(this.#watchdog);
        this.isReady = true;
      },
    );
    // Whoever needs this worker next hears of its failure.
    this.ready.catch(() => {});
  }

  #expectLife() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.stop(new Error("the download stalled")), 1000 * SILENCE_SECONDS);
  }

  /**
   * @param {string} name
   * @param {object} values
   * @returns {Promise<any>}
   */
  call(name, values) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.#waiting = { resolve, reject };
      this.#worker.postMessage({ name, values });
    });
  }

  /** @param {Error} reason */
  stop(reason = new Stopped()) {
    this.failure ??= reason;
    clearTimeout(this.#watchdog);
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#waiting?.reject(reason);
  }
}

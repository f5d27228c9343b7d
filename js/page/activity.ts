import { element, messageOf, onClick, say } from "./dom.js";

/** Work that ends sooner shows no progress bar. */
const PATIENCE_MS = 200;

/** The options that tie a call of the package to an activity. */
export interface Control {
  signal: AbortSignal;
  onProgress: (fraction: number) => void;
}

/** A progress bar with its Stop button. It runs one piece of work at a time, and new work cancels the old. */
export class Activity {
  readonly #selector: string;
  readonly #onStop: () => void;
  #controller: AbortController | undefined;
  #timer: number | undefined;

  /** `onStop` is called when the user stops the work, or it fails. */
  constructor(selector: string, onStop: () => void) {
    this.#selector = selector;
    this.#onStop = onStop;
    onClick(`${selector} button`, () => {
      this.cancel();
      onStop();
    });
  }

  /** Runs `work`, and gives its result to `use` unless it has been cancelled by then. */
  start<Result>(
    label: string,
    work: (control: Control) => Promise<Result>,
    use: (result: Result) => void,
  ): void {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const onProgress = (fraction: number): void => {
      element(`${this.#selector} progress`, HTMLProgressElement).value = fraction;
      say(`${this.#selector} span`, `${label} ${String(Math.floor(100 * fraction))}%`);
    };
    onProgress(0);
    this.#timer = setTimeout(() => {
      element(this.#selector, HTMLElement).classList.add("busy");
    }, PATIENCE_MS);

    work({ signal, onProgress }).then(
      (result) => {
        if (signal.aborted) return;
        this.cancel();
        use(result);
      },
      (error: unknown) => {
        if (signal.aborted) return;
        this.cancel();
        this.#onStop();
        say("#problem", `${label} failed: ${messageOf(error)}.`);
      },
    );
  }

  cancel(): void {
    this.#controller?.abort();
    clearTimeout(this.#timer);
    element(this.#selector, HTMLElement).classList.remove("busy");
  }
}

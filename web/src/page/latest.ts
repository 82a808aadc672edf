/** Runs one task at a time: starting another aborts the last, whose results must then be dropped. */
export class Latest {
  #controller = new AbortController();

  constructor(readonly onFailure: (error: unknown) => void) {}

  start(task: (signal: AbortSignal) => Promise<void>, delay = 0): void {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    setTimeout(() => {
      if (signal.aborted) return;
      task(signal).catch((error) => signal.aborted || this.onFailure(error));
    }, delay);
  }

  cancel(): void {
    this.#controller.abort();
  }
}

// Frees bytes as soon as the engine has copied them. A worker makes so little garbage that the
// collector would leave them for minutes.
import type { Bytes } from './protocol.ts';

/** Drops the bytes as an unread message. In Chromium `ArrayBuffer.transfer(0)` would free nothing. */
export function free(bytes: Bytes | undefined): void {
  if (!bytes) return;
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [bytes.buffer]);
  port2.close();
  port1.close();
}

/** A bundle's files, each to be read once: asking for one frees the one before. */
export class Handover extends Map<string, Bytes> {
  #lent?: Bytes;

  override get(name: string): Bytes | undefined {
    free(this.#lent);
    this.#lent = super.get(name);
    this.delete(name);
    return this.#lent;
  }

  /** Frees the last file, and any that was not asked for. */
  close(): void {
    for (const bytes of [this.#lent, ...this.values()]) free(bytes);
  }
}

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';

export const inRepository = (...path: string[]) => join(import.meta.dirname, '../../..', ...path);
export const DIST = inRepository('web/dist');
/** The build leaves it out where the hub cannot be reached. */
export const HAS_LANGUAGE_MODEL = existsSync(join(DIST, 'language-model'));

export const ENGINE = /\/(?:cpu|relaxed|gpu)-[^/]+$/;

const SUB_PATH = '/some/where/';

/** Returns true if it has dealt with the request. */
type Interceptor = (request: IncomingMessage, response: ServerResponse) => boolean | void;

/** A plain static host on the loopback address. It serves a folder under a sub-path. */
export class Site {
  readonly requests: string[] = [];
  intercept: Interceptor = () => false;
  readonly #server = createServer((request, response) => this.#answer(request, response));

  private constructor(public folder: string) {}

  static async start(folder: string): Promise<Site> {
    const site = new Site(folder);
    await once(site.#server.listen(0, '127.0.0.1'), 'listening');
    return site;
  }

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  /** An empty page outside the site. */
  get bareUrl(): string {
    return `http://127.0.0.1:${this.port}/`;
  }

  get url(): string {
    return new URL(SUB_PATH, this.bareUrl).href;
  }

  requestsFor(pattern: RegExp): string[] {
    return this.requests.filter((path) => pattern.test(path));
  }

  goOffline(): void {
    this.intercept = (request) => Boolean(request.destroy());
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  #answer(request: IncomingMessage, response: ServerResponse): void {
    const path = request.url ?? '';
    this.requests.push(path);
    if (this.intercept(request, response)) return;
    if (path.startsWith(SUB_PATH)) {
      request.url = path.slice(SUB_PATH.length - 1);
      sirv(this.folder, { dev: true })(request, response);
    } else {
      response.writeHead(path === '/' ? 200 : 404, { 'content-type': 'text/html' }).end();
    }
  }
}

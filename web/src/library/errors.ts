export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export const networkError = (url: URL, cause: unknown) =>
  new DOMException(`Could not load ${url.href}: ${messageOf(cause)}`, 'NetworkError');

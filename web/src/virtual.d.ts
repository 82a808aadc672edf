// Modules that the plug-ins in web/build generate.

declare module 'virtual:runtime' {
  type Asset = import('./library/download.ts').Asset;
  export const engines: Record<import('./library/protocol.ts').Build, Asset>;
  export const shippedModel: Asset[];
  /** Empty if the build could not fetch it. */
  export const shippedLanguageModel: Asset[];
  export const workerSource: string;
}

declare module 'virtual:engines' {
  type EngineModule = import('./library/protocol.ts').EngineModule;
  const modules: Record<import('./library/protocol.ts').Build, EngineModule>;
  export default modules;
}

declare module 'virtual:shell' {
  const shell: { html: string; assets: string[]; version: string };
  export default shell;
}

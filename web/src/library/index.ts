/// <reference types="../virtual.d.ts" />
export { Proofreader } from './proofreader.ts';
export type * from './types.ts';

export type Range = readonly [from: number, to: number];

/** The whole text goes to the engine with each slice, so their number is bounded to keep time linear. */
const MAX_SLICES = 100;

/** Cuts a range into consecutive slices of `length` units, or longer ones if there would be too many. */
export function slices([from, to]: Range, length: number): Range[] {
  const step = Math.max(length, Math.ceil((to - from) / MAX_SLICES));
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, index) => {
    const start = from + index * step;
    return [start, Math.min(start + step, to)];
  });
}

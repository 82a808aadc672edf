import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import type { Detection } from '../../library/index.ts';

export const setHeat = StateEffect.define<Detection[]>();

function shade({ startIndex, endIndex, probability }: Detection) {
  const attributes = {
    // The root lifts faint doubts to where the eye can see them.
    style: `--heat: ${Math.sqrt(probability).toFixed(2)}`,
    title: `${Math.round(probability * 100)}% likely to be an error`,
  };
  return Decoration.mark({ class: 'heat', attributes }).range(startIndex, endIndex);
}

/** The detector's view of each word. Any edit clears it until the next result. */
export const heat = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shades, { docChanged, effects }) {
    if (docChanged) shades = Decoration.none;
    for (const effect of effects)
      if (effect.is(setHeat)) shades = Decoration.set(effect.value.map(shade));
    return shades;
  },
  provide: (field) => EditorView.decorations.from(field),
});

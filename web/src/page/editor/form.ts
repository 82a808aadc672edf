// The name and form of the open file. Undoing an opening brings back the earlier ones with the text.
import { invertedEffects } from '@codemirror/commands';
import { StateEffect, StateField } from '@codemirror/state';
import { NEW_FILE, type FileForm } from '../text-file.ts';

export const setForm = StateEffect.define<FileForm>();

export const fileForm = StateField.define<FileForm>({
  create: () => NEW_FILE,
  update: (form, { effects }) => effects.findLast((effect) => effect.is(setForm))?.value ?? form,
  provide: (field) =>
    invertedEffects.of(({ effects, startState }) =>
      effects.some((effect) => effect.is(setForm)) ? [setForm.of(startState.field(field))] : [],
    ),
});

/** Errors that every backend must correct, and in this way. */
export const CLEAR_CASES = [
  ['These batteries lasts a week.', 'These batteries last a week.'],
  ['😀👍🏽 I left teh keys at home.', '😀👍🏽 I left the keys at home.'],
  ['She opened the the door.', 'She opened the door.'],
] as const;

export const [[WRONG, RIGHT]] = CLEAR_CASES;
export const TYPO = 'I left teh keys at home.';
export const TYPO_FIXED = 'I left the keys at home.';

/** Correct, and in the tense of `WRONG`: a past tense beside it would make "lasted" a fair fix. */
export const SEQUEL = 'They are easy to charge.';

/** Paragraphs that all differ, so that none is answered from the engine's cache. */
export const longText = (paragraphs: number) =>
  Array.from({ length: paragraphs }, (_, n) => `${WRONG} Each box holds ${n + 2} of them.`).join(
    '\n\n',
  );

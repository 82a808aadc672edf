import { NEW_FILE } from './text-file.ts';

const text = `Dear Marta,

Thank you for lending me the camping lantern. These batteries lasts a week, so we never had to sit in the the dark. I should of asked you for it long ago!

We arrived at teh lake on friday, just before sunset. There was a old boathouse on the far shore, and the children was sure that it was haunted. I dont think they slept at all.

I will bring the lantern back on Sunday. Let me know if your free for lunch.
`;

export const SAMPLE = { ...NEW_FILE, text };

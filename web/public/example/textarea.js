// With a bundler, import from 'corrigo' instead.
import { Proofreader } from '../corrigo.js';

const textarea = document.querySelector('#text');
const list = document.querySelector('#suggestions');
const proofreader = await Proofreader.create();
let controller;

function suggestion({ startIndex, endIndex, correction, explanation }) {
  const button = document.createElement('button');
  button.textContent = `“${textarea.value.slice(startIndex, endIndex)}” → “${correction}”`;
  button.onclick = () => {
    textarea.setRangeText(correction, startIndex, endIndex);
    check();
  };
  const item = document.createElement('li');
  item.append(button, ` ${explanation}`);
  return item;
}

async function check() {
  // Results for older text must never show.
  controller?.abort();
  list.replaceChildren();
  const { signal } = (controller = new AbortController());
  try {
    const { corrections } = await proofreader.proofread(textarea.value, { signal });
    list.replaceChildren(...corrections.map(suggestion));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

textarea.addEventListener('input', check);
check();

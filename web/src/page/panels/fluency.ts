// Each sentence's perplexity before and after the suggestions. The language model loads on request.
import { shippedLanguageModel } from 'virtual:runtime';
import { isCached } from '../../library/cache.ts';
import { sizeOf } from '../../library/download.ts';
import { messageOf } from '../../library/errors.ts';
import type { Proofreader, SentenceScore } from '../../library/index.ts';
import { textOptions, type Checker } from '../checker.ts';
import { byId, element, megabytes, say } from '../dom.ts';
import type { Editor } from '../editor/editor.ts';
import { shownFindings } from '../editor/findings.ts';
import { Latest } from '../latest.ts';
import { SentencePairs, type Pair, type Score, type Version } from '../sentence-pairs.ts';
import { pager } from './pager.ts';

/** Suggestions arrive in bursts, and each one changes the text to score. */
const PAUSE_MS = 200;
const SIZE = `${megabytes(sizeOf(shippedLanguageModel))} MB`;

function sentence({ text, changed }: Version, score: SentenceScore, mark: 'del' | 'ins') {
  const { startIndex, endIndex, perplexity } = score;
  const shown = element('span', {});
  let position = startIndex;
  for (const span of changed.filter(({ from, to }) => from < endIndex && to > startIndex)) {
    const [from, to] = [Math.max(span.from, startIndex), Math.min(span.to, endIndex)];
    shown.append(text.slice(position, from), element(mark, {}, text.slice(from, to)));
    position = to;
  }
  shown.append(text.slice(position, endIndex));
  const figure = element('b', {}, Math.round(perplexity).toLocaleString('en'));
  return element('p', {}, shown, element('small', {}, 'Perplexity ', figure));
}

function row(versions: SentencePairs, { before, after }: Pair): HTMLElement {
  const side = (ariaLabel: string, ...sentences: Node[]) =>
    element('div', { ariaLabel, role: 'group' }, ...sentences);
  return element(
    'div',
    { className: 'compare-row' },
    side('Before', sentence(versions.before, before, 'del')),
    side('After', ...after.map((score) => sentence(versions.after, score, 'ins'))),
  );
}

function drawStatus(text: string, shown: { button?: string; progress?: number } = {}): void {
  say('fluency-status', text);
  const [button, progress] = [byId('fluency-load'), byId<HTMLProgressElement>('fluency-progress')];
  button.hidden = shown.button === undefined;
  button.textContent = shown.button ?? '';
  progress.hidden = byId('fluency-sizes').hidden = shown.progress === undefined;
  progress.value = shown.progress ?? 0;
}

function drawDownload(loaded: number, total: number): void {
  const text = `${loaded < total ? 'Loading' : 'Starting'} the language model…`;
  drawStatus(text, { progress: loaded / total });
  byId('fluency-sizes').textContent = `${megabytes(loaded)} of ${SIZE}`;
}

function drawFailure(error: unknown): void {
  // Around its cause, the library's error has advice for programmers.
  const cause = (error as Error).cause ?? error;
  drawStatus(`The text cannot be scored. ${messageOf(cause)}`, { button: 'Try again' });
}

function scoreWith(proofreader: Proofreader, signal: AbortSignal): Score {
  return (text, range) =>
    proofreader.score(text, {
      syntax: textOptions().syntax,
      range,
      signal,
      monitor: (monitor) =>
        monitor.addEventListener('downloadprogress', ({ loadedBytes, totalBytes }) =>
          drawDownload(loadedBytes, totalBytes),
        ),
    });
}

/** Returns the function that shows or hides the scores. */
export function connectFluency(editor: Editor, checker: Checker): (visible: boolean) => void {
  const scoring = new Latest(drawFailure);
  const firstPage = pager('fluency-more', resume);
  let requested = false;
  let inputs: unknown[] = [];
  let versions: SentencePairs | undefined;

  /** Returns whether the page is full. */
  function draw(scored: SentencePairs): boolean {
    const page = firstPage(scored.pairs);
    byId('fluency-heading').hidden = page.length === 0;
    byId('fluency-rows').replaceChildren(...page.map((pair) => row(scored, pair)));
    return page.length < scored.pairs.length;
  }

  async function fillPage(scored: SentencePairs, signal: AbortSignal): Promise<void> {
    if (shippedLanguageModel.length === 0) {
      return drawStatus('This site was built without the language model, so it cannot score text.');
    }
    requested ||= (await Promise.all(shippedLanguageModel.map(isCached))).every(Boolean);
    signal.throwIfAborted();
    if (!requested) {
      const text = 'Scoring needs a language model, which comes from this site and is kept.';
      return drawStatus(text, { button: `Download and score (${SIZE})` });
    }
    const { proofreader } = checker;
    if (!proofreader) return drawStatus('Waiting for the main model…');
    while (!draw(scored) && !scored.complete) {
      drawStatus('Scoring…');
      await scored.advance(scoreWith(proofreader, signal));
    }
    drawStatus('');
  }

  function resume(): void {
    const scored = versions;
    if (scored) scoring.start((signal) => fillPage(scored, signal), PAUSE_MS);
  }

  function update(): void {
    if (byId('fluency').hidden) return;
    const { doc } = editor.view.state;
    const findings = editor.view.state.field(shownFindings);
    const latest = [doc, findings, checker.proofreader, textOptions().syntax];
    if (latest.every((input, index) => input === inputs[index])) return;
    inputs = latest;
    draw((versions = new SentencePairs(doc, findings)));
    resume();
  }

  byId('fluency-load').onclick = () => {
    requested = true;
    byId('fluency').focus();
    resume();
  };
  editor.onUpdate(update);
  return (visible) => {
    byId('fluency').hidden = !visible;
    scoring.cancel();
    inputs = [];
    update();
  };
}

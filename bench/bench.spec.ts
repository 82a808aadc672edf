// Times every feature on a small input and on one ten times larger, and prints a Markdown table.
// `./build.sh bench` runs it. Playwright is the runner because Node 20 cannot run TypeScript.
import { execFile, spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { test, type Browser } from '@playwright/test';
import { launchOptions } from '../tests/browser/support/browsers.ts';
import { Library } from '../tests/browser/support/library.ts';
import { DIST, HAS_LANGUAGE_MODEL, Site, inRepository } from '../tests/browser/support/site.ts';

interface Passage {
  text: string;
  edits: [annotator: number, edits: [start: number, end: number, replacement: string][]][];
}

interface Input {
  words: number;
  text: string;
  /** The text is in `${stem}.txt`, and a corpus of it in `.src` and `.ref0`. */
  stem: string;
}

const BINARIES = process.env.CORRIGO_BINARIES ?? inRepository('target/release');
const CORRIGO = join(BINARIES, 'corrigo');
const PASSAGES = inRepository('models/passages/native.jsonl');
const CPU = ['--backend', 'cpu'];
const REPEATS = 9;

const lines = readFileSync(PASSAGES, 'utf8').trim().split('\n');
/** Each is used once, so that no cache answers in the model's place. */
const unused = lines.map((line) => JSON.parse(line) as Passage);
const rows: string[][] = [];
let small: Input, large: Input, sentences: string[];

function corrected({ text, edits }: Passage): string {
  const characters = [...text];
  for (const [start, end, replacement] of edits[0]?.[1].toReversed() ?? [])
    characters.splice(start, end - start, replacement);
  return characters.join('');
}

function makeInput(words: number, folder: string): Input {
  let count = 0;
  const last = unused.findIndex(({ text }) => (count += text.split(/\s+/).length) >= words);
  const passages = unused.splice(0, last + 1);
  const sources = passages.map(({ text }) => text);
  const input = { words, text: sources.join('\n\n'), stem: join(folder, String(words)) };
  const asLines = (texts: string[]) => texts.map((t) => `${t.replaceAll('\n', ' ')}\n`).join('');
  writeFileSync(`${input.stem}.txt`, input.text);
  writeFileSync(`${input.stem}.src`, asLines(sources));
  writeFileSync(`${input.stem}.ref0`, asLines(passages.map(corrected)));
  return input;
}

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function medianTime(texts: string[], work: (text: string) => Promise<unknown>) {
  const times = [];
  for (const text of texts) times.push(await time(() => work(text)));
  return times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;
}

const whole = (number: number) => Math.round(number).toLocaleString('en');
const ms = (number: number) => `${whole(number)} ms`;

async function atBothSizes(name: string, work: (input: Input) => Promise<unknown>) {
  const [short, long] = [await time(() => work(small)), await time(() => work(large))];
  rows.push([name, ms(short), ms(long), (long / short).toFixed(1)]);
}

function run(program: string, args: string[], stdin = '') {
  const running = promisify(execFile)(program, [...args, ...CPU], { maxBuffer: Infinity });
  running.child.stdin?.end(stdin);
  return running;
}

/** `check` exits with 1 when it finds errors. */
const corrigo = (args: string[], stdin?: string) =>
  run(CORRIGO, args, stdin).catch((error: Error & { code?: number }) => {
    if (error.code !== 1) throw error;
  });

test.use({ launchOptions });
test.describe.configure({ mode: 'serial', timeout: 600_000 });

test.beforeAll(() => {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  [small, large] = [makeInput(1000, folder), makeInput(10_000, folder)];
  const firstSentence = ({ text }: Passage) => text.split(/(?<=[.?!])\s/)[0] ?? text;
  sentences = unused.splice(0, REPEATS).map(firstSentence);
});

test('the command line', async () => {
  const one = await medianTime(sentences, (sentence) => corrigo(['fix'], sentence));
  rows.push(['`corrigo fix`, one sentence, start to exit', ms(one)]);
  for (const command of ['fix', 'check', 'detect', ...(HAS_LANGUAGE_MODEL ? ['score'] : [])])
    await atBothSizes(`\`corrigo ${command}\``, ({ stem }) => corrigo([command, `${stem}.txt`]));
  await atBothSizes('`corrigo eval`', ({ stem }) => corrigo(['eval', `${stem}.src`]));
});

test('the server', async () => {
  const server = spawn(CORRIGO, ['serve', '--port', '0', ...CPU]);
  try {
    let url: string | undefined;
    for await (const line of createInterface(server.stderr))
      if ((url = /http:\S+/.exec(line)?.[0])) break;
    if (!url) throw new Error('corrigo serve did not start');
    const check = async (text: string) => {
      const body = new URLSearchParams({ text, language: 'en-US' });
      const response = await fetch(`${url}/check`, { method: 'POST', body });
      const answer = await response.text();
      if (!response.ok) throw new Error(answer);
    };
    rows.push(['`corrigo serve`, one sentence', ms(await medianTime(sentences, check))]);
    await atBothSizes('`corrigo serve`', ({ text }) => check(text));
  } finally {
    server.kill();
  }
});

/** Of the largest process that renders a page, with Playwright's debugger attached. */
async function resident(browser: Browser): Promise<string> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', ids.join()]);
  const kib = Math.max(...stdout.trim().split(/\s+/).map(Number));
  return `${whole((kib * 1024) / 1e6)} MB`;
}

test('the JS API', async ({ browser, page }) => {
  const site = await Site.start(DIST);
  try {
    const library = new Library(page, site);
    await library.load();
    rows.push(['Chromium, memory before `create`', await resident(browser)]);
    rows.push(['Chromium, `create`', ms(await time(() => library.create({ backend: 'cpu' })))]);
    const fix = (text: string) => library.fix(text);
    rows.push(['Chromium, one sentence', ms(await medianTime(sentences, fix))]);
    await atBothSizes('Chromium, a document', ({ text }) => fix(text));
    rows.push(['Chromium, memory after both', '', await resident(browser)]);
    await atBothSizes('Chromium, the same document again', ({ text }) => fix(text));

    const keystroke = async ({ text }: Input) => {
      const at = text.indexOf(' ', text.length / 2);
      const typed = (n: number) =>
        text.slice(0, at) + ' certainly'.slice(0, n + 2) + text.slice(at);
      return medianTime(
        Array.from({ length: REPEATS }, (_, n) => typed(n)),
        fix,
      );
    };
    const [short, long] = [await keystroke(small), await keystroke(large)];
    rows.push(['Chromium, one keystroke', ms(short), ms(long), (long / short).toFixed(1)]);
  } finally {
    site.stop();
  }
});

test('training', async () => {
  const speed = async ({ words, stem }: Input) => {
    const recipe = `
      output = ${JSON.stringify(`${stem}-run`)}
      corpora.passages = [${JSON.stringify(PASSAGES)}]
      start.bundle = ${JSON.stringify(inRepository('models/corrigo'))}
      stage = [{ name = "bench", tokens = ${words}, mix = [{ corpus = "passages" }] }]`;
    writeFileSync(`${stem}.toml`, recipe);
    const { stderr } = await run(join(BINARIES, 'train'), [`${stem}.toml`]);
    const found = /done after .* (\S+ tokens\/s)/.exec(stderr)?.[1];
    if (!found) throw new Error(`train gave no speed:\n${stderr}`);
    return found;
  };
  rows.push(['Training, on as many subwords', await speed(small), await speed(large)]);
});

test.afterAll(() => {
  const head = ['Feature', ...[small, large].map(({ words }) => `${whole(words)} words`), 'Growth'];
  const table = [head, ['---', '--:', '--:', '--:'], ...rows];
  console.log(`\n${cpus().length} cores of ${cpus()[0]?.model}, no GPU\n`);
  for (const row of table) console.log(`| ${head.map((_, n) => row[n] ?? '').join(' | ')} |`);
});

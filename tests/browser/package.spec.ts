// The packed npm package, installed in an empty project outside the checkout.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, createServer } from 'vite';
import { HAS_LANGUAGE_MODEL, inRepository } from './support/site.ts';
import { expect, test } from './support/test.ts';
import { RIGHT, WRONG } from './support/texts.ts';

const THREE_LINES = `import { Proofreader } from 'corrigo';
const proofreader = await Proofreader.create();
const { correctedInput } = await proofreader.proofread('${WRONG}');
`;

let project: string;

const run = (command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd: project, encoding: 'utf8', timeout: 120_000 }).trim();
const write = (name: string, content: string) => writeFileSync(join(project, name), content);

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), 'corrigo-package-'));
  write('package.json', '{ "type": "module" }');
  write('index.html', '<output></output><script type="module" src="./main.ts"></script>');
  write('main.ts', `${THREE_LINES}document.querySelector('output')!.value = correctedInput;`);
  const tarball = run('npm', 'pack', '--silent', inRepository('web'));
  run('npm', 'install', '--offline', '--silent', `./${tarball}`);
});

test.afterAll(() => rmSync(project, { recursive: true }));

test('it corrects text in Node, which then exits', () => {
  write('script.js', `${THREE_LINES}console.log(correctedInput);`);
  expect(run(process.execPath, 'script.js')).toBe(RIGHT);
});

test('it holds the licences, and leaves the language model out', () => {
  const list = (folder: string) => readdirSync(join(project, 'node_modules/corrigo', folder));
  expect(list('dist/licenses')).toEqual(
    expect.arrayContaining(['LICENSE', 'THIRD-PARTY-NOTICES.md']),
  );
  expect(list('dist')).not.toContain('language-model');
  write(
    'unscored.js',
    `${THREE_LINES}await proofreader.score('Hi.').catch((e) => console.log(e.message));`,
  );
  expect(run(process.execPath, 'unscored.js')).toContain('in `languageModel`');
});

test("it scores text in Node with the user's language model", () => {
  test.skip(!HAS_LANGUAGE_MODEL, 'the build has no language model');
  const options = JSON.stringify({ languageModel: inRepository('web/generated/language-model') });
  write(
    'score.js',
    `import { Proofreader } from 'corrigo';
const [wrong, right] = await (await Proofreader.create(${options})).score('${WRONG} ${RIGHT}');
console.log(String(right.perplexity < wrong.perplexity));`,
  );
  expect(run(process.execPath, 'score.js')).toBe('true');
});

test('its types check', () => {
  const tsc = inRepository('node_modules/typescript/bin/tsc');
  expect(
    run(
      process.execPath,
      tsc,
      ...'--strict --noEmit --module nodenext --skipDefaultLibCheck main.ts'.split(' '),
    ),
  ).toBe('');
});

test('it works in a Vite build', async ({ page, host }) => {
  await build({ root: project, base: './', logLevel: 'warn' });
  await page.goto((await host(join(project, 'dist'))).url);
  await expect(page.locator('output')).toHaveText(RIGHT);
});

test("it works on Vite's development server", async ({ page }) => {
  const server = await createServer({
    root: project,
    logLevel: 'warn',
    server: { host: '127.0.0.1', port: 0 },
  });
  try {
    await page.goto((await server.listen()).resolvedUrls?.local[0] ?? '');
    await expect(page.locator('output')).toHaveText(RIGHT);
  } finally {
    await server.close();
  }
});

test('its example attaches it to a textarea from a script tag', async ({ page, host }) => {
  await page.goto(`${(await host(join(project, 'node_modules/corrigo/dist'))).url}example/`);
  await page.getByRole('button', { name: '“lasts” → “last”' }).click();
  await expect(page.getByLabel('Your text')).toHaveValue(RIGHT);
});

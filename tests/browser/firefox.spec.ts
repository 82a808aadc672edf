// Playwright drives only its own patched Firefox, so here the page posts its result to the host.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { findOnPath } from './support/browsers.ts';
import { expect, test } from './support/test.ts';
import { RIGHT, WRONG } from './support/texts.ts';

const firefox = findOnPath('firefox', 'firefox-esr');

const pageFor = (siteUrl: string) => `<script type="module">
  const result = await import('${siteUrl}corrigo.js')
    .then(({ Proofreader }) => Proofreader.create({ backend: 'cpu' }))
    .then((proofreader) => proofreader.proofread('${WRONG}'))
    .catch(String);
  fetch('/result', { method: 'POST', body: JSON.stringify(result) });
</script>`;

/** Firefox's background traffic goes to the test's own host as its proxy, and ends there. */
function writeProfile(folder: string, port: number): void {
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    'network.connectivity-service.enabled': false,
    'network.captive-portal-service.enabled': false,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/user.js`, lines.join(''));
}

test('the CPU path works in Firefox', async ({ site }, testInfo) => {
  if (!firefox) return test.skip(true, 'no firefox on PATH');
  let result: unknown;
  site.intercept = (request, response) => {
    if (request.url === '/') response.setHeader('content-type', 'text/html').end(pageFor(site.url));
    else if (request.url === '/result') void json(request).then((body) => (result = body));
    else return false;
    return true;
  };
  const profile = testInfo.outputPath('profile');
  writeProfile(profile, site.port);
  const browser = spawn(
    firefox,
    ['--headless', '--no-remote', '--profile', profile, site.bareUrl],
    { stdio: 'ignore' },
  );
  const exit = once(browser, 'exit');
  try {
    await expect.poll(() => result, { timeout: 150_000 }).toBeDefined();
    expect(result).toMatchObject({ correctedInput: RIGHT });
  } finally {
    browser.kill();
    await exit;
  }
});

// Serves the built site as a plain static host would: no special headers.
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

const site = join(import.meta.dirname, 'dist');
if (!existsSync(join(site, 'index.html'))) fail(`${site} holds no site; run ./build.sh first`);

const server = createServer(sirv(site, { dev: true, etag: true }));
server.on('error', (error) => fail(`${error.message}; set PORT to a free port`));
server.listen(Number(process.env.PORT || 8080), '127.0.0.1', () => {
  console.log(`Corrigo is at http://127.0.0.1:${server.address().port}/`);
});

// A notebook for each browser, kept in memory.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const page = readFileSync(new URL('index.html', import.meta.url));
const notebooks = new Map();

createServer(async (request, response) => {
  const url = new URL(request.url, 'http://localhost');
  const owner = request.headers.cookie?.match(/owner=([\w-]+)/)?.[1] ?? randomUUID();
  if (!notebooks.has(owner)) notebooks.set(owner, ['Bread', 'Tea']);
  const notes = notebooks.get(owner);
  if (url.pathname !== '/api/notes') {
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': `owner=${owner}` });
    return response.end(page);
  }
  if (request.method === 'POST') notes.push(await text(request));
  if (request.method === 'DELETE') notes.length = 0;
  const wanted = url.searchParams.get('search') ?? '';
  response.writeHead(200, { 'content-type': 'application/json' });
  response.end(JSON.stringify(notes.filter((note) => note.includes(wanted))));
}).listen(process.env.PORT, '127.0.0.1');

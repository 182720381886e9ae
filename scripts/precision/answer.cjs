// node answer.cjs SCRIPT NODE_MODULES: gives SCRIPT the JSON on stdin, and prints its answer.
const fs = require('node:fs');
const path = require('node:path');
const { createRequire } = require('node:module');

const [script, nodeModules] = process.argv.slice(2);
const neighbour = path.join(path.dirname(nodeModules), 'index.js');

async function main() {
  const request = JSON.parse(fs.readFileSync(0, 'utf8'));
  const answer = await require(script)(request, createRequire(neighbour), neighbour);
  process.stdout.write(JSON.stringify(answer));
}

main().catch((error) => {
  console.error(String(error.message).split('\n')[0]);
  process.exitCode = 2;
});

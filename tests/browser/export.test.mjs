// `crescent export web`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { BUDGETS, FALLBACK_BUDGET, weigh, weighFallback } from '../../bench/budgets.mjs';
import { Game, exportGame, newPage, root, serve } from './harness.mjs';
import { crescent, scratchGame } from './maker.mjs';

/** Each file's bytes, by its path from the folder. */
function read(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return new Map(names.sort().map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

const holds = (files, text) => [...files.values()].some((bytes) => bytes.includes(text));

test('the title stays text; an export replaces only its own files, and a refused one touches nothing', async (t) => {
  const scratch = scratchGame();
  const [title, dist] = ['</title></script><b id="bold">"Été" & {{script}} <!--', scratch.path('dist')];
  const exported = () => crescent('export', 'web', scratch.folder);
  scratch.write('crescent.toml', `id = "a"\ntitle = '${title}'\ndescription = '${title}'\nicon = "assets/green.png"\n`);
  assert.match(exported().stdout, /dist: 9 files, \d+ kB/);
  const first = read(dist);
  scratch.write('dist/files/mine.txt', 'kept');
  const goneAfter = (greeting) => {
    scratch.write('assets/greeting.txt', greeting);
    assert.equal(exported().status, 0);
    const files = read(dist);
    return [...first.keys()].filter((name) => !files.has(name)).length;
  };
  // A player of the first export can still fetch its files, however often the second is repeated.
  assert.deepEqual(['Between', 'Between', 'Changed'].map(goneAfter), [0, 0, 1]);
  const second = read(dist);
  assert.equal(second.size, 12, 'its own nine, the last greeting with its list, and mine.txt');

  const game = new Game(await newPage(t));
  await game.page.goto(await serve(t, dist));
  await game.until((state) => state.greeting === 'Changed');
  const texts = [await game.page.title(), await game.page.textContent('h1'), await game.page.getAttribute('[name=description]', 'content')];
  assert.deepEqual([texts, game.problems], [[title, title, title], []]);

  const refuses = (pattern) => {
    const { status, stderr } = exported();
    assert.equal(status, 1);
    assert.match(stderr, pattern);
    assert.deepEqual(read(dist), second);
  };
  scratch.edit('crescent.toml', 'green.png', 'greeting.txt');
  refuses(/the icon assets\/greeting\.txt is not a PNG/);
  scratch.edit('crescent.toml', /icon.*/, '');
  scratch.write('assets/noise.ogg', 'not a sound');
  refuses(/assets\/noise\.ogg/);
  fs.rmSync(scratch.path('assets/noise.ogg'));
  scratch.edit('src/lib.rs', 'greeting.txt', 'absent.txt');
  refuses(/assets\/absent\.txt/);
  scratch.write('dist/index.html', 'My own page');
  second.set('index.html', Buffer.from('My own page'));
  refuses(/index\.html is not from an export.*--out/);
});

const skip = process.env.CRESCENT_WEB_PROFILE === 'dev' && 'needs the optimised build';
/** In the 3D renderer's shaders, and in no other. */
const RENDERER_3D = 'cr_shadow_map';
const GRASS = 'bender_count';

for (const [folder, budget] of Object.entries(BUDGETS)) {
  test(`${folder} fits in ${budget} kB, with no development code and no path of this machine`, { skip }, (t) => {
    const exported = exportGame(folder, { profile: 'web' });
    const [files, size] = [read(exported), weigh(exported)];
    t.diagnostic(`${size} kB`);
    for (const text of [root, `${os.homedir()}/`, '.cargo/registry', 'devRecording', 'dev-overlay']) assert.ok(!holds(files, text), text);
    // Rapier prints floats when it panics. Elsewhere it is 7 kB that one `clamp` or `{}` can bring in unseen.
    const [, wasm] = [...files].find(([name]) => /game-\w+\.wasm$/.test(name));
    assert.ok(wasm.includes('rapier') || !wasm.includes('flt2dec'), 'it holds the code that prints floats');
    assert.ok(holds(files, 'SIL Open Font License'));
    assert.equal(holds(files, RENDERER_3D), !['examples/puzzle', 'examples/platformer'].includes(folder));
    assert.ok(!holds(files, GRASS), 'it holds the grass, which it does not use');
    assert.ok(size <= budget, `${size} kB`);
    assert.ok(budget <= size * 1.05, `it is now ${size} kB, so lower its budget`);
    assert.ok(weighFallback(exported) <= FALLBACK_BUDGET);
  });
}

test('an export that only draws text holds no 3D renderer and no physics', { skip }, async (t) => {
  const folder = exportGame('tests/games/text', { profile: 'web' });
  for (const text of [RENDERER_3D, 'rapier']) assert.ok(!holds(read(folder), text), text);
  const game = new Game(await newPage(t));
  await game.page.goto(await serve(t, folder));
  await game.frames(2);
  const { data } = await game.shot();
  assert.ok(data.filter((value, index) => index % 4 === 0 && value > 200).length > 50, 'it has white letters');
  assert.deepEqual(game.problems, []);
});

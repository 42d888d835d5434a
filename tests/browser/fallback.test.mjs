// From WebGPU to its compatibility mode to WebGL2: which is taken when, and that each draws the same picture.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { BUDGETS } from '../../bench/budgets.mjs';
import { Game, exportGame, launchQuery, newPage, root, serve, wantsLandscape } from './harness.mjs';
import { COULD_NOT_START, frameGame, hostGame } from './host.mjs';
import { crescent, scratchGame } from './maker.mjs';

/** The tolerance: of the pixels, this share may differ by more than this many levels of 255. */
const [MOST_DIFFERING, LEVELS] = [0.01, 16];

function difference(one, other) {
  let differing = 0;
  for (let at = 0; at < one.length; at += 4) {
    differing += Number([at, at + 1, at + 2].some((channel) => Math.abs(one[channel] - other[channel]) > LEVELS));
  }
  return differing / (one.length / 4);
}

const wayOf = (game) => game.frame.evaluate('crescent.graphics');
const inPage = (...scripts) => async (page) => {
  for (const script of scripts) await page.addInitScript(script);
};
/** The witness needs no shader for what it draws. */
const folder = 'tests/games/canvas';
const NO_WEBGPU = 'delete Navigator.prototype.gpu';

/** Spoils every shader of a device that was not asked for in compatibility mode, or of any device. */
const spoilWgsl = (always) => `{
  const { requestAdapter } = GPU.prototype, { createShaderModule } = GPUDevice.prototype;
  let spoils;
  GPU.prototype.requestAdapter = function (options) {
    spoils = ${always} || !options?.featureLevel;
    return requestAdapter.call(this, options);
  };
  GPUDevice.prototype.createShaderModule = function ({ code }) { return createShaderModule.call(this, { code: spoils ? code + '?' : code }); };
}`;
const SPOIL_GLSL = `{
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, code) { shaderSource.call(this, shader, code + '\\n?'); };
}`;

test('a browser with WebGPU asks for no limits, and fetches nothing of the fallback', async (t) => {
  const asked = [];
  const before = inPage(`{
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = function (descriptor) { return requestDevice.call(this, window.asked = descriptor); };
  }`);
  const host = await hostGame(t, { before, intercept: (name) => void asked.push(name) });
  assert.deepEqual([await wayOf(host), await host.frame.evaluate('asked')], ['webgpu', {}]);
  assert.deepEqual(asked.filter((name) => name.includes('webgl')), []);
});

for (const [trouble, scripts, way] of [
  ['no WebGPU', [NO_WEBGPU], 'webgl2'],
  ['an adapter that gives no device', ['GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("no"))'], 'webgl2'],
  ['a shader that only full WebGPU refuses', [spoilWgsl(false)], 'compatibility'],
  ['a shader that WebGPU refuses', [spoilWgsl(true)], 'webgl2'],
]) {
  test(`with ${trouble}, the game plays on ${way} and is ready once`, async (t) => {
    const [usual, host] = [await hostGame(t, { folder }), await hostGame(t, { folder, before: inPage(...scripts) })];
    await host.frames(3);
    assert.deepEqual([await wayOf(host), await host.heard()], [way, [{ crescent: 'game', type: 'ready' }]]);
    assert.ok(difference((await host.shot()).data, (await usual.shot()).data) <= MOST_DIFFERING);
  });
}

test('a shader that every way refuses gives the notice and an error, and never ready', async (t) => {
  const host = await frameGame(t, { folder, before: inPage(spoilWgsl(true), SPOIL_GLSL) });
  assert.match((await host.hears('error')).message, /refused a shader on webgl2/);
  assert.deepEqual((await host.heard()).map(({ type }) => type), ['error']);
  assert.equal(await host.frame.getByRole('alert').innerText(), COULD_NOT_START);
});

test('a missing translator gives the notice, and an error that names it', async (t) => {
  const intercept = (name, response) => /webgl-.*wasm/.test(name) && response.writeHead(404).end();
  const host = await frameGame(t, { before: inPage(NO_WEBGPU), intercept });
  assert.match((await host.hears('error')).message, /files\/webgl-\w+\.wasm: the server answered 404/);
});

test('a lost WebGL context comes back as the same game, and a closed game leaves none', async (t) => {
  const host = await hostGame(t, { before: inPage(NO_WEBGPU) });
  const { steps } = await host.until((state) => state.steps > 20);
  const before = (await host.shot()).at(160, 120);
  await host.frame.evaluate(() => {
    window.first = document.getElementById('webgl');
    window.first.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
  });
  await host.frame.waitForFunction('!first.isConnected && document.getElementById("webgl")');
  await host.frames(2);
  assert.ok((await host.state()).steps > steps);
  assert.deepEqual([(await host.shot()).at(160, 120), await host.heard()], [before, [{ crescent: 'game', type: 'ready' }]]);
  await host.tell('closed');
  await host.status('ended');
  assert.equal(await host.frame.locator('#webgl').count(), 0);
});

test('an export names what keeps a game from WebGL2', async (t) => {
  const scratch = scratchGame('tests/games/render');
  const exported = () => {
    fs.rmSync(scratch.path('dist'), { recursive: true, force: true });
    const { status, stderr } = crescent('export', 'web', scratch.folder);
    return { status, stderr, hasFallback: status === 0 && fs.readdirSync(scratch.path('dist/files')).some((name) => name.startsWith('webgl-')) };
  };
  const water = fs.readFileSync(scratch.path('shaders/water.wgsl'), 'utf8');
  scratch.write('shaders/water.wgsl', `\nfn bits(a: u32) -> u32 { return countOneBits(a); }\n${water}`);
  const refused = exported();
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /shaders\/water\.wgsl:2: WebGL2 has no `countOneBits`\n.*`webgl = false`/);

  scratch.edit('crescent.toml', /^/, 'webgl = false\n');
  const { status, hasFallback } = exported();
  assert.deepEqual([status, hasFallback], [0, false]);
  const game = new Game(await newPage(t));
  await game.page.addInitScript(NO_WEBGPU);
  await game.page.goto(await serve(t, scratch.path('dist')));
  await game.status('unsupported');

  const meadow = scratchGame('examples/meadow');
  meadow.edit('src/flock.rs', 'optional ', '');
  const computing = exported();
  assert.deepEqual([computing.status, computing.hasFallback], [0, false]);
  assert.match(computing.stderr, /only where there is WebGPU, for its compute shader in shaders\/flock\.wgsl/);
});

/** Gives the page one seed, one date, and frames only when `tick()` is called. */
function holdStill() {
  let now = 1000;
  let onFrame;
  crypto.getRandomValues = (numbers) => numbers.fill(7n);
  Date.now = () => 1.8e12;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => Number(Boolean(onFrame = callback));
  window.tick = () => onFrame(now += 70);
}

async function stillPicture(t, url, gpu, name, size) {
  const game = new Game(await newPage(t, { size }));
  await game.page.addInitScript(holdStill);
  await game.page.goto(`${url}&gpu=${gpu}`);
  await game.status('running');
  await game.page.evaluate('for (let frame = 0; frame < 6; frame++) tick()');
  const { data } = await game.shot(`${name}-${gpu}`);
  assert.deepEqual([await wayOf(game), game.problems.filter((problem) => !problem.includes('ReadPixels'))], [gpu, []]);
  await game.page.context().close();
  return data;
}

const examples = fs.readdirSync(path.join(root, 'examples')).map((name) => [`examples/${name}`]);
const samplers = ['shapes', 'paths', 'images', 'scripts'].map((scene) => ['tests/games/canvas', scene]);
for (const [folder, scene = ''] of [['template'], ...examples, ['tests/games/render'], ...samplers]) {
  const name = `${path.basename(folder)}${scene && `-${scene}`}`;
  test(`${name} looks the same without WebGPU`, async (t) => {
    const url = await serve(t, exportGame(folder, { profile: folder in BUDGETS ? 'web' : 'dev' })) + launchQuery(scene ? { scene } : {});
    const size = wantsLandscape(folder) ? [300, 200] : [200, 300];
    const usual = await stillPicture(t, url, 'webgpu', name, size);
    assert.ok(new Set(usual).size > 100, 'the picture is nearly blank');
    for (const gpu of ['meadow', 'render', 'canvas-images'].includes(name) ? ['webgl2', 'compatibility'] : ['webgl2']) {
      const share = difference(usual, await stillPicture(t, url, gpu, name, size));
      t.diagnostic(`${(100 * share).toFixed(2)}% differs on ${gpu}`);
      // The meadow's birds are an optional compute shader, and take about as much again.
      assert.ok(share <= MOST_DIFFERING * (name === 'meadow' ? 2 : 1), `${share} differs on ${gpu}`);
    }
  });
}

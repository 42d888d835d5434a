// Sound through Web Audio, checked on the samples that reach the context's destination.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { Game, exportGame, launchQuery, newPage, serve, sleep, waitFor } from './harness.mjs';

const FOLDER = 'tests/games/audio';
/** The amplitude of every test tone. */
const LOUD = 0.25;

/** Runs in the page: whatever is connected to a destination is also recorded. */
function tapTheOutput() {
  const { connect } = AudioNode.prototype;
  globalThis.taps = [];
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) {
      const { context } = this;
      const splitter = connect.call(this, context.createChannelSplitter(2));
      const sides = [0, 1].map((side) => connect.call(splitter, new AnalyserNode(context, { fftSize: 32768 }), side));
      globalThis.taps.push({ context, sides });
    }
    return connect.call(this, to, ...rest);
  };
  globalThis.recent = (seconds) => {
    const { context, sides } = globalThis.taps.at(-1) ?? { sides: [] };
    const samples = sides.map((side) => {
      const all = new Float32Array(side.fftSize);
      side.getFloatTimeDomainData(all);
      return [...all.subarray(-Math.round(seconds * context.sampleRate))];
    });
    return { state: context?.state, rate: context?.sampleRate, contexts: globalThis.taps.length, samples };
  };
}

/** What `music/long.ogg` ships as: the largest MP3 file, with 20 s of the test tone. */
function exportedMusic() {
  const folder = exportGame(FOLDER);
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.mp3'));
  return names.map((name) => fs.readFileSync(path.join(folder, name))).sort((one, other) => other.length - one.length)[0];
}

class Speaker extends Game {
  /** `send(response)` answers in place of the music file, and `before` runs first in the page. */
  static async open(t, parameters, send, before = () => {}) {
    const music = exportedMusic();
    const intercept = (_, response, bytes) => Boolean(send && bytes?.equals(music) && (send(response), true));
    const url = await serve(t, exportGame(FOLDER), { intercept });
    const game = new Speaker(await newPage(t, { size: [32, 32] }));
    await game.page.addInitScript(tapTheOutput);
    await game.page.addInitScript(before);
    await game.page.goto(url + launchQuery(parameters));
    await waitFor(() => game.run('globalThis.crescent?.frames > 0'));
    return game;
  }

  /** Playwright's own `evaluate` counts as a gesture. */
  async run(expression) {
    return (await this.cdp('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true })).result.value;
  }

  recent(seconds = 0.1) {
    return this.run(`recent(${seconds})`);
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  /** Waits until each side has this share of LOUD at a frequency. */
  async hears(hertz, wanted, tolerance = 0.03) {
    let found;
    await waitFor(async () => {
      const { state, rate, samples } = await this.recent();
      found = samples.map((side) => level(side, hertz / rate));
      return state === 'running' && found.every((side, index) => Math.abs(side - wanted[index]) < tolerance);
    }, () => `${wanted} at ${hertz} Hz; there is ${found}, and the page logged ${this.problems}`);
  }

  setHidden(hidden) {
    return this.run(`
      Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
      Object.defineProperty(document, 'visibilityState', { value: '${hidden ? 'hidden' : 'visible'}', configurable: true });
      document.dispatchEvent(new Event('visibilitychange'))`);
  }
}

function level(samples, turnsPerSample) {
  const sum = (wave) => samples.reduce((total, sample, index) => total + sample * wave(2 * Math.PI * turnsPerSample * index), 0);
  return 2 * Math.hypot(sum(Math.sin), sum(Math.cos)) / samples.length / LOUD;
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const sharpestBend = (samples) => peak(samples.slice(2).map((sample, index) => sample - 2 * samples[index + 1] + samples[index]));

/** A mono 16-bit WAV file at 48 kHz of `wave(seconds)`. */
function wav(seconds, wave) {
  const data = Int16Array.from({ length: seconds * 48000 }, (_, index) => wave(index / 48000) * 32767);
  const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const format = numbers(16, 0x10001, 48000, 96000, 0x100002);
  const parts = ['RIFF', numbers(data.byteLength + 36), 'WAVEfmt ', format, 'data', numbers(data.byteLength), data.buffer];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

const sine = (time) => LOUD * Math.sin(2 * Math.PI * 480 * time);

test('pan, distance, bus gain and pitch give the levels that they give natively', async (t) => {
  const game = await Speaker.open(t, { loop: 'tone.wav' });
  for (const [key, hertz, wanted] of [
    ['x', 480, [1, 1]],
    ['l', 480, [Math.SQRT2, 0]],
    ['r', 480, [0.316, 1.378]],
    ['f', 480, [0.25, 0.25]],
    ['b', 480, [0.125, 0.125]],
    ['p', 720, [0.125, 0.125]],
    ['s', 720, [0, 0]],
  ]) {
    await game.press(key);
    await game.hears(hertz, wanted);
  }
  await game.press('w');
  await waitFor(async () => {
    const { rate, samples } = await game.recent();
    return level(samples[1], 659.3 / rate) > 0.2;
  });
  assert.deepEqual(game.problems, []);
});

test('at the first gesture music begins, and a stale one-shot is dropped', async (t) => {
  const falling = wav(4, (time) => sine(time) * (time < 1.5 ? 1 : 0.5));
  const game = await Speaker.open(t, { music: 'music/long.ogg', once: 'tone.wav' }, (response) => response.end(falling));
  await waitFor(() => game.run('crescent.inspect().state.steps > 100'));
  assert.equal((await game.recent()).state, 'suspended');
  await game.touch(0, 'down', 10, 10);
  await game.touch(0, 'up');
  await waitFor(async () => peak((await game.recent(0.6)).samples[0].slice(0, 100)) > 0);
  const { rate, samples: [left] } = await game.recent(0.1);
  assert.ok(Math.abs(level(left, 480 / rate) - 1) < 0.03, 'the music is at its beginning');
  assert.ok(level(left, 30 / rate) < 0.02, 'the one-shot is not heard');
  assert.deepEqual(game.problems, []);
});

test('a hidden game is silent, gives the device back and goes on from the same place', async (t) => {
  // Its amplitude tells the place in the file: a tenth of LOUD for each second.
  const rising = wav(20, (time) => sine(time) * time / 10);
  const game = await Speaker.open(t, { music: 'music/long.ogg' }, (response) => response.end(rising));
  const place = async () => peak((await game.recent(0.6)).samples[0]) / LOUD * 10;
  await game.press('x');
  await waitFor(async () => await place() > 0.8);
  await game.setHidden(true);
  const left = await place();
  await waitFor(async () => (await game.recent()).state === 'suspended');
  assert.equal(peak((await game.recent(0.02)).samples.flat()), 0);
  await sleep(1500);
  await game.setHidden(false);
  let first;
  await waitFor(async () => {
    const [samples] = (await game.recent(0.6)).samples;
    const start = samples.findLastIndex((sample, index) => sample === 0 && samples[index - 1] === 0);
    first = peak(samples.slice(start + 1, start + 2400)) / LOUD * 10;
    return samples.length - start > 2400;
  });
  assert.ok(first > left - 0.05 && first < left + 0.7, `it left at ${left} s and came back at ${first} s`);
});

test('an interrupted context resumes, and one whose clock stops is rebuilt', async (t) => {
  const game = await Speaker.open(t, { loop: 'tone.wav' });
  await game.press('l');
  await game.hears(480, [Math.SQRT2, 0]);
  await game.run('taps[0].context.suspend()');
  await game.hears(480, [Math.SQRT2, 0]);
  const { contexts } = await game.recent();
  await game.run('void Object.defineProperty(taps.at(-1).context, "currentTime", { value: taps.at(-1).context.currentTime })');
  await waitFor(async () => (await game.recent()).contexts > contexts);
  await game.hears(480, [Math.SQRT2, 0]);
  assert.equal(await game.run('taps.at(-2).context.state'), 'closed');
  assert.deepEqual(game.problems, []);
});

test('music plays before it has all arrived, with no seam as it grows or loops', async (t) => {
  const file = wav(2.5, sine);
  let finish;
  const game = await Speaker.open(t, { music: 'music/long.ogg' }, (response) => {
    response.write(file.subarray(0, 200e3));
    finish = () => response.end(file.subarray(200e3));
  }, () => {
    const { start } = AudioBufferSourceNode.prototype;
    globalThis.firstSamples = [];
    AudioBufferSourceNode.prototype.start = function (time, offset) {
      globalThis.firstSamples.push(offset * this.buffer.sampleRate);
      start.call(this, time, offset);
    };
  });
  await game.press('x');
  await game.hears(480, [1, 1]);
  finish();
  const end = await game.run('taps[0].context.currentTime') + 3;
  while (await game.run('taps[0].context.currentTime') < end) {
    const [left] = (await game.recent(0.6)).samples;
    const bend = sharpestBend(left.slice(left.findIndex((sample) => sample !== 0) + 10));
    assert.ok(bend < 0.005 && peak(left.slice(-200)) > 0.2, `a bend of ${bend}`);
    await sleep(100);
  }
  // A start between two samples bends the wave too, but only at some places in it.
  const takeover = await game.run('firstSamples.at(-1)');
  assert.ok(takeover > 0 && Math.abs(takeover - Math.round(takeover)) < 1e-6, `the whole file took over at sample ${takeover}`);
});

test('MP3 music has no seam between its pieces or where it loops', async (t) => {
  const game = await Speaker.open(t, { music: 'music/long.ogg' });
  await game.press('x');
  await game.hears(480, [1, 1], 0.06);
  await sleep(700);
  const end = await game.run('taps[0].context.currentTime') + 21;
  while (await game.run('taps[0].context.currentTime') < end) {
    const { rate, samples: [left] } = await game.recent(0.6);
    const [bend, loudness] = [sharpestBend(left), level(left, 480 / rate)];
    assert.ok(bend < 0.02 && Math.abs(loudness - 1) < 0.06, `a bend of ${bend} at a level of ${loudness}`);
    await sleep(100);
  }
  assert.deepEqual(game.problems, []);
});

test('of ten minutes of music, only seconds are decoded at a time', async (t) => {
  const file = Buffer.concat(Array(30).fill(exportedMusic()));
  const game = await Speaker.open(t, { music: 'music/long.ogg' }, (response) => response.end(file), () => {
    const { decodeAudioData } = BaseAudioContext.prototype;
    const { start } = AudioBufferSourceNode.prototype;
    Object.assign(globalThis, { decoded: [], played: [] });
    BaseAudioContext.prototype.decodeAudioData = async function (bytes) {
      const buffer = await decodeAudioData.call(this, bytes);
      globalThis.decoded.push(buffer.duration);
      return buffer;
    };
    AudioBufferSourceNode.prototype.start = function (...when) {
      globalThis.played.push(this.buffer.duration);
      start.apply(this, when);
    };
  });
  await game.press('x');
  await waitFor(() => game.run('played.length >= 2'));
  await game.hears(480, [1, 1], 0.06);
  // At this file's 8 kHz, a piece is 14 s.
  const [decoded, played] = await game.run('[decoded, played]');
  assert.ok(Math.max(...decoded, ...played) < 20 && decoded.length < 10, `${decoded} s were decoded, and ${played} s played`);
});

test('Ogg Vorbis and MP3 loop with no gap', async (t) => {
  for (const loop of ['tone.ogg', 'tone.mp3']) {
    const game = await Speaker.open(t, { loop });
    await game.press('x');
    await waitFor(async () => peak((await game.recent(0.68)).samples[0].slice(0, 100)) > 0.1);
    const { rate, samples: [left] } = await game.recent(0.6);
    assert.ok(Math.abs(level(left, 480 / rate) - 1) < 0.06, `${loop}: ${level(left, 480 / rate)}`);
    await game.page.close();
  }
});

test('a file that the browser cannot play is named, and the rest plays', async (t) => {
  const parameters = { loop: 'tone.wav', once: 'tone.ogg', music: 'music/long.ogg' };
  // A browser with no MP3 decoder, which is the form that Ogg files ship in.
  const game = await Speaker.open(t, parameters, undefined, () => {
    const { decodeAudioData } = BaseAudioContext.prototype;
    BaseAudioContext.prototype.decodeAudioData = function (file) {
      return decodeAudioData.call(this, new Uint8Array(file)[0] === 0xff ? new ArrayBuffer(8) : file);
    };
  });
  await game.press('x');
  await game.hears(480, [1, 1]);
  for (const name of ['assets/tone.ogg', 'assets/music/long.ogg']) {
    await waitFor(() => game.problems.some((line) => line.includes(`${name} cannot be played`)), () => `${name} in ${game.problems}`);
  }
  assert.equal(game.problems.length, 2);
});

const corpus = process.env.CRESCENT_CORPUS;
test('every sound in the corpus plays', { skip: !corpus && 'CRESCENT_CORPUS is not set' }, async (t) => {
  const names = fs.readdirSync(corpus, { recursive: true }).filter((name) => /\.(ogg|wav|mp3)$/.test(name));
  assert.ok(names.length > 0);
  for (const name of names) {
    const game = await Speaker.open(t, { music: 'music/long.ogg' }, (response) => response.end(fs.readFileSync(path.join(corpus, name))));
    await game.press('x');
    await waitFor(async () => peak((await game.recent(0.3)).samples.flat()) > 0.02, () => `${name}; the page logged ${game.problems}`);
    assert.deepEqual(game.problems, []);
    await game.page.close();
  }
});

test('the layers of a tune wait for a gesture, and then play in tune and start on one sample', async (t) => {
  const noteStarts = () => {
    const { start } = AudioBufferSourceNode.prototype;
    globalThis.starts = [];
    AudioBufferSourceNode.prototype.start = function (...when) {
      globalThis.starts.push(when[0]);
      return start.apply(this, when);
    };
  };
  const tune = 'tempo 60; key A; flute: 1111; flute layer 2: 5555; hat layer 3: x';
  const game = await Speaker.open(t, { tune }, undefined, noteStarts);
  await waitFor(() => game.run('crescent.inspect().state.steps > 60'));
  await game.press('x');
  await waitFor(async () => {
    const { rate, samples: [left = []] } = await game.recent();
    return [440, 659.3].every((hertz) => level(left, hertz / rate) > 0.15) && level(left, 550 / rate) < 0.05;
  });
  const starts = await game.run('starts');
  assert.deepEqual(starts.slice(0, 3), Array(3).fill(starts[0]));
  assert.deepEqual(game.problems, []);
});

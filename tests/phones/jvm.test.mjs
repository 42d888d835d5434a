// The real Java, over the library that Gradle built for an x86-64 phone, on a desktop JVM. jvm/ has the stand-ins for
// Android's classes and libraries, and the scenes.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import test from 'node:test';

const work = process.env.CRESCENT_PHONES_WORK;

function play(scenes, env) {
  const command = [path.join(import.meta.dirname, 'jvm/run'), work, 'Views', path.join(work, 'jvm/files'), ...scenes];
  const screen = ['--auto-servernum', '--server-args=-screen 0 1280x640x24'];
  const { status, stdout, stderr } = spawnSync('xvfb-run', [...screen, ...command], { encoding: 'utf8', env: { ...process.env, ...env } });
  assert.equal(status, 0, stdout + stderr);
  // That is how -Xcheck:jni reports.
  assert.doesNotMatch(stdout + stderr, /WARNING|FATAL/);
  assert.deepEqual(stdout.match(/(?<=^ok )\w+/gm), scenes);
}

test('the activity and the views play, and leave nothing behind', () => {
  play(['app', 'twoFingers', 'typing', 'rotating', 'losingTheSurface', 'sound', 'gamepad', 'adsAndExit', 'twoViews', 'leavingWhileItLoads', 'failures', 'webViewGuards']);
});

test('saves are there in the next process', () => play(['savesOutlastTheProcess']));

test('a phone with no GPU shows a notice, and logs why', () => {
  play(['noGpu'], { VK_ICD_FILENAMES: '/dev/null', __EGL_VENDOR_LIBRARY_FILENAMES: '/dev/null' });
});

// `crescent run --android` and `--ios`, against stand-ins for adb and xcrun.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';

const work = process.env.CRESCENT_PHONES_WORK;
const game = path.join(work, 'guest');
const phone = path.join(work, 'phone');
const read = (name) => fs.readFileSync(path.join(phone, name), 'utf8');

/** `answers` are the stand-ins' files. */
function run(flags, answers = {}) {
  fs.rmSync(phone, { recursive: true, force: true });
  fs.mkdirSync(phone);
  for (const [name, answer] of Object.entries(answers)) fs.writeFileSync(path.join(phone, name), typeof answer === 'string' ? answer : JSON.stringify(answer));
  const env = { ...process.env, PHONE: phone, PATH: `${import.meta.dirname}/stand-ins:${process.env.PATH}` };
  return spawnSync(process.env.CRESCENT, ['run', game, ...flags], { env, encoding: 'utf8' });
}

function fails(flags, answers, pattern) {
  const { status, stderr } = run(flags, answers);
  assert.notEqual(status, 0, stderr);
  assert.match(stderr, pattern);
}

const LINK = "https://example.com/?a=1&b='$(echo x)' y";
const TWO = 'R58M device usb:1-1 model:SM_G991B\nemulator-5554 device model:Pixel_9\n';

test('Android: it builds for the chosen phone, installs, launches and follows the log', () => {
  const { status, stdout, stderr } = run(['--android', '--device', 'Pixel_9', '--launch', LINK], { devices: TWO });
  assert.equal(status, 0, stderr);
  assert.equal(stdout, 'I/Crescent: a line of the log\n');
  assert.deepEqual(read('started').split('\n').slice(-4, -1), ['dev.crescent.testembedded/dev.crescent.CrescentActivity', '-d', LINK]);
  assert.deepEqual(read('calls').match(/^(?!-s emulator-5554 ).+/gm), ['devices -l']);
  assert.match(execFileSync('aapt', ['dump', 'badging', path.join(phone, 'installed.apk')], { encoding: 'utf8' }), /native-code: 'x86_64'\n/);
});

test('Android: what stands in the way is named, with its fix', () => {
  for (const [answers, pattern] of [
    [{ devices: '' }, /no phone was found; plug one in/],
    [{ devices: TWO }, /several phones; give --device.*\n.*R58M {2}SM_G991B\n.*emulator-5554/],
    [{ devices: 'R58M unauthorized usb:1-1' }, /R58M does not trust this computer; unlock it/],
    [{ devices: 'R58M no permissions (missing udev rules?) usb:1-1' }, /plugdev/],
    [{ devices: 'R58M offline' }, /R58M is offline; wait/],
    [{ windows: '  isKeyguardShowing=true' }, /Pixel_9 is locked; unlock it/],
    [{ level: '25' }, /needs Android 8/],
    [{ abis: 'armeabi-v7a,armeabi' }, /needs a 64-bit phone/],
    [{ refusal: 'adb: failed to install: Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE: signatures do not match]' }, /signed with another key; uninstall it/],
  ]) fails(['--android'], answers, pattern);
  fails(['--android', '--device', 'absent'], {}, /no phone "absent".*\n.*emulator-5554/);
  fails(['--android', '--seed', '1'], {}, /cannot be used with/);
});

const simulators = (state) => ({
  devices: {
    'com.apple.CoreSimulator.SimRuntime.iOS-26-0': [{ udid: 'SIM-1', name: 'iPhone 17', state }, { udid: 'SIM-2', name: 'iPad', state: 'Shutdown' }],
    'com.apple.CoreSimulator.SimRuntime.watchOS-26-0': [{ udid: 'SIM-3', name: 'Watch', state: 'Booted' }],
  },
});

function iphone({ pairingState = 'paired', tunnelState = 'disconnected', developerModeStatus = 'enabled', passcodeRequired = false } = {}) {
  const device = {
    hardwareProperties: { platform: 'iOS', udid: 'PHONE-1' },
    deviceProperties: { name: "Zoé's iPhone", developerModeStatus },
    connectionProperties: { pairingState, tunnelState },
  };
  return { simulators: simulators('Shutdown'), phones: { result: { devices: [device] } }, lock: { result: { passcodeRequired } } };
}

test('iOS: it builds for the open or the named simulator, installs and launches', () => {
  const { stdout, stderr } = run(['--ios', '--launch', LINK], { simulators: simulators('Booted') });
  assert.equal(stdout, `launched with ${LINK}\n`, stderr);
  assert.match(read('calls'), /-destination id=SIM-1 build\nsimctl install SIM-1 .*ios\/build\/Build\/Products\/Debug-iphonesimulator\/Game.app\nsimctl launch .* SIM-1 dev.crescent.testembedded\n/);
  assert.equal(run(['--ios', '--device', 'iPad'], { simulators: simulators('Booted') }).status, 0);
  assert.match(read('calls'), /simctl bootstatus SIM-2 -b/);
});

test('iOS: what stands in the way is named, with its fix, and a signed build goes to the phone', () => {
  fs.rmSync(path.join(game, 'ios/Signing.xcconfig'), { force: true });
  fails(['--ios'], {}, /Xcode was not found/);
  fails(['--ios'], iphone({ tunnelState: 'unavailable' }), /no phone was found; plug in an iPhone/);
  fails(['--ios'], { ...iphone(), simulators: simulators('Booted') }, /several phones.*\n.*SIM-1.*\n.*PHONE-1 {2}Zoé's iPhone\n/);
  fails(['--ios'], iphone({ pairingState: 'unpaired' }), /tap Trust/);
  fails(['--ios'], iphone({ developerModeStatus: 'disabled' }), /not in Developer Mode/);
  fails(['--ios'], iphone(), /only signed apps; put your team's id/);

  fs.writeFileSync(path.join(game, 'ios/Signing.xcconfig'), 'DEVELOPMENT_TEAM = ABCDE12345\n');
  fails(['--ios'], iphone({ passcodeRequired: true }), /is locked; unlock it/);
  fails(['--ios'], { ...iphone(), refusal: "error: No profiles for 'a.b' were found" }, /No profiles[^]*sign in under Accounts/);
  assert.equal(run(['--ios', '--launch', LINK], iphone()).stdout, `launched with ${LINK}\n`);
  assert.match(read('calls'), /install app --device PHONE-1 .*Debug-iphoneos\/Game.app\n/);
});

// Looks into what scripts/test-phones has exported and built, with other people's tools.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import xcode from '@bacons/xcode';

const work = process.env.CRESCENT_PHONES_WORK;
const apk = path.join(work, 'islands/android/build/com.example.islands.apk');
const ios = path.join(work, 'islands/ios');
const run = (program, args, options) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe', ...options });
const nm = path.join(process.env.LLVM, 'llvm-nm');
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]).sort();
const declared = matches(read(ios, 'crescent.h'), /^\w.*\b(crescent_\w+)\(/gm);

test('the APK is signed, and aligned for 16 KB pages', () => {
  assert.match(run('apksigner', ['verify', '--verbose', apk]), /^Verifies/);
  assert.match(run('zipalign', ['-c', '-v', '16384', apk]), /libcrescent_games.so \(OK\)/);
  run('unzip', ['-o', apk, 'lib/*', 'classes.dex', '-d', work]);
  const alignments = matches(run('readelf', ['-lW', path.join(work, 'lib/arm64-v8a/libcrescent_games.so')]), /^\s+LOAD.* (0x\w+)$/gm);
  assert.deepEqual([...new Set(alignments)], ['0x4000']);
  const [, start, size] = run('readelf', ['-lW', path.join(work, 'lib/arm64-v8a/libcrescent_games.so')]).match(/GNU_RELRO +\w+ +(\w+) +\w+ +\w+ +(\w+)/);
  assert.equal((Number(start) + Number(size)) % 0x4000, 0);
  assert.match(read(work, 'classes.dex'), /Ldev\/crescent\/CrescentActivity;/);
});

test('the APK has the id, the version, the title as text, the icon, the orientation and the app link', () => {
  const badging = run('aapt', ['dump', 'badging', apk]);
  assert.match(badging, /package: name='com.example.islands' versionCode='37' versionName='2.5.1'/);
  assert.match(badging, /launchable-activity: name='dev.crescent.CrescentActivity'/);
  assert.match(badging, /icon='res\/mipmap-anydpi-v26\/ic_launcher.xml'/);
  const USER_LANDSCAPE = /screenOrientation\(\w+\)=\(type 0x10\)0xb\n/;
  assert.match(run('aapt', ['dump', 'xmltree', apk, 'AndroidManifest.xml']), USER_LANDSCAPE);
  assert.match(run('aapt', ['dump', 'xmltree', apk, 'AndroidManifest.xml']), /autoVerify[^]*host.*"example.com"[^]*path\(.*"\/islands"[^]*pathPrefix.*"\/islands\/"/);
  assert.ok(run('aapt2', ['dump', 'resources', apk]).includes(`"@Zoé's <"Islands"> & \\n 100%"`));
});

test('the Android library has each native method that Java declares, with its types, and the C interface', () => {
  const symbols = run(nm, ['-D', '--defined-only', path.join(work, 'lib/arm64-v8a/libcrescent_games.so')]);
  const java = read(work, 'islands/android/app/src/main/java/dev/crescent/Native.java');
  assert.deepEqual(matches(symbols, / Java_dev_crescent_Native_(\w+)/g), matches(java, /native \w+ (\w+)\(/g));
  assert.deepEqual(matches(symbols, / T (crescent_\w+)/g), declared.filter((name) => !name.includes('_ios_')));

  assert.doesNotMatch(run(nm, ['-D', path.join(work, 'lib/arm64-v8a/libcrescent_games.so')]), / (acosf|cosf|sinf)$/m);

  const rust = ['mod.rs', 'web_view.rs'].map((file) => read(work, 'islands/engine/crescent/src/platform/android', file)).join();
  const types = { void: '()', boolean: 'bool', int: 'i32', long: 'i64', float: 'f32', double: 'f64', String: 'JString', 'int[]': 'JIntArray', 'Class<SystemText>': 'JClass' };
  for (const [, result, name, parameters] of java.matchAll(/native (\w+) (\w+)\((.*)\)/g)) {
    const expected = [result, ...[...parameters.matchAll(/([^\s,]+) \w+/g)].map((match) => match[1])];
    const [, own, ownResult] = rust.match(new RegExp(`fn ${name}\\(_?env(.*)\\) -> (\\(\\)|\\w+)`));
    assert.deepEqual([ownResult, ...[...own.matchAll(/: (\w+)/g)].map((match) => match[1])], expected.map((type) => types[type] ?? 'JObject'), name);
  }
});

test("the iOS app links with only what it needs, opens no socket, and leaves the host's sine alone", () => {
  const library = run(nm, ['--defined-only', '--extern-only', path.join(work, 'libcrescent_games.a')]);
  assert.deepEqual(matches(library, / T _(crescent_\w+)$/gm), declared);
  const replaced = matches(read(work, 'islands/engine/crescent/src/platform/native/portable_libm.rs'), /(?:^ {4}|"C" fn )(\w+)\((?:[xy]\b|\n)/gm);
  assert.deepEqual(matches(library, / T _crescentmath_(\w+)$/gm), replaced);

  const taken = run(nm, ['-m', '--undefined-only', path.join(work, 'Host')]);
  assert.deepEqual(matches(taken, / _(\w+) \(from/g).filter((name) => replaced.includes(name)), ['sinf']);
  assert.doesNotMatch(taken, / _(socket|connect|getaddrinfo) /);
  // Classes are found by name as the app runs, so their frameworks show only in what the crates ask for.
  const build = ['rustc', '--lib', '--release', '--crate-type', 'staticlib', '--target', 'aarch64-apple-ios', '--message-format=json'];
  const options = { cwd: path.join(ios, 'rust'), env: { ...process.env, IPHONEOS_DEPLOYMENT_TARGET: '15.1' } };
  const needed = matches(run('cargo', [...build, '--', '--print=native-static-libs'], options), /-framework (\w+)/g);
  const linked = matches(read(ios, 'Game.xcodeproj/project.pbxproj'), /-framework (\w+)/g);
  assert.deepEqual([...new Set(linked)], [...new Set(needed)]);
});

test("the App Clip's build of the engine is the app's", () => {
  const build = (version) => spawnSync('sh', [path.join(ios, 'build-rust.sh'), path.join(work, 'libcrescent_games.a')], {
    env: { ...process.env, PATH: `${import.meta.dirname}/stand-ins:${process.env.PATH}`, ARCHS: 'arm64', PLATFORM_NAME: 'iphoneos', IPHONEOS_DEPLOYMENT_TARGET: version },
    encoding: 'utf8',
  });
  assert.equal(build('15.1').status, 0);
  assert.match(build('17.0').stderr, /^ *Finished/);
});

test("Gradle has given the plugin crescent.toml's version and the signing key, and left Expo's minSdk alone", () => {
  const settings = (project) => JSON.parse(read(work, project, 'build/settings.json'));
  const { applicationId, versionCode, versionName, signing, ndk } = settings('islands/android/app');
  assert.deepEqual([applicationId, versionCode, versionName, signing, ndk.abiFilters], ['com.example.islands', 37, '2.5.1', 'upload', ['x86_64']]);
  assert.equal(settings('feed/modules/games/android').minSdk, 24);
});

test("the module's hook for EAS Build adds each platform's targets", () => {
  const home = path.join(work, 'eas');
  fs.mkdirSync(path.join(home, 'bin'), { recursive: true });
  fs.writeFileSync(path.join(home, 'bin/rustup'), '#!/bin/sh\necho "$@"', { mode: 0o755 });
  const hook = JSON.parse(read(work, 'feed/package.json')).scripts['eas-build-pre-install'];
  const on = (platform) => run('sh', ['-c', hook], { cwd: path.join(work, 'feed'), env: { HOME: home, PATH: `${home}/bin:/usr/bin:/bin`, EAS_BUILD_PLATFORM: platform } });
  assert.match(on('android'), /^target add aarch64-linux-android x86_64-linux-android/);
  assert.match(on('ios'), /^target add aarch64-apple-ios /);
});

test('the Xcode project parses, with an app that embeds its App Clip', () => {
  const { rootObject } = xcode.XcodeProject.open(path.join(ios, 'Game.xcodeproj/project.pbxproj'));
  const [app, clip] = rootObject.props.targets;
  assert.equal(app.getDefaultBuildSetting('PRODUCT_BUNDLE_IDENTIFIER'), 'com.example.islands');
  assert.equal(clip.getDefaultBuildSetting('PRODUCT_BUNDLE_IDENTIFIER'), 'com.example.islands.Clip');
  assert.equal(app.props.dependencies[0].props.target, clip);
  assert.match(app.props.buildPhases[0].props.shellScript, /^sh "\$SRCROOT\/build-rust.sh"/);
  const files = rootObject.props.mainGroup.props.children.flatMap((child) => child.props.path ?? []);
  const settings = [app, clip].map((target) => target.getDefaultBuildSetting('INFOPLIST_FILE'));
  for (const file of [...files, ...settings, clip.getDefaultBuildSetting('CODE_SIGN_ENTITLEMENTS')]) assert.ok(fs.existsSync(path.join(ios, file)), file);
  run('cc', ['-fsyntax-only', '-Wall', '-Werror', path.join(ios, 'App/main.c')]);
});

test("Expo's autolinking resolves the module on both platforms", () => {
  const app = path.join(work, 'feed');
  const autolinking = path.join(import.meta.dirname, 'node_modules/.bin/expo-modules-autolinking');
  const resolve = (platform) => JSON.parse(run(autolinking, ['resolve', '--platform', platform, '--json'], { cwd: app })).modules;
  assert.match(JSON.stringify(resolve('android')), /modules\/games\/android".*dev\.crescent\.expo\.CrescentModule/);
  assert.match(JSON.stringify(resolve('apple')), /"podName":"CrescentGames".*"CrescentGames::CrescentModule"/);
});

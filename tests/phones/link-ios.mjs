// Links the iOS app as Xcode would, with rust-lld, against libraries that hold only what ios-symbols.txt lists.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const { CRESCENT_PHONES_WORK: work, LLVM: llvm } = process.env;
const stubs = path.join(work, 'ios-sdk');
const run = (tool, args, input) => execFileSync(path.join(llvm, tool), args, { input, cwd: work, stdio: ['pipe', 'inherit', 'inherit'] });

const listed = fs.readFileSync(path.join(import.meta.dirname, 'ios-symbols.txt'), 'utf8').replace(/^#.*\n/gm, '');
for (const group of listed.trim().split('\n\n')) {
  const [name, ...symbols] = group.split(/\s+/);
  const file = name.startsWith('lib') ? name : `${name}.framework/${name}`;
  const exports = [{ targets: ['arm64-ios'], symbols }];
  fs.mkdirSync(path.dirname(path.join(stubs, file)), { recursive: true });
  fs.writeFileSync(path.join(stubs, `${file}.tbd`), `--- !tapi-tbd\ntbd-version: 4\ntargets: [arm64-ios]\ninstall-name: /${file}\nexports: ${JSON.stringify(exports)}\n...\n`);
}

// App/main.c, which also takes a sine as a host's own code might.
const main = `declare void @crescent_ios_main()
declare float @sinf(float)
define i32 @main() {
  call void @crescent_ios_main()
  %sine = call float @sinf(float 1.0) nobuiltin
  %status = fptosi float %sine to i32
  ret i32 %status
}`;
run('llc', ['-O0', '-mtriple=arm64-apple-ios15.1', '-filetype=obj', '-o', 'main.o'], main);

const project = fs.readFileSync(path.join(work, 'islands/ios/Game.xcodeproj/project.pbxproj'), 'utf8');
const flags = project.match(/OTHER_LDFLAGS = ".*\.a\\" (.*)";/)[1].split(' ');
const platform = ['-arch', 'arm64', '-platform_version', 'ios', '15.1', '26.0'];
const link = (out, ...more) => run('rust-lld', [
  '-flavor', 'darwin', ...platform, '--error-limit=0', '-dead_strip', `-L${stubs}`, `-F${stubs}`, 'main.o', 'libcrescent_games.a', ...flags, '-lSystem', ...more, '-o', out,
]);
link('Game.unstripped');
run('llvm-strip', ['Game.unstripped', '-o', 'Game']);

// A host may make every call.
const calls = fs.readFileSync(path.join(work, 'islands/ios/crescent.h'), 'utf8').matchAll(/^\w.*\b(crescent_\w+)\(/gm);
link('Host', ...[...calls].flatMap(([, name]) => ['-u', `_${name}`]));

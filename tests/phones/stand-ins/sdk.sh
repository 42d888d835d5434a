# shellcheck shell=bash
# Sourced by scripts/test-phones. Puts together, from Debian's and conda-forge's parts, what stands in for the Android SDK.
# shellcheck disable=SC2154 # scripts/setup.sh and that script set them

# A JDK as new as Android Studio's, with Gradle 9 and Kotlin.
jvm=$cache/jvm
if [ ! -x "$jvm/bin/kotlinc" ]; then
  command -v micromamba >/dev/null || fail "micromamba is needed, for a JDK, Gradle and Kotlin from conda-forge"
  micromamba create --yes --quiet --channel conda-forge --prefix "$jvm" openjdk=25 gradle=9.3.1 kotlin actionlint >&2
fi
export JAVA_HOME=$jvm/lib/jvm

# conda-forge packages this version's standard library only for Windows, but its files are the same on any host.
emulator=x86_64-linux-android
if ! has_rust $emulator; then
  micromamba create --yes --quiet --channel conda-forge --platform win-64 --prefix "$cache/$emulator" "rust-std-$emulator=$(rustc --version | cut -d' ' -f2)" >&2
  cp -R "$cache/$emulator/Library/lib/rustlib/$emulator" "$(rustc --print sysroot)/lib/rustlib"
fi

# An SDK from Debian's parts. Debian 11 is the last with an android.jar and a dexer, so those are unpacked aside.
sdk=$cache/android-sdk
if [ ! -f "$sdk/platforms/android-23/android.jar" ]; then
  mkdir -p "$sdk"/{apt/partial,platforms/android-23}
  mirror=$(apt-get indextargets --format "\$(REPO_URI)" 'Origin: Debian' 'Label: Debian' | sed -n 1p)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bullseye main" >"$sdk/sources"
  apt=(apt-get -qq "-oDir::Etc::SourceList=$sdk/sources" -oDir::Etc::SourceParts=/dev/null "-oDir::State::Lists=$sdk/apt" "-oDir::Cache=$sdk")
  (
    cd "$sdk" || exit
    "${apt[@]}" update
    "${apt[@]}" download libandroid-23-java dalvik-exchange
    for package in ./*.deb; do dpkg -x "$package" debian; done
    cp -L debian/usr/share/java/com.android.android-23.jar classes.jar
    unzip -qo /usr/share/android-framework-res/framework-res.apk resources.arsc AndroidManifest.xml
    zip -q0 classes.jar resources.arsc AndroidManifest.xml
    mv classes.jar platforms/android-23/android.jar
  )
fi
# The one later class that the Java names.
"$JAVA_HOME/bin/javac" --release 8 -Xlint:-options -d "$sdk/later" tests/phones/jvm/classes/android/webkit/RenderProcessGoneDetail.java
(cd "$sdk/later" && zip -qr0 ../platforms/android-23/android.jar android)

tools=$sdk/build-tools/1 ndk=$sdk/ndk/1/toolchains/llvm/prebuilt/linux-x86_64
mkdir -p "$tools" "$ndk/bin" "$sdk/platform-tools"
for tool in aapt2 zipalign apksigner; do ln -sf "$(command -v $tool)" "$tools"; done
cp tests/phones/stand-ins/d8 "$tools"
cp tests/phones/stand-ins/adb "$sdk/platform-tools"

# Libraries that hold only the listed symbols, so that the link fails on any other.
for triple in aarch64-linux-android $emulator; do
  cp tests/phones/stand-ins/clang "$ndk/bin/${triple}26-clang"
  stubs=$ndk/lib/${triple}26-clang
  mkdir -p "$stubs"
  while read -r library symbols; do
    for symbol in $symbols; do echo "define void @$symbol() { ret void }"; done | "$llvm/llc" "-mtriple=$triple" -filetype=obj -o "$stubs/stub.o"
    "$llvm/rust-lld" -flavor gnu -shared -soname "$library" "$stubs/stub.o" -o "$stubs/$library"
  done < <(sed '/^#/d' tests/phones/ndk-symbols.txt | awk -v RS= '{ $1 = $1; print }')
done
export ANDROID_HOME=$sdk RUST_LLD=$llvm/rust-lld
unset ANDROID_NDK_HOME

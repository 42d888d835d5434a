# Builds the starter with the real SDKs, plays it on an emulator and a simulator, and keeps what they showed.
name: Phones

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  android:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - name: Make the starter
        run: |
          rustup update stable
          rustup target add aarch64-linux-android x86_64-linux-android
          cargo install --locked --debug --path cli
          crescent new "$RUNNER_TEMP/islands"
      - name: Build it for Google Play
        working-directory: ${{ runner.temp }}/islands
        run: |
          crescent export android
          cd android
          ./gradlew bundleRelease
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          target: google_apis
          emulator-options: -no-window -no-boot-anim -gpu swiftshader_indirect
          script: scripts/play-on-phone android "$RUNNER_TEMP/islands" shots
      - uses: actions/upload-artifact@v5
        if: always()
        with:
          name: android
          path: shots

  ios:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Make the starter
        run: |
          rustup update stable
          rustup target add aarch64-apple-ios aarch64-apple-ios-sim
          cargo install --locked --debug --path cli
          crescent new "$RUNNER_TEMP/islands"
      - name: Build it for a phone, with its App Clip
        working-directory: ${{ runner.temp }}/islands
        run: |
          crescent export ios --app-clip
          xcodebuild -quiet -project ios/Game.xcodeproj -scheme Game -configuration Release \
            -destination generic/platform=iOS -derivedDataPath ios/build CODE_SIGNING_ALLOWED=NO build
          du -sk ios/build/Build/Products/Release-iphoneos/*.app
      - name: Play it on a simulator
        run: |
          simulator=$(xcrun simctl list devices available --json | jq -r '[.devices[][] | select(.name | startswith("iPhone"))][0].udid')
          xcrun simctl bootstatus "$simulator" -b
          scripts/play-on-phone ios "$RUNNER_TEMP/islands" shots
      - uses: actions/upload-artifact@v5
        if: always()
        with:
          name: ios
          path: shots

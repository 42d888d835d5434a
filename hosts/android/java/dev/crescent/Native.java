package dev.crescent;

import android.content.Context;
import android.view.Surface;

/** The engine's side of the views. A call gives false when it did nothing; see {@link #lastError}. */
final class Native {
    // CrescentTouchPhase and CrescentRequestKind in crescent.h.
    static final int DOWN = 0, MOVE = 1, UP = 2, CANCEL = 3;
    static final int READY = 1, ERROR = 2, LOG = 3, WARNING = 4, HAPTIC = 5, WATCH_TILT = 6;
    static final int SHOW_KEYBOARD = 7, HIDE_KEYBOARD = 8, EXIT = 9, SHOW_BREAK = 10, SHOW_REWARD = 11, PLAYING = 12, SHARE = 13;

    static {
        System.loadLibrary("crescent_games");
    }

    private Native() {}

    static native void initialize(Context application, Class<SystemText> fonts);
    static native long create(String id, String storage, String language);
    static native String lastError();
    static native boolean destroy(long game);
    static native boolean attach(long game, Surface surface);
    static native boolean detach(long game);
    static native boolean resize(long game, float width, float height, float scale);
    static native boolean setInsets(long game, float top, float right, float bottom, float left, float keyboard);
    static native boolean setActive(long game, boolean active);
    static native boolean setVisible(long game, boolean visible, boolean reducedMotion);
    static native boolean setLaunchLink(long game, String link);
    static native boolean setShareLink(long game, String link);
    static native boolean setCanExit(long game, boolean canExit);
    static native boolean close(long game);
    static native boolean setAds(long game, boolean breaks, boolean rewards);
    static native boolean endAd(long game, boolean earned);
    static native boolean frame(long game, double milliseconds);
    static native String describe(long game);
    static native boolean gamepad(long game, int pad, int buttons, float leftX, float leftY, float rightX, float rightY);
    static native boolean touch(long game, int finger, int phase, float x, float y);
    static native boolean key(long game, int scanCode, boolean down, boolean repeat);
    static native boolean releaseInput(long game);
    static native boolean back(long game);
    static native boolean editText(long game, String text, int start, int end, boolean composing);
    static native boolean endText(long game, boolean submitted);
    static native boolean tilt(long game, float x, float y, int quarterTurns);

    /** The next request's text, with its kind and number in {@code numbers}; null when there is none. */
    static native String nextRequest(long game, int[] numbers);

    // A downloaded game. The last three give scripts for its page.
    static native String webBase(String url, String id);
    static native String webPage(String url, String id, String secret);
    static native boolean webAllows(String url, String id, String wanted);
    static native String webSaves(String url, String id, String storage, String changes);
    static native String webSettings(boolean active, boolean canExit, String launch, String share, String language, float top, float right, float bottom, float left);
    static native String webClose();
}

package dev.crescent;

import android.os.Build;
import android.view.Display;
import android.view.Surface;

/** Android holds a game to 60 Hz unless it asks for more. */
final class FrameRate {
    private static final float MOST = 120;
    /** Surface.FRAME_RATE_COMPATIBILITY_DEFAULT: any rate near it will do. */
    private static final int ANY_NEAR = 0;

    private FrameRate() {}

    /** By reflection, so that this compiles against any SDK from API 23. */
    static void askForHighest(Surface surface, Display display) {
        if (Build.VERSION.SDK_INT < 30 || display == null) {
            return;
        }
        float highest = 0;
        for (Display.Mode mode : display.getSupportedModes()) {
            highest = Math.max(highest, mode.getRefreshRate());
        }
        try {
            Surface.class.getMethod("setFrameRate", float.class, int.class).invoke(surface, Math.min(highest, MOST), ANY_NEAR);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }
}

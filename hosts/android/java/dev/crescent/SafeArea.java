package dev.crescent;

import android.os.Build;
import android.view.View;
import android.view.WindowInsets;

/** How much of a view the system bars, a notch and the keyboard cover, in physical pixels. */
@SuppressWarnings("deprecation") // Their successors need API 30.
final class SafeArea {
    final int top, right, bottom, left, keyboard;
    /** Whether the keyboard is up, over this view or not. */
    final boolean keyboardShows;

    SafeArea(View view, WindowInsets window) {
        View root = view.getRootView();
        int[] place = new int[2];
        view.getLocationInWindow(place);
        // A card that is swiped out of the window keeps the insets that it will have when it is back.
        int spareX = Math.max(0, root.getWidth() - view.getWidth());
        int spareY = Math.max(0, root.getHeight() - view.getHeight());
        int x = Math.max(0, Math.min(place[0], spareX));
        int y = Math.max(0, Math.min(place[1], spareY));

        // The keyboard is the part of the bottom inset that comes and goes.
        int bars = Math.min(window.getSystemWindowInsetBottom(), window.getStableInsetBottom());
        keyboardShows = window.getSystemWindowInsetBottom() > window.getStableInsetBottom();
        top = Math.max(0, Math.max(window.getSystemWindowInsetTop(), notch(window, "Top")) - y);
        left = Math.max(0, Math.max(window.getSystemWindowInsetLeft(), notch(window, "Left")) - x);
        right = Math.max(0, Math.max(window.getSystemWindowInsetRight(), notch(window, "Right")) - (spareX - x));
        bottom = Math.max(0, Math.max(bars, notch(window, "Bottom")) - (spareY - y));
        keyboard = keyboardShows ? Math.max(0, window.getSystemWindowInsetBottom() - (spareY - y)) : 0;
    }

    /** In logical pixels, from the top and round. */
    float[] edges(float scale) {
        return new float[] {top / scale, right / scale, bottom / scale, left / scale};
    }

    /** By reflection, so that this compiles against any SDK from API 23. */
    private static int notch(WindowInsets window, String side) {
        try {
            Object cutout = Build.VERSION.SDK_INT < 28 ? null : WindowInsets.class.getMethod("getDisplayCutout").invoke(window);
            return cutout == null ? 0 : (Integer) cutout.getClass().getMethod("getSafeInset" + side).invoke(cutout);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }
}

package android.view;

import android.content.Context;
import android.content.res.Resources;
import android.graphics.drawable.Drawable;
import android.os.IBinder;

/** Each top view fills a window of its own. */
public class View {
    private final Context context;
    public ViewGroup parent;
    public WindowInsets insets = new WindowInsets();
    public int width, height, haptic = -1;

    public View(Context context) { this.context = context; }
    public Context getContext() { return context; }
    public Resources getResources() { return new Resources(); }
    public ViewParent getParent() { return parent; }
    public View getRootView() { return this; }
    public Display getDisplay() { return new Display(); }
    public WindowInsets getRootWindowInsets() { return insets; }
    public IBinder getWindowToken() { return null; }
    public int getWidth() { return width; }
    public int getHeight() { return height; }
    public void getLocationInWindow(int[] place) {}
    public void setFocusableInTouchMode(boolean focusable) {}
    public void setForeground(Drawable drawable) {}
    public void setBackgroundColor(int color) {}
    public void setAlpha(float alpha) {}
    public void setVisibility(int visibility) {}
    public boolean requestFocus() { return true; }
    public boolean performHapticFeedback(int kind) { haptic = kind; return true; }
    public boolean onKeyDown(int code, KeyEvent event) { return false; }
    public boolean onKeyUp(int code, KeyEvent event) { return false; }
    public void onWindowFocusChanged(boolean focused) {}
    protected void onLayout(boolean changed, int left, int top, int right, int bottom) {}
}

package android.view;

import android.content.Context;
import phone.Device;

public class SurfaceView extends View implements SurfaceHolder {
    private final Surface surface = new Surface();
    private Callback callback;

    public SurfaceView(Context context) { super(context); }
    public SurfaceHolder getHolder() { return this; }
    public Surface getSurface() { return surface; }
    public void addCallback(Callback callback) { this.callback = callback; }

    public void create(int left, int width, int height) {
        surface.window = Device.openWindow(left);
        callback.surfaceCreated(this);
        resize(width, height);
    }

    public void resize(int width, int height) {
        parent.width = width;
        parent.height = height;
        Device.resizeWindow(surface.window, width, height);
        callback.surfaceChanged(this, 1, width, height);
    }

    public void lose() {
        callback.surfaceDestroyed(this);
        Device.closeWindow(surface.window);
    }
}

package phone;

/** What the stand-in libraries have seen, and the X11 windows that stand in for surfaces. */
public class Device {
    static {
        System.loadLibrary("android");
    }

    public static native long openWindow(int left);
    public static native void resizeWindow(long window, int width, int height);
    public static native void closeWindow(long window);
    public static native int pixel(long window, int x, int y);
    /** References to ANativeWindows that have not been released. */
    public static native int heldWindows();
    public static native int openStreams();
    public static native boolean isLowLatency();
    /** The loudest sample since the last call. */
    public static native float takePeak();
    public static native int log(String line);
    public static native String logcat();
}

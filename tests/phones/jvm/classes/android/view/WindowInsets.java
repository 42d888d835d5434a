package android.view;

public class WindowInsets {
    public record Cutout(int getSafeInsetTop, int getSafeInsetRight, int getSafeInsetBottom, int getSafeInsetLeft) {}

    public Cutout cutout;
    public int keyboard;

    public Cutout getDisplayCutout() { return cutout; }
    public int getSystemWindowInsetTop() { return 0; }
    public int getSystemWindowInsetRight() { return 0; }
    public int getSystemWindowInsetBottom() { return keyboard; }
    public int getSystemWindowInsetLeft() { return 0; }
    public int getStableInsetBottom() { return 0; }
}

package android.graphics;

import java.util.Arrays;

public class Bitmap {
    public enum Config { ARGB_8888 }

    int color;

    public static Bitmap createBitmap(int width, int height, Config config) { return new Bitmap(); }
    public void getPixels(int[] pixels, int offset, int stride, int x, int y, int width, int height) { Arrays.fill(pixels, color); }
    public void recycle() {}
}

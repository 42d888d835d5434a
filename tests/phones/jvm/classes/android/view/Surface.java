package android.view;

/** An X11 window. */
public class Surface {
    public long window;
    public float frameRate;

    public void setFrameRate(float rate, int compatibility) { frameRate = rate; }
}

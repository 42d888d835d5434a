package android.view;

public class Display {
    public static int rotation;

    public record Mode(float getRefreshRate) {}

    public int getRotation() { return rotation; }
    public Mode[] getSupportedModes() { return new Mode[] {new Mode(60), new Mode(90)}; }
}

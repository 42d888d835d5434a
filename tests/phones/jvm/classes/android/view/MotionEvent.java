package android.view;

import java.util.Map;

public class MotionEvent {
    public int action, index, source;
    /** Each finger's x and y. */
    public float[] places;
    public Map<Integer, Float> axes = Map.of();

    public int getActionMasked() { return action; }
    public int getActionIndex() { return index; }
    public int getPointerCount() { return places.length / 2; }
    public int getPointerId(int index) { return 3 + index; }
    public float getX(int index) { return places[2 * index]; }
    public float getY(int index) { return places[2 * index + 1]; }
    public float getAxisValue(int axis) { return axes.getOrDefault(axis, 0f); }
    public int getDeviceId() { return 7; }
    public boolean isFromSource(int wanted) { return (source & wanted) == wanted; }
}

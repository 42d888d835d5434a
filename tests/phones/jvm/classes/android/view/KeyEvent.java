package android.view;

public record KeyEvent(int getKeyCode, int getScanCode, int source) {
    public int getRepeatCount() { return 0; }
    public int getDeviceId() { return 7; }
    public boolean isSystem() { return false; }
    public boolean isFromSource(int wanted) { return (source & wanted) == wanted; }
}

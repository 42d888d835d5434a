package android.graphics;

public class Paint {
    private float size;

    public Paint(int flags) {}
    public Typeface setTypeface(Typeface typeface) { return typeface; }
    public void setTextSize(float size) { this.size = size; }
    public float measureText(String text) { return size * text.codePointCount(0, text.length()); }
}

package android.graphics;

/** Any text is a block of one colour, whose channels differ. */
public record Canvas(Bitmap bitmap) {
    public void drawText(String text, float x, float y, Paint paint) { bitmap.color = 0xffff00c0; }
}

package android.view.inputmethod;

import android.text.Spannable;

public class BaseInputConnection {
    public static int getComposingSpanStart(Spannable text) { return -1; }
}

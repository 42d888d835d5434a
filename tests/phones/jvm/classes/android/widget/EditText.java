package android.widget;

import android.content.Context;
import android.text.Editable;
import java.lang.reflect.Proxy;

public class EditText extends TextView {
    private int caret;

    public EditText(Context context) { super(context); }
    public void setSelection(int caret) { this.caret = caret; }
    public int getSelectionStart() { return caret; }
    public int getSelectionEnd() { return caret; }

    public Editable getText() {
        return (Editable) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Editable.class}, (self, method, arguments) -> text);
    }

    /** As an input method does. */
    public void type(String typed) {
        text = text.substring(0, caret) + typed + text.substring(caret);
        caret += typed.length();
        onTextChanged(text, caret - typed.length(), 0, typed.length());
    }
}

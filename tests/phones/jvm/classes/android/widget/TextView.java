package android.widget;

import android.content.Context;
import android.view.KeyEvent;
import android.view.View;

public class TextView extends View {
    public interface OnEditorActionListener {
        boolean onEditorAction(TextView view, int action, KeyEvent event);
    }

    public String text = "";
    public OnEditorActionListener onAction;

    public TextView(Context context) { super(context); }
    public void setText(CharSequence text) { this.text = text.toString(); }
    public int length() { return text.length(); }
    public void setTextColor(int color) {}
    public void setGravity(int gravity) {}
    public void setInputType(int type) {}
    public void setImeOptions(int options) {}
    public void setOnEditorActionListener(OnEditorActionListener listener) { onAction = listener; }
    protected void onTextChanged(CharSequence text, int start, int before, int after) {}
}

package android.view;

import android.content.Context;
import java.util.ArrayList;
import java.util.List;

public class ViewGroup extends View implements ViewParent {
    public final List<View> children = new ArrayList<>();
    public boolean mayIntercept = true;

    public ViewGroup(Context context) { super(context); }
    public void addView(View child, int width, int height) { children.add(child); child.parent = this; }
    public void removeView(View child) { children.remove(child); }
    public void requestDisallowInterceptTouchEvent(boolean disallow) { mayIntercept = !disallow; }

    /** The first child of this kind, or null. */
    public <T> T child(Class<T> kind) {
        return children.stream().filter(kind::isInstance).map(kind::cast).findFirst().orElse(null);
    }
}

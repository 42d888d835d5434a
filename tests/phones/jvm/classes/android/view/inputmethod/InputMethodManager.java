package android.view.inputmethod;

import android.os.IBinder;
import android.view.View;

public class InputMethodManager {
    public boolean shows;

    public boolean showSoftInput(View view, int flags) { return shows = true; }
    public boolean hideSoftInputFromWindow(IBinder token, int flags) { return !(shows = false); }
}

package android.content;

import java.util.HashMap;
import java.util.Map;

public class Intent {
    public String action, type, data;
    public Intent chosenFor;
    public final Map<String, String> extras = new HashMap<>();

    public Intent(String action) { this.action = action; }
    public Intent setType(String type) { this.type = type; return this; }
    public Intent putExtra(String name, String value) { extras.put(name, value); return this; }
    public Intent addFlags(int flags) { return this; }
    public String getDataString() { return data; }

    public static Intent createChooser(Intent target, CharSequence title) {
        Intent chooser = new Intent("android.intent.action.CHOOSER");
        chooser.chosenFor = target;
        return chooser;
    }
}

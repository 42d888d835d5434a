package android.content.pm;

import android.content.ComponentName;

public class PackageManager {
    public static class NameNotFoundException extends Exception {}

    public ActivityInfo getActivityInfo(ComponentName name, int flags) { return new ActivityInfo(); }
}

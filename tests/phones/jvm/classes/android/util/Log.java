package android.util;

import phone.Device;

public class Log {
    public static int i(String tag, String line) { return Device.log("I/" + tag + ": " + line); }
    public static int w(String tag, String line) { return Device.log("W/" + tag + ": " + line); }
    public static int e(String tag, String line) { return Device.log("E/" + tag + ": " + line); }
}

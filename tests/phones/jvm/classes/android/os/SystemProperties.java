package android.os;

/** The sound library asks it. */
public class SystemProperties {
    public static String get(String name, String usual) { return usual; }
}

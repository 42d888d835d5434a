package android.os;

public class Build {
    public static final String[] SUPPORTED_ABIS = {"x86_64"};

    public static class VERSION {
        public static int SDK_INT = 36;
    }
}

package android.os;

import java.util.Map;

public class Bundle {
    public String getString(String key) { return Map.of("dev.crescent.share_link", "https://example.com/guest").get(key); }
}

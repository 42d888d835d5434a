package android.provider;

import android.content.ContentResolver;

public class Settings {
    public static class Global {
        public static float getFloat(ContentResolver resolver, String name, float usual) { return usual; }
    }
}

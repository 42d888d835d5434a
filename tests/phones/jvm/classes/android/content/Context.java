package android.content;

import android.content.pm.PackageManager;
import android.hardware.SensorManager;
import android.hardware.input.InputManager;
import android.media.AudioManager;
import android.view.inputmethod.InputMethodManager;
import java.io.File;
import java.util.Map;

public class Context {
    public static File files;
    public static final AudioManager AUDIO = new AudioManager();
    public static final SensorManager SENSORS = new SensorManager();
    public static final InputManager INPUT = new InputManager();
    public static final InputMethodManager INPUT_METHODS = new InputMethodManager();
    public Intent started;

    public Context getApplicationContext() { return this; }
    public File getFilesDir() { return files; }
    public ContentResolver getContentResolver() { return null; }
    public PackageManager getPackageManager() { return new PackageManager(); }
    public void startActivity(Intent intent) { started = intent; }

    public Object getSystemService(String name) {
        return Map.of("audio", AUDIO, "sensor", SENSORS, "input", INPUT, "input_method", INPUT_METHODS).get(name);
    }
}

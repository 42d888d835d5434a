package android.hardware.input;

import android.os.Handler;
import java.util.HashSet;
import java.util.Set;

public class InputManager {
    public interface InputDeviceListener {
        void onInputDeviceRemoved(int device);
    }

    public final Set<InputDeviceListener> listeners = new HashSet<>();

    public void registerInputDeviceListener(InputDeviceListener listener, Handler handler) { listeners.add(listener); }
    public void unregisterInputDeviceListener(InputDeviceListener listener) { listeners.remove(listener); }
}

package android.hardware;

import java.util.HashSet;
import java.util.Set;

public class SensorManager {
    public final Set<SensorEventListener> listeners = new HashSet<>();

    public Sensor getDefaultSensor(int type) { return new Sensor(); }
    public boolean registerListener(SensorEventListener listener, Sensor sensor, int delay) { return listeners.add(listener); }
    public void unregisterListener(SensorEventListener listener) { listeners.remove(listener); }
}

package android.view;

import java.util.ArrayList;
import java.util.List;

public class Choreographer {
    public interface FrameCallback {
        void doFrame(long nanoseconds);
    }

    private static final Choreographer ONE = new Choreographer();
    public final List<FrameCallback> waiting = new ArrayList<>();
    private long now;

    public static Choreographer getInstance() { return ONE; }
    public void postFrameCallback(FrameCallback callback) { waiting.add(callback); }
    public void removeFrameCallback(FrameCallback callback) { waiting.removeAll(List.of(callback)); }

    /** One refresh at 60 Hz. */
    public void refresh() {
        now += 16_666_667;
        for (FrameCallback callback : List.copyOf(waiting)) {
            if (waiting.remove(callback)) callback.doFrame(now);
        }
    }
}

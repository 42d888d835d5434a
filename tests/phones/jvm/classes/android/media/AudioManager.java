package android.media;

import java.util.HashSet;
import java.util.Set;

public class AudioManager {
    public interface OnAudioFocusChangeListener {
        void onAudioFocusChange(int change);
    }

    public final Set<OnAudioFocusChangeListener> holders = new HashSet<>();

    public int requestAudioFocus(OnAudioFocusChangeListener listener, int stream, int kind) { holders.add(listener); return 1; }
    public int abandonAudioFocus(OnAudioFocusChangeListener listener) { holders.remove(listener); return 1; }
}

package dev.crescent;

import android.content.Context;
import android.os.Build;
import android.widget.FrameLayout;
import java.io.File;

/**
 * One game as a view, whether built in ({@link CrescentView}) or downloaded ({@link CrescentWebView}). Use it on the
 * main thread, and call {@link #destroy} when done with it.
 */
public abstract class CrescentCard extends FrameLayout {
    static final String TAG = "Crescent";

    /** Where all games keep their saves. */
    final String storage;
    CrescentView.Listener listener = new CrescentView.Listener();

    CrescentCard(Context context) {
        super(context);
        if (Build.VERSION.SDK_INT < 26) {
            throw new IllegalArgumentException("games need Android 8 or later");
        }
        try {
            Native.initialize(context.getApplicationContext(), SystemText.class);
        } catch (LinkageError error) {
            throw new IllegalArgumentException("the games were not built for " + Build.SUPPORTED_ABIS[0] + "; see crescentAbis", error);
        }
        storage = new File(context.getFilesDir(), "crescent").getPath();
    }

    public void setListener(CrescentView.Listener listener) {
        this.listener = listener == null ? new CrescentView.Listener() : listener;
    }

    /** Whether this is the card on screen, as it is at first. An inactive game is paused and silent. */
    public abstract void setActive(boolean active);

    /** Call it from the activity's onPause and onResume. */
    public abstract void setPaused(boolean paused);

    /** The link that opened the game, or null. */
    public abstract void setLaunchLink(String link);

    /** The game's public link, or null. Set it before the view is shown. */
    public abstract void setShareLink(String link);

    /** Runs when the player leaves the game. A game that starts without it hides its exit button. */
    public abstract void setOnExit(Runnable onExit);

    /** Offers the back gesture to the game. False when it has no use for it, and the host should go back. */
    public abstract boolean back();

    /** Ends this run of the game after letting it save. The view then shows a Play button. */
    public abstract void close();

    /** Closes the game and frees it. Later calls do nothing. */
    public abstract void destroy();

    /** Physical pixels for each logical one. */
    final float scale() {
        return getResources().getDisplayMetrics().density;
    }
}

package dev.crescent;

import android.content.Context;
import android.content.Intent;
import android.graphics.Color;
import android.graphics.drawable.ColorDrawable;
import android.graphics.drawable.StateListDrawable;
import android.provider.Settings;
import android.util.Log;
import android.view.Choreographer;
import android.view.Gravity;
import android.view.HapticFeedbackConstants;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.SurfaceHolder;
import android.view.SurfaceView;
import android.view.WindowInsets;
import android.widget.TextView;
import java.util.Locale;

/** A game that is built into the app. It loads on a thread of its own. */
public final class CrescentView extends CrescentCard implements SurfaceHolder.Callback, Choreographer.FrameCallback {
    /** What a game tells its host. */
    public static class Listener {
        /** The game has started. */
        public void onReady() {}

        /** The game could not start, or panicked. The view shows a notice and a Play button. */
        public void onError(String message) {}

        /** Show an ad between rounds, or none, and then call {@link CrescentView#endAd}. */
        public void onBreak() {}

        /** Show an ad that the player has asked for, and then call {@link CrescentView#endAd}. */
        public void onReward(String reward) {}

        /** Whether the player is in a round, and not in a menu or a pause. */
        public void onPlaying(boolean playing) {}
    }

    private static final int[] HAPTICS = {
        HapticFeedbackConstants.CLOCK_TICK, HapticFeedbackConstants.VIRTUAL_KEY, HapticFeedbackConstants.LONG_PRESS,
    };

    private final long game;
    private final Keyboard keyboard;
    private final Tilt tilt;
    private final Gamepads gamepads;
    private final Interruptions interruptions;
    private final int[] request = new int[2];
    private TextView notice;
    private Runnable onExit;
    private boolean active = true;
    private boolean hasSurface, paused, destroyed, keyboardShows;

    /**
     * @param gameId the id in the game's crescent.toml, or null for the library's first game
     * @throws IllegalArgumentException when the library has no such game, or was not built for this processor
     */
    public CrescentView(Context context, String gameId) {
        super(context);
        game = Native.create(gameId, storage, Locale.getDefault().toLanguageTag());
        if (game == 0) {
            throw new IllegalArgumentException(Native.lastError());
        }
        tilt = new Tilt(this, game);
        gamepads = new Gamepads(context, game);
        keyboard = new Keyboard(context, game);
        SurfaceView surface = new SurfaceView(context);
        surface.getHolder().addCallback(this);
        addView(surface, LayoutParams.MATCH_PARENT, LayoutParams.MATCH_PARENT);
        addView(keyboard, 1, 1);
        setFocusableInTouchMode(true);
        // With no drawable of its own for the focused state, Android greys a view that has the keys.
        StateListDrawable clear = new StateListDrawable();
        clear.addState(new int[] {android.R.attr.state_focused}, new ColorDrawable(Color.TRANSPARENT));
        setForeground(clear);
        interruptions = new Interruptions(context, this::updateVisibility);
    }

    /** Which ads the host shows; at first, none. The listener is asked for each. */
    public void setAds(boolean breaks, boolean rewards) {
        Native.setAds(game, breaks, rewards);
    }

    /** The ad is over, and the game goes on. {@code earned} is true when a reward's was watched to its end. */
    public void endAd(boolean earned) {
        Native.endAd(game, earned);
    }

    /** The game's stage, reported state and HUD as JSON, for an app's tests. */
    public String describe() {
        return Native.describe(game);
    }

    @Override
    public void setActive(boolean active) {
        this.active = active;
        updateVisibility();
    }

    @Override
    public void setPaused(boolean paused) {
        this.paused = paused;
        updateVisibility();
    }

    @Override
    public void setLaunchLink(String link) {
        Native.setLaunchLink(game, link);
    }

    @Override
    public void setShareLink(String link) {
        Native.setShareLink(game, link);
    }

    @Override
    public void setOnExit(Runnable onExit) {
        this.onExit = onExit;
        Native.setCanExit(game, onExit != null);
    }

    @Override
    public boolean back() {
        return Native.back(game);
    }

    @Override
    public void close() {
        Native.close(game);
    }

    @Override
    public void destroy() {
        destroyed = true;
        updateVisibility();
        keyboard.hide();
        Native.destroy(game);
    }

    @Override
    public void surfaceCreated(SurfaceHolder holder) {
        if (notice != null) {
            removeView(notice);
            notice = null;
        }
        hasSurface = Native.attach(game, holder.getSurface());
        if (hasSurface) {
            FrameRate.askForHighest(holder.getSurface(), getDisplay());
        } else if (!destroyed) {
            giveUp();
        }
        updateVisibility();
    }

    @Override
    public void surfaceChanged(SurfaceHolder holder, int format, int width, int height) {
        Native.resize(game, width / scale(), height / scale(), scale());
        measureSafeArea();
    }

    // The surface must not be used once this returns.
    @Override
    public void surfaceDestroyed(SurfaceHolder holder) {
        hasSurface = false;
        updateVisibility();
        Native.detach(game);
    }

    // A half turn moves the notch and leaves the size alone.
    @Override
    public WindowInsets onApplyWindowInsets(WindowInsets insets) {
        measureSafeArea();
        return insets;
    }

    @Override
    protected void onLayout(boolean changed, int left, int top, int right, int bottom) {
        super.onLayout(changed, left, top, right, bottom);
        measureSafeArea();
    }

    @Override
    public void onWindowFocusChanged(boolean focused) {
        super.onWindowFocusChanged(focused);
        if (!focused) {
            gamepads.releaseAll();
            Native.releaseInput(game);
        }
    }

    @Override
    public void doFrame(long nanoseconds) {
        Choreographer.getInstance().postFrameCallback(this);
        if (!Native.frame(game, nanoseconds / 1e6)) {
            giveUp();
        }
        for (String text; (text = Native.nextRequest(game, request)) != null; ) {
            carryOut(request[0], request[1], text);
        }
    }

    @Override
    public boolean onTouchEvent(MotionEvent event) {
        switch (event.getActionMasked()) {
            case MotionEvent.ACTION_DOWN:
                if (!keyboard.isEditing()) {
                    requestFocus();
                }
                touch(event, event.getActionIndex(), Native.DOWN);
                break;
            case MotionEvent.ACTION_POINTER_DOWN:
                // Two-finger gestures belong to the game, not to a feed around it.
                getParent().requestDisallowInterceptTouchEvent(true);
                touch(event, event.getActionIndex(), Native.DOWN);
                break;
            case MotionEvent.ACTION_UP:
            case MotionEvent.ACTION_POINTER_UP:
                touch(event, event.getActionIndex(), Native.UP);
                break;
            case MotionEvent.ACTION_MOVE:
            case MotionEvent.ACTION_CANCEL:
                int phase = event.getActionMasked() == MotionEvent.ACTION_MOVE ? Native.MOVE : Native.CANCEL;
                for (int index = 0; index < event.getPointerCount(); index++) {
                    touch(event, index, phase);
                }
                break;
            default:
                break;
        }
        return true;
    }

    @Override
    public boolean onKeyDown(int code, KeyEvent event) {
        return key(event, true) || super.onKeyDown(code, event);
    }

    @Override
    public boolean onKeyUp(int code, KeyEvent event) {
        return key(event, false) || super.onKeyUp(code, event);
    }

    @Override
    public boolean onGenericMotionEvent(MotionEvent event) {
        return gamepads.move(event) || super.onGenericMotionEvent(event);
    }

    private boolean key(KeyEvent event, boolean down) {
        if (gamepads.key(event, down)) {
            return true;
        }
        return !event.isSystem() && Native.key(game, event.getScanCode(), down, event.getRepeatCount() > 0);
    }

    private void touch(MotionEvent event, int index, int phase) {
        Native.touch(game, event.getPointerId(index), phase, event.getX(index) / scale(), event.getY(index) / scale());
    }

    private void carryOut(int kind, int number, String text) {
        switch (kind) {
            case Native.READY:
                listener.onReady();
                break;
            case Native.ERROR:
                fail(text);
                break;
            case Native.LOG:
                Log.i(TAG, text);
                break;
            case Native.WARNING:
                Log.w(TAG, text);
                break;
            case Native.HAPTIC:
                performHapticFeedback(HAPTICS[number]);
                break;
            case Native.WATCH_TILT:
                tilt.watch();
                break;
            case Native.SHOW_KEYBOARD:
                keyboard.show(text, number);
                break;
            case Native.HIDE_KEYBOARD:
                keyboard.hide();
                break;
            case Native.EXIT:
                if (onExit != null) {
                    onExit.run();
                }
                break;
            case Native.SHOW_BREAK:
                listener.onBreak();
                break;
            case Native.SHOW_REWARD:
                listener.onReward(text);
                break;
            case Native.PLAYING:
                listener.onPlaying(number == 1);
                break;
            case Native.SHARE:
                share(text);
                break;
            default:
                break;
        }
    }

    private void share(String text) {
        Intent send = new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, text);
        // The context need not be an activity's.
        getContext().startActivity(Intent.createChooser(send, null).addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
    }

    /** With nothing to draw on, the engine cannot show its own notice. The next surface is tried afresh. */
    private void giveUp() {
        String reason = Native.lastError();
        notice = new TextView(getContext());
        notice.setText("This device can't show this game.");
        notice.setTextColor(Color.WHITE);
        notice.setGravity(Gravity.CENTER);
        addView(notice, LayoutParams.MATCH_PARENT, LayoutParams.MATCH_PARENT);
        hasSurface = false;
        updateVisibility();
        fail(reason);
    }

    private void fail(String message) {
        Log.e(TAG, message);
        listener.onError(message);
    }

    private void updateVisibility() {
        boolean visible = hasSurface && !paused && !destroyed;
        float animationScale = Settings.Global.getFloat(getContext().getContentResolver(), Settings.Global.ANIMATOR_DURATION_SCALE, 1);
        interruptions.setPlaying(visible && active);
        Native.setActive(game, active && !interruptions.isInterrupted());
        Native.setVisible(game, visible, animationScale == 0);
        tilt.setVisible(visible);
        gamepads.setVisible(visible && active);
        Choreographer.getInstance().removeFrameCallback(this);
        if (visible) {
            Choreographer.getInstance().postFrameCallback(this);
        }
    }

    private void measureSafeArea() {
        WindowInsets window = getRootWindowInsets();
        if (window == null) {
            return;
        }
        SafeArea area = new SafeArea(this, window);
        float[] edges = area.edges(scale());
        Native.setInsets(game, edges[0], edges[1], edges[2], edges[3], area.keyboard / scale());
        // Android tells no one when the back gesture dismisses the keyboard.
        if (keyboardShows && !area.keyboardShows) {
            keyboard.end(false);
        }
        keyboardShows = area.keyboardShows;
    }
}
